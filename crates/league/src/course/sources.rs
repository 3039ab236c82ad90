//! The source code in uploads, for staff to read and for JPlag, Dolos and MOSS to compare.

use std::collections::HashSet;
use std::io::{Cursor, Read, Seek, Write};
use std::path::Path;

use rectangles_bots::{Packed, is_own_source};

use crate::export::{Zip, folder_name};
use crate::failure::Result;
use crate::league::StarterKit;
use crate::store::Db;

/// An upload that was rejected may hold anything, so no more than this is read from one.
const MAX_FILES: usize = 200;
const MAX_BYTES: u64 = 4 << 20;

const README: &str = "\
playing/ has a folder for each entrant, with the source of the version that plays.
all/ has a folder for every version. The versions of one entrant will of course be alike.
starter/ has the example bots, which the tools can leave out.

For Python bots:

  java -jar jplag.jar -l python3 --base-code starter playing
  dolos run -l python --ignore starter/bot.py playing/*/*.py
  moss -l python -b starter/bot.py -d playing/*/*.py

MOSS sends the code to a server at Stanford. The other two run on your own machine.
";

pub struct SourceFile {
    /// With `/` between its parts.
    pub path: String,
    pub bytes: Vec<u8>,
}

/// Without kits, data and what tools have built. A file that is no zip is given as it is.
pub fn source_files(upload: &Packed) -> Vec<SourceFile> {
    let Ok(mut zip) = zip::ZipArchive::new(Cursor::new(&upload.bytes)) else {
        return vec![SourceFile { path: upload.filename.clone(), bytes: upload.bytes.clone() }];
    };
    let mut files: Vec<SourceFile> = Vec::new();
    let mut room = MAX_BYTES;
    for index in 0..zip.len() {
        let Ok(entry) = zip.by_index(index) else { continue };
        let Some(path) = entry.enclosed_name().filter(|path| entry.is_file() && is_own_source(path)) else { continue };
        let path = path.to_string_lossy().replace('\\', "/");
        let mut bytes = Vec::new();
        let is_whole = entry.take(room).read_to_end(&mut bytes).is_ok_and(|size| (size as u64) < room);
        room -= bytes.len() as u64;
        if is_whole && files.len() < MAX_FILES && files.iter().all(|file| file.path != path) {
            files.push(SourceFile { path, bytes });
        }
    }
    // People often zip the folder that their bot is in.
    while let Some(top) = shared_top_folder(&files) {
        for file in &mut files {
            file.path.drain(..top);
        }
    }
    files
}

/// Its length, with the slash after it.
fn shared_top_folder(files: &[SourceFile]) -> Option<usize> {
    let first = &files.first()?.path;
    let top = &first[..=first.find('/')?];
    files.iter().all(|file| file.path.starts_with(top)).then_some(top.len())
}

/// Every version, in the layout that those tools take: a folder for each submission.
pub fn sources_zip<W: Write + Seek>(db: &Db, kits: &[StarterKit], out: W) -> Result<W> {
    let mut zip = Zip::new(out);
    let mut taken = HashSet::new();
    for entrant in db.entrants()? {
        let folder = folder_name(&entrant.name, &mut taken);
        for version in db.versions_of(entrant.id)? {
            let Some(upload) = version.upload else { continue };
            for SourceFile { path, bytes } in source_files(&db.file_of(upload)?) {
                zip.add(&format!("all/{folder}_v{}/{path}", version.number), &bytes)?;
                if entrant.playing_version() == Some(version.id) {
                    zip.add(&format!("playing/{folder}/{path}"), &bytes)?;
                }
            }
        }
    }
    for (name, text) in kits.iter().flat_map(|kit| &kit.files).filter(|(name, _)| is_own_source(Path::new(name))) {
        zip.add(&format!("starter/{name}"), text.as_bytes())?;
    }
    zip.add("README.txt", README.as_bytes())?;
    zip.finish()
}
