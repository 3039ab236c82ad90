//! A league that is served for a test.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::Command;

use rectangles_bots::{BotSpec, Resolver};
use rectangles_core::Rules;
use rectangles_league::{Options, Server};
use rectangles_tournament::scenario::Scenario;
use serde_json::Value;
use tempfile::TempDir;

use crate::visitor::Visitor;

pub struct Served {
    visitor: Visitor,
    server: Option<Server>,
    pub dir: TempDir,
}

/// Whether this machine can run a league of Python bots. In CI it must.
pub fn can_serve() -> bool {
    let works = rectangles_bots::check_sandbox().is_ok() && Command::new("python3").arg("-V").output().is_ok();
    assert!(works || std::env::var_os("CI").is_none(), "CI lacks Python or a working bubblewrap");
    if !works {
        // Straight to the stream, since the harness hides what a passing test prints.
        _ = std::io::Write::write_all(&mut std::io::stderr(), b"skipped: it needs Python and a working bubblewrap\n");
    }
    works
}

pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Short duels, in which `square` bots keep out of each other's way. `house` has names with spaces between them.
pub fn duels(options: &mut Options, house: &str) {
    let mut rules = Rules::sized(20, 10).with_robots(1).with_max_rounds(40);
    rules.stall_rounds = 40;
    options.flags = Scenario::default().with_rules(&rules);
    options.players = Some(2);
    options.house = Some(house.split_whitespace().map(BotSpec::parse).collect());
}

/// As if no flag were given.
pub fn options(dir: &Path) -> Options {
    Options {
        folder: dir.join("contest"),
        from: None,
        listen: "127.0.0.1:0".to_owned(),
        public_url: None,
        players: None,
        house: None,
        flags: Scenario::default(),
        memory_mb: None,
        upload_mb: None,
        replay_mb: None,
        jobs: Some(2),
        recipes: None,
        is_output_logged: false,
        resolver: Resolver::default(),
        kits: Vec::new(),
    }
}

impl Served {
    pub fn duels(house: &str) -> Self {
        Self::start(|options| duels(options, house))
    }

    pub fn start(choose: impl FnOnce(&mut Options)) -> Self {
        Self::start_in(TempDir::with_prefix("rectangles é ").unwrap(), choose)
    }

    pub fn start_in(dir: TempDir, choose: impl FnOnce(&mut Options)) -> Self {
        let visitor = Visitor { url: String::new(), organiser: String::new(), folder: dir.path().join("contest") };
        let mut served = Self { visitor, server: None, dir };
        served.restart(choose);
        served
    }

    pub fn stop(&mut self) {
        self.server = None;
    }

    pub fn restart(&mut self, choose: impl FnOnce(&mut Options)) {
        self.stop();
        let mut options = options(self.dir.path());
        choose(&mut options);
        let server = Server::start(options).unwrap();
        self.visitor.url.clone_from(&server.url);
        if let Some(link) = &server.organiser_link {
            self.visitor.organiser = link.rsplit('/').next().unwrap().to_owned();
        }
        self.server = Some(server);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    pub fn organisers_page(&self) -> String {
        self.get("/organiser", &self.organiser).text()
    }

    /// In alphabetical order.
    pub fn names(&self) -> Vec<String> {
        let standings = self.standings();
        let name = |row: &Value| row["name"].as_str().unwrap().to_owned();
        let mut names: Vec<String> = standings["standings"].as_array().unwrap().iter().map(name).collect();
        names.sort();
        names
    }

    /// The cookie that a personal link sets.
    pub fn cookie(&self, token: &str) -> String {
        let answer = self.get(&format!("/enter/{token}"), "");
        assert!(answer.header("set-cookie").contains("HttpOnly; SameSite=Lax"));
        answer.header("set-cookie").split(';').next().unwrap().to_owned()
    }
}

impl Deref for Served {
    type Target = Visitor;

    fn deref(&self) -> &Visitor {
        &self.visitor
    }
}

pub fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        let options = zip::write::SimpleFileOptions::default();
        if let Some(target) = text.strip_prefix("link to ") {
            zip.add_symlink(*name, target, options).unwrap();
        } else {
            zip.start_file(*name, options).unwrap();
            std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}
