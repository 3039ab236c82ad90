//! What one player said during a match: marks, stages, its log and its thinking time, each under a cap.

use std::collections::VecDeque;
use std::time::Duration;

use rectangles_base::shortened;
use serde::{Deserialize, Serialize};

use super::mark::Mark;

const MAX_MARKS: usize = 100_000;
const MAX_MARKS_IN_A_ROUND: usize = 2_000;
const MAX_STATUSES: usize = 100_000;
const MAX_LABEL_CHARS: usize = 80;
const MAX_LOG_BYTES: usize = 1 << 20;
const MAX_LINE_CHARS: usize = 500;
/// What a line counts for beyond its text, or endless blank ones would be free.
const LINE_OVERHEAD_BYTES: usize = 16;
/// How much of the end of a log is kept, whatever was cut before it.
const MAX_TAIL_BYTES: usize = 64 << 10;
/// How many lines are kept of a bot that did not fault, in a match that does not keep everything.
const SHORT_TAIL_LINES: usize = 20;

/// A robot's stage and chase alarm from a round on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub round: u32,
    pub robot: usize,
    pub stage: String,
    pub chased: bool,
}

/// Every list is in order of rounds, and only grows. Replays have it under the key `diary`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[doc(alias = "diary")]
pub struct SeatLog {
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
    /// The protocol's first message, if the player was an outside bot.
    #[serde(rename = "greeting", skip_serializing_if = "Option::is_none")]
    pub start_message: Option<String>,
    #[serde(skip)]
    writer: WriterState,
}

/// What is needed only while the match is played.
#[derive(Clone, Debug, Default)]
struct WriterState {
    keeps_everything: bool,
    mark_count: usize,
    log_bytes: usize,
    log_tail: VecDeque<(u32, String)>,
    tail_bytes: usize,
    /// For each robot, its latest entry in `stages`.
    latest_status: Vec<Option<usize>>,
}

impl PartialEq for SeatLog {
    /// Thinking times differ from run to run, so they are left out.
    fn eq(&self, other: &Self) -> bool {
        self.marks == other.marks && self.stages == other.stages && self.log == other.log
    }
}

impl SeatLog {
    pub(super) fn new(keeps_everything: bool) -> Self {
        Self { writer: WriterState { keeps_everything, ..WriterState::default() }, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default() && self.thinking_us.is_empty() && self.start_message.is_none()
    }

    /// The marks that came with a round's moves.
    pub fn marks_at(&self, round: u32) -> &[Mark] {
        let entries = self.marks.partition_point(|&(from, _)| from <= round);
        self.marks[..entries].last().map_or(&[], |(_, marks)| marks)
    }

    /// Removes the marks. Each entry holds from its round until the next.
    pub fn take_marks(&mut self) -> Vec<(u32, Vec<Mark>)> {
        std::mem::take(&mut self.marks)
    }

    pub fn has_marks(&self) -> bool {
        self.marks.iter().any(|(_, marks)| !marks.is_empty())
    }

    /// Each robot's status in a round.
    pub fn statuses_at(&self, round: u32, robots: usize) -> Vec<Option<&Status>> {
        let mut statuses = vec![None; robots];
        for status in self.stages.iter().take_while(|status| status.round <= round) {
            if status.robot < robots {
                statuses[status.robot] = Some(status);
            }
        }
        statuses
    }

    pub fn log_until(&self, round: u32) -> &[(u32, String)] {
        let lines = self.log.partition_point(|&(written, _)| written <= round);
        &self.log[..lines]
    }

    pub fn wants_marks(&self) -> bool {
        self.writer.keeps_everything && self.marks_cut.is_none()
    }

    pub fn add_marks(&mut self, round: u32, mut marks: Vec<Mark>) {
        if !self.wants_marks() {
            return;
        }
        marks.truncate(MAX_MARKS_IN_A_ROUND);
        for label in marks.iter_mut().filter_map(|mark| mark.label.as_mut()) {
            *label = shortened(label, MAX_LABEL_CHARS);
        }
        if marks == self.marks_at(round) {
            return;
        }

        self.writer.mark_count += marks.len();
        if self.writer.mark_count > MAX_MARKS {
            self.marks_cut = Some(round);
            marks.clear();
        }
        self.marks.push((round, marks));
    }

    pub fn add_status(&mut self, round: u32, robot: usize, stage: &str, chased: bool) {
        let latest = &mut self.writer.latest_status;
        latest.resize(latest.len().max(robot + 1), None);

        let previous = latest[robot].map(|index| &self.stages[index]);
        let is_unchanged = previous.is_some_and(|status| status.stage == stage && status.chased == chased);
        if !is_unchanged && self.stages.len() < MAX_STATUSES {
            latest[robot] = Some(self.stages.len());
            self.stages.push(Status { round, robot, stage: stage.to_owned(), chased });
        }
    }

    pub fn add_line(&mut self, round: u32, line: &str) {
        let line = shortened(line, MAX_LINE_CHARS);
        let writer = &mut self.writer;
        writer.log_bytes = writer.log_bytes.saturating_add(cost_of(&line));
        if writer.keeps_everything && writer.log_bytes <= MAX_LOG_BYTES {
            self.log.push((round, line));
            return;
        }

        writer.tail_bytes += cost_of(&line);
        writer.log_tail.push_back((round, line));
        while self.writer.tail_bytes > MAX_TAIL_BYTES {
            self.drop_first_of_tail();
        }
    }

    pub fn add_thinking(&mut self, time: Duration) {
        self.thinking_us.push(time.as_micros().try_into().unwrap_or(u32::MAX));
    }

    /// Adds the log's last lines, once it is known that they are the last.
    pub fn close(&mut self, has_faulted: bool) {
        let keeps_long_tail = has_faulted || self.writer.keeps_everything;
        while !keeps_long_tail && self.writer.log_tail.len() > SHORT_TAIL_LINES {
            self.drop_first_of_tail();
        }
        self.log.extend(self.writer.log_tail.drain(..));
    }

    fn drop_first_of_tail(&mut self) {
        if let Some((round, line)) = self.writer.log_tail.pop_front() {
            self.writer.tail_bytes -= cost_of(&line);
            self.log_cut.get_or_insert(round);
        }
    }

    pub(super) fn catch_up(&mut self, later: &Self) {
        extend_to(&mut self.marks, &later.marks);
        extend_to(&mut self.stages, &later.stages);
        extend_to(&mut self.log, &later.log);
        extend_to(&mut self.thinking_us, &later.thinking_us);
        self.marks_cut = later.marks_cut;
        self.log_cut = later.log_cut;
        self.start_message.clone_from(&later.start_message);
    }
}

fn cost_of(line: &str) -> usize {
    line.len() + LINE_OVERHEAD_BYTES
}

/// Appends what a longer copy of the same list has gained.
pub(super) fn extend_to<T: Clone>(list: &mut Vec<T>, longer: &[T]) {
    list.extend_from_slice(longer.get(list.len()..).unwrap_or_default());
}

#[test]
fn a_fault_keeps_a_long_end_of_the_log_and_a_clean_match_a_short_one() {
    // Each line counts for 64 bytes.
    for (has_faulted, kept) in [(true, 1024), (false, 20)] {
        let mut log = SeatLog::new(false);
        for round in 0..5_000 {
            log.add_line(round, &"x".repeat(48));
        }

        log.close(has_faulted);

        assert_eq!((log.log.len(), log.log[kept - 1].0, log.log_cut), (kept, 4_999, Some(0)));
    }
}
