//! Notices when a bot's own file is saved.
//!
//! Folders are watched rather than files, because editors save by renaming a new file over the old. An event only prompts
//! a look at the bots' files, so logs and caches beside them do not count.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, SystemTime};

use notify::{RecursiveMode, Watcher as _};

use crate::viewer::desk::Desk;
use rectangles_arena::bots::{BotSpec, Resolver};

/// A save is often several steps.
const SETTLE: Duration = Duration::from_millis(120);
/// How often files are looked at anyway, for file systems that send no events.
const POLL: Duration = Duration::from_secs(2);

pub struct Watcher {
    saved: Arc<AtomicBool>,
}

type Stamps = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

fn stamps(resolver: &Resolver, specs: &[BotSpec]) -> Stamps {
    let stamp = |file: &Path| file.metadata().and_then(|metadata| Ok((metadata.modified()?, metadata.len()))).ok();
    specs.iter().flat_map(|spec| resolver.files_of(spec)).map(|file| (file.clone(), stamp(&file))).collect()
}

impl Watcher {
    pub fn new(desk: &Desk, specs: Vec<BotSpec>) -> Self {
        let (saved, resolver, context) =
            (Arc::new(AtomicBool::new(false)), desk.resolver.clone(), desk.context.clone());
        let (before, flag) = (stamps(&resolver, &specs), Arc::downgrade(&saved));
        std::thread::spawn(move || {
            let (sender, events) = mpsc::channel();
            let on_event = move |event: notify::Result<notify::Event>| {
                if event.is_ok_and(|event| !event.kind.is_access()) {
                    _ = sender.send(());
                }
            };
            let mut watcher = notify::recommended_watcher(on_event).ok();
            for folder in before.iter().filter_map(|(file, _)| file.parent()) {
                watcher
                    .iter_mut()
                    .for_each(|watcher| _ = watcher.watch(&Path::new(".").join(folder), RecursiveMode::NonRecursive));
            }
            while !before.is_empty() && stamps(&resolver, &specs) == before && flag.strong_count() > 0 {
                let pause =
                    if events.recv_timeout(POLL) == Err(RecvTimeoutError::Disconnected) { POLL } else { SETTLE };
                std::thread::sleep(pause);
                events.try_iter().for_each(drop);
            }
            if let Some(saved) = flag.upgrade().filter(|_| !before.is_empty()) {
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
