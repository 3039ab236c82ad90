//! The commands: arguments in, library called, result printed.

mod args;
mod bots;
mod check;
mod check_class;
mod context;
#[cfg(feature = "league")]
mod course;
mod dispatch;
mod duel;
mod events;
#[cfg(feature = "league")]
mod league;
#[cfg(all(test, feature = "league"))]
mod manual;
mod marks;
mod matches;
mod measure;
mod merge;
mod new_bot;
mod output;
mod pictures;
mod play;
mod progress;
mod puzzles;
mod ranges;
mod replay;
mod report;
mod rule_flags;
mod run_control;
mod serve;
mod similar;
mod site;
mod state;
#[cfg(feature = "league")]
mod submit;
mod sweep;
mod tournament;
mod tune;
mod watch;

use context::Context;
pub use dispatch::{run, run_words};
