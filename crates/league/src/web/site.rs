//! What all requests share.

use std::collections::{HashSet, VecDeque};
use std::sync::{Arc, Mutex};

use crate::failure::{Failure, Result};
use crate::league::{League, lock};
use crate::limits::{MAX_ARRIVING_UPLOADS, MAX_FORMS_IN_A_MINUTE, MAX_WRONG_CODES_IN_A_MINUTE, PerMinute};
use crate::store::{EntrantId, MatchId};

const MAX_CACHED_BYTES: usize = 16 << 20;

pub struct Site {
    pub league: Arc<League>,
    pub forms: PerMinute<EntrantId>,
    pub wrong_codes: PerMinute<()>,
    uploading: Mutex<HashSet<EntrantId>>,
    /// The players of the matches that were last watched with no logs, since a crowd watches the same few.
    players: Mutex<VecDeque<CachedPlayer>>,
}

struct CachedPlayer {
    id: MatchId,
    names: Vec<String>,
    html: Arc<str>,
}

/// The right to send one upload.
pub struct UploadSlot {
    site: Arc<Site>,
    entrant: EntrantId,
}

impl Site {
    pub fn new(league: Arc<League>) -> Self {
        Self {
            league,
            forms: PerMinute::new(MAX_FORMS_IN_A_MINUTE),
            wrong_codes: PerMinute::new(MAX_WRONG_CODES_IN_A_MINUTE),
            uploading: Mutex::default(),
            players: Mutex::default(),
        }
    }

    pub fn start_upload(self: &Arc<Self>, entrant: EntrantId) -> Result<UploadSlot> {
        let mut uploading = lock(&self.uploading);
        if uploading.contains(&entrant) {
            return Err(Failure::too_many("another upload of yours is still arriving"));
        }
        if uploading.len() >= MAX_ARRIVING_UPLOADS {
            return Err(Failure::too_many("too many uploads are arriving at once; try again in a moment"));
        }
        uploading.insert(entrant);
        Ok(UploadSlot { site: self.clone(), entrant })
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

impl Drop for UploadSlot {
    fn drop(&mut self) {
        lock(&self.site.uploading).remove(&self.entrant);
    }
}
