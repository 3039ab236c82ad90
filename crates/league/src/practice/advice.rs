//! Turns a compiler's or an interpreter's complaint into something that a beginner can act on.

use rectangles_bots::Packed;

pub const NEVER_MOVED: &str = "Your robots never moved. Check that your method is called `play`, and that it gives each robot \
    an order, for example with `game.trace(robot, rect)`.";
const EXITED_EARLY: &str = "exited before the match was over";
/// What a log may hold, and what that means.
const HINTS: [(&str, &str); 5] = [
    (
        "print anything else to standard error",
        "Something was printed where the league expected your bot's moves. Once the kit is imported you can print \
         freely, so put that import before any print. Without a kit, print to standard error.",
    ),
    ("TabError", "A line is indented with both tabs and spaces. Indent it again, with spaces only."),
    (
        "IndentationError",
        "A line is not indented as Python expects. The lines of one block must start in the same column.",
    ),
    (
        "invalid character",
        "The code has a character such as a curly quote, which comes from pasting it out of a document.",
    ),
    (
        "takes 1 positional argument but 2 were given",
        "A method has lost its first parameter. Write `def play(self, game):`.",
    ),
];

/// The log of a failure, with advice in front of it if the mistake is a common one.
pub fn explained(file: &Packed, log: &str) -> String {
    let known = HINTS.iter().find(|(sign, _)| log.contains(sign)).map(|(_, hint)| *hint);
    match known.or_else(|| missing_run(file).filter(|_| log.contains(EXITED_EARLY))) {
        Some(hint) => format!("{hint}\n\n{log}"),
        None => log.to_owned(),
    }
}

/// For a file that uses a kit, and ended without an error.
fn missing_run(file: &Packed) -> Option<&'static str> {
    let code = str::from_utf8(&file.bytes).ok()?;
    if !code.contains(rectangles_bots::KIT_STEM) && !code.contains("RectanglesKit") {
        return None;
    }
    match file.filename.rsplit('.').next()? {
        "py" => Some(
            "Your file ends without starting your bot. Its last line should be `run(MyBot)`, with the name of your class, and not inside that class.",
        ),
        "js" | "cjs" | "mjs" => {
            Some("Your file ends without starting your bot. Its last line should be `run(() => new MyBot());`.")
        }
        "cpp" => Some(
            "Your `main` ends without starting your bot. It should say `return rectangles::run<MyBot>(argc, argv);`.",
        ),
        "java" => Some("Your `main` ends without starting your bot. It should say `run(MyBot::new, args);`."),
        _ => None,
    }
}

/// The line of the entrant's own file that a failure's log points to.
pub fn line_in(filename: &str, log: &str) -> Option<u32> {
    let number_in = |line: &str| {
        let (before, after) = line.rsplit_once(filename)?;
        let is_whole_name = !before.ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
        let rest = after.strip_prefix("\", line ").or(after.strip_prefix(':')).filter(|_| is_whole_name)?;
        rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
    };
    // Python names the innermost call last. The others name it first, and a compiler may have warnings before it.
    if filename.ends_with(".py") {
        return log.lines().rev().find_map(number_in);
    }
    log.lines().filter(|line| line.contains("error")).chain(log.lines()).find_map(number_in)
}

#[test]
fn each_language_points_to_its_line() {
    for (filename, log, line) in [
        (
            "bot.py",
            "File \"/b/bot.py\", line 30, in <module>\nFile \"/b/bot.py\", line 7, in play\nFile \"/b/rectangles_kit.py\", line 9",
            Some(7),
        ),
        (
            "bot.js",
            "/b/bot.js:12\n  x.y\nTypeError: no\n    at Boxer.play (/b/bot.js:12:5)\n    at /b/bot.js:40:1",
            Some(12),
        ),
        (
            "bot.cpp",
            "./bot.cpp: In function 'int main()':\n./bot.cpp:3:9: warning: odd\n./bot.cpp:8:5: error: 'x' was not declared",
            Some(8),
        ),
        ("My.java", "./My.java:5: error: ';' expected", Some(5)),
        ("My.java", "Exception in thread \"main\"\n\tat My.play(My.java:14)\n\tat My.main(My.java:9)", Some(14)),
        ("bot.py", "File \"/b/my_bot.py\", line 3", None),
    ] {
        assert_eq!(line_in(filename, log), line, "{log}");
    }
}
