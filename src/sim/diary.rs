//! What one player said during a match: marks, stages, its log and its thinking time, each under a cap.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::record::extend_to;
use crate::files::shortened;
use crate::game::Pos;

const MOST_MARKS: usize = 100_000;
const MOST_MARKS_IN_A_ROUND: usize = 2_000;
const MOST_STATUSES: usize = 100_000;
const MOST_LABEL_CHARS: usize = 80;
const MOST_LOG_BYTES: usize = 1 << 20;
const MOST_LINE_CHARS: usize = 500;
/// How many of a log's last lines are kept, whatever was cut before them.
const TAIL_LINES: usize = 20;

/// Something for the viewer to draw. The bot protocol and replays have it in this form.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mark {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub robot: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<Pos>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<[Pos; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rect: Option<[Pos; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

/// A robot's stage and chase alarm from a round on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub round: u32,
    pub robot: usize,
    pub stage: String,
    pub chased: bool,
}

/// Every list is in order of rounds, and only grows.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Diary {
    /// Each entry holds until the next.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<(u32, Vec<Mark>)>,
    /// The round from which marks were dropped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub marks_cut: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stages: Vec<Status>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub log: Vec<(u32, String)>,
    /// The round from which log lines were dropped, all but the last few.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log_cut: Option<u32>,
    /// Microseconds, by round from 0.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub thinking_us: Vec<u32>,
    /// The `start` message, if the player was an outside bot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub greeting: Option<String>,
    #[serde(skip)]
    writing: Writing,
}

/// What only a diary that is being written needs.
#[derive(Clone, Debug, Default)]
struct Writing {
    detailed: bool,
    marks: usize,
    log_bytes: usize,
    tail: VecDeque<(u32, String)>,
    /// For each robot, its latest entry in `stages`.
    latest: Vec<Option<usize>>,
}

impl PartialEq for Diary {
    /// Thinking times differ from run to run, so they are left out.
    fn eq(&self, other: &Self) -> bool {
        (&self.marks, &self.stages, &self.log) == (&other.marks, &other.stages, &other.log)
    }
}

impl Diary {
    pub(super) fn new(detailed: bool) -> Self {
        Self { writing: Writing { detailed, ..Writing::default() }, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default() && self.thinking_us.is_empty() && self.greeting.is_none()
    }

    /// The marks that came with a round's moves.
    pub fn marks_at(&self, round: u32) -> &[Mark] {
        self.marks[..self.marks.partition_point(|&(from, _)| from <= round)].last().map_or(&[], |(_, marks)| marks)
    }

    /// Each robot's status in a round.
    pub fn statuses_at(&self, round: u32, robots: usize) -> Vec<Option<&Status>> {
        let mut statuses = vec![None; robots];
        for status in
            self.stages.iter().take_while(|status| status.round <= round).filter(|status| status.robot < robots)
        {
            statuses[status.robot] = Some(status);
        }
        statuses
    }

    pub fn log_until(&self, round: u32) -> &[(u32, String)] {
        &self.log[..self.log.partition_point(|&(written, _)| written <= round)]
    }

    pub(super) fn wants_marks(&self) -> bool {
        self.writing.detailed && self.marks_cut.is_none()
    }

    pub(super) fn note_marks(&mut self, round: u32, mut marks: Vec<Mark>) {
        if !self.wants_marks() {
            return;
        }
        marks.truncate(MOST_MARKS_IN_A_ROUND);
        for label in marks.iter_mut().filter_map(|mark| mark.label.as_mut()) {
            *label = shortened(label, MOST_LABEL_CHARS);
        }
        if marks == self.marks_at(round) {
            return;
        }
        self.writing.marks += marks.len();
        if self.writing.marks > MOST_MARKS {
            self.marks_cut = Some(round);
            marks.clear();
        }
        self.marks.push((round, marks));
    }

    pub(super) fn note_status(&mut self, round: u32, robot: usize, stage: &str, chased: bool) {
        let latest = &mut self.writing.latest;
        latest.resize(latest.len().max(robot + 1), None);
        let unchanged =
            latest[robot].is_some_and(|at| self.stages[at].stage == stage && self.stages[at].chased == chased);
        if !unchanged && self.stages.len() < MOST_STATUSES {
            latest[robot] = Some(self.stages.len());
            self.stages.push(Status { round, robot, stage: stage.to_owned(), chased });
        }
    }

    pub(super) fn note_log(&mut self, round: u32, line: &str) {
        let line = shortened(line, MOST_LINE_CHARS);
        // Every line has a cost of its own, or endless blank ones would be free.
        self.writing.log_bytes = self.writing.log_bytes.saturating_add(line.len() + 16);
        if self.writing.detailed && self.writing.log_bytes <= MOST_LOG_BYTES {
            return self.log.push((round, line));
        }
        if self.writing.tail.len() == TAIL_LINES {
            self.log_cut = self.log_cut.or(self.writing.tail.pop_front().map(|(round, _)| round));
        }
        self.writing.tail.push_back((round, line));
    }

    pub(super) fn note_thinking(&mut self, time: Duration) {
        self.thinking_us.push(time.as_micros().try_into().unwrap_or(u32::MAX));
    }

    pub(super) fn close(&mut self) {
        self.log.extend(self.writing.tail.drain(..));
    }

    pub(super) fn catch_up(&mut self, later: &Self) {
        extend_to(&mut self.marks, &later.marks);
        extend_to(&mut self.stages, &later.stages);
        extend_to(&mut self.log, &later.log);
        extend_to(&mut self.thinking_us, &later.thinking_us);
        (self.marks_cut, self.log_cut) = (later.marks_cut, later.log_cut);
        self.greeting.clone_from(&later.greeting);
    }
}
