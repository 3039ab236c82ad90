//! Every form is safe to send twice, to reload, and to send from an old page.

use std::collections::BTreeSet;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use rusqlite::Connection;
use rusqlite::types::Value;

use crate::access::EXPECTED;
use crate::served::{Served, can_serve};
use crate::visitor::{between, square, wait_until};

/// How long the body of a request follows its header.
const LATENCY: Duration = Duration::from_millis(60);
/// All that forms change, and nothing that the league changes by itself while it is paused.
const STATE: &[&str] = &[
    "SELECT json_remove(settings, '$.listening_url') FROM league",
    "SELECT * FROM entrants",
    "SELECT id, entrant FROM uploads",
    "SELECT id, rivals FROM challenges",
    "SELECT id, is_published, precedence = max(precedence) OVER () FROM finals",
    "SELECT * FROM voids",
    "SELECT * FROM people",
    "SELECT * FROM assistants",
    "SELECT * FROM comments",
    "SELECT * FROM milestones",
    "SELECT * FROM extensions",
];

/// A form as a browser has loaded it, and as someone has filled it in.
struct Form {
    action: String,
    cookie: String,
    kind: &'static str,
    body: String,
}

/// What the sender goes on with: the status, where it leads, the token that it sets, and the links that it shows.
#[derive(Debug, PartialEq)]
struct Outcome {
    status: u16,
    location: String,
    cookie: String,
    links: Vec<String>,
}

impl Form {
    fn on_page(league: &Served, cookie: &str, page: &str, action: &str, typed: &str) -> Self {
        Self::in_html(&league.send("GET", page, &[("Cookie", cookie)], b"").text(), cookie, action, typed)
    }

    fn in_html(html: &str, cookie: &str, action: &str, typed: &str) -> Self {
        let form = between(html, &format!("action=\"{action}\""), "</form>");
        let hidden = form.split("type=\"hidden\"").skip(1);
        let hidden = hidden.map(|input| (between(input, "name=\"", "\""), between(input, "value=\"", "\"")));
        let fields = hidden.chain(typed.split('&').filter_map(|field| field.split_once('=')));

        let (kind, body) = if form.contains("multipart/form-data") {
            let part = |(name, value)| {
                let file = if name == "file" { "; filename=\"typed\"" } else { "" };
                format!("--b\r\nContent-Disposition: form-data; name=\"{name}\"{file}\r\n\r\n{value}\r\n")
            };
            ("multipart/form-data; boundary=b", fields.map(part).collect::<String>() + "--b--\r\n")
        } else {
            let field = |(name, value): (&str, &str)| format!("{name}={}&", value.replace("&quot;", "\""));
            ("application/x-www-form-urlencoded", fields.map(field).collect())
        };
        Self { action: action.to_owned(), cookie: cookie.to_owned(), kind, body }
    }

    fn send(&self, league: &Served) -> Outcome {
        let Self { action, cookie, kind, body } = self;
        let host = league.url.trim_start_matches("http://");
        let mut stream = TcpStream::connect(host).unwrap();
        let head = format!("Host: league\r\nConnection: close\r\nCookie: {cookie}\r\nContent-Type: {kind}");
        write!(stream, "POST {action} HTTP/1.1\r\n{head}\r\nContent-Length: {}\r\n\r\n", body.len()).unwrap();
        std::thread::sleep(LATENCY);
        stream.write_all(body.as_bytes()).unwrap();

        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        let after = |start: &str, end: char| {
            answer.split(start).skip(1).map(|rest| rest.split(end).next().unwrap().to_owned()).collect::<Vec<_>>()
        };
        Outcome {
            status: between(&answer, " ", " ").parse().unwrap(),
            location: after("\nlocation: ", '\r').concat(),
            cookie: after("\nset-cookie: ", ';').concat(),
            links: after("/enter/", '<'),
        }
    }
}

fn state(league: &Served) -> Vec<Vec<Value>> {
    let db = Connection::open(league.folder.join("league.db")).unwrap();
    let mut rows = Vec::new();
    for sql in STATE {
        let mut query = db.prepare(sql).unwrap();
        let columns = query.column_count();
        let read = |row: &rusqlite::Row| (0..columns).map(|column| row.get(column)).collect();
        rows.extend(query.query_map([], read).unwrap().map(Result::unwrap));
    }
    rows
}

/// Double-clicks, and then reloads after a restart. `made` is how many rows the form adds to the league's state.
#[track_caller]
fn check_repeats(league: &mut Served, form: &Form, made: isize) -> Outcome {
    let before = state(league).len() as isize;
    let [first, second] = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| form.send(league))).map(|click| click.join().unwrap())
    });
    let after = state(league);
    league.restart(|_| {});
    let reloaded = form.send(league);

    assert!(first.status < 400, "{}: {first:?}", form.action);
    assert_eq!([&second, &reloaded], [&first; 2], "{}", form.action);
    assert_eq!(after.len() as isize - before, made, "{}", form.action);
    assert_eq!(state(league), after, "{}", form.action);
    for token in &first.links {
        assert_eq!(league.get(&format!("/enter/{token}"), "").status, 303, "{}", form.action);
    }
    first
}

/// Ann is entrant 2 and has the versions 2 and 3. Bob is entrant 3. Gives her cookie and the organiser's.
fn paused_league() -> (Served, String, String) {
    let league = Served::duels("idle");
    let ann = league.enter("Ann", 4);
    league.wait_for_match("Ann", |_| true);
    league.organise("pause", "on=true");
    league.hand_in(&ann, "bot.py", square(6, ""));
    league.enter("Bob", 5);
    let [ann, organiser] = [&ann, &league.organiser].map(|token| league.cookie(token));
    (league, ann, organiser)
}

#[test]
fn every_form_is_safe_to_send_twice_and_to_reload() {
    if !can_serve() {
        return;
    }
    let (mut league, ann, organiser) = paused_league();
    let mut checked = BTreeSet::new();
    let mut check = |league: &mut Served, form: Form, made| {
        let is_id = |part: &str| part.parse::<u32>().is_ok();
        checked.insert(
            Vec::from_iter(form.action.split('/').map(|part| if is_id(part) { "{id}" } else { part })).join("/"),
        );
        check_repeats(league, &form, made)
    };

    let join_code = Form::on_page(&league, &organiser, "/organiser", "/organiser/join-code", "on=true");
    check(&mut league, join_code, 0);
    let typed = format!("name=Cy&code={}", between(&league.organisers_page(), "join-code\">", "<"));
    let join = Form::on_page(&league, "", "/join", "/join", &typed);
    let cy = check(&mut league, join, 1).cookie;
    assert!(league.send("GET", "/me", &[("Cookie", &cy)], b"").text().contains("<h1>Cy"));

    let preview = league.organise("class-list", "names=Di%0AEd");
    let invitation = Form::in_html(&preview, &organiser, "/organiser/entrants", "names=Di&names=Ed");
    assert_eq!(check(&mut league, invitation, 2).links.len(), 2);

    let course = "/organiser/course";
    let upload = Form::on_page(&league, &organiser, course, "/organiser/roster/preview", "file=id,name\n07,Flo");
    let preview = league.send(
        "POST",
        &upload.action,
        &[("Cookie", &organiser), ("Content-Type", upload.kind)],
        upload.body.as_bytes(),
    );
    check(&mut league, upload, 0);
    assert_eq!(
        check(&mut league, Form::in_html(&preview.text(), &organiser, "/organiser/roster", ""), 2).links.len(),
        1
    );
    let form = Form::on_page(&league, &organiser, course, "/organiser/assistants", "name=Grace");
    let assistant = check(&mut league, form, 1).links.remove(0);
    let assistant = league.cookie(&assistant);

    for (cookie, page, action, typed, made) in [
        (&assistant, "/staff/entrants/2", "/staff/entrants/2/comments", "text=Good", 1),
        (&assistant, "/staff", "/staff/leave", "", 0),
        (&organiser, course, "/organiser/assistants/1/remove", "", -1),
        (&organiser, course, "/organiser/milestones", "name=One&against=idle&due=", 1),
        (&organiser, course, "/organiser/extensions", "entrant=2&milestone=0&until=2999-01-01T00:00", 1),
        (&organiser, course, "/organiser/milestones/6/remove", "", -1),
        (&organiser, course, "/organiser/text", "text=Hello", 0),
        (&organiser, "/organiser/similar", "/organiser/similar", "", 0),
        (&organiser, "/organiser/entrants/7", "/organiser/people/1/link", "", 0),
        (&organiser, "/organiser/entrants/7", "/organiser/people/1/remove", "", 0),
        (&ann, "/me", "/submissions", "code=print(&language=py", 1),
        (&ann, "/me", "/versions/2/play", "", 0),
        (&ann, "/me", "/challenges", "rival=3", 1),
        (&ann, "/me", "/leave", "", 0),
        (&organiser, "/organiser", "/organiser/class-list", "names=Ann", 0),
        (&organiser, "/organiser/entrants/4", "/organiser/entrants/4/link", "", 0),
        (&organiser, "/organiser/entrants/4", "/organiser/entrants/4/name", "name=Cyril", 0),
        (&organiser, "/organiser/entrants/4", "/organiser/entrants/4/withdrawn", "on=true", 0),
        (&organiser, "/organiser/entrants/5", "/organiser/entrants/5/delete", "", 0),
        (&organiser, "/organiser", "/organiser/title", "title=Spring", 0),
        (&organiser, "/organiser", "/organiser/house", "bot=idle&bot=random", 1),
        (&organiser, "/organiser", "/organiser/recipes", "recipes=any", 0),
        (&organiser, "/organiser", "/organiser/pause", "on=true", 0),
        (&organiser, "/organiser", "/organiser/deadline", "choice=now", 0),
        (&organiser, "/organiser", "/organiser/voids", "from=2020-01-01T00:00&until=2999-01-01T00:00", 1),
        (&organiser, "/organiser", "/organiser/voids/1/undo", "", 0),
        (&organiser, "/organiser", "/organiser/final", "finalists=2&games=1&anyway=on", 1),
        (&organiser, "/organiser", "/organiser/finals/1/published", "on=true", 0),
        (&organiser, "/organiser", "/organiser/final", "finalists=2&games=1&anyway=on&replace=on", 1),
        (&organiser, "/organiser", "/organiser/finals/1/restore", "", 0),
        (&organiser, "/organiser", "/organiser/leave", "", 0),
    ] {
        let form = Form::on_page(&league, cookie, page, action, typed);
        check(&mut league, form, made);
    }

    let posts = EXPECTED.iter().filter(|(method, route, _)| *method == "POST" && !route.starts_with("/api/"));
    assert_eq!(checked, posts.map(|(_, route, _)| route.to_string()).collect());
}

#[test]
fn a_form_from_an_old_page_does_not_undo_what_was_done_since() {
    if !can_serve() {
        return;
    }
    let (league, ann, organiser) = paused_league();

    for (page, action, [old, new]) in [
        ("/organiser", "/organiser/join-code", ["on=true"; 2]),
        ("/organiser/entrants/3", "/organiser/entrants/3/link", [""; 2]),
        ("/organiser/entrants/3", "/organiser/entrants/3/name", ["name=Rob", "name=Robert"]),
        ("/organiser/course", "/organiser/text", ["text=Old", "text=New"]),
        ("/organiser/course", "/organiser/milestones", ["name=One&against=idle", "name=One&against=spiral"]),
        ("/organiser", "/organiser/title", ["title=Old", "title=New"]),
        ("/organiser", "/organiser/house", ["bot=idle", "bot=idle&bot=random"]),
        ("/organiser", "/organiser/recipes", ["recipes=any", "recipes=none"]),
        ("/organiser", "/organiser/deadline", ["choice=now", "time=2999-01-01T00:00"]),
        ("/organiser", "/organiser/final", ["finalists=2&games=1&anyway=on&replace=on"; 2]),
    ] {
        let [old, new] = [old, new].map(|typed| Form::on_page(&league, &organiser, page, action, typed));
        assert!(new.send(&league).status < 400, "{action}");
        let expected = state(&league);

        assert_eq!(old.send(&league).status, 409, "{action}");
        assert_eq!(state(&league), expected, "{action}");
    }

    // Joining would put another token in place of the one that this browser has.
    let typed = format!("name=Cy&code={}", between(&league.organisers_page(), "join-code\">", "<"));
    let join = Form { cookie: ann, ..Form::on_page(&league, "", "/join", "/join", &typed) };
    assert_eq!((join.send(&league).status, league.count("entrants WHERE name = 'Cy'")), (400, 0));
    wait_until("the one final is played", || league.count("final_games") == 1);
}
