//! What the selected player and robot are doing at the round shown.

use std::collections::BTreeMap;

use bevy_egui::egui::{Button, Grid, Label, RichText, ScrollArea, Ui, vec2};
use rectangles_base::printable;
use rectangles_core::{Mark, SeatLog, Status};

use super::board::Focus;
use super::playback::Playback;
use super::timeline::Timeline;
use crate::viewer::theme;

const MAX_LOG_LINES: usize = 60;
const MAX_ROBOT_BUTTONS: usize = 32;
const MAX_ROBOT_FACTS: usize = 8;

/// A name and a value.
type Fact = (&'static str, String);

pub fn show(ui: &mut Ui, timeline: &Timeline, playback: &Playback, focus: &mut Focus) {
    let Some(seat) = focus.seat else {
        ui.add_space(8.0);
        ui.weak("Click a player or a robot to see what it is thinking.");
        return;
    };
    let record = &timeline.record;
    let log = &record.logs[seat];
    // A bot answers for a round while it looks at the board of the round before.
    let round = playback.round() + 1;

    theme::section(ui, &printable(timeline.name(seat, round)));
    if !timeline.has_log_of(seat, round) {
        ui.weak("This is before the branch. The original has what it was thinking.");
        return;
    }
    if record.rules.vision.is_some() {
        let mut own_eyes = focus.seen_by.is_some();
        ui.checkbox(&mut own_eyes, "Only what it sees");
        focus.seen_by = own_eyes.then_some(seat);
    }
    if let Some(fault) = &record.faults[seat]
        && fault.round <= round
    {
        ui.add(Label::new(RichText::new(fault.to_string()).small().color(theme::ALARM)).selectable(true));
    }

    let statuses = log.statuses_at(round, record.rules.robots);
    ui.horizontal_wrapped(|ui| robot_buttons(ui, &statuses, &mut focus.robot));

    let mut facts = match focus.robot {
        Some(robot) => robot_facts(statuses[robot], log.marks_at(round), robot),
        None => team_facts(&statuses),
    };
    if let Some(&micros) = log.thinking_us.get(round as usize) {
        facts.push(("Thinking", format!("{:.3} ms", f64::from(micros) / 1000.0)));
    }
    if let Some(cut) = log.marks_cut
        && cut <= round
    {
        facts.push(("Marks", format!("cut off from round {cut}")));
    }
    Grid::new("facts").num_columns(2).min_row_height(16.0).min_col_width(60.0).show(ui, |ui| {
        for (name, value) in facts {
            ui.weak(name);
            ui.add(Label::new(printable(&value)).wrap());
            ui.end_row();
        }
    });

    log_lines(ui, log, round);
}

fn robot_buttons(ui: &mut Ui, statuses: &[Option<&Status>], selected: &mut Option<usize>) {
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    ui.spacing_mut().button_padding = vec2(7.0, 2.0);
    for (robot, status) in statuses.iter().enumerate().take(MAX_ROBOT_BUTTONS) {
        let alarm = if status.is_some_and(|status| status.chased) { "!" } else { "" };
        let is_selected = *selected == Some(robot);
        let button = Button::new(format!("{robot}{alarm}")).selected(is_selected);
        if theme::icon_button(ui, button, &format!("Robot {robot}")).clicked() {
            *selected = if is_selected { None } else { Some(robot) };
        }
    }
}

fn stage_name(status: &Status) -> &str {
    if status.stage.is_empty() { "finished" } else { &status.stage }
}

fn robot_facts(status: Option<&Status>, marks: &[Mark], robot: usize) -> Vec<Fact> {
    let mut facts = Vec::new();
    if let Some(status) = status {
        let alarm = if status.chased { "chased" } else { "quiet" };
        facts.push(("Stage", stage_name(status).to_owned()));
        facts.push(("Alarm", alarm.to_owned()));
    }
    for mark in marks.iter().filter(|mark| mark.robot == Some(robot)) {
        if let Some([a, b]) = mark.rect {
            facts.push(("Target", format!("{}, {} to {}, {}", a.x, a.y, b.x, b.y)));
        }
        let line_end = mark.line.map(|[_, end]| end);
        if let Some(cell) = mark.cell.or(line_end) {
            facts.push(("Target", format!("{}, {}", cell.x, cell.y)));
        }
        if let Some(label) = &mark.label {
            facts.push(("Says", label.clone()));
        }
    }
    facts.truncate(MAX_ROBOT_FACTS);
    facts
}

fn team_facts(statuses: &[Option<&Status>]) -> Vec<Fact> {
    let mut robots_by_stage = BTreeMap::<&str, usize>::new();
    for status in statuses.iter().flatten() {
        *robots_by_stage.entry(stage_name(status)).or_default() += 1;
    }
    if robots_by_stage.is_empty() {
        return Vec::new();
    }
    let stages: Vec<String> = robots_by_stage.iter().map(|(stage, robots)| format!("{stage} ({robots})")).collect();
    vec![("Stages", stages.join(", "))]
}

fn log_lines(ui: &mut Ui, log: &SeatLog, round: u32) {
    if log.log.is_empty() {
        return;
    }
    theme::section(ui, "Log");

    let lines = log.log_until(round);
    let latest = &lines[lines.len().saturating_sub(MAX_LOG_LINES)..];
    let scroll = ScrollArea::vertical()
        .id_salt("log")
        .max_height(170.0)
        .min_scrolled_height(170.0)
        .stick_to_bottom(true)
        .auto_shrink([false, true]);
    theme::code_frame(ui).show(ui, |ui| {
        scroll.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (written_in, line) in latest {
                let text = RichText::new(format!("{written_in:>4} {}", printable(line))).monospace().size(11.5);
                let text = if *written_in == round { text } else { text.weak() };
                ui.add(Label::new(text).selectable(true).wrap());
            }
        });
    });

    if let Some(cut) = log.log_cut
        && cut <= round
    {
        ui.colored_label(
            ui.visuals().error_fg_color,
            format!("The log was cut in round {cut}. Only its last lines follow."),
        );
    }
}
