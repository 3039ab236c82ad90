//! Adds up the time of a family of processes whose members come and go.

use std::collections::HashMap;
use std::time::Duration;

use super::usage::{self, Family, Member};

pub struct Meter {
    root: u32,
    members: HashMap<u32, Member>,
    /// What members had used when they were last seen. It turns up again in the parent that waits for them.
    counted_already: Duration,
    arena_wait: Duration,
}

/// What happened between two readings.
#[derive(Default)]
pub struct Interval {
    pub processor_time: Duration,
    /// How long the family's threads waited for a core.
    pub wait_for_a_core: Duration,
    /// How long the thread that listens to them did.
    pub arena_wait: Duration,
    pub is_awake: bool,
}

impl Meter {
    pub fn new(root: u32) -> Self {
        Self {
            root,
            members: HashMap::new(),
            counted_already: Duration::ZERO,
            arena_wait: usage::own_wait_for_a_core(),
        }
    }

    pub fn read(&mut self) -> Interval {
        let family = Family::with_known(self.root, self.members.values());
        let waited_before = std::mem::replace(&mut self.arena_wait, usage::own_wait_for_a_core());
        let arena_wait = self.arena_wait.saturating_sub(waited_before);
        Interval { is_awake: family.is_awake, arena_wait, ..self.add(family.members) }
    }

    fn add(&mut self, members: Vec<Member>) -> Interval {
        let mut interval = Interval::default();
        let mut waited_for = Duration::ZERO;
        let mut earlier = std::mem::take(&mut self.members);
        for member in members {
            let before = earlier.remove(&member.id).unwrap_or_default();
            interval.processor_time += member.own_time.saturating_sub(before.own_time);
            interval.wait_for_a_core += member.wait_for_a_core.saturating_sub(before.wait_for_a_core);
            waited_for += member.ended_children_time.saturating_sub(before.ended_children_time);
            self.members.insert(member.id, member);
        }

        self.counted_already += earlier.values().map(|ended| ended.own_time + ended.ended_children_time).sum();
        interval.processor_time += waited_for.saturating_sub(self.counted_already);
        self.counted_already = self.counted_already.saturating_sub(waited_for);
        interval
    }
}

#[test]
fn a_child_is_charged_once_whenever_its_parent_takes_over_its_time() {
    let member = |id, own_ms, children_ms| Member {
        id,
        own_time: Duration::from_millis(own_ms),
        ended_children_time: Duration::from_millis(children_ms),
        ..Member::default()
    };
    let mut meter = Meter::new(1);
    let readings = [
        vec![member(1, 5, 0), member(2, 90, 0)],
        // The child is gone, and its parent was read a moment before it took over the time.
        vec![member(1, 5, 0)],
        vec![member(1, 6, 100)],
        // Nobody waits for this child, and the next one is charged all the same.
        vec![member(1, 6, 100), member(3, 40, 0)],
        vec![member(1, 6, 100), member(4, 30, 0)],
    ];
    assert_eq!(readings.map(|members| meter.add(members).processor_time.as_millis()), [95, 0, 11, 40, 30]);
}
