//! The side panel of a person who has a seat: their robots, their assistant, and what came of their orders.

use bevy_egui::egui::{Button, ComboBox, Label, RichText, Ui, vec2};
use rectangles_bots::{BotKind, BotSpec, Resolver};
use rectangles_core::Game;

use super::human::{Controls, Human};
use super::steering::Steering;
use crate::viewer::theme;

const HELP: &str = "Drag out rectangles. Idle robots draw them, or else those that you have selected. Right-click one to \
                    cancel it.";
const NOBODY: &str = "nobody";
const MAX_ROBOT_BUTTONS: usize = 32;

pub fn show(ui: &mut Ui, human: &Human, game: &Game, steering: &mut Steering, resolver: &Resolver) {
    let controls = &mut *human.controls();
    theme::section(ui, "Your robots");
    ui.label(HELP);

    let idle = controls.orders.idle_robots();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.spacing_mut().button_padding = vec2(7.0, 2.0);
        for robot in 0..game.rules().robots.min(MAX_ROBOT_BUTTONS) {
            let text = if idle.contains(&robot) { format!("#{robot} idle") } else { format!("#{robot}") };
            let button = Button::new(text).selected(steering.selected.contains(&robot));
            if theme::icon_button(ui, button, &format!("Select robot {robot}")).clicked() {
                steering.toggle(robot);
            }
        }
    });

    ui.horizontal(|ui| assistant_menu(ui, controls, resolver));
    ui.add_enabled_ui(controls.assistant.is_none(), |ui| {
        ui.checkbox(&mut controls.pauses_when_idle, "Pause when a robot runs out of orders");
    });

    for report in controls.orders.reports.iter().rev().filter(|report| report.round <= game.round()) {
        let text = RichText::new(format!("Round {}. {}", report.round, report.text)).small();
        ui.add(Label::new(if report.is_setback { text.color(theme::ALARM) } else { text.weak() }).wrap());
    }
}

fn assistant_menu(ui: &mut Ui, controls: &mut Controls, resolver: &Resolver) {
    let label = ui.label("Idle robots obey");
    let current = controls.assistant.as_ref().map_or(NOBODY, |(name, _)| name).to_owned();
    let menu = ComboBox::from_id_salt("assistant").selected_text(&current).height(380.0).show_ui(ui, |ui| {
        if ui.selectable_label(current == NOBODY, NOBODY).clicked() {
            controls.assistant = None;
        }
        for name in resolver.names() {
            if let Ok(bot) = resolver.find(&BotSpec::parse(&name))
                && let BotKind::Recipe(recipe) = bot.kind
                && ui.selectable_label(current == name, &name).on_hover_text(bot.about).clicked()
            {
                controls.assistant = Some((name, recipe));
            }
        }
    });
    menu.response.labelled_by(label.id);
}
