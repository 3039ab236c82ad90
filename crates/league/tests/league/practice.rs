//! Test runs, drafts, and the pages that teach the game.

use serde_json::{Value, json};

use crate::served::{Served, can_serve, duels, zip_of};
use crate::visitor::{Answer, between, square, wait_until};

fn start(league: &Served, token: &str, query: &str, code: &str) -> Answer {
    league.post(&format!("/api/runs?filename=bot.py&{query}"), token, code)
}

fn finish(league: &Served, token: &str, started: &Answer) -> Value {
    assert_eq!(started.status, 202, "{}", started.text());
    let run = || league.get(&format!("/api/runs/{}?after=999", started.json()["id"]), token).json();
    wait_until("the run is over", || run()["status"] != "waiting");
    run()
}

fn run(league: &Served, token: &str, query: &str, code: &str) -> Value {
    finish(league, token, &start(league, token, query, code))
}

fn paused_league() -> Served {
    let league = Served::duels("idle");
    league.organise("pause", "on=true");
    league
}

#[test]
fn a_run_is_private_unrated_and_repeats_with_its_seed() {
    if !can_serve() {
        return;
    }
    let league = paused_league();
    let ann = league.enter("Ann", 4);
    let bob = league.enter("Bob", 5);

    let against_bob = run(&league, &ann, "against=bob&games=2&seed=7", &square(6, "draft"));

    let first = &against_bob["matches"][0];
    assert_eq!((&against_bob["status"], &against_bob["matches"][1]["seed"]), (&json!("done"), &json!(8)));
    assert_eq!(
        [&first["seed"], &first["scores"], &first["ranks"], &first["faults"]],
        [&json!(7), &json!([16, 9]), &json!([1, 2]), &json!([null, null])]
    );
    let replay = first["replay"].as_str().unwrap();
    for route in [replay, &replay.replace("replay", "player"), "/api/runs/1"] {
        let text = league.get(route, &ann).text();
        assert!(text.contains("draft-log") && !text.contains("Bob-log") && !text.contains("Bob-mark"), "{route}");
        assert_eq!([&bob, &league.organiser, ""].map(|token| league.get(route, token).status), [404, 401, 401]);
    }
    assert_eq!([league.count("matches"), league.count("uploads"), league.count("versions")], [2, 2, 3]);

    league.hand_in(&ann, "bot.py", square(7, ""));
    for (against, score) in [("v1", 4), ("v2", 25), ("idle", 0)] {
        assert_eq!(
            run(&league, &ann, &format!("against={against}"), &square(6, ""))["matches"][0]["scores"],
            json!([16, score])
        );
    }
    let [one, other] =
        ["Step+3", "mondrian"].map(|name| run(&league, &ann, &format!("against={name}&seed=5"), &square(6, "")));
    assert_eq!((&one["against"], &one["matches"][0]["scores"]), (&json!("mondrian"), &other["matches"][0]["scores"]));
}

#[test]
fn a_run_is_refused_as_an_upload_would_be() {
    if !can_serve() {
        return;
    }
    let league = paused_league();
    let ann = league.invite("Ann");

    for (query, reason) in [
        ("against=idel", "did you mean `idle`?"),
        ("against=v1", "unknown opponent"),
        ("against=idle&games=101", "from 1 to 100"),
    ] {
        let refused = start(&league, &ann, query, "");
        assert!(refused.status == 400 && refused.text().contains(reason), "{}", refused.text());
    }
    let champion = league.post("/api/runs?filename=a.ron&against=idle", &ann, "Recipe(stages: [Champion])");
    assert_eq!(finish(&league, &ann, &champion)["status"], "failed");
    league.organise("deadline", "choice=now");
    assert_eq!(start(&league, &ann, "against=idle", "").status, 403);
}

#[test]
fn a_comparison_stops_once_it_is_clear() {
    if !can_serve() {
        return;
    }
    let league = paused_league();
    let ann = league.enter("Ann", 5);

    for (side, games, verdict, played) in [(6, 40, "better", 7), (4, 40, "worse", 7), (5, 3, "too close to tell", 3)] {
        let compared = run(&league, &ann, &format!("against=v1&compare=true&games={games}"), &square(side, ""));

        assert_eq!((&compared["verdict"], compared["matches"].as_array().unwrap().len()), (&json!(verdict), played));
    }
}

#[test]
fn a_beginners_slip_gets_its_line_or_a_plain_message() {
    use rectangles_bots::Kit;
    static KITS: [Kit; 1] =
        [Kit { name: "rectangles_kit.py", text: include_str!("../../../../bots/python/rectangles_kit.py") }];
    if !can_serve() {
        return;
    }
    let league = Served::start(|options| {
        duels(options, "idle");
        options.resolver.kits = &KITS;
    });
    let ann = league.invite("Ann");
    let bot =
        |method: &str| format!("from rectangles_kit import Bot, run\nclass Mine(Bot):\n    {method}\nrun(Mine)\n");
    let works = bot("def play(self, game): game.robots[0].move = 'E'");

    for (filename, code, advice, line) in [
        ("bot.py", bot("def play(self, game): 1 / 0"), "ZeroDivisionError", Some(3)),
        ("bot.py", bot("def play(self, game)"), "SyntaxError", Some(3)),
        ("bot.py", bot("def play(game): pass"), "lost its first parameter", Some(4)),
        ("bot.py", works.replace("run(Mine)", ""), "Its last line should be `run(MyBot)`", None),
        ("bot.py", format!("print('hello', flush=True)\n{works}"), "put that import before any print", None),
        ("bot.py.txt", works.clone(), "under the name bot.py", None),
    ] {
        let tested =
            finish(&league, &ann, &league.post(&format!("/api/runs?filename={filename}&against=idle"), &ann, &code));

        for answer in [tested, league.hand_in(&ann, filename, &code)] {
            assert!(answer["log"].as_str().unwrap().contains(advice) && answer["line"] == json!(line), "{answer}");
        }
    }
    let misspelt = run(&league, &ann, "against=idle", &works.replace("play", "paly"));
    assert!(misspelt["log"].as_str().unwrap().starts_with("Your robots never moved"), "{misspelt}");
}

#[test]
fn a_long_run_keeps_nobody_waiting_and_survives_a_restart() {
    if !can_serve() {
        return;
    }
    let mut league = Served::start(|options| {
        duels(options, "");
        options.jobs = Some(1);
    });
    let [ann, bob] = ["Ann", "Bob"].map(|name| league.invite(name));
    let sleepy = format!("import time\ntime.sleep(1)\n{}", square(4, ""));
    let statuses = [0; 4].map(|_| start(&league, &ann, "against=spiral&games=100", &sleepy).status);
    assert_eq!(statuses, [202, 202, 202, 429]);
    wait_until("her last is told of those ahead", || league.get("/api/runs/3", &ann).json()["ahead"] == 2);

    assert_eq!(run(&league, &bob, "against=spiral", &square(4, ""))["status"], "done");

    league.restart(|_| {});
    let played = league.count("run_matches WHERE run = 1");
    wait_until("it goes on", || league.count("run_matches WHERE run = 1") > played);
    assert_eq!(league.post("/api/runs/1/cancel", &bob, "").status, 404);
    assert_eq!([0; 2].map(|_| league.post("/api/runs/1/cancel", &ann, "").json()["status"].clone()), ["done"; 2]);
}

#[test]
fn drafts_are_kept_apart_and_old_versions_open_again() {
    if !can_serve() {
        return;
    }
    let mut league = paused_league();
    let [ann, bob] = ["Ann", "Bob"].map(|name| league.invite(name));
    league.hand_in(&ann, "bot.zip", zip_of(&[("my-bot/bot.py", &square(4, "zipped")), ("my-bot/rules.md", "")]));
    league.organise("deadline", "choice=now");

    for (id, revision, code) in
        [("one", 2, "newer"), ("two", 1, "</textarea>other+tab"), ("one", 1, "late"), ("one", 2, "newer")]
    {
        assert_eq!(
            league.post("/api/drafts", &ann, &format!("id={id}&revision={revision}&language=py&code={code}")).status,
            204
        );
    }
    league.restart(|_| {});

    let opened = |token, open| {
        between(&league.get(&format!("/editor?open={open}"), token).text(), "autocomplete=\"off\">\n", "</textarea>")
            .to_owned()
    };
    assert_eq!(
        [opened(&ann, ""), opened(&ann, "draft-one"), opened(&bob, "draft-one")],
        ["&lt;/textarea&gt;other tab", "newer", ""]
    );
    assert!(opened(&ann, "upload-1").contains("zipped-log") && opened(&bob, "lesson-3").contains("TEAM_SIZE"));
    assert_eq!(league.get("/editor?open=upload-1", &bob).status, 404);
}

#[test]
fn the_rules_page_has_pictures_languages_and_what_the_organiser_offers() {
    if !can_serve() {
        return;
    }
    let league = paused_league();
    let downloads = league.folder.join("downloads");
    std::fs::create_dir(&downloads).unwrap();
    std::fs::write(downloads.join("rectangles-0.1-any.whl"), "wheel").unwrap();
    std::os::unix::fs::symlink("../league.db", downloads.join("link")).unwrap();

    let page = league.get("/rules", "").text();

    assert!(page.contains("Python 3.") && page.contains("pip install rectangles-0.1-any.whl"), "{page}");
    assert_eq!(league.get("/downloads/rectangles-0.1-any.whl", "").text(), "wheel");
    assert_eq!(["link", "..%2Fleague.db"].map(|name| league.get(&format!("/downloads/{name}"), "").status), [404; 2]);
    let pictures: Vec<&str> = page.split("<img").skip(1).map(|tag| between(tag, "src=\"", "\"")).collect();
    assert!(pictures.len() == 5 && pictures.iter().all(|route| league.get(route, "").bytes.starts_with(b"\x89PNG")));
}

#[test]
fn an_entrant_can_list_their_losses_and_their_faults() {
    if !can_serve() {
        return;
    }
    let league = paused_league();
    let ann = league.invite("Ann");
    // Whoever asks for a match has the first seat, and a trial is played in the last.
    league.hand_in(&ann, "bot.py", square(4, "").replace("10 * message[\"you\"]", "10 // message[\"you\"]"));
    let bob = league.enter("Bob", 5);
    league.post("/challenges", &ann, "rival=3");
    league.post("/challenges", &bob, "rival=2");
    league.organise("pause", "on=false");
    wait_until("both are played", || league.count("challenges WHERE match IS NULL") == 0);

    let unrated_in = |page, token| league.get(page, token).text().matches(">unrated<").count();

    assert_eq!(
        [unrated_in("/me/losses", &ann), unrated_in("/me/faults", &ann), unrated_in("/me/losses", &bob)],
        [2, 1, 0]
    );
}
