//! A tournament, or the reading of a results file, on a thread of its own.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bevy_egui::egui;

use crate::start::Start;
use crate::viewer::desk::Desk;
use crate::viewer::task::lock;
use rectangles_arena::tournament::{Filter, Header, Report, Request, Store, Tournament};
use rectangles_base::{Error, Result};

const REFRESH: Duration = Duration::from_millis(200);
const LISTED_MATCHES: usize = 6;

/// Some matches, each with its index and result.
pub type Listing = Vec<(u64, String)>;

/// What the thread and the window share.
#[derive(Default)]
pub struct Archive {
    /// A connection of the window's own, which is opened before play starts.
    reader: Mutex<Option<(Store, Header)>>,
    report: Mutex<Option<Arc<Report>>>,
    problem: Mutex<Option<String>>,
    stopping: AtomicBool,
    done: AtomicBool,
    scratch: Mutex<Option<tempfile::TempDir>>,
}

pub struct Job(Arc<Archive>);

impl Job {
    pub fn run(desk: &Desk, mut request: Request) -> Self {
        let resolver = desk.resolver.clone();
        Self::spawn(desk, move |archive, context| {
            let out = match request.out.take() {
                Some(out) => out,
                None => lock(&archive.scratch)
                    .insert(tempfile::tempdir().map_err(|error| Error::writing(&std::env::temp_dir(), error))?)
                    .path()
                    .join("results.db"),
            };
            let mut tournament = Tournament::open(&Request { out: Some(out.clone()), ..request }, &resolver)?;
            *lock(&archive.reader) = Some(Store::open(&out)?);
            *lock(&archive.problem) =
                Some(tournament.field.warnings.join("\n")).filter(|warnings| !warnings.is_empty());
            let mut due = Instant::now();
            let played = tournament.play(|header, tally, _| {
                if Instant::now() >= due {
                    let started = Instant::now();
                    *lock(&archive.report) = Some(Arc::new(Report::new(header, tally)));
                    context.request_repaint();
                    // A large field is refitted less often, so that fitting never takes much from playing.
                    due = Instant::now() + REFRESH.max(10 * started.elapsed());
                }
                if archive.stopping.load(Ordering::Relaxed) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            *lock(&archive.report) = Some(Arc::new(tournament.report()));
            played
        })
    }

    pub fn read(desk: &Desk, path: PathBuf) -> Self {
        Self::spawn(desk, move |archive, _| {
            let (store, header) = Store::open(&path)?;
            let report = Report::new(&header, &store.tally(&header)?.0);
            *lock(&archive.reader) = Some((store, header));
            *lock(&archive.report) = Some(Arc::new(report));
            Ok(())
        })
    }

    pub fn is_running(&self) -> bool {
        !self.0.done.load(Ordering::Acquire)
    }

    pub fn stop(&self) {
        self.0.stopping.store(true, Ordering::Relaxed);
    }

    pub fn report(&self) -> Option<Arc<Report>> {
        lock(&self.0.report).clone()
    }

    pub fn take_problem(&self) -> Option<String> {
        lock(&self.0.problem).take()
    }

    pub fn archive(&self) -> Arc<Archive> {
        self.0.clone()
    }

    fn spawn(desk: &Desk, work: impl FnOnce(&Archive, &egui::Context) -> Result<()> + Send + 'static) -> Self {
        let (job, context) = (Self(Arc::default()), desk.context.clone());
        let archive = job.archive();
        std::thread::spawn(move || {
            if let Err(error) = work(&archive, &context) {
                *lock(&archive.problem) = Some(error.to_string());
            }
            archive.done.store(true, Ordering::Release);
            context.request_repaint();
        });
        job
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Archive {
    pub fn list(&self, filter: Filter) -> Result<Listing> {
        self.with_store(|store, header| {
            Ok(store
                .list(header, filter, LISTED_MATCHES)?
                .iter()
                .map(|played| (played.index, played.result(&header.plan.bots)))
                .collect())
        })
    }

    pub fn open(&self, index: u64) -> Result<Start> {
        self.with_store(|store, header| Start::of_stored_match(store, header, index))
    }

    fn with_store<T>(&self, read: impl FnOnce(&Store, &Header) -> Result<T>) -> Result<T> {
        let reader = lock(&self.reader);
        reader.as_ref().map_or_else(
            || Err(Error::Failed("there are no results yet".to_owned())),
            |(store, header)| read(store, header),
        )
    }
}
