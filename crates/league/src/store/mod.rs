//! All that a league keeps: one SQLite file, in which every change is a transaction that is synced before it counts.

mod challenges;
mod db;
mod entrants;
mod finals;
mod folder;
mod matches;
mod migrations;
mod ratings;
mod uploads;
mod voids;

pub use db::Db;
pub use entrants::{Entrant, EntrantId, Version, VersionId};
pub use finals::{Final, FinalHeader, FinalId};
pub use folder::{ServingLock, Store, back_up, make_private_folder, remove_unfinished_backup};
pub use matches::{Kind, MatchId, NewMatch, SeatRow, StoredMatch};
pub use ratings::RatingPoint;
pub use uploads::{Upload, UploadId, Verdict};
pub use voids::Void;
