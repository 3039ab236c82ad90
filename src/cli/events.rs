//! Prints a match's events, for `replay --events`.

use std::ops::RangeInclusive;

use rectangles_base::{Result, printable};
use rectangles_core::{Event, EventKind, Record, Rect, Seat, Story, seat_letter};
use serde_json::{Value, json};

use super::output;
use super::ranges::{corners_json, corners_text};

/// Those of these rounds, without the claims and cuts that lie outside `cells`.
pub fn print(record: &Record, rounds: RangeInclusive<u32>, cells: Rect, as_json: bool) -> Result<()> {
    let events = record.events();
    let is_elsewhere = |event: &Event| rect_and_cells(event).is_some_and(|(rect, _)| rect.overlap(cells).area() == 0);
    let shown: Vec<&Event> =
        events.iter().filter(|event| rounds.contains(&event.round) && !is_elsewhere(event)).collect();
    if as_json {
        for event in shown {
            output::json(&to_json(event, &record.names))?;
        }
        return Ok(());
    }

    if shown.is_empty() {
        output::say("Nothing happened there.")?;
    } else {
        let mut headings = ["Round>", "Event", "Seat", "Rectangle", "Cells>"].map(str::to_owned).to_vec();
        headings.extend((0..record.names.len()).map(|seat| format!("{}>", seat_letter(seat))));
        output::say(output::table(headings, shown.iter().map(|event| row(event))))?;
    }

    let player = |(seat, name): (Seat, &String)| format!("{} is {}", seat_letter(seat), printable(name));
    output::say(format!("\n{}.", record.names.iter().enumerate().map(player).collect::<Vec<_>>().join(", ")))?;
    if let Some(sentence) = last_change_of_lead(&events) {
        output::say(sentence)?;
    }
    let names: Vec<String> = record.names.iter().map(|name| printable(name)).collect();
    let mut turning_points = Story::new(record, &events, &names).turning_points;
    turning_points.retain(|moment| rounds.contains(&moment.round));
    if !turning_points.is_empty() {
        let lines: String =
            turning_points.iter().map(|moment| format!("\n  Round {}: {}.", moment.round, moment.text)).collect();
        output::say(format!("\nTurning points:{lines}"))?;
    }
    for event in shown {
        if let EventKind::Fault(seat, fault) = &event.kind {
            output::say(output::fault(&record.names[*seat], fault))?;
        }
    }
    Ok(())
}

fn last_change_of_lead(events: &[Event]) -> Option<String> {
    events.iter().rev().find_map(|Event { round, kind, .. }| match kind {
        EventKind::Lead(seats) if seats.len() == 1 => {
            Some(format!("{} took the lead for good in round {round}.", letters(seats)))
        }
        EventKind::Lead(seats) => Some(format!("{} shared the lead from round {round} on.", letters(seats))),
        _ => None,
    })
}

fn rect_and_cells(event: &Event) -> Option<(Rect, u32)> {
    match event.kind {
        EventKind::Claim(claim) => Some((claim.rect, claim.cells)),
        EventKind::Cut(cut) => Some((cut.rect, cut.cells)),
        _ => None,
    }
}

fn letters(seats: &[Seat]) -> String {
    seats.iter().map(|&seat| seat_letter(seat).to_string()).collect::<Vec<_>>().join(", ")
}

fn row(event: &Event) -> Vec<String> {
    let (name, seats) = match &event.kind {
        EventKind::Claim(claim) => ("claim".to_owned(), vec![claim.seat]),
        EventKind::Cut(cut) => {
            (format!("cut by {}{} at {},{}", seat_letter(cut.by), cut.robot, cut.at.x, cut.at.y), vec![cut.seat])
        }
        EventKind::Fault(seat, fault) => (format!("fault: {}", fault.kind.name()), vec![*seat]),
        EventKind::Lead(seats) => (if seats.len() == 1 { "LEAD" } else { "LEVEL" }.to_owned(), seats.clone()),
        EventKind::Decided => ("decided".to_owned(), Vec::new()),
        EventKind::End(end) => (format!("end: {}", end.name()), Vec::new()),
    };
    let (rect, cells) =
        rect_and_cells(event).map(|(rect, cells)| (corners_text(rect), cells.to_string())).unwrap_or_default();
    let mut row = vec![event.round.to_string(), name, letters(&seats), rect, cells];
    row.extend(event.scores.iter().map(u32::to_string));
    row
}

fn to_json(event: &Event, names: &[String]) -> Value {
    let mut line = match &event.kind {
        EventKind::Claim(claim) => json!({
            "event": "claim",
            "seat": claim.seat,
            "name": names[claim.seat],
            "rect": corners_json(claim.rect),
            "cells": claim.cells,
        }),
        EventKind::Cut(cut) => json!({
            "event": "cut",
            "seat": cut.seat,
            "name": names[cut.seat],
            "rect": corners_json(cut.rect),
            "cells": cut.cells,
            "at": cut.at,
            "by": cut.by,
            "robot": cut.robot,
        }),
        EventKind::Fault(seat, fault) => json!({"event": "fault", "seat": seat, "name": names[*seat], "fault": fault}),
        EventKind::Lead(seats) => json!({"event": "lead", "seats": seats}),
        EventKind::Decided => json!({"event": "decided"}),
        EventKind::End(end) => json!({"event": "end", "end": end}),
    };
    line["round"] = json!(event.round);
    line["scores"] = json!(event.scores);
    line
}
