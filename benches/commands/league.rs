//! A large league under many readers, and a league that is killed again and again.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rectangles_core::Rng;
use rusqlite::{Connection, params};
use serde_json::Value;

use crate::support::{PROGRAM, timed_lines};

const ENTRANTS: usize = 300;
const VERSIONS: usize = 3_000;
const MATCHES: usize = 1_000_000;
const READERS: usize = 50;
const READING_TIME: Duration = Duration::from_secs(30);
const KILLS: usize = 50;
pub const EXAMPLE: &str = include_str!("../../bots/python/example.py");

pub struct Server {
    process: Child,
    pub url: String,
    /// The organiser's token, at the first start.
    pub organiser: String,
}

impl Server {
    pub fn start(folder: &Path, flags: &str) -> Self {
        let mut command = Command::new(PROGRAM);
        command
            .args(["league", "serve", "--listen", "127.0.0.1:0", "--json"])
            .arg(folder)
            .args(flags.split_whitespace());
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("the program starts");
        let mut line = String::new();
        BufReader::new(process.stdout.take().expect("it is piped")).read_line(&mut line).expect("it writes text");
        let started: Value = line.parse().expect("the league starts");
        let organiser = started["organiser_link"].as_str().and_then(|link| link.rsplit('/').next());
        Self {
            process,
            organiser: organiser.unwrap_or_default().to_owned(),
            url: started["url"].as_str().expect("it has an address").to_owned(),
        }
    }

    fn peak_megabytes(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap_or_default();
        let kilobytes =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        kilobytes.unwrap_or(0) / 1024
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// It keeps its connection open, as a browser does.
pub struct Visitor {
    agent: ureq::Agent,
    authorization: String,
}

impl Visitor {
    pub fn new(token: &str) -> Self {
        Self {
            agent: ureq::Agent::config_builder().proxy(None).build().into(),
            authorization: format!("Bearer {token}"),
        }
    }

    pub fn get(&self, address: &str) -> Option<Vec<u8>> {
        self.agent.get(address).header("Authorization", &self.authorization).call().ok()?.body_mut().read_to_vec().ok()
    }

    pub fn json(&self, address: &str) -> Option<Value> {
        serde_json::from_slice(&self.get(address)?).ok()
    }

    /// The upload's id, if it was acknowledged.
    pub fn upload(&self, url: &str, code: &str) -> Option<u64> {
        self.send(&format!("{url}/api/submissions?filename=bot.py"), code)
    }

    /// The id of what it made.
    pub fn send(&self, address: &str, code: &str) -> Option<u64> {
        let request = self.agent.post(address);
        let answer =
            request.header("Authorization", &self.authorization).send(code).ok()?.body_mut().read_to_vec().ok()?;
        serde_json::from_slice::<Value>(&answer).ok()?["id"].as_u64()
    }
}

/// Makes a league with so many entrants, and gives their tokens.
pub fn invite(folder: &Path, flags: &str, count: usize) -> Vec<String> {
    drop(Server::start(folder, flags));
    let names: Vec<String> = (0..count).map(|number| format!("entrant{number}")).collect();
    let (lines, _) = timed_lines(&format!("league invite '{}' {}", folder.display(), names.join(" ")));
    lines.iter().map(|line| line["token"].as_str().expect("a token").to_owned()).collect()
}

pub fn load() {
    let folder = tempfile::tempdir().expect("a folder");
    let tokens = invite(folder.path(), "--house none", ENTRANTS);
    fill(folder.path(), ENTRANTS, MATCHES).expect("the league can be filled");
    let started = Instant::now();
    let server = Server::start(folder.path(), "--house spiral,diamond,mondrian");
    println!("  it starts in {:.1} s", started.elapsed().as_secs_f64());

    let url = &server.url;
    let visitor = Visitor::new(&tokens[0]);
    for token in &tokens[..READERS] {
        Visitor::new(token).upload(url, &format!("{EXAMPLE}# new")).expect("the upload is taken");
    }
    let newest =
        || visitor.json(&format!("{url}/api/matches")).expect("a list")["matches"].as_array().expect("a list").clone();
    while newest().iter().any(|played| played["has_replay"] == false) {
        std::thread::sleep(Duration::from_secs(1));
    }
    let watched: Vec<Value> = newest().iter().map(|played| played["id"].clone()).collect();

    for pause in [Duration::from_secs(1), Duration::ZERO] {
        let first = newest()[0]["id"].as_u64().expect("an id");
        let times = read_together(url, &tokens[..READERS], &watched, pause);
        let played = newest()[0]["id"].as_u64().expect("an id") - first;
        println!(
            "  {READERS} readers, with {} s between requests, while {played} matches were played:",
            pause.as_secs()
        );
        for (route, times) in times {
            print_times(route, times);
        }
    }
    println!("  at most {} MB", server.peak_megabytes());
}

pub fn print_times(route: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, high] = [50, 95].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1e3);
    println!("    {route:<28} {:>6} requests: median {median:5.1} ms, 95th percentile {high:5.1} ms", times.len());
}

/// Writes versions and results as the league would have. Their replays count as pruned.
pub fn fill(folder: &Path, count: usize, matches: usize) -> rusqlite::Result<()> {
    let mut connection = Connection::open(folder.join("league.db"))?;
    let db = connection.transaction()?;
    let each = VERSIONS / count;
    let mut rng = Rng::new(1);
    let version_of = |entrant: usize, number: usize| number * count + entrant;
    for (number, entrant) in (0..each).flat_map(|number| (1..=count).map(move |entrant| (number, entrant))) {
        let id = version_of(entrant, number);
        db.execute(
            "INSERT INTO uploads VALUES (?1, ?2, 0, 'bot.py', 0, 'accepted', ?1, NULL, '', 0, NULL)",
            [id, entrant],
        )?;
        db.execute("INSERT INTO files VALUES (?, ?)", params![id, format!("{EXAMPLE}# {id}").into_bytes()])?;
        db.execute("INSERT INTO versions VALUES (?1, ?2, ?3, 0, ?1, ?1)", [id, entrant, number + 1])?;
        db.execute("UPDATE entrants SET version = ? WHERE id = ?", [id, entrant])?;
        for point in 1..=20 {
            db.execute("INSERT INTO ratings VALUES (?, 0, ?, ?, ?, 50)", [entrant, id, point, entrant + point])?;
        }
    }

    let mut entrants: Vec<usize> = (1..=count).collect();
    for id in 1..=matches {
        db.prepare_cached("INSERT INTO matches VALUES (?, 'rated', 0, 0, 600)")?.execute([id])?;
        for seat in 0..4 {
            entrants.swap(seat, seat + rng.below(count - seat));
        }
        let scores = [0, 1, 2, 3].map(|seat| entrants[seat] + rng.below(400));
        for seat in 0..4 {
            // Entrants move to their next versions at different times.
            let progress = (id * each + entrants[seat] * matches / count) / matches;
            let version = version_of(entrants[seat], progress.min(each - 1));
            let rank = 1 + scores.iter().filter(|&&other| other > scores[seat]).count();
            let row = [id, seat, entrants[seat], version, scores[seat], rank];
            db.prepare_cached("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, NULL)")?.execute(row)?;
        }
    }
    db.commit()
}

/// The time of every request, by route. Each reader is an entrant, and picks routes at random.
fn read_together(
    url: &str,
    tokens: &[String],
    watched: &[Value],
    pause: Duration,
) -> BTreeMap<&'static str, Vec<Duration>> {
    const ROUTES: [&str; 9] = [
        "/",
        "/me",
        "/entrants/ENTRANT",
        "/matches",
        "/matches/MATCH",
        "/projector",
        "/api/standings",
        "/api/matches?entrant=NAME",
        "/api/matches/MATCH/replay",
    ];
    let times = Mutex::new(BTreeMap::<_, Vec<_>>::new());
    let read = |seed: usize| {
        let visitor = Visitor::new(&tokens[seed]);
        let mut rng = Rng::new(seed as u64);
        let started = Instant::now();
        while started.elapsed() < READING_TIME {
            std::thread::sleep(pause.mul_f64(2.0 * rng.fraction()));
            let route = ROUTES[rng.below(ROUTES.len())];
            let other = READERS + 1 + rng.below(ENTRANTS - READERS - 1);
            let path = route.replace("ENTRANT", &other.to_string()).replace("NAME", &format!("entrant{other}"));
            let path = path.replace("MATCH", &watched[rng.below(watched.len())].to_string());

            let asked = Instant::now();
            visitor.get(&format!("{url}{path}")).expect("the league answers");
            let time = asked.elapsed();
            for key in [route, "all"] {
                times.lock().expect("no holder panics").entry(key).or_default().push(time);
            }
        }
    };
    std::thread::scope(|scope| {
        for seed in 0..tokens.len() {
            scope.spawn(move || read(seed));
        }
    });
    times.into_inner().expect("no holder panics")
}

pub fn soak() {
    let folder = tempfile::tempdir().expect("a folder");
    let visitors: Vec<Visitor> =
        invite(folder.path(), "--size 16 --robots 2", 20).iter().map(|token| Visitor::new(token)).collect();
    let mut rng = Rng::new(1);
    let mut acknowledged = Vec::new();
    let mut seen = BTreeMap::new();

    for kill in 0..KILLS {
        let server = Server::start(folder.path(), "");
        let url = server.url.clone();
        let is_killed = AtomicBool::new(false);
        let lifetime = Duration::from_secs_f64(3.0 * rng.fraction());
        std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(lifetime);
                drop(server);
                is_killed.store(true, Ordering::Relaxed);
            });
            while !is_killed.load(Ordering::Relaxed) {
                let visitor = &visitors[rng.below(visitors.len())];
                let code = format!("{EXAMPLE}# {kill} {} {}", rng.bits(), "x".repeat(rng.below(200_000)));
                acknowledged.extend(visitor.upload(&url, &code).map(|id| (visitor, id, code)));
                note_matches(visitor, &format!("{url}/api/matches"), &mut seen);
                std::thread::sleep(Duration::from_millis(150));
            }
        });
    }

    let server = Server::start(folder.path(), "");
    let url = &server.url;
    for (visitor, id, code) in &acknowledged {
        let status = || visitor.json(&format!("{url}/api/submissions/{id}")).expect("it is stored")["status"].clone();
        while status() == "waiting" {
            std::thread::sleep(Duration::from_millis(100));
        }
        assert_eq!(status(), "accepted", "upload {id}");
        assert_eq!(visitor.get(&format!("{url}/submissions/{id}/file")).as_deref(), Some(code.as_bytes()));
    }
    for (id, played) in &seen {
        let page = visitors[0].json(&format!("{url}/api/matches?limit=1&before={}", id + 1)).expect("a list");
        assert_eq!(&page["matches"][0], played);
        assert!(visitors[0].get(&format!("{url}/api/matches/{id}/replay")).is_some());
    }

    let db = Connection::open(folder.path().join("league.db")).expect("the database opens");
    let value = |sql: &str| db.query_row(sql, [], |row| row.get::<_, String>(0)).expect("it answers");
    assert_eq!(value("PRAGMA integrity_check"), "ok");
    assert_eq!(value("SELECT count(*) || '' FROM seats WHERE fault IS NOT NULL"), "0");
    println!(
        "  {KILLS} kills: all {} acknowledged uploads and {} listed matches are there, and no bot was blamed",
        acknowledged.len(),
        seen.len()
    );
}

/// A match that was listed once must never change.
fn note_matches(visitor: &Visitor, address: &str, seen: &mut BTreeMap<u64, Value>) {
    let Some(page) = visitor.json(address) else { return };
    for played in page["matches"].as_array().expect("a list") {
        assert_eq!(seen.entry(played["id"].as_u64().expect("an id")).or_insert_with(|| played.clone()), played);
    }
}
