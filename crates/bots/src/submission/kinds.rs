//! Files that people hand in, and that cannot be played.

use std::path::Path;

use crate::program::extension;
use crate::sources::is_code;

const HAND_IN_THE_SOURCE: &str = "Hand in the bot's source file, such as bot.py, or a zip of its folder";

/// What such a file is and what to hand in, as the rest of a sentence about it. `None` for any other file.
pub fn wrong_kind(file: &Path) -> Option<String> {
    let without_ending = file.with_extension("");
    let (what, advice) = match extension(file).as_str() {
        "txt" | "rtf" if is_code(&without_ending) => {
            let name = without_ending.file_name().unwrap_or_default().display();
            return Some(format!("was saved as a text document. Save it as plain text, under the name {name}"));
        }
        "ipynb" => ("a Jupyter notebook", "Export its code as a script, and hand in that .py file"),
        "rar" => ("a RAR archive", "Pack the bot as a zip or a .tar.gz instead"),
        "7z" | "xz" | "bz2" | "zst" | "gz" => {
            ("an archive of a kind that cannot be opened here", "Pack the bot as a zip or a .tar.gz instead")
        }
        "pdf" => ("a PDF document", HAND_IN_THE_SOURCE),
        "doc" | "docx" => ("a Word document", HAND_IN_THE_SOURCE),
        "odt" | "rtf" | "pages" | "pptx" | "xlsx" => ("an office document", HAND_IN_THE_SOURCE),
        "png" | "jpg" | "jpeg" | "heic" => ("a picture", HAND_IN_THE_SOURCE),
        "html" | "htm" | "url" | "lnk" | "webloc" => ("a web page, a link or text typed online", HAND_IN_THE_SOURCE),
        "class" | "jar" => ("compiled Java", "Hand in the .java files, or add a bot.ron that says how to start it"),
        "ts" => ("TypeScript", "Compile it to JavaScript, and hand in that .js file"),
        "exe" if !cfg!(windows) => ("a Windows program", HAND_IN_THE_SOURCE),
        _ => return None,
    };
    Some(format!("is {what}. {advice}"))
}
