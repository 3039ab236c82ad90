//! There is no sandbox on this system, so asking for one is an error.

use std::path::PathBuf;
use std::process::Command;

use rectangles_core::Resource;

use super::Purpose;
use crate::program::Program;

pub enum Monitor {}

const ADVICE: &str = "needs Linux. On Windows it works in WSL 2, and on a Mac in a virtual machine";

pub fn check_sandbox() -> Result<(), String> {
    Err(format!("it {ADVICE}"))
}

pub fn confine(_: &Command, _: &Program, _: Purpose) -> Result<(Command, Monitor), String> {
    Err(format!("the sandbox {ADVICE}. If you trust the code, --no-sandbox runs it with your own rights"))
}

impl Monitor {
    pub fn start(&self, _: u32, _: u32) {}

    pub fn check_now(&self) {}

    pub fn passed_limit(&self) -> Option<Resource> {
        None
    }

    pub fn count_output(&self, _: usize) {}

    pub fn working_folder(&self) -> Option<PathBuf> {
        None
    }

    pub fn is_empty(&self) -> bool {
        true
    }

    pub fn stop(&self) {}
}
