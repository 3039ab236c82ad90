//! The folder beside the results file that holds each task's file, progress and log.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use rectangles_base::{Error, Result};

use super::commands::JobId;

pub struct SlurmDir(pub PathBuf);

impl SlurmDir {
    pub fn create(results: &Path, tasks: u64) -> Result<Self> {
        let mut folder = std::path::absolute(results).map_err(|error| Error::writing(results, error))?;
        folder.as_mut_os_string().push(format!("-shards-{tasks}"));
        std::fs::create_dir_all(&folder).map_err(|error| Error::writing(&folder, error))?;
        Ok(Self(folder))
    }

    pub fn file(&self, task: impl Display, extension: &str) -> PathBuf {
        self.0.join(format!("{task}.{extension}"))
    }

    /// How many matches a task has reported.
    pub fn progress(&self, task: u64) -> u64 {
        let text = std::fs::read_to_string(self.file(task, "progress")).unwrap_or_default();
        text.trim().parse().unwrap_or(0)
    }

    /// The job that an earlier run left in the queue.
    pub fn job(&self) -> Option<JobId> {
        JobId::parse(&std::fs::read_to_string(self.file("job", "id")).ok()?)
    }

    pub fn note_job(&self, job: &JobId) -> Result<()> {
        let file = self.file("job", "id");
        std::fs::write(&file, job.to_string()).map_err(|error| Error::writing(&file, error))
    }

    pub fn forget_job(&self) {
        _ = std::fs::remove_file(self.file("job", "id"));
    }

    /// Removes a task's results, once the whole file has them or they are out of date.
    pub fn clear(&self, task: u64) {
        for extension in ["db", "db-journal", "progress"] {
            _ = std::fs::remove_file(self.file(task, extension));
        }
    }
}
