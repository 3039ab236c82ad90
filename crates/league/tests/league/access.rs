//! Who may see and do what.

use std::collections::BTreeSet;

use crate::served::{Served, can_serve};
use crate::visitor::{between, wait_until};

/// The status for a spectator, for Ann, for Bob and for the organiser. Ann is entrant 1, and upload, version and trial
/// 1 are hers. A form is sent empty, so 400 means that the sender was let in.
pub const EXPECTED: &[(&str, &str, [u16; 4])] = &[
    ("GET", "/", [200; 4]),
    ("GET", "/rules", [200; 4]),
    ("GET", "/entrants/{id}", [200, 303, 200, 200]),
    ("GET", "/matches", [200; 4]),
    ("GET", "/matches/{id}", [404, 200, 404, 404]),
    ("GET", "/projector", [200; 4]),
    ("GET", "/final", [200; 4]),
    ("GET", "/final/ties/{id}", [404; 4]),
    ("GET", "/final.csv", [404; 4]),
    ("GET", "/lesson", [200; 4]),
    ("GET", "/reference/{language}", [404; 4]),
    ("GET", "/pictures/{file}", [404; 4]),
    ("GET", "/downloads/{file}", [404; 4]),
    ("GET", "/me/losses", [401, 200, 200, 401]),
    ("GET", "/me/faults", [401, 200, 200, 401]),
    ("GET", "/editor", [401, 200, 200, 401]),
    ("POST", "/api/drafts", [401, 400, 400, 401]),
    ("POST", "/api/runs", [401, 400, 400, 401]),
    ("GET", "/api/runs/{id}", [401, 404, 404, 401]),
    ("POST", "/api/runs/{id}/cancel", [401, 404, 404, 401]),
    ("GET", "/api/runs/{id}/matches/{number}/replay", [401, 404, 404, 401]),
    ("GET", "/api/runs/{id}/matches/{number}/player", [401, 404, 404, 401]),
    ("GET", "/kits/{file}", [404; 4]),
    ("GET", "/assets/{file}", [404; 4]),
    ("GET", "/api/standings", [200; 4]),
    ("GET", "/api/matches", [200; 4]),
    ("GET", "/api/matches/{id}/replay", [404, 200, 404, 404]),
    ("GET", "/enter/{token}", [401; 4]),
    ("GET", "/join", [200; 4]),
    ("POST", "/join", [403, 400, 400, 403]),
    ("GET", "/me", [401, 200, 200, 401]),
    ("GET", "/submissions/{id}", [401, 200, 404, 401]),
    ("GET", "/submissions/{id}/file", [401, 200, 404, 401]),
    ("POST", "/submissions", [401, 400, 400, 401]),
    ("POST", "/versions/{id}/play", [401, 303, 404, 401]),
    ("POST", "/challenges", [401, 400, 400, 401]),
    ("POST", "/leave", [303; 4]),
    ("POST", "/api/submissions", [401, 400, 400, 401]),
    ("GET", "/api/submissions/{id}", [401, 200, 404, 401]),
    ("GET", "/organiser", [401, 403, 403, 200]),
    ("GET", "/organiser/entrants/{id}", [401, 403, 403, 200]),
    ("GET", "/organiser/standings.csv", [401, 403, 403, 200]),
    ("GET", "/organiser/submissions.zip", [401, 403, 403, 200]),
    ("POST", "/organiser/class-list", [401, 403, 403, 400]),
    ("POST", "/organiser/entrants/{id}/delete", [401, 403, 403, 400]),
    ("POST", "/organiser/entrants", [401, 403, 403, 400]),
    ("POST", "/organiser/entrants/{id}/name", [401, 403, 403, 400]),
    ("POST", "/organiser/entrants/{id}/withdrawn", [401, 403, 403, 400]),
    ("POST", "/organiser/join-code", [401, 403, 403, 400]),
    ("POST", "/organiser/title", [401, 403, 403, 400]),
    ("POST", "/organiser/house", [401, 403, 403, 303]),
    ("POST", "/organiser/pause", [401, 403, 403, 400]),
    ("POST", "/organiser/deadline", [401, 403, 403, 400]),
    ("POST", "/organiser/final", [401, 403, 403, 400]),
    ("POST", "/organiser/finals/{id}/published", [401, 403, 403, 400]),
    ("POST", "/organiser/finals/{id}/restore", [401, 403, 403, 404]),
    ("POST", "/organiser/recipes", [401, 403, 403, 400]),
    ("POST", "/organiser/voids", [401, 403, 403, 400]),
    ("POST", "/organiser/voids/{id}/undo", [401, 403, 403, 404]),
    ("POST", "/organiser/people/{id}/link", [401, 403, 403, 404]),
    ("POST", "/organiser/people/{id}/remove", [401, 403, 403, 303]),
    ("GET", "/organiser/course", [401, 403, 403, 200]),
    ("GET", "/organiser/changes", [401, 403, 403, 200]),
    ("POST", "/organiser/assistants", [401, 403, 403, 400]),
    ("POST", "/organiser/assistants/{id}/remove", [401, 403, 403, 303]),
    ("POST", "/organiser/milestones", [401, 403, 403, 400]),
    ("POST", "/organiser/milestones/{id}/remove", [401, 403, 403, 303]),
    ("POST", "/organiser/extensions", [401, 403, 403, 400]),
    ("POST", "/organiser/text", [401, 403, 403, 400]),
    ("GET", "/organiser/similar", [401, 403, 403, 200]),
    ("POST", "/organiser/similar", [401, 403, 403, 303]),
    ("GET", "/organiser/grades.csv", [401, 403, 403, 200]),
    ("GET", "/organiser/marks.zip", [401, 403, 403, 200]),
    ("GET", "/organiser/sources.zip", [401, 403, 403, 200]),
    ("GET", "/organiser/site.zip", [401, 403, 403, 200]),
    ("POST", "/organiser/roster/preview", [401, 403, 403, 400]),
    ("POST", "/organiser/roster", [401, 403, 403, 400]),
    ("GET", "/staff", [401, 403, 403, 200]),
    ("GET", "/staff/entrants/{id}", [401, 403, 403, 200]),
    ("POST", "/staff/entrants/{id}/comments", [401, 403, 403, 400]),
    ("GET", "/staff/submissions/{id}", [401, 403, 403, 200]),
    ("GET", "/staff/submissions/{id}/file", [401, 403, 403, 200]),
    ("GET", "/staff/matches/{id}", [401, 403, 403, 200]),
    ("POST", "/staff/leave", [303; 4]),
    ("POST", "/organiser/leave", [303; 4]),
    ("POST", "/organiser/entrants/{id}/link", [401, 403, 403, 200]),
];

fn filled_in(route: &str) -> String {
    route.replace("{id}", "1").replace("{number}", "0").replace(['{', '}'], "")
}

#[test]
fn every_route_answers_each_role_as_it_should() {
    let lines = include_str!("../../src/web/routes.rs").lines().filter(|line| line.contains(".route("));
    let routes = lines.map(|line| (line.contains(", get("), between(line, "\"", "\"")));
    assert_eq!(
        BTreeSet::from_iter(routes),
        BTreeSet::from_iter(EXPECTED.iter().map(|&(method, path, _)| (method == "GET", path)))
    );
    if !can_serve() {
        return;
    }
    let league = Served::duels("");
    let ann = league.enter("Ann", 4);
    let bob = league.enter("Bob", 5);
    league.wait_for_match("Ann", |_| true);

    for &(method, route, expected) in EXPECTED {
        let answers =
            ["", &ann, &bob, &league.organiser].map(|token| league.ask(method, &filled_in(route), token, b""));

        assert_eq!(answers.each_ref().map(|answer| answer.status), expected, "{method} {route}");
        for answer in [&answers[0], &answers[2]] {
            assert!(!answer.text().contains("Ann-log") && !answer.text().contains(&ann), "{method} {route}");
        }
    }
    // The last request renewed Ann's link.
    assert_eq!(league.get("/api/submissions/1", &ann).status, 401);
}

#[test]
fn no_form_can_be_sent_from_another_site() {
    if !can_serve() {
        return;
    }
    let league = Served::duels("");
    let ann = league.enter("Ann", 4);
    let cookies = format!("{}; {}", league.cookie(&ann), league.cookie(&league.organiser));
    let key_on = |page| {
        between(&league.send("GET", page, &[("Cookie", &cookies)], b"").text(), "form-key\" value=\"", "\"").to_owned()
    };
    let send = |route: &str, header: (&str, &str), key: &str| {
        let (kind, body) = match route {
            "/submissions" | "/organiser/roster/preview" => (
                "multipart/form-data; boundary=b",
                format!("--b\r\nContent-Disposition: form-data; name=\"form-key\"\r\n\r\n{key}\r\n--b--\r\n"),
            ),
            _ => ("application/x-www-form-urlencoded", format!("form-key={key}")),
        };
        league.send(
            "POST",
            &(filled_in(route) + "?filename=x&against=x"),
            &[("Cookie", &cookies), ("Content-Type", kind), header],
            body.as_bytes(),
        )
    };

    for (_, route, _) in EXPECTED.iter().copied().filter(|&(method, route, _)| method == "POST" && route != "/join") {
        let [key, other_key] = if route.starts_with("/organiser") || route.starts_with("/staff") {
            ["/organiser", "/me"]
        } else {
            ["/me", "/organiser"]
        }
        .map(key_on);
        let ours = ("Origin", &*league.url);

        assert_eq!(send(route, ours, "").status, 403, "{route}");
        assert_eq!(send(route, ours, &other_key).status, 403, "{route}");
        assert_eq!(send(route, ("Origin", "http://other.example"), &key).status, 403, "{route}");
        assert_eq!(send(route, ("Sec-Fetch-Site", "same-site"), &key).status, 403, "{route}");
        assert!(send(route, ours, &key).status != 403 || ["/api/submissions", "/api/runs"].contains(&route), "{route}");
    }
}

#[test]
fn a_match_has_the_readers_own_log_and_marks_and_no_others() {
    if !can_serve() {
        return;
    }
    let league = Served::duels("");
    let ann = league.enter("Ann", 4);
    let bob = league.enter("Bob", 5);
    let id = league.wait_for_match("Ann", |_| true)["id"].clone();

    for (token, expected) in
        [(&*ann, [true, false]), (&bob, [false, true]), ("", [false; 2]), (&league.organiser, [false; 2])]
    {
        let replay = league.get(&format!("/api/matches/{id}/replay"), token).text();
        let page = league.get(&format!("/matches/{id}"), token).text();

        for text in [&replay, &page] {
            assert_eq!(["Ann-log", "Bob-log"].map(|word| text.contains(word)), expected);
            assert_eq!(["Ann-mark", "Bob-mark"].map(|word| text.contains(word)), expected);
        }
        assert!(!league.get("/projector", token).text().contains("-log"));
        assert_eq!(rectangles_core::Record::from_json(&replay).unwrap().rounds(), 40);
    }
}

#[test]
fn no_token_is_stored_and_a_renewed_one_ends_the_old() {
    if !can_serve() {
        return;
    }
    let league = Served::duels("");
    let old = league.invite("Ann");
    let signed_in = league.cookie(&old);

    let new = rectangles_league::invite(&league.folder, &["ann".to_owned()], true).unwrap().remove(0).token;
    league.organise("join-code", "on=true");
    let code = between(&league.organisers_page(), "join-code\">", "<").to_owned();
    let link = rectangles_league::renew_organiser_link(&league.folder).unwrap();

    assert_eq!([&old, &new].map(|token| league.get("/me", token).status), [401, 200]);
    assert_eq!(league.send("GET", "/me", &[("Cookie", &signed_in)], b"").status, 401);
    let organiser = link.strip_prefix(&format!("{}/enter/", league.url)).unwrap();
    assert_eq!([&league.organiser, organiser].map(|token| league.get("/organiser", token).status), [401, 200]);
    assert_eq!(league.post("/join", "", &format!("name=Cy&code={code}")).status, 303);
    for file in league.folder.read_dir().unwrap().flatten() {
        let stored = String::from_utf8_lossy(&std::fs::read(file.path()).unwrap_or_default()).into_owned();
        assert!(!stored.contains(&new) && !stored.contains(organiser) && !stored.contains(&code));
    }
}

#[test]
fn names_and_logs_stay_text() {
    if !can_serve() {
        return;
    }
    let league = Served::duels("idle");
    let token = league.enter("=<b id=x>'&</script>", 4);
    league.organise("title", "title=%3Cb+id%3Dx%3E");
    let id = league.wait_for_match("", |_| true)["id"].clone();
    wait_until("it is rated", || league.standings()["matches"] != 0);

    for page in ["/", "/me", "/matches", &format!("/matches/{id}"), "/projector", "/submissions/1", "/organiser"] {
        let answer = league.get(page, if page == "/organiser" { &league.organiser } else { &token });

        assert!(answer.text().contains("&lt;b id=x") && !answer.text().contains("<b id=x"), "{page}");
        assert!(answer.header("content-security-policy").starts_with("default-src 'self'"));
    }
    assert!(league.get("/organiser/standings.csv", &league.organiser).text().contains(",'=<b id=x>"));
}

#[test]
fn a_request_that_cannot_be_read_gets_a_message_in_its_own_format() {
    if !can_serve() {
        return;
    }
    let league = Served::duels("");
    let long = format!("title={}", "x".repeat(200 << 10));

    assert!(league.get("/api/matches?limit=many", "").json()["error"].as_str().unwrap().contains("limit"));
    for (answer, status, text) in [
        (league.get("/matches/first", ""), 404, "There is no such page"),
        (league.get("/leave", ""), 404, "There is no such page"),
        (league.post("/organiser/final", &league.organiser, "finalists=2&games=x"), 400, "games"),
        (league.post("/organiser/title", &league.organiser, &long), 413, "limit of 128 KiB"),
    ] {
        assert!(answer.status == status && answer.text().contains(text), "{} {}", answer.status, answer.text());
        assert!(answer.text().starts_with("<!DOCTYPE") && answer.header("x-content-type-options") == "nosniff");
    }
}
