//! Follows each guide from top to bottom, as a reader would. `CONTRIBUTING.md` says how a guide marks its blocks.

use std::process::Command;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::support::{PROGRAM, Ran, Running, TestDir, has_python, has_sandbox, project_file, wait_until};

/// Where the guide's league is. The test's takes any free port.
const LEAGUE: &str = "http://127.0.0.1:8080";
const GUIDES: [&str; 7] = ["start", "game", "write-a-bot", "compare-bots", "contest", "train-a-bot", "puzzles"];

struct Block {
    /// What follows the opening backticks.
    kind: String,
    text: String,
    /// Whether no words stand between it and the block before.
    is_adjacent: bool,
}

struct Reader {
    dir: TestDir,
    league: Option<Running>,
    /// The personal link that was printed last.
    link: String,
}

fn text_of(guide: &str) -> String {
    std::fs::read_to_string(project_file(&format!("docs/{guide}.md"))).unwrap()
}

fn blocks_in(text: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut end_of_last = 0;
    for (event, range) in Parser::new(text).into_offset_iter() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind))) = event {
            let lines = text[range.clone()].lines().filter(|line| !line.starts_with("```"));
            let is_adjacent = text[end_of_last..range.start].trim().is_empty();
            blocks.push(Block {
                kind: kind.to_string(),
                text: lines.flat_map(|line| [line, "\n"]).collect(),
                is_adjacent,
            });
            end_of_last = range.end;
        }
    }
    blocks
}

impl Reader {
    fn shell(&self, line: &str) -> Command {
        let line = line.strip_prefix("rectangles ").map_or(line.to_owned(), |words| format!("\"$0\" {words}"));
        let line = line.replace("LINK", &self.link);
        let mut shell = Command::new("sh");
        // `exec` lets the test stop a server, and not just its shell.
        shell.args(["-c", &format!("exec {line}")]);
        self.dir.set_up(shell.arg(PROGRAM));
        shell
    }

    /// Returns what the command printed.
    fn run(&mut self, line: &str) -> String {
        if line.starts_with("rectangles league serve") {
            return self.serve(line);
        }
        let ran: Ran = self.shell(line).output().unwrap().into();
        // With no display, that is as far as the window gets.
        let lacks_only_a_window = line.starts_with("rectangles watch") && ran.errors.contains("cannot open the window");
        assert!(ran.code == Some(0) || lacks_only_a_window, "{line}\n{ran:#?}");
        if let Some(link) = ran.output.split_whitespace().rfind(|word| word.contains("/enter/")) {
            link.clone_into(&mut self.link);
        }
        ran.output
    }

    fn serve(&mut self, line: &str) -> String {
        self.league =
            Some(Running::start(&mut self.shell(&format!("{line} --listen 127.0.0.1:0 > served.log 2> league.log"))));
        let printed = || std::fs::read_to_string(self.dir.path("served.log")).unwrap_or_default();
        wait_until("the league is served", || printed().contains("/enter/"));
        let text = printed();
        let url = text.split_whitespace().find(|word| word.starts_with("http://")).unwrap();
        text.replace(url.trim_end_matches('.'), LEAGUE)
    }
}

fn follow(guide: &str) {
    let mut reader = Reader { dir: TestDir::new(), league: None, link: String::new() };
    let mut printed = None;
    for Block { kind, text, is_adjacent } in blocks_in(&text_of(guide)) {
        let printed_before: Option<String> = printed.take();
        if let Some((_, name)) = kind.split_once(" file=") {
            reader.dir.write(name, text);
        } else if kind == "sh" {
            printed = Some(text.lines().map(|line| reader.run(line)).collect());
        } else if let Some(printed) = printed_before.filter(|_| is_adjacent) {
            let mut lines = printed.lines().map(str::trim_end);
            for shown in text.lines().filter(|&line| line != "...") {
                assert!(lines.any(|line| line == shown), "{guide} shows\n{shown}\nbut the output is\n{printed}");
            }
        } else {
            assert!(kind == "sh untested" || kind == "text", "{guide} has a block of `{kind}` that nothing tests");
        }
    }
}

#[test]
fn start() {
    if has_python() {
        follow("start");
    }
}

#[test]
fn game() {
    follow("game");
}

#[test]
fn write_a_bot() {
    if has_python() {
        follow("write-a-bot");
    }
}

#[test]
fn compare_bots() {
    if has_python() {
        follow("compare-bots");
    }
}

#[test]
fn contest() {
    if has_python() && has_sandbox() {
        follow("contest");
    }
}

#[test]
#[ignore = "needs the Python package on the path"]
fn train_a_bot_with_the_python_package() {
    follow("train-a-bot");
}

#[test]
fn puzzles() {
    follow("puzzles");
}

#[test]
fn every_guide_is_followed_and_together_they_are_short() {
    let is_page = |name: &std::ffi::OsString| name.to_string_lossy().ends_with(".md");
    let pages = project_file("docs").read_dir().unwrap().map(|entry| entry.unwrap().file_name()).filter(is_page);
    let words: usize = GUIDES.iter().map(|guide| text_of(guide).split_whitespace().count()).sum();

    assert_eq!(pages.count(), GUIDES.len());
    assert!(words < 8_000, "{words}");
}
