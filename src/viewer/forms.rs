//! The fields that setting up a match and a tournament share. They edit a [`Scenario`] in place.

use crate::shipped::SCENARIOS;
use bevy_egui::egui::{self, Button, DragValue, Grid, Label, RichText, ScrollArea, TextEdit, Ui};

use super::desk::Desk;
use super::theme;
use crate::start::YOU;
use rectangles_arena::bots::BotSpec;
use rectangles_arena::scenario::{Scenario, command_line};
use rectangles_base::write_whole;
use rectangles_core::Size;
use rectangles_core::fresh_seed;
use rectangles_core::{Collisions, PLAYERS, ROBOTS, Rules, SIDE};
use rectangles_sim::recipe::ParamKind;
use rectangles_sim::recipe::{Tunable, Tunables};

/// The bots, each with its parameters under it on request. `seats` is for a match, in which a person may play too.
pub fn bots(ui: &mut Ui, desk: &Desk, specs: &mut Vec<BotSpec>, seats: bool) {
    let mut removed = None;
    let removable = specs.len() > 1;
    for (index, spec) in specs.iter_mut().enumerate() {
        let id = ui.id().with(("parameters", index));
        let mut open = ui.data(|data| data.get_temp(id).unwrap_or(false));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 5.0;
            if seats {
                theme::badge(ui, index);
            }
            let mut text = spec.to_string();
            let field = ui.add_sized(
                [ui.available_width() - 80.0, 24.0],
                TextEdit::singleline(&mut text).hint_text("A name or a path").vertical_align(egui::Align::Center),
            );
            if field.changed() {
                *spec = BotSpec::parse(&text);
            }
            theme::name(&field, egui::WidgetType::TextEdit, &format!("Bot {}", index + 1));
            let menu = ui.menu_button("⏷", |ui| bot_menu(ui, desk, seats));
            theme::name(&menu.response, egui::WidgetType::Button, &format!("Choose bot {}", index + 1));
            menu.inner.flatten().into_iter().for_each(|name| *spec = name);
            open ^=
                theme::icon(ui, Button::new("⚙").selected(open), &format!("Parameters of bot {}", index + 1)).clicked();
            if ui
                .add_enabled_ui(removable, |ui| theme::icon(ui, Button::new("🗙"), &format!("Remove bot {}", index + 1)))
                .inner
                .clicked()
            {
                removed = Some(index);
            }
        });
        ui.data_mut(|data| data.insert_temp(id, open));
        if open {
            ui.indent(id, |ui| parameters(ui, desk, spec));
        }
    }
    removed.into_iter().for_each(|index| _ = specs.remove(index));
    if !seats || specs.len() < *PLAYERS.end() {
        specs.extend(ui.menu_button("Add a bot", |ui| bot_menu(ui, desk, seats)).inner.flatten());
    }
}

fn bot_menu(ui: &mut Ui, desk: &Desk, with_you: bool) -> Option<BotSpec> {
    let names = with_you.then(|| YOU.to_owned()).into_iter().chain(desk.resolver.names());
    let about = |name: &str| {
        if name == YOU {
            "Take the seat yourself".to_owned()
        } else {
            desk.resolver.find(&name.into()).map_or_else(|error| error.to_string(), |bot| bot.about)
        }
    };
    let list =
        |ui: &mut Ui| names.filter(|name| ui.button(name).on_hover_ui(|ui| _ = ui.label(about(name))).clicked()).last();
    ScrollArea::vertical().max_height(380.0).show(ui, list).inner.map(|name| BotSpec::parse(&name))
}

fn parameters(ui: &mut Ui, desk: &Desk, spec: &mut BotSpec) {
    let tunables = match desk.resolver.find(spec) {
        Ok(bot) => bot.tunables(),
        Err(_) if *spec == *YOU => Vec::new(),
        Err(error) => {
            ui.colored_label(theme::ALARM, error.to_string());
            return;
        }
    };
    if tunables.is_empty() {
        ui.weak("It has no parameters.");
    }
    Grid::new("tunables").min_row_height(20.0).show(ui, |ui| {
        for Tunable { key, spec: param, value: before } in tunables {
            let (mut value, mut on) = (before, before != 0.0);
            ui.label(RichText::new(&key).small()).on_hover_text(param.about);
            let range = param.min..=param.max;
            let field = match param.kind {
                ParamKind::Int => ui.add(DragValue::new(&mut value).range(range).speed(0.1).max_decimals(0)),
                ParamKind::Float => ui.add(DragValue::new(&mut value).range(range).speed(0.005).max_decimals(3)),
                ParamKind::Flag => ui.checkbox(&mut on, ""),
            };
            theme::name(
                &field,
                if param.kind == ParamKind::Flag { egui::WidgetType::Checkbox } else { egui::WidgetType::DragValue },
                &key,
            );
            let value = match param.kind {
                ParamKind::Int => value.round(),
                ParamKind::Float => value,
                ParamKind::Flag => f64::from(on),
            };
            if value != before {
                *spec = spec.with_override(&key, &param.kind.show(value));
            }
            ui.end_row();
        }
    });
}

/// One row for each of a rule's values. With `grid`, values can be added.
pub fn axis<T: Copy + PartialEq>(
    ui: &mut Ui,
    title: &str,
    values: &mut Vec<T>,
    default: T,
    grid: bool,
    mut edit: impl FnMut(&mut Ui, &mut T),
) {
    let mut shown = if values.is_empty() { vec![default] } else { values.clone() };
    let (before, mut count) = (shown.clone(), shown.len());
    for (index, value) in shown.iter_mut().enumerate() {
        ui.label(if index == 0 { title } else { "" });
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            edit(ui, value);
            if index == 0
                && grid
                && theme::icon(ui, Button::new("+").frame(false), &format!("Play another value of {title} too"))
                    .clicked()
            {
                count += 1;
            } else if index > 0
                && index + 1 == before.len()
                && theme::icon(ui, Button::new("🗙").frame(false), "Remove this value").clicked()
            {
                count -= 1;
            }
        });
        ui.end_row();
    }
    shown.resize(count, shown[0]);
    if shown != before {
        *values = if shown == [default] { Vec::new() } else { shown };
    }
}

/// The rows of a two-column grid.
pub fn rules(ui: &mut Ui, scenario: &mut Scenario, grid: bool) {
    let usual = Rules::default();
    axis(ui, "Board", &mut scenario.size, Size { width: usual.width, height: usual.height }, grid, |ui, size| {
        ui.add(DragValue::new(&mut size.width).range(SIDE));
        ui.label("×");
        ui.add(DragValue::new(&mut size.height).range(SIDE));
    });
    axis(ui, "Robots", &mut scenario.robots, usual.robots, grid, |ui, robots| {
        _ = ui.add(DragValue::new(robots).range(ROBOTS).speed(0.1))
    });
    axis(ui, "Collisions", &mut scenario.collisions, usual.collisions, grid, |ui, collisions| {
        for (rule, meaning) in Collisions::ALL
            .into_iter()
            .zip(["Robots of different players blank a cell that they share", "Teammates blank it too"])
        {
            ui.selectable_value(collisions, rule, rule.name()).on_hover_text(meaning);
        }
    });
    axis(ui, "Vision", &mut scenario.vision, None, grid, |ui, vision| optional(ui, vision, 5, 0, "limited"));
    let first = scenario.size.first().map_or(usual, |size| Rules::sized(size.width, size.height));
    for (title, value, default) in [
        ("Stall after", &mut scenario.stall_rounds, first.stall_rounds),
        ("Round limit", &mut scenario.max_rounds, first.max_rounds),
    ] {
        ui.label(title);
        let mut rounds = value.unwrap_or(default);
        if ui.add(DragValue::new(&mut rounds).range(1..=u32::MAX)).changed() {
            *value = (rounds != default).then_some(rounds);
        }
        ui.end_row();
    }
    let label = ui.label("Seed");
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 5.0;
        seed(ui, &mut scenario.seed).labelled_by(label.id);
    });
    ui.end_row();
}

pub fn seed(ui: &mut Ui, seed: &mut Option<u64>) -> egui::Response {
    let mut text = seed.map(|seed| seed.to_string()).unwrap_or_default();
    let field = ui.add_sized(
        [132.0, 24.0],
        TextEdit::singleline(&mut text)
            .hint_text("random")
            .font(egui::TextStyle::Small)
            .vertical_align(egui::Align::Center),
    );
    if field.changed() {
        *seed = if text.is_empty() { None } else { text.trim().parse().ok().or(*seed) };
    }
    if theme::icon(ui, Button::new("⟳"), "Roll a seed").clicked() {
        *seed = Some(fresh_seed());
    }
    field
}

fn optional(ui: &mut Ui, value: &mut Option<u32>, first: u32, least: u32, label: &str) {
    let mut set = value.is_some();
    ui.checkbox(&mut set, label);
    *value = set.then(|| value.unwrap_or(first));
    value.iter_mut().for_each(|value| _ = ui.add(DragValue::new(value).range(least..=u32::MAX).speed(0.1)));
}

/// A menu of the shipped scenarios that are, or are not, tournaments.
pub fn scenario_menu(ui: &mut Ui, tournaments: bool) -> Option<Scenario> {
    let menu = ui.menu_button("Scenarios ⏷", |ui| {
        let found = SCENARIOS.names().into_iter().filter_map(|name| Some((name, SCENARIOS.find(name).ok()??)));
        let fitting = found.filter(|(_, scenario)| scenario.games.is_some() == tournaments);
        fitting.filter(|(name, scenario)| ui.button(*name).on_hover_text(&scenario.about).clicked()).last()
    });
    menu.inner.flatten().map(|(_, scenario)| scenario)
}

/// The equivalent command, and a way to keep the set-up as a file.
pub fn keep(ui: &mut Ui, desk: &mut Desk, scenario: &Scenario, command: &str, extra: &[String]) {
    theme::section(ui, "The same as a command");
    let line = command_line(command, &[&scenario.words(), extra].concat());
    egui::Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(4).inner_margin(6).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(Label::new(RichText::new(&line).monospace()).selectable(true).wrap());
    });
    ui.horizontal(|ui| {
        if ui.button("Copy").clicked() {
            ui.ctx().copy_text(line);
        }
        if ui.button("Save scenario…").clicked() {
            let scenario = scenario.clone();
            desk.ask_to_save("Save the scenario", "scenario.ron", move |path| {
                write_whole(path, |out| out.write_all(scenario.to_ron(path.parent().unwrap_or(path)).as_bytes()))
            });
        }
    });
}
