//! What all requests share.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::pages::fair_play::Comparing;
use crate::failure::Result;
use crate::league::League;
use crate::limits::{MAX_ARRIVING_BYTES, MAX_FORMS_IN_A_MINUTE, MAX_WAITING_UPLOADS, PerMinute};
use crate::practice::languages::KnownLanguages;
use crate::store::{Db, EntrantId, MatchId};
use crate::sync::lock;

const MAX_CACHED_BYTES: usize = 16 << 20;

pub struct Site {
    pub league: Arc<League>,
    pub forms: PerMinute<EntrantId>,
    pub comparing: Mutex<Comparing>,
    pub languages: KnownLanguages,
    /// Those of the rules page, by their files' names.
    pub pictures: Mutex<HashMap<String, Vec<u8>>>,
    /// The threads that handlers run on.
    pub handlers: Handle,
    /// A permit for each byte of uploads that may be arriving.
    upload_memory: Arc<Semaphore>,
    /// For each entrant, a permit for each upload that may be arriving.
    upload_turns: Mutex<HashMap<EntrantId, Arc<Semaphore>>>,
    /// The players of the matches that were last watched with no logs, since a crowd watches the same few.
    players: Mutex<VecDeque<CachedPlayer>>,
}

struct CachedPlayer {
    id: MatchId,
    names: Vec<String>,
    html: Arc<str>,
}

impl Site {
    pub fn new(league: Arc<League>, handlers: Handle) -> Self {
        Self {
            league,
            forms: PerMinute::new(MAX_FORMS_IN_A_MINUTE),
            comparing: Mutex::default(),
            languages: KnownLanguages::default(),
            pictures: Mutex::default(),
            handlers,
            upload_memory: Arc::new(Semaphore::new(MAX_ARRIVING_BYTES)),
            upload_turns: Mutex::default(),
            players: Mutex::default(),
        }
    }

    /// Turns are given in the order in which they were asked for.
    pub async fn wait_for_upload_turn(&self, entrant: EntrantId, bytes: usize) -> [OwnedSemaphorePermit; 2] {
        let new = || Arc::new(Semaphore::new(MAX_WAITING_UPLOADS as usize));
        let own_turns = lock(&self.upload_turns).entry(entrant).or_insert_with(new).clone();
        let turn = own_turns.acquire_owned().await;
        let memory = self.upload_memory.clone().acquire_many_owned(bytes as u32).await;
        [turn, memory].map(|permit| permit.expect("no semaphore is closed"))
    }

    /// Whether an upload that is arriving or waiting may still change who plays.
    pub fn has_pending_uploads(&self, db: &Db) -> Result<bool> {
        Ok(self.upload_memory.available_permits() < MAX_ARRIVING_BYTES || db.pending_changes()? > 0)
    }

    pub fn public_player(
        &self,
        id: MatchId,
        names: &[String],
        make: impl FnOnce() -> Result<String>,
    ) -> Result<Arc<str>> {
        if let Some(cached) = lock(&self.players).iter().find(|cached| cached.id == id && cached.names == names) {
            return Ok(cached.html.clone());
        }
        let html: Arc<str> = make()?.into();
        let mut players = lock(&self.players);
        players.push_back(CachedPlayer { id, names: names.to_vec(), html: html.clone() });
        while players.iter().map(|cached| cached.html.len()).sum::<usize>() > MAX_CACHED_BYTES {
            players.pop_front();
        }
        Ok(html)
    }
}
