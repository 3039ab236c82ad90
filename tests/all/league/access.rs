//! Who may see and do what.

use std::collections::BTreeSet;

use super::served::{DUELS, Served, between, can_serve};
use crate::support::{project_file, wait_until};

/// The status for a spectator, for Ann, for Bob and for the organiser. Ann is entrant 1, and upload, version and trial
/// 1 are hers. A form is sent empty, so 400 means that the sender was let in.
const EXPECTED: [(&str, &str, [u16; 4]); 41] = [
    ("GET", "/", [200; 4]),
    ("GET", "/rules", [200; 4]),
    ("GET", "/entrants/{id}", [200, 303, 200, 200]),
    ("GET", "/matches", [200; 4]),
    ("GET", "/matches/{id}", [404, 200, 404, 404]),
    ("GET", "/projector", [200; 4]),
    ("GET", "/final", [200; 4]),
    ("GET", "/final/ties/{id}", [404; 4]),
    ("GET", "/kits/{file}", [404; 4]),
    ("GET", "/assets/{file}", [404; 4]),
    ("GET", "/api/standings", [200; 4]),
    ("GET", "/api/matches", [200; 4]),
    ("GET", "/api/matches/{id}/replay", [404, 200, 404, 404]),
    ("GET", "/enter/{token}", [401; 4]),
    ("GET", "/join", [200; 4]),
    ("POST", "/join", [403; 4]),
    ("GET", "/me", [401, 200, 200, 401]),
    ("GET", "/submissions/{id}", [401, 200, 404, 401]),
    ("GET", "/submissions/{id}/file", [401, 200, 404, 401]),
    ("POST", "/submissions", [401, 400, 400, 401]),
    ("POST", "/versions/{id}/play", [401, 303, 404, 401]),
    ("POST", "/challenges", [401, 400, 400, 401]),
    ("POST", "/leave", [401, 303, 303, 401]),
    ("POST", "/api/submissions", [401, 400, 400, 401]),
    ("GET", "/api/submissions/{id}", [401, 200, 404, 401]),
    ("GET", "/organiser", [401, 403, 403, 200]),
    ("GET", "/organiser/entrants/{id}", [401, 403, 403, 200]),
    ("GET", "/organiser/standings.csv", [401, 403, 403, 200]),
    ("GET", "/organiser/submissions.zip", [401, 403, 403, 200]),
    ("POST", "/organiser/entrants", [401, 403, 403, 400]),
    ("POST", "/organiser/entrants/{id}/name", [401, 403, 403, 400]),
    ("POST", "/organiser/entrants/{id}/withdrawn", [401, 403, 403, 303]),
    ("POST", "/organiser/join-code", [401, 403, 403, 303]),
    ("POST", "/organiser/title", [401, 403, 403, 400]),
    ("POST", "/organiser/house", [401, 403, 403, 303]),
    ("POST", "/organiser/pause", [401, 403, 403, 303]),
    ("POST", "/organiser/deadline", [401, 403, 403, 400]),
    ("POST", "/organiser/final", [401, 403, 403, 400]),
    ("POST", "/organiser/final/publish", [401, 403, 403, 404]),
    ("POST", "/organiser/leave", [401, 403, 403, 303]),
    ("POST", "/organiser/entrants/{id}/link", [401, 403, 403, 200]),
];

fn filled_in(route: &str) -> String {
    route.replace("{id}", "1").replace(['{', '}'], "")
}

/// The cookie that a personal link sets.
fn cookie(league: &Served, token: &str) -> String {
    let answer = league.get(&format!("/enter/{token}"), "");
    assert!(answer.header("set-cookie").contains("HttpOnly; SameSite=Lax"));
    answer.header("set-cookie").split(';').next().unwrap().to_owned()
}

#[test]
fn every_route_answers_each_role_as_it_should() {
    let source = std::fs::read_to_string(project_file("crates/league/src/web/routes.rs")).unwrap();
    let routes = source
        .lines()
        .filter(|line| line.starts_with("    ("))
        .map(|line| (line.contains("(Get"), between(line, "\"", "\"")));
    assert_eq!(BTreeSet::from_iter(routes), BTreeSet::from(EXPECTED.map(|(method, path, _)| (method == "GET", path))));
    if !can_serve() {
        return;
    }
    let league = Served::start(&format!("{DUELS} --house none"));
    let ann = league.enter("Ann", 4);
    let bob = league.enter("Bob", 5);
    league.wait_for_match("Ann", |_| true);

    for (method, route, expected) in EXPECTED {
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
    let league = Served::start(&format!("{DUELS} --house none"));
    let ann = league.enter("Ann", 4);
    let cookies = format!("{}; {}", cookie(&league, &ann), cookie(&league, &league.organiser));
    let key_on = |page| {
        between(&league.send("GET", page, &[("Cookie", &cookies)], b"").text(), "form-key\" value=\"", "\"").to_owned()
    };
    let send = |route: &str, header: (&str, &str), key: &str| {
        let (kind, body) = match route {
            "/submissions" => (
                "multipart/form-data; boundary=b",
                format!("--b\r\nContent-Disposition: form-data; name=\"form-key\"\r\n\r\n{key}\r\n--b--\r\n"),
            ),
            _ => ("application/x-www-form-urlencoded", format!("form-key={key}")),
        };
        league.send("POST", &filled_in(route), &[("Cookie", &cookies), ("Content-Type", kind), header], body.as_bytes())
    };

    for (_, route, _) in EXPECTED.into_iter().filter(|&(method, route, _)| method == "POST" && route != "/join") {
        let [key, other_key] =
            if route.starts_with("/organiser") { ["/organiser", "/me"] } else { ["/me", "/organiser"] }.map(key_on);
        let ours = ("Origin", &*league.url);

        assert_eq!(send(route, ours, "").status, 403, "{route}");
        assert_eq!(send(route, ours, &other_key).status, 403, "{route}");
        assert_eq!(send(route, ("Origin", "http://other.example"), &key).status, 403, "{route}");
        assert_eq!(send(route, ("Sec-Fetch-Site", "same-site"), &key).status, 403, "{route}");
        assert!(send(route, ours, &key).status != 403 || route == "/api/submissions", "{route}");
    }
}

#[test]
fn a_match_has_the_readers_own_log_and_marks_and_no_others() {
    if !can_serve() {
        return;
    }
    let league = Served::start(&format!("{DUELS} --house none"));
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
        assert_eq!(league.dir.write("m.json", replay).json("replay m.json")["round"], 40);
    }
}

#[test]
fn no_token_is_stored_and_a_renewed_one_ends_the_old() {
    if !can_serve() {
        return;
    }
    let league = Served::start(&format!("{DUELS} --house none"));
    let old = league.invite("Ann");
    let signed_in = cookie(&league, &old);

    let new = league.invite("ann");
    let link = league.dir.text("league organiser contest");

    assert_eq!([&old, &new].map(|token| league.get("/me", token).status), [401, 200]);
    assert_eq!(league.send("GET", "/me", &[("Cookie", &signed_in)], b"").status, 401);
    let organiser = between(&link, &format!("{}/enter/", league.url), "\n");
    assert_eq!([&league.organiser, organiser].map(|token| league.get("/organiser", token).status), [401, 200]);
    for file in league.dir.path("contest").read_dir().unwrap().flatten() {
        let stored = String::from_utf8_lossy(&std::fs::read(file.path()).unwrap_or_default()).into_owned();
        assert!(!stored.contains(&new) && !stored.contains(organiser));
    }
}

#[test]
fn names_and_logs_stay_text() {
    if !can_serve() {
        return;
    }
    let league = Served::start(&format!("{DUELS} --house idle"));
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
