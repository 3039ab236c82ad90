//! Who may see which match.

use std::sync::Arc;

use rectangles_render::Player;

use super::visit::{Role, Visit};
use crate::failure::{Failure, Result};
use crate::store::{EntrantId, Final, Kind, MatchId, StoredMatch};

/// A trial is its entrant's, and a final is the organiser's until it is published.
pub fn visible_match(visit: &Visit, id: MatchId) -> Result<StoredMatch> {
    visit.read(|db| {
        let stored = db.stored_match(id)?;
        let is_visible = match stored.kind {
            Kind::Rated | Kind::Unrated => true,
            Kind::Trial => !stored.seats_of(visit.entrant_id()).is_empty(),
            Kind::Final => visit.has(Role::Organiser) || db.is_in_a_published_final(id)?,
        };
        if is_visible { Ok(stored) } else { Err(Failure::not_found("match")) }
    })
}

pub fn visible_final(visit: &Visit) -> Result<Option<Final>> {
    visit.read(|db| {
        let header = if visit.has(Role::Organiser) { db.current_final()? } else { db.published_final()? };
        header.map(|header| db.whole_final(header)).transpose()
    })
}

/// The HTML that plays a match, with the logs and marks of `reader` and of nobody else.
pub fn player(visit: &Visit, stored: &StoredMatch, reader: Option<EntrantId>) -> Result<Arc<str>> {
    let own_seats = stored.seats_of(reader);
    let make = || Ok(Player::new(&visit.read(|db| db.replay(stored, reader))?, &own_seats)?.element(true));
    if own_seats.is_empty() && stored.has_replay {
        visit.site.public_player(stored.id, &stored.names, make)
    } else {
        make().map(Arc::from)
    }
}
