//! All that a league keeps: one SQLite file, in which every change is a transaction that is synced before it counts.

mod challenges;
mod db;
mod entrants;
mod finals;
mod folder;
mod matches;
mod ratings;
mod uploads;

pub use db::Db;
pub use entrants::{Entrant, EntrantId, Version, VersionId};
pub use finals::Final;
pub use folder::Store;
pub use matches::{Kind, MatchId, NewMatch, SeatRow, StoredMatch};
pub use ratings::RatingPoint;
pub use uploads::{Upload, UploadId, Verdict};
