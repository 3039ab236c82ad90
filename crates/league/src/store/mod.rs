//! All that a league keeps: one SQLite file, in which every change is a transaction that is synced before it counts.

mod attempts;
mod challenges;
mod db;
mod drafts;
mod entrants;
mod finals;
mod folder;
mod matches;
mod migrations;
mod milestones;
mod people;
mod phase;
mod ratings;
mod runs;
mod staff;
mod uploads;
mod voids;

pub use attempts::{Attempt, Entry, FAULTED, Holder, MilestoneGame, NOT_WON, WON};
pub use db::Db;
pub use drafts::Draft;
pub use entrants::{Entrant, EntrantId, Version, VersionId};
pub use finals::{Final, FinalHeader, FinalId};
pub use folder::{ServingLock, Store, back_up, make_private_folder, remove_unfinished_backup};
pub use matches::{Kind, MatchId, NewMatch, SeatRow, StoredMatch};
pub use milestones::{Milestone, MilestoneId, Opponent, OpponentId, THE_DEADLINE, extended};
pub use people::{Person, PersonId};
pub use ratings::RatingPoint;
pub use runs::{Plan, Rival, Run, RunId};
pub use staff::{Assistant, Note, ORGANISER, UploadCounts};
pub use uploads::{Upload, UploadId, Verdict};
pub use voids::Void;
