//! What all scenes share: the bots, the settings, the notice at the top, the file dialog, and work in the background.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Ui};

use super::dialog::Dialog;
use super::settings::Settings;
use super::task::Task;
use crate::start::Start;
use rectangles_arena::bots::Resolver;
use rectangles_base::Result;

/// What a piece of background work has to show.
pub enum Finished {
    Open(Box<Start>),
    Say(String),
}

impl Finished {
    pub fn open(start: Start) -> Self {
        Self::Open(Box::new(start))
    }
}

pub enum Notice {
    Problem(String),
    News(String),
}

type OnChoice = Box<dyn FnOnce(PathBuf) -> Result<Finished> + Send>;

pub struct Desk {
    pub context: egui::Context,
    pub resolver: Resolver,
    pub settings: Settings,
    pub notice: Option<Notice>,
    dialog: Option<(Dialog, OnChoice)>,
    work: Vec<Task<Result<Finished>>>,
}

impl Desk {
    pub fn new(context: &egui::Context, resolver: Resolver, settings: Settings) -> Self {
        Self { context: context.clone(), resolver, settings, notice: None, dialog: None, work: Vec::new() }
    }

    pub fn complain(&mut self, problem: impl ToString) {
        self.notice = Some(Notice::Problem(problem.to_string()));
    }

    pub fn in_background(&mut self, work: impl FnOnce() -> Result<Finished> + Send + 'static) {
        self.work.push(Task::spawn(&self.context, work));
    }

    pub fn is_busy(&self) -> bool {
        !self.work.is_empty()
    }

    pub fn open(&mut self, path: PathBuf) {
        let resolver = self.resolver.clone();
        self.in_background(move || Start::of_file(&path, &resolver).map(Finished::open));
    }

    pub fn ask_to_open(&mut self) {
        let resolver = self.resolver.clone();
        self.dialog =
            Some((Dialog::to_open(), Box::new(move |path| Start::of_file(&path, &resolver).map(Finished::open))));
    }

    pub fn ask_to_save(
        &mut self,
        title: &'static str,
        name: &str,
        save: impl FnOnce(&Path) -> Result<()> + Send + 'static,
    ) {
        let on_choice = move |path: PathBuf| save(&path).map(|()| Finished::Say(format!("Saved {}", path.display())));
        self.dialog = Some((Dialog::to_save(title, name), Box::new(on_choice)));
    }

    /// Shows the dialog and gathers finished work. Returns anything that is now to be opened.
    pub fn attend(&mut self, ui: &Ui) -> Option<Start> {
        if let Some(choice) = self.dialog.as_mut().and_then(|(dialog, _)| dialog.show(ui.ctx()))
            && let Some(((_, on_choice), path)) = self.dialog.take().zip(choice)
        {
            self.in_background(move || on_choice(path));
        }
        let (index, result) = self.work.iter().enumerate().find_map(|(index, task)| Some((index, task.result()?)))?;
        self.work.remove(index);
        ui.ctx().request_repaint();
        match result {
            Ok(Finished::Open(start)) => return Some(*start),
            Ok(Finished::Say(news)) => self.notice = Some(Notice::News(news)),
            Err(error) => self.complain(error),
        }
        None
    }
}
