//! Slurm's own programs, called so that the user's defaults for them make no difference.

use std::fmt::{self, Display};
use std::io::Write;
use std::process::{Command, Stdio};

/// A job array, as `sbatch --parsable` names it: `id`, or `id;cluster`.
pub struct JobId {
    number: String,
    cluster: Option<String>,
}

impl JobId {
    /// A site's plug-ins may print other lines too.
    pub fn parse(answer: &str) -> Option<Self> {
        answer.lines().rev().find_map(|line| {
            let (number, cluster) = line.trim().split_once(';').unwrap_or((line.trim(), ""));
            number.parse::<u64>().ok()?;
            Some(Self { number: number.to_owned(), cluster: (!cluster.is_empty()).then(|| cluster.to_owned()) })
        })
    }

    pub fn is_queued(&self) -> Result<bool, String> {
        // Asking for the job by its number would be an error once Slurm has forgotten it, so this lists all of ours.
        let mut squeue = self.command("squeue", "SQUEUE_");
        squeue.args(["--noheader", "--all", "--me", "--format=%F"]);
        let listing = call(&mut squeue, "")?;
        Ok(listing.lines().any(|line| line.trim() == self.number))
    }

    pub fn cancel(&self) -> Result<(), String> {
        call(self.command("scancel", "SCANCEL_").arg(&self.number), "").map(drop)
    }

    /// Variables with the prefix are filters and options of the user's, which would hide the job.
    fn command(&self, program: &str, prefix: &str) -> Command {
        let mut command = Command::new(program);
        for (name, _) in std::env::vars_os() {
            if name.to_string_lossy().starts_with(prefix) {
                command.env_remove(name);
            }
        }
        if let Some(cluster) = &self.cluster {
            command.args(["-M", cluster]);
        }
        command
    }
}

impl Display for JobId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.cluster {
            Some(cluster) => write!(formatter, "{};{cluster}", self.number),
            None => formatter.write_str(&self.number),
        }
    }
}

pub fn submit(options: &[String], script: &str) -> Result<JobId, String> {
    let mut sbatch = Command::new("sbatch");
    // With this set, sbatch would not return until the job is over.
    sbatch.env_remove("SBATCH_WAIT").arg("--parsable").args(options);
    let answer = call(&mut sbatch, script)?;
    JobId::parse(&answer).ok_or_else(|| format!("`sbatch` gave no job number, but: {}", answer.trim()))
}

/// The highest index that a job array may have.
pub fn max_array_index() -> u64 {
    const DEFAULT_MAX_ARRAY_SIZE: u64 = 1_001;
    let config = call(Command::new("scontrol").args(["show", "config"]), "").unwrap_or_default();
    let setting = config.lines().find_map(|line| line.strip_prefix("MaxArraySize")?.split_once('='));
    let size = setting.and_then(|(_, value)| value.trim().parse().ok());
    size.unwrap_or(DEFAULT_MAX_ARRAY_SIZE).saturating_sub(1)
}

fn call(command: &mut Command, input: &str) -> Result<String, String> {
    let name = command.get_program().display().to_string();
    let cannot_run = |error| format!("Slurm's `{name}` cannot be run: {error}");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(cannot_run)?;
    if let Some(mut stdin) = child.stdin.take() {
        // If it exits without reading, what it printed says why.
        _ = stdin.write_all(input.as_bytes());
    }

    let output = child.wait_with_output().map_err(cannot_run)?;
    if !output.status.success() {
        return Err(format!("`{name}` failed: {}", String::from_utf8_lossy(&output.stderr).trim()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
