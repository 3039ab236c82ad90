//! A tournament, or the reading of a results file, on a thread of its own.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bevy_egui::egui;
use rectangles_base::{Activity, Error, Result};
use rectangles_bots::Resolver;
use rectangles_core::{Rng, fresh_seed};
use rectangles_tournament::scenario::Scenario;
use rectangles_tournament::{Filter, Header, Listing, Report, Request, Store, Tournament, report_page, write_csv};

use crate::outputs::{Kind, Outputs};
use crate::start::Start;
use crate::viewer::shared::SharedState;
use crate::viewer::task::lock;

const REFRESH: Duration = Duration::from_millis(200);
const MAX_LISTED_MATCHES: usize = 6;

#[derive(Default)]
pub struct ListedMatches {
    pub first: Vec<ListedMatch>,
    pub total: u64,
}

pub struct ListedMatch {
    pub index: u64,
    pub result: String,
}

/// What the thread and the window share.
#[derive(Default)]
pub struct Results {
    /// A connection of the window's own, which is opened before play starts.
    reader: Mutex<Option<(Store, Header)>>,
    report: Mutex<Option<Arc<Report>>>,
    problem: Mutex<Option<String>>,
    /// What a results file that was opened is of, until the set-up panel takes it.
    scenario: Mutex<Option<Scenario>>,
    time_left: Mutex<Option<Duration>>,
    stopping: AtomicBool,
    done: AtomicBool,
    /// Holds the results file when the user has named none.
    scratch_folder: Mutex<Option<tempfile::TempDir>>,
}

pub struct TournamentThread {
    results: Arc<Results>,
}

impl TournamentThread {
    pub fn play(shared: &SharedState, request: Request) -> Self {
        let resolver = shared.resolver.clone();
        let context = shared.context.clone();
        Self::spawn(shared, move |results| results.play(request, &resolver, &context))
    }

    pub fn read(shared: &SharedState, path: PathBuf) -> Self {
        Self::spawn(shared, move |results| results.read(&path))
    }

    pub fn is_running(&self) -> bool {
        !self.results.done.load(Ordering::Acquire)
    }

    /// Whether it has ended with no results, and its problem has been taken.
    pub fn was_refused(&self) -> bool {
        !self.is_running() && self.report().is_none() && lock(&self.results.problem).is_none()
    }

    pub fn stop(&self) {
        self.results.stopping.store(true, Ordering::Relaxed);
    }

    pub fn report(&self) -> Option<Arc<Report>> {
        lock(&self.results.report).clone()
    }

    pub fn take_problem(&self) -> Option<String> {
        lock(&self.results.problem).take()
    }

    pub fn take_scenario(&self) -> Option<Scenario> {
        lock(&self.results.scenario).take()
    }

    /// Only once enough has been played to tell.
    pub fn time_left(&self) -> Option<Duration> {
        *lock(&self.results.time_left)
    }

    pub fn results(&self) -> Arc<Results> {
        self.results.clone()
    }

    fn spawn(shared: &SharedState, work: impl FnOnce(&Results) -> Result<()> + Send + 'static) -> Self {
        let thread = Self { results: Arc::default() };
        let results = thread.results();
        let context = shared.context.clone();
        std::thread::spawn(move || {
            if let Err(error) = work(&results) {
                *lock(&results.problem) = Some(error.to_string());
            }
            results.done.store(true, Ordering::Release);
            context.request_repaint();
        });
        thread
    }
}

impl Drop for TournamentThread {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Results {
    pub fn report(&self) -> Option<Arc<Report>> {
        lock(&self.report).clone()
    }

    pub fn list(&self, filter: Filter) -> Result<ListedMatches> {
        self.with_store(|store, header| {
            let Listing { matches, total } = store.list(header, filter, MAX_LISTED_MATCHES)?;
            let names = &header.plan.bots;
            let first = matches.iter().map(|found| ListedMatch { index: found.index, result: found.result(names) });
            Ok(ListedMatches { first: first.collect(), total })
        })
    }

    pub fn open_match(&self, index: u64) -> Result<Start> {
        self.with_store(|store, header| Start::of_stored_match(store, header, index))
    }

    /// Any match whose replay was kept.
    pub fn open_some_replay(&self) -> Result<Start> {
        self.with_store(|store, header| {
            let indices = store.replay_indices()?;
            let index = indices.get(Rng::new(fresh_seed()).below(indices.len()));
            let index = index.ok_or_else(|| Error::in_file(store.path(), "has no replays to present"))?;
            Start::of_stored_match(store, header, *index)
        })
    }

    /// The report as one web page, or else the standings as CSV.
    pub fn export(&self, path: &Path, as_page: bool) -> Result<()> {
        self.with_store(|store, header| {
            let file =
                Outputs::reading(store.path()).file(path, if as_page { Kind::Html } else { Kind::StandingsCsv })?;
            let (tally, _) = store.tally(header)?;
            let report = Report::new(header, &tally);
            if !as_page {
                return file.write(|out| write_csv(&report, out));
            }
            let page = report_page(store, header, &tally, &report, &[])?;
            file.write(|out| out.write_all(page.as_bytes()))
        })
    }

    fn with_store<T>(&self, read: impl FnOnce(&Store, &Header) -> Result<T>) -> Result<T> {
        match &*lock(&self.reader) {
            Some((store, header)) => read(store, header),
            None => Err(Error::Failed("there are no results yet".to_owned())),
        }
    }

    fn play(&self, mut request: Request, resolver: &Resolver, context: &egui::Context) -> Result<()> {
        let out = match request.out {
            Some(out) => out,
            None => self.scratch_file()?,
        };
        request.out = Some(out.clone());
        let mut tournament = Tournament::open(&request, resolver)?;
        *lock(&self.reader) = Some(Store::open(&out)?);
        if !tournament.warnings.is_empty() {
            *lock(&self.problem) = Some(tournament.warnings.join("\n"));
        }

        let mut report_due = Instant::now();
        let Report { matches, planned, .. } = tournament.report();
        let activity = Activity::counting("matches", matches, planned);
        let outcome = tournament.play(|header, tally, _| {
            if Instant::now() >= report_due {
                let started = Instant::now();
                let report = Report::new(header, tally);
                activity.set_done(report.matches);
                *lock(&self.time_left) = activity.status().time_left;
                self.set_report(report);
                context.request_repaint();
                // A large field is refitted less often, so that fitting never takes much from playing.
                report_due = Instant::now() + REFRESH.max(10 * started.elapsed());
            }
            if self.stopping.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.set_report(tournament.report());
        outcome
    }

    fn read(&self, path: &Path) -> Result<()> {
        let (store, header) = Store::open(path)?;
        let (tally, _) = store.tally(&header)?;
        let report = Report::new(&header, &tally);
        *lock(&self.scenario) = Some(header.scenario());
        *lock(&self.reader) = Some((store, header));
        self.set_report(report);
        Ok(())
    }

    fn scratch_file(&self) -> Result<PathBuf> {
        let folder = tempfile::tempdir().map_err(|error| Error::writing(&std::env::temp_dir(), error))?;
        let file = folder.path().join("results.db");
        *lock(&self.scratch_folder) = Some(folder);
        Ok(file)
    }

    fn set_report(&self, report: Report) {
        *lock(&self.report) = Some(Arc::new(report));
    }
}
