//! The fields that setting up a match and a tournament share. They edit a [`Scenario`] in place.

use bevy_egui::egui::{self, Align, Button, DragValue, Grid, Label, RichText, ScrollArea, TextEdit, Ui, WidgetType};
use rectangles_bots::BotSpec;
use rectangles_core::{PLAYERS, Rule, RuleKind, RuleValue, SIDE, fresh_seed};
use rectangles_sim::recipe::{ParamKind, Tunable, Tunables};
use rectangles_tournament::scenario::{Scenario, command_line};

use super::shared::SharedState;
use super::theme;
use crate::outputs::{Kind, Outputs};
use crate::shipped::SCENARIOS;
use crate::start::YOU;

/// What a rule such as vision gets when it is first limited.
const FIRST_LIMIT: u32 = 5;

/// What a form sets up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Bots have seats, and a person may take one.
    Match,
    /// A rule may have several values.
    Tournament,
}

/// The bots, each with its parameters under it on request.
pub fn bots(ui: &mut Ui, shared: &SharedState, specs: &mut Vec<BotSpec>, purpose: Purpose) {
    let removable = specs.len() > 1;
    let mut removed = None;
    for (index, spec) in specs.iter_mut().enumerate() {
        let number = index + 1;
        let id = ui.id().with(("parameters", index));
        let mut is_open = ui.data(|data| data.get_temp(id).unwrap_or(false));
        ui.horizontal(|ui| {
            tighten(ui);
            if purpose == Purpose::Match {
                theme::badge(ui, index);
            }
            bot_field(ui, shared, spec, number, purpose);

            let gear = Button::new("⚙").selected(is_open);
            if theme::icon_button(ui, gear, &format!("Parameters of bot {number}")).clicked() {
                is_open = !is_open;
            }
            ui.add_enabled_ui(removable, |ui| {
                if theme::icon_button(ui, Button::new("🗙"), &format!("Remove bot {number}")).clicked() {
                    removed = Some(index);
                }
            });
        });
        ui.data_mut(|data| data.insert_temp(id, is_open));
        if is_open {
            ui.indent(id, |ui| parameters(ui, shared, spec));
        }
    }
    if let Some(index) = removed {
        specs.remove(index);
    }

    if purpose == Purpose::Tournament || specs.len() < *PLAYERS.end() {
        let menu = ui.menu_button("Add a bot", |ui| bot_menu(ui, shared, purpose));
        if let Some(chosen) = menu.inner.flatten() {
            specs.push(chosen);
        }
    }
}

/// For a row of small widgets.
fn tighten(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding.x = 5.0;
}

/// A text field, and a menu that fills it.
fn bot_field(ui: &mut Ui, shared: &SharedState, spec: &mut BotSpec, number: usize, purpose: Purpose) {
    let mut text = spec.to_string();
    let field = TextEdit::singleline(&mut text).hint_text("A name or a path").vertical_align(Align::Center);
    let field = ui.add_sized([ui.available_width() - 80.0, 24.0], field);
    theme::set_accessible_name(&field, WidgetType::TextEdit, &format!("Bot {number}"));
    if field.changed() {
        *spec = BotSpec::parse(&text);
    }

    let menu = ui.menu_button("⏷", |ui| bot_menu(ui, shared, purpose));
    theme::set_accessible_name(&menu.response, WidgetType::Button, &format!("Choose bot {number}"));
    if let Some(chosen) = menu.inner.flatten() {
        *spec = chosen;
    }
}

/// Returns the bot that was clicked.
fn bot_menu(ui: &mut Ui, shared: &SharedState, purpose: Purpose) -> Option<BotSpec> {
    let mut chosen = None;
    ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
        if purpose == Purpose::Match && ui.button(YOU).on_hover_text("Take the seat yourself").clicked() {
            chosen = Some(YOU.into());
        }
        for name in shared.resolver.names() {
            let button = ui.button(&name).on_hover_ui(|ui| {
                ui.label(match shared.resolver.find(&BotSpec::parse(&name)) {
                    Ok(bot) => bot.about,
                    Err(error) => error.to_string(),
                });
            });
            if button.clicked() {
                chosen = Some(BotSpec::parse(&name));
            }
        }
    });
    chosen
}

fn parameters(ui: &mut Ui, shared: &SharedState, spec: &mut BotSpec) {
    let tunables = match shared.resolver.find(spec) {
        Ok(bot) => bot.tunables(),
        Err(_) if *spec == *YOU => Vec::new(),
        Err(error) => {
            ui.colored_label(ui.visuals().error_fg_color, error.to_string());
            return;
        }
    };
    if tunables.is_empty() {
        ui.weak("It has no parameters.");
    }

    Grid::new("tunables").min_row_height(20.0).show(ui, |ui| {
        for tunable in tunables {
            ui.label(RichText::new(&tunable.key).small()).on_hover_text(tunable.spec.about);
            let value = parameter_field(ui, &tunable);
            if value != tunable.value {
                *spec = spec.with_override(&tunable.key, &tunable.spec.kind.show(value));
            }
            ui.end_row();
        }
    });
}

/// Returns the value after any edit.
fn parameter_field(ui: &mut Ui, tunable: &Tunable) -> f64 {
    if tunable.spec.kind == ParamKind::Flag {
        let mut is_on = tunable.value != 0.0;
        let field = ui.checkbox(&mut is_on, "");
        theme::set_accessible_name(&field, WidgetType::Checkbox, &tunable.key);
        return f64::from(is_on);
    }

    let is_whole = tunable.spec.kind == ParamKind::Int;
    let mut value = tunable.value;
    let field = DragValue::new(&mut value).range(tunable.spec.min..=tunable.spec.max);
    let field = ui.add(if is_whole { field.speed(0.1).max_decimals(0) } else { field.speed(0.005).max_decimals(3) });
    theme::set_accessible_name(&field, WidgetType::DragValue, &tunable.key);
    if is_whole { value.round() } else { value }
}

/// One row for each of a rule's values. No values at all stands for the default.
pub fn rule_rows<T: Copy + PartialEq>(
    ui: &mut Ui,
    title: &str,
    values: &mut Vec<T>,
    default: T,
    purpose: Purpose,
    mut edit: impl FnMut(&mut Ui, &mut T),
) {
    let before = if values.is_empty() { vec![default] } else { values.clone() };
    let mut edited = before.clone();
    let mut add = false;
    let mut remove = false;
    for (index, value) in edited.iter_mut().enumerate() {
        let is_first = index == 0;
        let is_last = index + 1 == before.len();
        ui.label(if is_first { title } else { "" });
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            edit(ui, value);
            if is_first && purpose == Purpose::Tournament {
                let name = format!("Play another value of {title} too");
                add = theme::icon_button(ui, Button::new("+").frame(false), &name).clicked();
            } else if !is_first && is_last {
                remove = theme::icon_button(ui, Button::new("🗙").frame(false), "Remove this value").clicked();
            }
        });
        ui.end_row();
    }

    if add {
        edited.push(edited[0]);
    }
    if remove {
        edited.pop();
    }
    if edited != before {
        *values = if edited == [default] { Vec::new() } else { edited };
    }
}

/// The rows of a two-column grid.
pub fn rules(ui: &mut Ui, scenario: &mut Scenario, purpose: Purpose) {
    let first = scenario.rules.first();
    for (rule, values) in scenario.rules.iter_mut() {
        let purpose = if rule.follows_size() { Purpose::Match } else { purpose };
        rule_rows(ui, rule.title, values, rule.default_for(&first), purpose, |ui, value| rule_field(ui, rule, value));
    }

    let label = ui.label("Seed");
    ui.horizontal(|ui| {
        tighten(ui);
        seed_field(ui, &mut scenario.seed).labelled_by(label.id);
    });
    ui.end_row();
}

fn rule_field(ui: &mut Ui, rule: &Rule, value: &mut RuleValue) {
    if matches!(rule.kind, RuleKind::Limit) {
        let mut is_limited = *value != RuleValue::NoLimit;
        if ui.checkbox(&mut is_limited, "limited").on_hover_text(rule.help()).changed() {
            *value = if is_limited { RuleValue::Number(FIRST_LIMIT) } else { RuleValue::NoLimit };
        }
    }
    match (&rule.kind, value) {
        (_, RuleValue::Size(size)) => {
            ui.add(DragValue::new(&mut size.width).range(SIDE));
            ui.label("×");
            ui.add(DragValue::new(&mut size.height).range(SIDE));
        }
        (RuleKind::Choice(words), value) => {
            for &word in *words {
                ui.selectable_value(value, RuleValue::Choice(word), word).on_hover_text(rule.help());
            }
        }
        (kind, RuleValue::Number(number)) => {
            let range = if let RuleKind::Number(range) = kind { range.clone() } else { 0..=u32::MAX };
            let speed = if rule.follows_size() { 1.0 } else { 0.1 };
            ui.add(DragValue::new(number).range(range).speed(speed)).on_hover_text(rule.help());
        }
        _ => {}
    }
}

fn seed_field(ui: &mut Ui, seed: &mut Option<u64>) -> egui::Response {
    let mut text = seed.map(|seed| seed.to_string()).unwrap_or_default();
    let field =
        TextEdit::singleline(&mut text).hint_text("random").font(egui::TextStyle::Small).vertical_align(Align::Center);
    let field = ui.add_sized([132.0, 24.0], field);
    if field.changed() {
        if text.is_empty() {
            *seed = None;
        } else if let Ok(typed) = text.trim().parse() {
            *seed = Some(typed);
        }
    }
    if theme::icon_button(ui, Button::new("⟳"), "Roll a seed").clicked() {
        *seed = Some(fresh_seed());
    }
    field
}

/// A menu of the shipped scenarios for one purpose. Returns the one that was clicked.
pub fn scenario_menu(ui: &mut Ui, purpose: Purpose) -> Option<Scenario> {
    let mut chosen = None;
    ui.menu_button("Scenarios ⏷", |ui| {
        for name in SCENARIOS.names() {
            let Ok(Some(scenario)) = SCENARIOS.find(name) else { continue };
            let its_purpose = if scenario.games.is_some() { Purpose::Tournament } else { Purpose::Match };
            if its_purpose == purpose && ui.button(name).on_hover_text(&scenario.about).clicked() {
                chosen = Some(scenario);
            }
        }
    });
    chosen
}

/// The equivalent command, and a way to keep the set-up as a file.
pub fn command_and_save(ui: &mut Ui, shared: &mut SharedState, scenario: &Scenario, command: &str, extra: &[String]) {
    theme::section(ui, "The same as a command");
    let line = command_line(command, &[&scenario.words(), extra].concat());
    theme::code_frame(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(Label::new(RichText::new(&line).monospace()).selectable(true).wrap());
    });

    ui.horizontal(|ui| {
        if ui.button("Copy").clicked() {
            ui.ctx().copy_text(line);
        }
        if ui.button("Save scenario…").clicked() {
            let scenario = scenario.clone();
            let resolver = shared.resolver.clone();
            shared.ask_to_save("Save the scenario", "scenario.ron", move |path| {
                let file = Outputs::playing(&resolver, &scenario.bots).file(path, Kind::Scenario)?;
                let text = scenario.to_ron(path.parent().unwrap_or(path));
                file.write(|out| out.write_all(text.as_bytes()))
            });
        }
    });
}
