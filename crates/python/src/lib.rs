//! `rectangles._native`. The Python files in `python/rectangles` make the package of it.
//!
//! Every argument is checked here, so that nothing panics across the boundary.

mod arrays;
mod batch;
mod episode;
mod errors;
mod frame;
mod game;
mod interrupt;
mod kit_seat;
mod lineup;
mod live_match;
mod observation;
mod position;
mod recorded_match;
mod rules;
mod table;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;
    use std::path::PathBuf;

    use pyo3::prelude::*;
    use rectangles::prelude::Registry;

    #[pymodule_export]
    use crate::{
        batch::Batch,
        game::PyGame,
        live_match::LiveMatch,
        recorded_match::{RecordedMatch, ResultsFile, load_replay, match_from_json},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Says which interpreter this is, and which script starts the command line in it.
    #[pyfunction]
    fn set_host(interpreter: PathBuf, script: PathBuf) {
        rectangles_bots::this_program::set_python_host(interpreter, script);
    }

    /// Runs the command line, and ends the process as the program would.
    #[pyfunction]
    fn run_and_exit(py: Python, arguments: Vec<OsString>) {
        let words = [OsString::from("rectangles")].into_iter().chain(arguments).collect();
        let code = py.detach(|| rectangles::run_words(Registry::default(), words));
        _ = std::io::stdout().flush();
        std::process::exit(code.into());
    }
}
