//! Requests to a league that is being served. The top package's tests use this file too.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde_json::Value;

pub struct Visitor {
    pub url: String,
    /// The organiser's token.
    pub organiser: String,
    pub folder: PathBuf,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub bytes: Vec<u8>,
}

impl Answer {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.bytes).unwrap_or_else(|_| panic!("{} {}", self.status, self.text()))
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(40));
    }
}

/// A Python bot that claims (side − 2)² cells.
pub fn square(side: u32, word: &str) -> String {
    include_str!("square.py").replace("SIDE", &side.to_string()).replace("WORD", word)
}

/// The text between two others.
#[track_caller]
pub fn between<'a>(text: &'a str, before: &str, after: &str) -> &'a str {
    text.split_once(before).and_then(|(_, rest)| rest.split_once(after)).unwrap_or_else(|| panic!("{text}")).0
}

impl Visitor {
    /// Returns the token.
    pub fn invite(&self, name: &str) -> String {
        rectangles_league::invite(&self.folder, &[name.to_owned()], false).unwrap().remove(0).token
    }

    /// `rows` is a table, and perhaps a condition.
    pub fn count(&self, rows: &str) -> u64 {
        let db = rusqlite::Connection::open(self.folder.join("league.db")).unwrap();
        db.query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0)).unwrap()
    }

    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Answer {
        let config = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
        let mut request = ureq::http::Request::builder().method(method).uri(format!("{}{path}", self.url));
        for &(name, value) in headers {
            request = request.header(name, value);
        }
        let (head, mut body) = ureq::Agent::from(config.build()).run(request.body(body).unwrap()).unwrap().into_parts();
        Answer { status: head.status.as_u16(), headers: head.headers, bytes: body.read_to_vec().unwrap() }
    }

    /// An empty token is a spectator's.
    pub fn ask(&self, method: &str, path: &str, token: &str, body: &[u8]) -> Answer {
        let bearer = format!("Bearer {token}");
        let headers = [("Content-Type", "application/x-www-form-urlencoded"), ("Authorization", &bearer)];
        self.send(method, path, &headers[..if token.is_empty() { 1 } else { 2 }], body)
    }

    pub fn get(&self, path: &str, token: &str) -> Answer {
        self.ask("GET", path, token, b"")
    }

    pub fn post(&self, path: &str, token: &str, form: &str) -> Answer {
        self.ask("POST", path, token, form.as_bytes())
    }

    #[track_caller]
    pub fn organise(&self, action: &str, form: &str) -> String {
        let answer = self.post(&format!("/organiser/{action}"), &self.organiser, form);
        assert!(answer.status < 400, "{}", answer.text());
        answer.text()
    }

    pub fn upload(&self, token: &str, filename: &str, file: impl AsRef<[u8]>) -> Answer {
        self.ask("POST", &format!("/api/submissions?filename={filename}"), token, file.as_ref())
    }

    /// Uploads, and returns the submission once it has been tried.
    #[track_caller]
    pub fn hand_in(&self, token: &str, filename: &str, file: impl AsRef<[u8]>) -> Value {
        let answer = self.upload(token, filename, file);
        assert_eq!(answer.status, 202, "{}", answer.text());
        self.verdict(token, &answer.json()["id"])
    }

    pub fn verdict(&self, token: &str, id: &Value) -> Value {
        let submission = || self.get(&format!("/api/submissions/{id}"), token).json();
        wait_until("the upload is tried", || submission()["status"] != "waiting");
        submission()
    }

    /// Invites someone whose bot draws a square and logs their name. Returns the token.
    #[track_caller]
    pub fn enter(&self, name: &str, side: u32) -> String {
        let token = self.invite(name);
        let verdict = self.hand_in(&token, "bot.py", square(side, name));
        assert_eq!(verdict["status"], "accepted", "{verdict}");
        token
    }

    pub fn standings(&self) -> Value {
        self.get("/api/standings", "").json()
    }

    #[track_caller]
    pub fn standing(&self, name: &str) -> Value {
        self.standings()["standings"].as_array().unwrap().iter().find(|row| row["name"] == name).expect(name).clone()
    }

    /// The newest, of one entrant or of all.
    pub fn matches(&self, name: &str) -> Vec<Value> {
        self.get(&format!("/api/matches?entrant={name}"), "").json()["matches"].as_array().unwrap().clone()
    }

    pub fn wait_for_match(&self, name: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let mut found = None;
        wait_until("the match is played", || {
            found = self.matches(name).into_iter().find(&is_wanted);
            found.is_some()
        });
        found.unwrap()
    }

    pub fn wait_until_settled(&self) {
        wait_until("the ladder rests", || self.get("/", "").text().contains("the ladder rests"));
    }
}
