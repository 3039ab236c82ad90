//! The moments of a match that changed its score or its order, or nearly did.

use super::cuts::{Cut, CutFinder};
use super::match_record::Record;
use crate::adjudication::is_decided;
use crate::fault::Fault;
use crate::game::{Claim, End, Seat, ranks};

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub round: u32,
    pub kind: EventKind,
    /// By seat, just after it.
    pub scores: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EventKind {
    Claim(Claim),
    Cut(Cut),
    Fault(Seat, Fault),
    /// Other seats rank first than before. Several are level.
    Lead(Vec<Seat>),
    /// From here on no claim can change the ranks.
    Decided,
    End(End),
}

impl Record {
    /// In the order in which they happened.
    pub fn events(&self) -> Vec<Event> {
        let mut game = self.game_at(0);
        let mut events = Vec::new();
        let mut scores = vec![0; game.players()];
        let mut leaders: Vec<Seat> = (0..game.players()).collect();
        let mut was_decided = false;
        let mut finder = CutFinder::default();
        let mut cuts = Vec::new();
        loop {
            let round = game.round();
            let mut add = |kind, scores: &[u32]| events.push(Event { round, kind, scores: scores.to_vec() });
            for (seat, fault) in self.faults.iter().enumerate() {
                if let Some(fault) = fault.as_ref().filter(|fault| fault.round == round) {
                    add(EventKind::Fault(seat, fault.clone()), &scores);
                }
            }
            for cut in cuts {
                add(EventKind::Cut(cut), &scores);
            }
            for &claim in game.claims() {
                scores[claim.seat] += claim.cells;
                add(EventKind::Claim(claim), &scores);
            }

            let has_faulted = |seat: Seat| self.faults[seat].as_ref().is_some_and(|fault| fault.round <= round);
            let ranks = ranks(&scores, has_faulted);
            let leaders_now: Vec<Seat> = (0..ranks.len()).filter(|&seat| ranks[seat] == 1).collect();
            if leaders_now != leaders {
                leaders = leaders_now;
                add(EventKind::Lead(leaders.clone()), &scores);
            }
            if let Some(end) = game.end() {
                add(EventKind::End(end), &scores);
            } else if !was_decided && is_decided(&scores, has_faulted, self.rules.claimable()) {
                was_decided = true;
                add(EventKind::Decided, &scores);
            }

            if round == self.rounds() || game.end().is_some() {
                return events;
            }
            cuts = finder.before_round(&game, self.moves_of(round + 1));
            game.step(self.moves_of(round + 1));
        }
    }
}
