//! A record with what the window needs to jump about in it: key frames, and a list of events.

use std::sync::Arc;

use rectangles_core::{Claim, Record, Seat, SeatLog, Story};
use rectangles_render::Painting;

/// The most robot moves and changed cells between key frames, which bounds the time of a seek.
const KEY_FRAME_WORK: usize = 100_000;
const MAX_KEY_FRAME_BYTES: usize = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Claim(Claim),
    /// Robots of this seat went on to another stage.
    Stage(Seat),
    Fault(Seat),
}

/// A point at which other bots took over a match.
#[derive(Clone)]
pub struct Branch {
    /// The last round that was kept.
    pub round: u32,
    /// Who had played until then.
    pub names: Vec<String>,
}

impl Branch {
    /// The branches of a match that keeps `opening`, which is of a match with the `earlier` ones.
    pub fn added_to(earlier: &[Self], opening: &Record) -> Vec<Self> {
        let round = opening.rounds();
        let (kept, dropped) = earlier.split_at(earlier.partition_point(|branch| branch.round < round));
        let names = dropped.first().map_or(&opening.names, |branch| &branch.names).clone();
        [kept, &[Self { round, names }]].concat()
    }
}

pub struct Timeline {
    pub record: Record,
    /// The last round that can be shown.
    pub last_round: u32,
    /// Whether no more rounds will come.
    pub complete: bool,
    /// In order of rounds.
    pub events: Vec<(u32, Event)>,
    /// In order of rounds.
    pub branches: Vec<Branch>,
    /// It is empty until the match is complete.
    pub story: Story,
    key_frames: Vec<Arc<Painting>>,
}

impl Timeline {
    /// Who played a seat in a round.
    pub fn name(&self, seat: Seat, round: u32) -> &str {
        let later_branch = self.branches.iter().find(|branch| round <= branch.round);
        &later_branch.map_or(&self.record.names, |branch| &branch.names)[seat]
    }

    /// Whether the seat's log is of the bot that played that round, and not of one that was only shown it.
    pub fn has_log_of(&self, seat: Seat, round: u32) -> bool {
        self.name(seat, round) == self.record.names[seat]
    }

    /// With names such as `chaser, then champion from round 211`.
    pub fn record_with_all_names(&self) -> Record {
        let mut record = self.record.clone();
        for (seat, name) in record.names.iter_mut().enumerate() {
            *name = self.name(seat, 0).to_owned();
            for Branch { round, names } in &self.branches {
                let successor = self.name(seat, round + 1);
                if successor != names[seat] {
                    *name += &format!(", then {successor} from round {}", round + 1);
                }
            }
        }
        record
    }

    /// The events up to a round.
    pub fn events_until(&self, round: u32) -> &[(u32, Event)] {
        &self.events[..self.events.partition_point(|&(at, _)| at <= round)]
    }

    pub fn claim_after(&self, round: u32) -> Option<u32> {
        let later = &self.events[self.events_until(round).len()..];
        later.iter().find(|(_, event)| matches!(event, Event::Claim(_))).map(|&(at, _)| at)
    }

    /// The key frame from which a round is reached soonest.
    pub fn key_frame(&self, round: u32) -> &Painting {
        let first_after = self.key_frames.partition_point(|frame| frame.game().round() <= round);
        &self.key_frames[first_after - 1]
    }

    /// The round of the next event.
    pub fn event_after(&self, round: u32) -> Option<u32> {
        self.events.get(self.events_until(round).len()).map(|&(at, _)| at)
    }

    /// The round of the last earlier event.
    pub fn event_before(&self, round: u32) -> Option<u32> {
        let earlier = self.events.partition_point(|&(at, _)| at < round);
        self.events[..earlier].last().map(|&(at, _)| at)
    }
}

/// Follows the stages of one seat's robots through its log.
#[derive(Clone)]
struct StageReader {
    entries_read: usize,
    /// By robot.
    stages: Vec<String>,
}

impl StageReader {
    /// Reads on to a round. Returns whether any robot changed its stage.
    fn read_until(&mut self, log: &SeatLog, round: u32) -> bool {
        let mut changed = false;
        for status in log.stages[self.entries_read..].iter().take_while(|status| status.round <= round) {
            self.entries_read += 1;
            if let Some(stage) = self.stages.get_mut(status.robot)
                && *stage != status.stage
            {
                stage.clone_from(&status.stage);
                changed = true;
            }
        }
        changed
    }
}

/// Works through a growing record away from the frame thread, and adds to its [`Timeline`] in short steps.
pub struct TimelineBuilder {
    /// The latest round.
    head: Painting,
    /// Those that are not published yet.
    events: Vec<(u32, Event)>,
    key_frames: Vec<Arc<Painting>>,
    work_since_key_frame: usize,
    work_per_key_frame: usize,
    /// By seat.
    stage_readers: Vec<StageReader>,
}

impl TimelineBuilder {
    /// The record must have round 0.
    pub fn new(record: &Record) -> Self {
        let head = Painting::new(record);
        let stage_reader = StageReader { entries_read: 0, stages: vec![String::new(); record.rules.robots] };
        let mut builder = Self {
            key_frames: vec![Arc::new(head.clone())],
            head,
            events: Vec::new(),
            work_since_key_frame: 0,
            work_per_key_frame: KEY_FRAME_WORK,
            stage_readers: vec![stage_reader; record.names.len()],
        };
        builder.note_events(record);
        builder
    }

    pub fn round(&self) -> u32 {
        self.head.game().round()
    }

    /// Takes in the record's next round.
    pub fn add_round(&mut self, record: &Record) {
        self.head.step(record.moves_of(self.round() + 1));
        self.note_events(record);

        let game = self.head.game();
        self.work_since_key_frame += game.robots().len() + game.changes().len();
        if self.work_since_key_frame >= self.work_per_key_frame {
            self.add_key_frame(record);
        }
    }

    /// When key frames would take too much memory, every second one goes and they are made half as often.
    fn add_key_frame(&mut self, record: &Record) {
        self.key_frames.push(Arc::new(self.head.clone()));
        self.work_since_key_frame = 0;

        // Each player's paint takes two bits a cell.
        let bytes_per_cell = 8 + record.names.len() / 4;
        let bytes_per_frame = record.rules.bounds().area() as usize * bytes_per_cell;
        if self.key_frames.len() * bytes_per_frame > MAX_KEY_FRAME_BYTES {
            self.key_frames = self.key_frames.drain(..).step_by(2).collect();
            self.work_per_key_frame *= 2;
        }
    }

    pub fn publish(&mut self, timeline: &mut Option<Timeline>, record: &Record, complete: bool) {
        let timeline = timeline.get_or_insert_with(|| Timeline {
            record: record.clone(),
            last_round: 0,
            complete,
            events: Vec::new(),
            branches: Vec::new(),
            story: Story::default(),
            key_frames: Vec::new(),
        });
        timeline.record.catch_up(record);
        timeline.events.append(&mut self.events);
        timeline.key_frames.clone_from(&self.key_frames);
        timeline.last_round = self.round();
        timeline.complete = complete;
    }

    fn note_events(&mut self, record: &Record) {
        let round = self.round();
        for &claim in self.head.game().claims() {
            self.events.push((round, Event::Claim(claim)));
        }
        for (seat, reader) in self.stage_readers.iter_mut().enumerate() {
            let changed_stage = reader.read_until(&record.logs[seat], round);
            if changed_stage && round > 0 {
                self.events.push((round, Event::Stage(seat)));
            }
            if record.faults[seat].as_ref().is_some_and(|fault| fault.round == round) {
                self.events.push((round, Event::Fault(seat)));
            }
        }
    }
}
