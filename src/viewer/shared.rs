//! What all scenes share: the bots, the settings, the notice at the top, the file dialog, and work in the background.

use std::path::{Path, PathBuf};

use bevy_egui::egui;
use rectangles_base::Result;
use rectangles_bots::Resolver;

use super::dialog::{Answer, FileDialog};
use super::settings::Settings;
use super::task::Task;
use crate::start::Start;

/// What a piece of background work has to show.
pub enum Finished {
    Open(Box<Start>),
    Message(String),
}

impl Finished {
    pub fn open(start: Start) -> Self {
        Self::Open(Box::new(start))
    }
}

pub enum Notice {
    Problem(String),
    Message(String),
}

/// What is done in the background with the path that a dialog gives.
type OnChoice = Box<dyn FnOnce(PathBuf) -> Result<Finished> + Send>;

pub struct SharedState {
    pub context: egui::Context,
    pub resolver: Resolver,
    pub settings: Settings,
    pub notice: Option<Notice>,
    /// Whether the window fills the screen and plays match after match.
    pub is_presenting: bool,
    dialog: Option<(FileDialog, OnChoice)>,
    work: Vec<Task<Result<Finished>>>,
}

impl SharedState {
    pub fn new(context: &egui::Context, resolver: Resolver, settings: Settings) -> Self {
        Self {
            context: context.clone(),
            resolver,
            settings,
            notice: None,
            is_presenting: false,
            dialog: None,
            work: Vec::new(),
        }
    }

    pub fn show_problem(&mut self, problem: impl ToString) {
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
        let on_choice = move |path: PathBuf| Start::of_file(&path, &resolver).map(Finished::open);
        self.dialog = Some((FileDialog::to_open(), Box::new(on_choice)));
    }

    pub fn ask_to_save(
        &mut self,
        title: &'static str,
        name: &str,
        save: impl FnOnce(&Path) -> Result<()> + Send + 'static,
    ) {
        let on_choice = move |path: PathBuf| {
            save(&path)?;
            Ok(Finished::Message(format!("Saved {}", std::path::absolute(&path).unwrap_or(path).display())))
        };
        self.dialog = Some((FileDialog::to_save(title, name), Box::new(on_choice)));
    }

    /// Shows the file dialog, if one is open.
    pub fn show_dialog(&mut self) {
        let Some((mut dialog, on_choice)) = self.dialog.take() else { return };
        match dialog.show(&self.context) {
            Some(Answer::Chosen(path)) => self.in_background(move || on_choice(path)),
            Some(Answer::Cancelled) => {}
            None => self.dialog = Some((dialog, on_choice)),
        }
    }

    /// Takes in one piece of finished work. Returns anything that is now to be opened.
    pub fn collect_work(&mut self) -> Option<Start> {
        let (index, result) = self.work.iter().enumerate().find_map(|(index, task)| Some((index, task.result()?)))?;
        self.work.remove(index);
        self.context.request_repaint();
        match result {
            Ok(Finished::Open(start)) => return Some(*start),
            Ok(Finished::Message(text)) => self.notice = Some(Notice::Message(text)),
            Err(error) => self.show_problem(error),
        }
        None
    }
}
