//! Builds each upload and plays its trial. An entrant's uploads are tried one at a time and in order.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rectangles_base::{Error, Notice, plural};
use rectangles_bots::Bot;
use rectangles_core::fresh_seed;
use rectangles_sim::engine::Outcome;

use crate::failure::Result;
use crate::league::{League, RETRY_TIME, lock};
use crate::play::{Player, lower_priority, play, to_store, without_panics};
use crate::store::{EntrantId, Kind, NewMatch, Upload, Verdict};

/// So many slow builds can go on before anyone else has to wait.
const THREADS: usize = 3;
const LOG_LINES: usize = 50;
const MAX_ATTEMPTS: u32 = 3;

struct Intake {
    league: Arc<League>,
    queue: Mutex<Queue>,
}

#[derive(Default)]
struct Queue {
    busy: HashSet<EntrantId>,
    /// When each entrant last had a turn.
    last_served: HashMap<EntrantId, Instant>,
}

/// What came of building an upload and playing it once.
struct Tried {
    /// `None` if it failed.
    bot: Option<Bot>,
    trial: Option<NewMatch>,
    log: String,
}

pub fn start(league: &Arc<League>) {
    let intake = Arc::new(Intake { league: league.clone(), queue: Mutex::default() });
    for _ in 0..THREADS {
        let intake = intake.clone();
        std::thread::spawn(move || intake.work());
    }

    // A version that was built before is found in the cache. One that is not is better built before it is needed.
    let league = league.clone();
    std::thread::spawn(move || {
        lower_priority();
        for row in &league.standings().rows {
            _ = league.bots.get(&league.store, row.version);
        }
    });
}

impl Intake {
    fn work(&self) {
        lower_priority();
        while !self.league.is_stopping() {
            let Some(upload) = self.take_next() else {
                self.league.for_the_intake.wait(Duration::from_secs(1));
                continue;
            };
            // Another thread may have work too.
            self.league.for_the_intake.ring();
            self.decide_in_the_end(&upload);
            lock(&self.queue).busy.remove(&upload.entrant);

            let playing: Vec<_> =
                self.league.standings().entrants.iter().filter_map(|entrant| entrant.version).collect();
            self.league.bots.tidy(&playing);
        }
    }

    /// The oldest upload of the entrant whose last turn is longest ago.
    fn take_next(&self) -> Option<Upload> {
        let mut queue = lock(&self.queue);
        let mut waiting = self.league.store.read(|db| db.waiting_uploads()).ok()?;
        waiting.retain(|upload| !queue.busy.contains(&upload.entrant));
        let upload = waiting.into_iter().min_by_key(|upload| queue.last_served.get(&upload.entrant).copied())?;
        queue.busy.insert(upload.entrant);
        queue.last_served.insert(upload.entrant, Instant::now());
        Some(upload)
    }

    /// It waits out a full disk. Any other trouble that keeps coming back is taken to be this upload's doing.
    fn decide_in_the_end(&self, upload: &Upload) {
        let league = &self.league;
        let mut attempts = 0;
        while let Err(failure) = without_panics(|| self.decide(upload)) {
            if league.is_stopping() {
                return;
            }
            league.report_trouble(&format!("the upload {} cannot be tried: {}", upload.filename, failure.message));
            attempts = if has_ample_space(league) { attempts + 1 } else { 0 };
            let log = "The league itself could not try this upload. The organiser can see why.".to_owned();
            if attempts >= MAX_ATTEMPTS && self.store(upload, Tried { bot: None, trial: None, log }).is_ok() {
                return;
            }
            std::thread::sleep(RETRY_TIME);
        }
    }

    fn decide(&self, upload: &Upload) -> Result<()> {
        let league = &self.league;
        let file = league.store.read(|db| db.file_of(upload.id))?;
        let _copies = league.bots.keep_copies();
        let tried = match league.bots.build_upload(&file) {
            Ok(bot) => self.play_trial(bot, upload.entrant)?,
            Err(Error::Input(log)) => Tried { bot: None, trial: None, log },
            Err(other) => return Err(other.into()),
        };
        if league.is_stopping() { Ok(()) } else { self.store(upload, tried) }
    }

    /// A whole match under the league's rules, against stand-ins.
    fn play_trial(&self, bot: Bot, entrant: EntrantId) -> Result<Tried> {
        let league = &self.league;
        let mut players: Vec<Player> = (1..league.game.players).map(|_| Player::stand_in(league)).collect();
        players.push(Player { bot: Arc::new(bot.clone()), entrant: Some(entrant), version: None });

        let seed = fresh_seed();
        let outcome = play(league, &players, seed)?;
        let seat = players.len() - 1;
        let bot = outcome.record.faults[seat].is_none().then_some(bot);
        Ok(Tried { bot, trial: Some(to_store(&players, &outcome, seed)), log: trial_log(&outcome, seat) })
    }

    fn store(&self, upload: &Upload, tried: Tried) -> Result<()> {
        let (name, version) = self.league.change(|db| {
            let mut log = tried.log;
            let trial = tried.trial.map(|played| db.add_match(Kind::Trial, &played)).transpose()?;
            let version_of = |bot: &Bot| db.version_with(upload.entrant, &bot.fingerprint(), Some(upload.id));
            let version = tried.bot.as_ref().map(version_of).transpose()?;
            if let Some(version) = &version {
                db.play_version(version)?;
                if version.upload != Some(upload.id) {
                    log = format!("This is the code of version {}, which keeps its results.\n{log}", version.number);
                }
            }
            db.decide_upload(upload.id, &Verdict { version: version.as_ref().map(|version| version.id), trial, log })?;
            Ok((db.entrant(upload.entrant)?.name, version))
        })?;

        match version.zip(tried.bot) {
            Some((version, bot)) => {
                self.league.bots.add(version.id, bot);
                Notice::Note.tell(format!("{name}: {} is accepted as version {}.", upload.filename, version.number));
            }
            None => Notice::Note.tell(format!("{name}: {} is rejected.", upload.filename)),
        }
        Ok(())
    }
}

fn trial_log(outcome: &Outcome, seat: usize) -> String {
    if let Some(fault) = &outcome.record.faults[seat] {
        return format!("It was started, but failed its trial.\n{fault}");
    }
    let own = &outcome.record.logs[seat];
    let slowest_us = own.thinking_us.iter().skip(1).max().copied().unwrap_or_default();
    let mut log = format!(
        "It passed its trial: {} in {}, rank {} of {}. Its slowest reply took {:.1} ms.",
        plural(outcome.game.scores()[seat], "cell"),
        plural(outcome.game.round(), "round"),
        outcome.ranks[seat],
        outcome.ranks.len(),
        f64::from(slowest_us) / 1e3,
    );
    if !own.log.is_empty() {
        log += "\nIts log ends:";
    }
    for (round, line) in &own.log[own.log.len().saturating_sub(LOG_LINES)..] {
        log += &format!("\n    round {round}: {line}");
    }
    log
}

/// Whether the disk cannot be why an upload fails.
#[cfg(target_os = "linux")]
fn has_ample_space(league: &League) -> bool {
    const AMPLE_SPACE: u64 = 1 << 30;
    rustix::fs::statvfs(league.store.folder()).is_ok_and(|disk| disk.f_bavail * disk.f_frsize > AMPLE_SPACE)
}

#[cfg(not(target_os = "linux"))]
fn has_ample_space(_: &League) -> bool {
    true
}
