//! A record with what the window needs to jump about in it: key frames, and a list of events.

use std::sync::Arc;

use rectangles_core::Record;
use rectangles_core::{Claim, Seat};
use rectangles_render::Painting;

/// The most robot moves and changed cells between key frames, which bounds the time of a seek.
const KEY_FRAME_WORK: usize = 100_000;
const MOST_KEY_FRAME_BYTES: usize = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Claim(Claim),
    /// Robots of this seat went on to another stage.
    Stage(Seat),
    Fault(Seat),
}

pub struct Reel {
    pub record: Record,
    /// The last round that can be shown.
    pub last_round: u32,
    /// Whether no more rounds will come.
    pub complete: bool,
    /// In order of rounds.
    pub events: Vec<(u32, Event)>,
    key_frames: Vec<Arc<Painting>>,
}

impl Reel {
    /// The key frame from which a round is reached soonest.
    pub fn key_frame(&self, round: u32) -> &Painting {
        &self.key_frames[self.key_frames.partition_point(|frame| frame.game().round() <= round) - 1]
    }

    pub fn event_after(&self, round: u32) -> Option<u32> {
        self.events.get(self.events.partition_point(|&(at, _)| at <= round)).map(|&(at, _)| at)
    }

    pub fn event_before(&self, round: u32) -> Option<u32> {
        self.events[..self.events.partition_point(|&(at, _)| at < round)].last().map(|&(at, _)| at)
    }
}

/// Works through a growing record away from the frame thread, and adds to its [`Reel`] in short steps.
pub struct Developer {
    head: Painting,
    events: Vec<(u32, Event)>,
    key_frames: Vec<Arc<Painting>>,
    work: usize,
    work_per_frame: usize,
    /// For each seat, how many of its diary's stage entries are read, and each robot's stage after them.
    stages: Vec<(usize, Vec<String>)>,
}

impl Developer {
    /// The record must have round 0.
    pub fn new(record: &Record) -> Self {
        let head = Painting::new(record);
        let stages = vec![(0, vec![String::new(); record.rules.robots]); record.names.len()];
        let key_frames = vec![Arc::new(head.clone())];
        let mut developer =
            Self { head, events: Vec::new(), key_frames, work: 0, work_per_frame: KEY_FRAME_WORK, stages };
        developer.note_events(record);
        developer
    }

    pub fn round(&self) -> u32 {
        self.head.game().round()
    }

    /// Takes in the record's next round.
    pub fn develop(&mut self, record: &Record) {
        self.head.step(record.moves_of(self.round() + 1));
        self.note_events(record);
        self.work += self.head.game().robots().len() + self.head.game().changes().len();
        if self.work < self.work_per_frame {
            return;
        }
        self.work = 0;
        self.key_frames.push(Arc::new(self.head.clone()));
        let frame_bytes = record.rules.bounds().area() as usize * (8 + record.names.len() / 4);
        if self.key_frames.len() * frame_bytes > MOST_KEY_FRAME_BYTES {
            self.key_frames = self.key_frames.drain(..).step_by(2).collect();
            self.work_per_frame *= 2;
        }
    }

    pub fn publish(&mut self, reel: &mut Option<Reel>, record: &Record, complete: bool) {
        let reel = reel.get_or_insert_with(|| Reel {
            record: record.clone(),
            last_round: 0,
            complete,
            events: Vec::new(),
            key_frames: Vec::new(),
        });
        reel.record.catch_up(record);
        reel.events.append(&mut self.events);
        reel.key_frames.clone_from(&self.key_frames);
        (reel.last_round, reel.complete) = (self.round(), complete);
    }

    fn note_events(&mut self, record: &Record) {
        let round = self.round();
        self.events.extend(self.head.game().claims().iter().map(|&claim| (round, Event::Claim(claim))));
        for (seat, (read, stages)) in self.stages.iter_mut().enumerate() {
            let mut changed = false;
            for status in record.logs[seat].stages[*read..].iter().take_while(|status| status.round <= round) {
                *read += 1;
                if let Some(stage) = stages.get_mut(status.robot).filter(|stage| **stage != status.stage) {
                    stage.clone_from(&status.stage);
                    changed = round > 0;
                }
            }
            self.events.extend(changed.then_some((round, Event::Stage(seat))));
            self.events.extend(
                record.faults[seat].iter().filter(|fault| fault.round == round).map(|_| (round, Event::Fault(seat))),
            );
        }
    }
}
