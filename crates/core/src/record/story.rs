//! A match in words, from its events: captions while it plays, and its turning points once it is over.

use std::cmp::Reverse;

use rectangles_base::plural;
use serde::Serialize;

use super::cuts::Cut;
use super::events::{Event, EventKind};
use super::match_record::Record;
use crate::game::{Cell, Seat};

/// A claim or a cut gets a caption if it is about more than one in so many of the board's cells.
const CELLS_PER_NOTABLE_CELL: u32 = 60;
const CUTS_AMONG_TURNING_POINTS: usize = 2;
/// A rival that paints over more than this share of a player's paint is following its robots.
const FOLLOWED_PERCENT: u64 = 50;
const MIN_PAINTED_CELLS: u64 = 20;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Moment {
    pub round: u32,
    /// One sentence, without its full stop.
    pub text: String,
}

/// Each list is in order of rounds.
#[derive(Default)]
pub struct Story {
    pub cuts: Vec<Cut>,
    /// None of them tells anything of later rounds.
    pub captions: Vec<Moment>,
    pub turning_points: Vec<Moment>,
}

impl Story {
    /// `events` are the record's, and `names` are what the sentences call its seats.
    pub fn new(record: &Record, events: &[Event], names: &[String]) -> Self {
        let cut_of = |event: &Event| if let EventKind::Cut(cut) = event.kind { Some(cut) } else { None };
        let moment = |event: &Event| Some(Moment { round: event.round, text: sentence(&event.kind, names)? });
        let is_notable = |event: &&Event| {
            size_of(event).is_none_or(|cells| cells > record.rules.claimable() / CELLS_PER_NOTABLE_CELL)
        };
        let mut captions: Vec<&Event> = events.iter().filter(is_notable).collect();
        // Of one round's captions the last stays on the screen, so that is the largest.
        captions.sort_by_key(|event| (event.round, size_of(event).unwrap_or(u32::MAX)));

        let mut turning_points: Vec<Moment> = turning_points(events).filter_map(moment).collect();
        turning_points.extend(following(record, names));
        turning_points.sort_by_key(|moment| moment.round);
        Self {
            cuts: events.iter().filter_map(cut_of).collect(),
            captions: captions.into_iter().filter_map(moment).collect(),
            turning_points,
        }
    }
}

fn size_of(event: &Event) -> Option<u32> {
    match event.kind {
        EventKind::Claim(claim) => Some(claim.cells),
        EventKind::Cut(cut) => Some(cut.cells),
        _ => None,
    }
}

fn sentence(kind: &EventKind, names: &[String]) -> Option<String> {
    Some(match kind {
        EventKind::Claim(claim) => {
            format!("{} closes a rectangle of {}", names[claim.seat], plural(claim.cells, "cell"))
        }
        EventKind::Cut(cut) => {
            format!("{} cuts {}'s rectangle of {}", names[cut.by], names[cut.seat], plural(cut.cells, "cell"))
        }
        EventKind::Fault(seat, fault) => {
            format!("{} is out, with a fault: {}", names[*seat], fault.kind.name().replace('_', " "))
        }
        EventKind::Lead(seats) if seats.len() == 1 => format!("{} takes the lead", names[seats[0]]),
        _ => return None,
    })
}

/// The faults, the largest claim, the last change of the lead, and the largest cuts that cost a loser its rectangle.
fn turning_points(events: &[Event]) -> impl Iterator<Item = &Event> {
    let faults = events.iter().filter(|event| matches!(event.kind, EventKind::Fault(..)));
    let claims = || events.iter().filter(|event| matches!(event.kind, EventKind::Claim(_)));
    let last_lead = events.iter().rfind(|event| matches!(event.kind, EventKind::Lead(_)));

    let has_won = |seat: Seat| last_lead.is_some_and(|event| event.kind == EventKind::Lead(vec![seat]));
    let was_closed_later = |cut: Cut| {
        claims().any(
            |event| matches!(event.kind, EventKind::Claim(claim) if (claim.seat, claim.rect) == (cut.seat, cut.rect)),
        )
    };
    let mut cuts: Vec<&Event> = events.iter().filter(|event| matches!(event.kind, EventKind::Cut(_))).collect();
    cuts.sort_by_key(|event| Reverse(size_of(event)));
    let was_costly =
        |event: &&Event| matches!(event.kind, EventKind::Cut(cut) if !has_won(cut.seat) && !was_closed_later(cut));
    let cuts: Vec<&Event> = cuts.into_iter().filter(was_costly).take(CUTS_AMONG_TURNING_POINTS).collect();

    faults.chain(cuts).chain(claims().min_by_key(|event| Reverse(size_of(event)))).chain(last_lead)
}

/// A followed robot never gets near to closing a rectangle, so no cut explains its loss.
fn following(record: &Record, names: &[String]) -> Vec<Moment> {
    let (players, team_size) = (names.len(), record.rules.robots);
    let mut game = record.game_at(0);
    let mut painted = vec![0_u64; players];
    // By victim and rival: how many cells, and the round of the first.
    let mut spoiled = vec![vec![(0_u64, 0); players]; players];
    for round in 1..=record.rounds() {
        for (id, (from, &step)) in game.robots().iter().flatten().zip(record.moves_of(round)).enumerate() {
            let (at, by) = (record.rules.bounds().clamp(from.after(step)), id / team_size);
            match game.board().at(at) {
                _ if at == *from => {}
                Cell::Blank => painted[by] += 1,
                Cell::Painted(seat) if seat != by && game.wet_rounds(at) == 0 => {
                    let (cells, first_round) = spoiled[seat][by];
                    spoiled[seat][by] = (cells + 1, if cells == 0 { round } else { first_round });
                    painted[by] += 1;
                }
                _ => {}
            }
        }
        game.step(record.moves_of(round));
    }

    let of_seat = |seat: Seat| {
        let (by, &(cells, round)) = spoiled[seat].iter().enumerate().max_by_key(|(_, (cells, _))| cells)?;
        let percent = (100 * cells / painted[seat].max(1)).min(100);
        let is_not_ahead = game.scores()[seat] <= game.scores()[by];
        let text = format!(
            "{} starts to paint over {}'s trails, and spoils {percent}% of them in all",
            names[by], names[seat]
        );
        (is_not_ahead && painted[seat] >= MIN_PAINTED_CELLS && percent > FOLLOWED_PERCENT)
            .then_some(Moment { round, text })
    };
    (0..players).filter_map(of_seat).collect()
}
