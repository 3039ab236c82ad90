//! Many bots in one folder or archive: a teacher's own arrangement, or a course system's download.

mod blackboard;
mod canvas;
mod download;
mod gradescope;
mod hand_in;
mod layout;
mod moodle;
mod one_or_many;
mod survey;

pub use download::{Downloads, Source};
pub use hand_in::Person;
pub use layout::people_in;
pub use one_or_many::{Leaning, list_in};
pub use survey::{Item, Role, survey};
