//! What the selected player and robot are doing at the round shown.

use bevy_egui::egui::{self, Button, Grid, Label, RichText, ScrollArea, Ui};

use super::board::Focus;
use super::playback::Playback;
use super::reel::Reel;
use crate::viewer::theme;
use rectangles_base::printable;
use rectangles_core::{Mark, SeatLog, Status};

const LOG_LINES: usize = 60;

pub fn show(ui: &mut Ui, reel: &Reel, playback: &Playback, focus: &mut Focus, spectating: bool) {
    let Some(seat) = focus.seat.filter(|_| spectating) else {
        if spectating {
            ui.add_space(8.0);
            ui.weak("Click a player or a robot to see what it is thinking.");
        }
        return;
    };
    // A bot answers for a round while it looks at the board of the round before.
    let (record, diary, next) = (&reel.record, &reel.record.logs[seat], playback.round() + 1);
    theme::section(ui, &printable(&record.names[seat]));
    if record.rules.vision.is_some() {
        let mut own_eyes = focus.seen_by.is_some();
        ui.checkbox(&mut own_eyes, "Only what it sees");
        focus.seen_by = own_eyes.then_some(seat);
    }
    if let Some(fault) = record.faults[seat].as_ref().filter(|fault| fault.round <= next) {
        ui.add(Label::new(RichText::new(fault.to_string()).small().color(theme::ALARM)).selectable(true));
    }
    let statuses = diary.statuses_at(next, record.rules.robots);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
        ui.spacing_mut().button_padding = egui::vec2(7.0, 2.0);
        for (robot, status) in statuses.iter().enumerate().take(32) {
            let number = format!("{robot}{}", if status.is_some_and(|status| status.chased) { "!" } else { "" });
            if theme::icon(ui, Button::new(number).selected(focus.robot == Some(robot)), &format!("Robot {robot}"))
                .clicked()
            {
                focus.robot = Some(robot).filter(|&robot| focus.robot != Some(robot));
            }
        }
    });
    let mut facts = match focus.robot {
        Some(robot) => robot_facts(statuses[robot], diary.marks_at(next), robot),
        None => team_facts(&statuses),
    };
    facts.extend(
        diary
            .thinking_us
            .get(next as usize)
            .map(|&micros| ("Thinking", format!("{:.3} ms", f64::from(micros) / 1000.0))),
    );
    facts.extend(diary.marks_cut.filter(|&cut| cut <= next).map(|cut| ("Marks", format!("cut off from round {cut}"))));
    Grid::new("facts").num_columns(2).min_row_height(16.0).min_col_width(60.0).show(ui, |ui| {
        for (name, value) in facts {
            ui.weak(name);
            ui.add(Label::new(printable(&value)).wrap());
            ui.end_row();
        }
    });
    log(ui, diary, next);
}

fn stage_name(status: &Status) -> &str {
    if status.stage.is_empty() { "finished" } else { &status.stage }
}

fn robot_facts(status: Option<&Status>, marks: &[Mark], robot: usize) -> Vec<(&'static str, String)> {
    let mut facts = Vec::new();
    if let Some(status) = status {
        facts.push(("Stage", stage_name(status).to_owned()));
        facts.push(("Alarm", if status.chased { "chased" } else { "quiet" }.to_owned()));
    }
    for mark in marks.iter().filter(|mark| mark.robot == Some(robot)) {
        facts.extend(mark.rect.map(|[a, b]| ("Target", format!("{}, {} to {}, {}", a.x, a.y, b.x, b.y))));
        facts.extend(
            mark.cell.or(mark.line.map(|[_, end]| end)).map(|cell| ("Target", format!("{}, {}", cell.x, cell.y))),
        );
        facts.extend(mark.label.clone().map(|label| ("Says", label)));
    }
    facts.truncate(8);
    facts
}

fn team_facts(statuses: &[Option<&Status>]) -> Vec<(&'static str, String)> {
    let mut stages = std::collections::BTreeMap::<&str, usize>::new();
    statuses.iter().flatten().for_each(|status| *stages.entry(stage_name(status)).or_default() += 1);
    let stages: Vec<String> = stages.into_iter().map(|(stage, robots)| format!("{stage} ({robots})")).collect();
    Vec::from_iter((!stages.is_empty()).then(|| ("Stages", stages.join(", "))))
}

fn log(ui: &mut Ui, diary: &SeatLog, round: u32) {
    if diary.log.is_empty() {
        return;
    }
    theme::section(ui, "Log");
    let lines = diary.log_until(round);
    egui::Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(4).inner_margin(6).show(ui, |ui| {
        ScrollArea::vertical()
            .id_salt("log")
            .max_height(170.0)
            .min_scrolled_height(170.0)
            .stick_to_bottom(true)
            .auto_shrink([false, true])
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (written, line) in &lines[lines.len().saturating_sub(LOG_LINES)..] {
                    let text = RichText::new(format!("{written:>4} {}", printable(line))).monospace().size(11.5);
                    ui.add(Label::new(if *written == round { text } else { text.weak() }).selectable(true).wrap());
                }
            });
    });
    if let Some(cut) = diary.log_cut.filter(|&cut| cut <= round) {
        ui.colored_label(theme::ALARM, format!("The log was cut in round {cut}. Only its last lines follow."));
    }
}
