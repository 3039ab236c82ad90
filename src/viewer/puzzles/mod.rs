//! The scene of the four puzzles. One frame serves them all, and each supplies a table to play on.

mod boxoff;
mod frame;
mod micro;
mod peg;
mod pieces;
mod pointer;
mod solving;
mod table;
mod virus;

#[cfg(test)]
mod tests;

use bevy_egui::egui::{Button, Key, Ui};

use self::frame::{Frame, Shown};
use super::desk::Desk;
use super::theme;
use crate::puzzles::{Kind, Saved};

const KEYS: [Key; 4] = [Key::F5, Key::F6, Key::F7, Key::F8];

const WIDTH_OF_TABS: f32 = 380.0;

/// Each puzzle keeps its game while another is shown.
#[derive(Default)]
pub struct Parlour {
    shown: usize,
    boxoff: Frame<boxoff::Stones>,
    peg: Frame<peg::Pegs>,
    virus: Frame<virus::Dish>,
    micro: Frame<micro::Floor>,
}

impl Parlour {
    pub fn open(&mut self, desk: &Desk, game: Saved) {
        self.shown = match game {
            Saved::BoxOff(session) => self.boxoff.open(desk, session),
            Saved::Peg(session) => self.peg.open(desk, session),
            Saved::Virus(session) => self.virus.open(desk, session),
            Saved::MicroRobots(session) => self.micro.open(desk, session),
        } as usize;
    }

    pub fn title(&self) -> String {
        Kind::ALL[self.shown].title().to_owned()
    }

    /// The scene's own part of the top bar, which is laid out from the right.
    pub fn bar(&mut self, ui: &mut Ui) {
        ui.separator();
        self.shown = KEYS.into_iter().position(|key| theme::shortcut(ui, key)).unwrap_or(self.shown);
        let title = format!("{} ⏷", self.title());
        let mut tab = |ui: &mut Ui, index: usize| {
            let button = Button::selectable(self.shown == index, Kind::ALL[index].title());
            if ui.add(button).on_hover_text(KEYS[index].name()).clicked() {
                self.shown = index;
            }
        };
        if ui.available_width() < WIDTH_OF_TABS {
            ui.menu_button(title, |ui| (0..KEYS.len()).for_each(|index| tab(ui, index)));
        } else {
            (0..KEYS.len()).rev().for_each(|index| tab(ui, index));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let frames: [&mut dyn Shown; 4] = [&mut self.boxoff, &mut self.peg, &mut self.virus, &mut self.micro];
        frames[self.shown].show(ui, desk);
    }
}
