//! What helps an entrant to write a bot: test runs, advice on errors, the kits' reference and the machine's languages.

pub mod advice;
pub mod comparison;
pub mod languages;
pub mod pictures;
pub mod queue;
pub mod reference;
mod run;
