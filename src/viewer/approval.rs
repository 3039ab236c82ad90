//! Asks before a match or a tournament starts a program that an opened file named.
//!
//! Anybody can write a scenario, a manifest, a replay or a results file,
//! and a bot's name in it can be any command. Shipped bots and recipes run no program, so they need no question.

use std::collections::BTreeSet;

use bevy_egui::egui::{self, Align, Label, Layout, Modal, RichText, ScrollArea, Ui};
use rectangles_base::Result;
use rectangles_bots::{BotSpec, Resolver};

use crate::start::{Origin, with_stand_in};
use crate::viewer::theme;

const EXPLANATION: &str = "These bots were named by a file that you opened. Playing them runs the commands below on this \
                           computer, with your rights. Go on only if you trust the file.";

/// The bots of a set-up that came from a file, as they were read.
#[derive(Clone, Default)]
pub struct FileBots(Vec<BotSpec>);

impl FileBots {
    pub fn new(bots: &[BotSpec], origin: Origin) -> Self {
        Self(if origin == Origin::File { bots.to_vec() } else { Vec::new() })
    }

    /// It is worked out at every start, since a recipe's file can be replaced by a manifest.
    fn are_all_recipes(&self, resolver: &Resolver) -> bool {
        with_stand_in(&self.0).and_then(|bots| resolver.commands_of(&bots)).is_ok_and(|commands| commands.is_empty())
    }
}

pub struct Approval<Request> {
    /// The command lines that the user has agreed to since the file was opened.
    approved: BTreeSet<String>,
    question: Option<Question<Request>>,
}

struct Question<Request> {
    request: Request,
    commands: Vec<String>,
}

impl<Request> Default for Approval<Request> {
    fn default() -> Self {
        Self { approved: BTreeSet::new(), question: None }
    }
}

enum Answer {
    Run,
    Cancel,
}

impl<Request> Approval<Request> {
    /// Whether a request may start now. If not, it waits for the answer to [`Self::show_question`].
    pub fn allows(
        &mut self,
        request: Request,
        bots: &[BotSpec],
        from_file: &FileBots,
        resolver: &Resolver,
    ) -> Result<bool> {
        self.question = None;
        if from_file.are_all_recipes(resolver) {
            return Ok(true);
        }

        // Every seat is asked about, since an edited one may still run what the file named.
        let commands = resolver.commands_of(&with_stand_in(bots)?)?;
        if commands.iter().all(|command| self.approved.contains(command)) {
            return Ok(true);
        }
        self.question = Some(Question { request, commands });
        Ok(false)
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    /// Shows the question, if there is one. Returns its request once the user agrees.
    pub fn show_question(&mut self, context: &egui::Context) -> Option<Request> {
        let question = self.question.take()?;
        let modal = Modal::new("approval".into()).frame(theme::modal_frame(context));
        let shown = modal.show(context, |ui| ask(ui, &question.commands));
        match shown.inner {
            Some(Answer::Run) => {
                self.approved.extend(question.commands);
                return Some(question.request);
            }
            Some(Answer::Cancel) => {}
            None if shown.should_close() => {}
            None => self.question = Some(question),
        }
        None
    }
}

fn ask(ui: &mut Ui, commands: &[String]) -> Option<Answer> {
    ui.set_width(560.0);
    ui.heading("Run these commands?");
    ui.label(EXPLANATION);

    // A solid bar, so that a command which goes on out of sight cannot pass for a short one.
    ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
    ScrollArea::vertical().max_height(300.0).auto_shrink([false, true]).show(ui, |ui| {
        for command in commands {
            theme::code_frame(ui).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.add(Label::new(RichText::new(command).monospace()).selectable(true).wrap());
            });
        }
    });

    ui.add_space(6.0);
    let mut answer = None;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if theme::primary_button(ui, "Cancel").clicked() {
                answer = Some(Answer::Cancel);
            }
            if ui.button("Run").clicked() {
                answer = Some(Answer::Run);
            }
        });
    });
    answer
}
