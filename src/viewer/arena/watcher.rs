//! Notices when a bot's own file is saved.
//!
//! Folders are watched rather than files, because editors save by renaming a new file over the old. An event only
//! prompts a look at the bots' files, so logs and caches beside them do not count.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};
use rectangles_bots::{BotSpec, Resolver};

use crate::viewer::shared::SharedState;

/// A save is often several steps.
const SETTLE: Duration = Duration::from_millis(120);
/// How often files are looked at anyway, for file systems that send no events.
const POLL: Duration = Duration::from_secs(2);

/// Its thread ends at the first save, or soon after it is dropped.
pub struct Watcher {
    saved: Arc<AtomicBool>,
}

impl Watcher {
    pub fn new(shared: &SharedState, specs: Vec<BotSpec>) -> Self {
        let saved = Arc::new(AtomicBool::new(false));
        let before = file_states(&shared.resolver, &specs);
        if before.is_empty() {
            return Self { saved };
        }

        let resolver = shared.resolver.clone();
        let context = shared.context.clone();
        let flag = Arc::downgrade(&saved);
        std::thread::spawn(move || {
            let (sender, events) = mpsc::channel();
            let _watching = watch_folders(&before, sender);
            while flag.strong_count() > 0 && file_states(&resolver, &specs) == before {
                wait_for_events(&events);
            }
            if let Some(saved) = flag.upgrade() {
                saved.store(true, Ordering::Relaxed);
                context.request_repaint();
            }
        });
        Self { saved }
    }

    pub fn saw_a_save(&self) -> bool {
        self.saved.swap(false, Ordering::Relaxed)
    }
}

#[derive(PartialEq)]
struct FileState {
    path: PathBuf,
    modified: Option<SystemTime>,
    bytes: Option<u64>,
}

impl FileState {
    fn read(path: PathBuf) -> Self {
        let Ok(metadata) = path.metadata() else { return Self { path, modified: None, bytes: None } };
        Self { path, modified: metadata.modified().ok(), bytes: Some(metadata.len()) }
    }
}

fn file_states(resolver: &Resolver, specs: &[BotSpec]) -> Vec<FileState> {
    specs.iter().flat_map(|spec| resolver.files_of(spec)).map(FileState::read).collect()
}

/// Sends a message for each change beside these files, for as long as the result is kept. Polling covers any failure.
fn watch_folders(files: &[FileState], sender: Sender<()>) -> Option<RecommendedWatcher> {
    let on_event = move |event: notify::Result<notify::Event>| {
        if event.is_ok_and(|event| !event.kind.is_access()) {
            _ = sender.send(());
        }
    };
    let mut watcher = notify::recommended_watcher(on_event).ok()?;
    for folder in files.iter().filter_map(|file| file.path.parent()) {
        // The parent of a bare file name is the empty path, which cannot be watched.
        _ = watcher.watch(&Path::new(".").join(folder), RecursiveMode::NonRecursive);
    }
    Some(watcher)
}

/// Returns once a burst of events has settled, or it is time to poll.
fn wait_for_events(events: &Receiver<()>) {
    let has_no_watcher = events.recv_timeout(POLL) == Err(RecvTimeoutError::Disconnected);
    std::thread::sleep(if has_no_watcher { POLL } else { SETTLE });
    while events.try_recv().is_ok() {}
}
