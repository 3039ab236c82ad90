//! The league, where it needs the whole program. Its other tests are in its own crate.

#[path = "../../crates/league/tests/league/visitor.rs"]
#[allow(dead_code, reason = "the league's own tests use the rest")]
pub mod visitor;

use std::ops::Deref;
use std::process::Command;

use serde_json::{Value, json};

use self::visitor::{Visitor, between, square};
use crate::support::{
    PROGRAM, Ran, Running, TestDir, has_python, has_sandbox, names_in, project_file, wait_until, zip_of,
};

/// Short matches, in which `square` bots keep out of each other's way.
pub const DUELS: &str = "--players 2 --size 20x10 --robots 1 --stall-rounds 40 --max-rounds 40";

pub struct Served {
    server: Running,
    visitor: Visitor,
    pub dir: TestDir,
}

impl Served {
    pub fn start(flags: &str) -> Self {
        let dir = TestDir::new();
        let (server, line) = launch(&dir, flags);
        let organiser = line["organiser_link"].as_str().unwrap().rsplit('/').next().unwrap().to_owned();
        let url = line["url"].as_str().unwrap().to_owned();
        Self { server, visitor: Visitor { url, organiser, folder: dir.path("contest") }, dir }
    }

    pub fn kill_and_restart(&mut self) {
        self.stop();
        self.start_again("");
    }

    /// With no chance to tidy up.
    pub fn stop(&mut self) {
        self.server.signal(libc::SIGKILL);
        self.server.wait();
    }

    pub fn start_again(&mut self, flags: &str) {
        let (server, line) = launch(&self.dir, flags);
        self.server = server;
        self.visitor.url = line["url"].as_str().unwrap().to_owned();
    }
}

impl Deref for Served {
    type Target = Visitor;

    fn deref(&self) -> &Visitor {
        &self.visitor
    }
}

fn launch(dir: &TestDir, flags: &str) -> (Running, Value) {
    let mut command = dir.command(&format!("league serve contest --listen 127.0.0.1:0 --json {flags}"));
    let file = |name: &str| std::fs::File::create(dir.path(name)).unwrap();
    let server = Running::start(command.stdout(file("serve.out")).stderr(file("serve.err")));
    wait_until("the league listens", || {
        dir.read("serve.out").ends_with('\n') || dir.read("serve.err").contains("error:")
    });
    (server, dir.read("serve.out").parse().unwrap_or_else(|_| panic!("{}", dir.read("serve.err"))))
}

pub fn can_serve() -> bool {
    has_sandbox() && has_python()
}

fn verdict(submission: &Value) -> (&str, Option<u64>) {
    (submission["status"].as_str().unwrap(), submission["version"].as_u64())
}

#[test]
fn with_no_sandbox_it_does_not_start() {
    let dir = TestDir::new();

    let ran = Ran::from(dir.command("league serve contest --listen 0").env("PATH", "").output().unwrap());

    assert!(ran.code == Some(1) && ran.errors.contains("apt install bubblewrap"), "{ran:?}");
    assert!(!dir.path("contest").exists());
}

#[test]
fn a_start_that_would_do_harm_is_refused() {
    if !can_serve() {
        return;
    }
    let mut league = Served::start(DUELS);
    let second = league.dir.run("league serve contest --listen 0");
    assert!(second.code == Some(1) && second.errors.contains(&format!("already being served, at {}", league.url)));
    league.server.signal(libc::SIGTERM);
    assert_eq!(league.server.wait().code, Some(0));
    league.dir.write("mine/notes.txt", "").write("other/league.db", "not a database, but long enough to be looked at");

    for (flags, reason) in [
        ("contest --size 30", "is played with --size 20x10 --robots 1"),
        ("contest --players 4", "--players 2"),
        ("new --clock wall", "always uses --clock cpu"),
        ("new --size 20,30", "one value for each rule"),
        ("new --house mondrain", "did you mean `mondrian`?"),
        ("new --url example.org/league", "an address with no path"),
        ("new --python nowhere", "no Python that starts"),
        ("new --recipes all", "choices: own, any, none"),
        ("mine", "already has something else in it"),
        ("other", "league.db: file is not a database"),
    ] {
        league.dir.refuses(&format!("league serve {flags} --listen 0"), reason);
    }
    assert!(!league.dir.path("new").exists());
    league.dir.refuses("league invite contest Ann diamond", "the name of a house bot");
    assert_eq!(league.count("entrants WHERE name = 'Ann'"), 0);
}

#[test]
fn a_kill_loses_no_upload_and_no_match() {
    if !can_serve() {
        return;
    }
    let mut league = Served::start(&format!("{DUELS} --house idle"));
    let ann = league.enter("Ann", 4);
    let played = league.wait_for_match("Ann", |_| true);

    let id = league.upload(&ann, "bot.py", square(5, "second")).json()["id"].clone();
    league.kill_and_restart();

    assert_eq!(league.verdict(&ann, &id)["version"], 2);
    let before = played["id"].as_u64().unwrap() + 1;
    assert_eq!(league.get(&format!("/api/matches?before={before}"), "").json()["matches"][0], played);
    league.wait_for_match("Ann", |played| played["versions"].as_array().unwrap().contains(&json!(2)));
}

#[test]
fn a_disk_that_takes_nothing_refuses_uploads_and_then_it_goes_on() {
    if !can_serve() {
        return;
    }
    let league = Served::start(&format!("{DUELS} --house idle"));
    let ann = league.enter("Ann", 4);
    let limit_files_to = |bytes: &str| {
        let flags = [format!("--pid={}", league.server.id()), format!("--fsize={bytes}:")];
        assert!(Command::new("prlimit").args(flags).status().unwrap().success());
    };

    limit_files_to("1000");
    let refused = league.upload(&ann, "bot.py", square(5, ""));

    assert!(refused.status == 503 && refused.text().contains("Nothing was stored"), "{refused:?}");
    assert_eq!(league.get("/me", &ann).status, 200);
    assert!(league.get("/organiser", &league.organiser).text().contains("The league keeps trying"));

    limit_files_to("unlimited");
    let accepted = league.hand_in(&ann, "bot.py", square(5, ""));
    assert_eq!((&accepted["id"], &accepted["version"]), (&json!(2), &json!(2)));
    league.wait_until_settled();
    assert_eq!(league.standings()["matches"], league.count("matches WHERE kind = 'rated'"));
}

#[test]
fn a_recipe_plays_as_a_confined_program() {
    if !can_serve() {
        return;
    }
    let league = Served::start(&format!("{DUELS} --house idle"));
    let ann = league.invite("Ann");

    assert_eq!(verdict(&league.hand_in(&ann, "mine.ron", "Recipe(stages: [Spiral, Diamond])")), ("accepted", Some(1)));

    let played = league.wait_for_match("Ann", |_| true);
    // Only an outside bot is sent the protocol's first message.
    assert!(league.get(&format!("/api/matches/{}/replay", played["id"]), &ann).text().contains("greeting"));
}

#[test]
fn submit_sends_what_a_bot_needs_and_says_what_came_of_it() {
    if !can_serve() {
        return;
    }
    let league = Served::start(&format!("{DUELS} --house none"));
    let token = league.invite("Ann");
    let home = TestDir::new().with_variable("RECTANGLES_TOKEN", &token).with_variable("NO_PROXY", "*");
    let to = format!("--to {}/", league.url);
    home.write("mine.py", "import helper").write("helper.py", square(4, "helper")).write("other.py", "private");
    home.write("folder/main.py", square(5, "\\x1b[2J")).write("bad.py", "def").text("new-bot kit-bot");

    let with_a_module = home.json(&format!("submit mine.py {to}"));
    assert_eq!(verdict(&with_a_module), ("accepted", Some(1)));
    let sent = league.get("/submissions/1/file", &token).text();
    assert!(sent.contains("helper.py") && !sent.contains("other.py"));

    let text = home.text(&format!("submit folder {to}"));
    assert!(text.contains("Accepted as version 2") && !text.contains('\u{1b}'), "{text}");
    assert!(
        home.text(&format!("submit kit-bot.py --to {}/enter/{token} --token ''", league.url)).contains("version 3")
    );

    let tested = home.json(&format!("submit mine.py {to} --test --against v2 --games 2 --seed 4"));
    assert_eq!((&tested["matches"][1]["seed"], &tested["matches"][1]["scores"]), (&json!(5), &json!([4, 9])));
    let failed = home.run(&format!("submit bad.py {to} --test --against spiral"));
    assert!(failed.code == Some(1) && failed.output.contains("SyntaxError"), "{failed:?}");
    assert_eq!(league.count("uploads"), 3);

    let rejected = home.run(&format!("submit bad.py {to}"));
    assert!(rejected.code == Some(1) && rejected.output.contains("SyntaxError"), "{rejected:?}");
    home.refuses(&format!("submit mine.py {to} --token wrong"), "not valid");
    home.refuses(&format!("submit mine.py {to} --token ''"), "RECTANGLES_TOKEN");
    let proxied = TestDir::new().with_variable("ALL_PROXY", &league.url).with_variable("NO_PROXY", "");
    let bare_address = league.url.trim_start_matches("http://");
    proxied.write("mine.py", square(6, "")).text(&format!("submit mine.py --to {bare_address} --token {token}"));
    home.refuses(&format!("submit mondrian {to}"), "no such file or folder");
}

#[test]
fn at_the_deadline_there_is_a_final_and_a_folder_for_a_tournament() {
    if !can_serve() {
        return;
    }
    let mut league = Served::start(&format!("{DUELS} --house none"));
    let ann = league.enter("Ann", 7);
    league.enter("Bob B", 5);
    let zipped = zip_of(&[("cy/main.py", &square(3, "cy"))]);
    league.hand_in(&league.invite("Bob/B"), "cy.zip", zipped);
    league.invite("Absent");
    wait_until("the last has played", || league.standing("Bob/B")["matches"] != 0);
    league.organise("deadline", "choice=now");
    assert!(league.upload(&ann, "bot.py", "").json()["error"].as_str().unwrap().contains("the deadline was "));
    assert_eq!(league.post("/versions/1/play", &ann, "").status, 403);
    league.wait_until_settled();

    league.organise("final", "finalists=3&games=4");
    league.kill_and_restart();

    let bracket = |shown: u32, token: &str| league.get(&format!("/final?shown={shown}"), token).text();
    wait_until("the final is over", || bracket(2, &league.organiser).contains("Ann wins."));
    assert_eq!(league.count("matches WHERE kind = 'final'"), 8);
    assert!(
        bracket(0, &league.organiser).contains("Winner of Semi-final 1")
            && !bracket(0, &league.organiser).contains("cells<")
    );
    assert!(bracket(1, &league.organiser).contains("36 cells") && !bracket(1, &league.organiser).contains("wins."));
    let last_match = format!("/matches/{}", league.count("matches"));
    let seen_by_ann = || {
        (
            bracket(2, &ann).contains("wins."),
            league.get(&last_match, &ann).status,
            league.get("/final/ties/1", &ann).status,
        )
    };
    assert_eq!(seen_by_ann(), (false, 404, 404));
    league.organise("finals/1/published", "on=true");
    assert_eq!(seen_by_ann(), (true, 200, 200));

    let download = league.get("/organiser/submissions.zip", &league.organiser).bytes;
    let dir = TestDir::new();
    zip::ZipArchive::new(std::io::Cursor::new(download)).unwrap().extract(dir.path("")).unwrap();
    let report = dir.json(&format!("{} --games 2", between(&dir.read("README.txt"), "rectangles ", "\n")));
    assert_eq!(names_in(&report), ["submissions/Ann", "submissions/Bob-B", "submissions/Bob-B-2.zip"]);
    assert_eq!((&report["left_out"], &report["standings"][0]["mean_score"]), (&json!([]), &json!(25.0)));
    assert!(dir.read("standings.csv").contains("\n1,Ann,1,") && dir.read("standings.csv").contains("\n,Absent,"));
    assert!(dir.read("final.csv").contains("\nFinal,Ann,"), "{}", dir.read("final.csv"));
    assert!(league.get("/", "").text().contains("The final has been played"));
}

#[test]
fn commands_change_a_league_while_it_is_served_and_its_log_has_no_token() {
    if !can_serve() {
        return;
    }
    let league = Served::start(&format!("{DUELS} --house idle"));
    let first = league.dir.json("league invite contest 'Sam Lee'")["token"].as_str().unwrap().to_owned();
    league.hand_in(&first, "bot.py", square(4, ""));
    league.get(&format!("/enter/{first}"), "");
    league.wait_for_match("", |_| true);
    league.organise("pause", "on=true");

    league.dir.refuses("league invite contest 'sam  lee'", "`Sam Lee` is in the league already");
    league.dir.refuses("league invite contset Ann", "contset: is not a league");
    assert!(league.get("/me", &first).status == 200 && !league.dir.path("contset").exists());
    let renewed = league.dir.json("league invite contest 'sam lee' --renew");
    assert_eq!(league.get("/submissions/1", renewed["token"].as_str().unwrap()).status, 200);

    assert!(league.dir.text("league void contest --from '2020-01-01 00:00'").contains("`--undo 1` counts them again"));
    assert_eq!(league.dir.json("league void contest")["id"], 1);
    assert_eq!(league.dir.text("league void contest --undo 1"), "No matches are void.\n");
    assert_eq!(league.dir.json("league backup contest copy")["copy"], "copy");
    let link = league.dir.text("league organiser contest");
    assert_eq!(league.get("/organiser", between(&link, &format!("{}/enter/", league.url), "\n")).status, 200);

    let log = league.dir.read("serve.err");
    assert!(log.contains("Sam Lee: bot.py is accepted") && log.contains("POST /organiser/pause"), "{log}");
    assert!(!log.contains(&first) && !log.contains(&league.organiser), "{log}");
}

#[test]
fn the_organisers_link_is_not_printed_to_the_journal() {
    use std::os::unix::fs::MetadataExt;
    if !can_serve() {
        return;
    }
    let dir = TestDir::new();
    let journal = dir.write("serve.out", "").path("serve.out").metadata().unwrap();
    let dir = dir.with_variable("JOURNAL_STREAM", &format!("{}:{}", journal.dev(), journal.ino()));

    let (_server, line) = launch(&dir, DUELS);

    assert_eq!(line["organiser_link"], Value::Null);
}

#[test]
#[ignore = "needs Chromium, and NODE_PATH as .ci/run sets it"]
fn an_organiser_an_entrant_and_a_spectator_get_through_in_a_browser() {
    let mut node = Command::new("node");
    node.arg(project_file("tests/browser/league.cjs")).env("RECTANGLES", PROGRAM);
    assert!(node.status().unwrap().success());
}

#[test]
#[ignore = "needs Chromium, and NODE_PATH as .ci/run sets it"]
fn a_room_can_follow_the_projector_and_the_final_in_a_browser() {
    let mut node = Command::new("node");
    node.arg(project_file("tests/browser/show.cjs")).env("RECTANGLES", PROGRAM);
    assert!(node.status().unwrap().success());
}

#[test]
#[ignore = "needs Chromium, CodeMirror, and NODE_PATH as .ci/run sets it"]
fn a_beginner_gets_from_a_link_to_a_better_bot_in_a_browser() {
    let mut node = Command::new("node");
    node.arg(project_file("tests/browser/editor.cjs")).env("RECTANGLES", PROGRAM);
    assert!(node.status().unwrap().success());
}
