//! A graded course, from the roster to the gradebook.

use serde_json::{Value, json};

use crate::league::visitor::{between, square};
use crate::league::{DUELS, Served, can_serve};
use crate::support::{TestDir, project_file, wait_until};

const ROSTER: &str = "CS 101\nID;Name;Team\n007;Ann Lee;Owls\n008;Bob Ray;Owls\n010;Cy Young;\n011;Di Fox;Cats\n";

/// Returns the tokens of the new people.
fn import(dir: &TestDir, roster: &str) -> Vec<String> {
    let people = dir.write("roster.csv", roster).json_lines("league invite contest --roster roster.csv");
    people.iter().filter_map(|person| Some(person["token"].as_str()?.to_owned())).collect()
}

fn course() -> (Served, Vec<String>) {
    let league = Served::start(&format!("{DUELS} --house none"));
    let tokens = import(&league.dir, ROSTER);
    (league, tokens)
}

/// Once nothing waits. Each person's are in the order of the milestones.
fn grades(league: &Served) -> Vec<Value> {
    let read = || league.dir.json_lines("league grades contest");
    wait_until("all is marked", || !json!(read()).to_string().contains("\"waiting\""));
    read()
}

fn statuses(league: &Served, milestone: usize) -> Vec<Value> {
    grades(league).iter().map(|row| row["milestones"][milestone]["status"].clone()).collect()
}

fn entrants(dir: &TestDir) -> Vec<String> {
    let row = |row: &Value| format!("{} {}", row["id"].as_str().unwrap(), row["entrant"].as_str().unwrap());
    dir.json_lines("league grades contest").iter().map(row).collect()
}

fn unzip(dir: &TestDir, file: &str) {
    zip::ZipArchive::new(std::fs::File::open(dir.path(file)).unwrap()).unwrap().extract(dir.path("")).unwrap();
}

#[test]
fn a_roster_can_be_imported_again_and_again() {
    let dir = TestDir::new();
    assert_eq!(import(&dir, ROSTER).len(), 4);
    let before = entrants(&dir);
    assert_eq!(before, ["007 Owls", "008 Owls", "010 Cy Young", "011 Cats"]);

    assert!(import(&dir, ROSTER).is_empty() && import(&dir, "id,name\n7,Ann Lee").is_empty());
    let changed =
        "id,name,team\n007,Ann Lee,Hawks\n008,Bob Ray,Hawks\n010,Cy Young,Cats\n1,Eve,\n2,Eve,\n3,Fay,Diamond";
    let preview = dir.write("next.csv", changed).run("league invite contest --roster next.csv --preview");
    assert!(preview.errors.contains("Owls becomes Hawks") && !preview.output.contains("/enter/"), "{preview:?}");
    assert_eq!(entrants(&dir), before);

    assert_eq!(import(&dir, changed).len(), 3);
    let after = ["007 Hawks", "008 Hawks", "010 Cats", "011 Cats", "1 Eve", "2 Eve (2)", "3 Diamond (2)"];
    assert_eq!(entrants(&dir), after);
    dir.write("bad.csv", "id,name\n4,Gus\n7,Hal")
        .refuses("league invite contest --roster bad.csv", "knows Ann Lee by `007`");
    dir.refuses("league invite contest Hawks --renew", "give their id");
    dir.refuses("league invite contest roster.csv", "use --roster");
    assert_eq!(entrants(&dir), after);
}

#[test]
fn a_team_shares_a_bot_and_only_the_staff_know_its_members() {
    if !can_serve() {
        return;
    }
    let (league, tokens) = course();
    let assistant = league.dir.json("league staff contest Grace")["token"].as_str().unwrap().to_owned();
    league.hand_in(&tokens[0], "bot.py", square(4, "first"));
    assert_eq!(league.hand_in(&tokens[1], "bot.py", square(5, "second"))["version"], 2);
    league.hand_in(&tokens[2], "bot.py", square(3, "cy"));
    let rejected = league.hand_in(&tokens[3], "bot.py", "print(oops <b>")["id"].clone();
    let played = league.wait_for_match("Owls", |_| true)["id"].clone();

    league.hand_in(&tokens[2], "bot.py", square(5, "second") + "# Mine");
    let pair = league.dir.json("similar contest");
    assert_eq!([&pair["a"], &pair["b"], &pair["kind"]], ["Cy Young", "Owls", "same_files"]);
    league.organise("similar", "");
    wait_until("they are compared", || {
        league.get("/organiser/similar", &league.organiser).text().contains("gave 1 pair")
    });

    let own = league.get("/me", &tokens[0]).text();
    assert!(own.contains("by Ann Lee") && own.contains("by Bob Ray"));
    league.organise("text", "text=**Welcome**+%3Cscript%3E");
    league.dir.text("report contest --site public");
    let a_match = league.dir.path("public/matches").read_dir().unwrap().next().unwrap().unwrap().file_name();
    let site = ["index.html", "bots/1.html", &format!("matches/{}", a_match.display())]
        .map(|page| league.dir.read(&format!("public/{page}")));
    assert!(site[0].contains("<strong>Welcome</strong> &lt;script&gt;") && site[0].contains("Owls"));
    let public = ["/", "/entrants/1", "/api/standings", "/api/matches"].map(|page| league.get(page, &tokens[2]).text());
    for page in public.iter().chain(&site) {
        assert!(["Ann Lee", "Bob Ray", "second-log"].iter().all(|secret| !page.contains(secret)), "{page}");
    }

    let stuck = league.get("/staff", &assistant).text();
    assert!(between(&stuck, "Cats", "Cy Young").contains("only rejected uploads"), "{stuck}");
    assert!(league.get(&format!("/staff/submissions/{rejected}"), &assistant).text().contains("print(oops &lt;b&gt;"));
    assert!(league.get(&format!("/staff/matches/{played}?of=1"), &assistant).text().contains("rectangles-player"));
    for _click in 0..2 {
        league.post("/staff/entrants/3/comments", &assistant, "text=Close+the+bracket&nonce=0123456789abcdef");
    }
    assert_eq!(league.get("/me", &tokens[3]).text().matches("Close the bracket").count(), 1);
    assert!(league.get("/organiser/changes", &league.organiser).text().contains("Left a comment for Cats"));
    assert_eq!(league.post("/organiser/milestones", &assistant, "name=A&against=idle").status, 403);
    assert_eq!(league.get("/organiser/grades.csv", &assistant).status, 403);
    league.dir.text("league staff contest grace --remove");
    assert_eq!(league.get("/staff", &assistant).status, 401);
}

#[test]
fn a_mark_counts_what_arrived_in_time_and_a_pass_stays() {
    if !can_serve() {
        return;
    }
    let (mut league, tokens) = course();
    league.dir.write("mine.py", square(4, "mine"));
    league.dir.text("league milestone contest One --against mine.py --games 5 --need 60% --points 2.5");
    league.organise("pause", "on=true");
    league.hand_in(&tokens[0], "bot.py", square(5, "good"));
    league.hand_in(&tokens[0], "bot.py", square(3, "worse"));
    league.hand_in(&tokens[2], "bot.py", square(4, "level"));

    // The due date passes while the matches wait, and the league is killed.
    let due = rectangles_league::time::now() + 1;
    league.dir.text(&format!("league milestone contest one --due {}", rectangles_league::time::exact(due)));
    wait_until("it is due", || rectangles_league::time::now() >= due);
    league.hand_in(&tokens[3], "bot.py", square(6, "late"));
    league.dir.write("mine.py", square(7, "edited"));
    assert!(league.dir.text("league grades contest").contains("\n007,Ann Lee,Owls,,,,waiting,"));
    league.kill_and_restart();
    league.organise("pause", "on=false");

    assert_eq!(statuses(&league, 0), ["passed", "passed", "failed", "none"]);
    let ann = &grades(&league)[0];
    assert_eq!((&ann["points"], &ann["milestones"][0]["version"]), (&json!(2.5), &json!(1)));
    assert_eq!(league.count("attempts WHERE results IN ('www', 'lll')"), 3);
    assert_eq!(league.count("attempts"), 3);
    assert!(league.get("/me", &tokens[0]).text().contains("Seed "));

    league.dir.text("league extend contest 11 --milestone One --until 2200-01-01T00:00:00Z");
    assert_eq!(statuses(&league, 0), ["passed", "passed", "failed", "passed"]);
    assert!(!league.get("/me", &tokens[0]).text().contains("Seed "));

    league.dir.refuses("league milestone contest One --remove", "a pass from 2 entrants");
    league.dir.text("league milestone contest One --against mine.py");
    import(&league.dir, "id,name,team\n008,Bob Ray,Bats");
    assert_eq!(statuses(&league, 0), ["passed", "passed", "failed", "passed"]);
    let csv = league.dir.text("league grades contest");
    assert!(csv.starts_with("\u{feff}id,name,entrant,rank,points,One points,One status,"), "{csv}");
    assert!(csv.contains("\n008,Bob Ray,Bats,,2.5,2.5,passed,1.0,1,"), "{csv}");
    assert!(
        league
            .dir
            .text("league grades contest --canvas")
            .contains("Section,One\nPoints Possible,,,,,2.5\nAnn Lee,,007,,,2.5\n")
    );
}

#[test]
fn an_extension_opens_uploads_for_one_entrant() {
    if !can_serve() {
        return;
    }
    let (league, tokens) = course();
    league.organise("deadline", "choice=now");
    league.dir.text("league milestone contest One --against idle --due 2100-01-01T00:00:00Z");
    league.dir.refuses(
        "league extend contest Owls --milestone One --until 2200-01-01T00:00:00Z",
        "Extend that for them first",
    );
    league.dir.refuses("league extend contest Owl --until 2200-01-01T00:00:00Z", "did you mean `Owls`?");

    league.dir.text("league extend contest owls --until 2200-01-01T00:00:00Z");

    assert_eq!([1, 2].map(|person| league.upload(&tokens[person], "bot.py", square(4, "a")).status), [202, 403]);
    league.dir.text("league extend contest owls --until none");
    assert_eq!(league.upload(&tokens[1], "bot.py", square(4, "b")).status, 403);
}

#[test]
fn the_exported_command_repeats_each_mark() {
    if !can_serve() {
        return;
    }
    let league = Served::start("--players 2 --size 16 --robots 2 --max-rounds 60 --house none");
    let tokens = import(&league.dir, ROSTER);
    let example = std::fs::read_to_string(project_file("bots/python/example.py")).unwrap();
    let manifest = r#"Manifest(name: "Own name", command: "python3 main.py")"#;
    league.dir.write("mine.py", &example);
    league.dir.text("league milestone contest Shipped --against diamond --games 8 --need 50");
    league.dir.text("league milestone contest Own --against mine.py --games 8 --need 50");
    league.hand_in(&tokens[0], "bot.py", &example);
    league.hand_in(
        &tokens[2],
        "bot.zip",
        crate::support::zip_of(&[("mine/main.py", &example), ("mine/bot.ron", manifest)]),
    );
    grades(&league);

    league.dir.text("league export contest marks.zip");
    unzip(&league.dir, "marks.zip");

    let marks = league.dir.read("marks.csv");
    assert_eq!(marks.lines().count(), 5);
    for line in marks.lines().skip(1) {
        let cells: Vec<&str> = line.splitn(7, ',').collect();
        let report = league.dir.json(cells[6].trim_start_matches("rectangles "));
        let entry = crate::support::standing(&report, "entry");
        assert_eq!([entry["wins"].to_string(), entry["matches"].to_string()], cells[4..6], "{line}");
    }
    league.dir.refuses("league export contest marks.zip", "already exists");
    league.dir.text("league export contest sources.zip --sources");
    unzip(&league.dir, "sources.zip");
    assert_eq!(["playing/Owls/bot.py", "all/Cy-Young_v1/main.py"].map(|file| league.dir.read(file)), [&*example; 2]);
}

#[test]
fn a_new_phase_has_the_same_people_and_other_rules() {
    if !can_serve() {
        return;
    }
    let (mut league, tokens) = course();
    league.hand_in(&tokens[0], "bot.py", square(4, "first"));
    league.hand_in(&tokens[0], "bot.py", square(5, "second"));
    league.hand_in(&tokens[2], "bot.py", square(3, "cy"));
    league.dir.text("league milestone contest One --against idle");
    league.stop();
    std::fs::rename(league.dir.path("contest"), league.dir.path("autumn")).unwrap();

    league.start_again("--from autumn --size 20x12");

    assert_eq!(league.standing("Owls")["version"], 2);
    assert!(
        league.get("/", "").text().contains("20 × 12") && league.get("/organiser", &league.organiser).status == 200
    );
    assert_eq!(league.dir.json_lines("league grades contest")[0]["milestones"], json!([]));
    league.wait_for_match("Owls", |_| true);
    assert_eq!(league.hand_in(&tokens[1], "bot.py", square(6, "third"))["version"], 3);
    league.stop();
    league.dir.refuses("league serve autumn --from contest --listen 0", "is a league already");
    league.start_again("--from autumn --size 20x12");
    assert_eq!(league.standing("Owls")["version"], 3);
}
