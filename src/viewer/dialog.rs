//! Asks for a file. The path can always be typed, since not every desktop has a file chooser to call on.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Align, Button, Key, Layout, Modal, ScrollArea, TextEdit, Ui};

use super::task::Task;
use super::theme;

const OPENABLE_EXTENSIONS: [&str; 4] = ["json", "db", "ron", "txt"];
const MAX_SUGGESTIONS: usize = 200;

pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
}

pub struct FileDialog {
    title: &'static str,
    saving: bool,
    path: String,
    /// What a name with no extension gets.
    extension: OsString,
    /// Files in the current folder.
    suggestions: Vec<String>,
    /// The desktop's own file chooser, while it is open.
    chooser: Option<Task<Option<PathBuf>>>,
    needs_focus: bool,
}

impl FileDialog {
    pub fn to_open() -> Self {
        let title = "Open a replay, results, a scenario or a puzzle";
        Self { saving: false, suggestions: openable_files(), ..Self::to_save(title, "") }
    }

    pub fn to_save(title: &'static str, name: &str) -> Self {
        let extension = Path::new(name).extension().unwrap_or_default().to_owned();
        Self {
            title,
            saving: true,
            path: name.to_owned(),
            extension,
            suggestions: Vec::new(),
            chooser: None,
            needs_focus: true,
        }
    }

    /// Returns the answer, once there is one.
    pub fn show(&mut self, context: &egui::Context) -> Option<Answer> {
        if let Some(Some(path)) = Task::take(&mut self.chooser) {
            return Some(Answer::Chosen(path));
        }
        let modal = Modal::new("file dialog".into()).frame(theme::modal_frame(context));
        let shown = modal.show(context, |ui| self.contents(ui));
        if shown.inner.is_none() && shown.should_close() {
            return Some(Answer::Cancelled);
        }
        shown.inner
    }

    fn contents(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.set_width(440.0);
        ui.heading(self.title);

        let mut accepted = false;
        ScrollArea::vertical().max_height(180.0).auto_shrink([false, true]).show(ui, |ui| {
            for name in &self.suggestions {
                accepted |= ui.selectable_value(&mut self.path, name.clone(), name).double_clicked();
            }
        });

        let field = TextEdit::singleline(&mut self.path).hint_text("A path").desired_width(f32::INFINITY).margin(6.0);
        let field = ui.add(field);
        if self.needs_focus {
            self.needs_focus = false;
            field.request_focus();
        }
        let path = self.typed_path();
        let replaces = self.saving && path.exists();
        let lacks_folder = path.parent().is_some_and(|folder| !Path::new(".").join(folder).is_dir());
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        // Enter alone never replaces a file.
        accepted |= entered && !replaces;

        let (action, hint) = if self.saving && lacks_folder {
            ("Save", "There is no such folder.")
        } else if replaces {
            ("Replace", "That file exists.")
        } else if self.saving {
            ("Save", "")
        } else {
            ("Open", "You can also drop a file on the window.")
        };
        ui.weak(hint);

        let mut cancelled = false;
        ui.horizontal(|ui| {
            if ui.add_enabled(self.chooser.is_none(), Button::new("Browse…")).clicked() {
                self.open_chooser(ui.ctx());
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                accepted |= theme::primary_button(ui, action).clicked();
                cancelled = ui.button("Cancel").clicked();
            });
        });

        if accepted && !self.path.trim().is_empty() && !(self.saving && lacks_folder) {
            return Some(Answer::Chosen(path));
        }
        self.needs_focus |= entered;
        cancelled.then_some(Answer::Cancelled)
    }

    fn typed_path(&self) -> PathBuf {
        let path = PathBuf::from(self.path.trim());
        if path.extension().is_some() { path } else { path.with_extension(&self.extension) }
    }

    fn open_chooser(&mut self, context: &egui::Context) {
        let saving = self.saving;
        let name = self.path.clone();
        self.chooser = Some(Task::spawn(context, move || {
            let chooser = rfd::FileDialog::new();
            if saving { chooser.set_file_name(name).save_file() } else { chooser.pick_file() }
        }));
    }
}

fn openable_files() -> Vec<String> {
    let Ok(entries) = Path::new(".").read_dir() else { return Vec::new() };
    let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let is_openable = |name: &String| name.rsplit_once('.').is_some_and(|(_, end)| OPENABLE_EXTENSIONS.contains(&end));
    let mut files: Vec<String> = names.filter(is_openable).take(MAX_SUGGESTIONS).collect();
    files.sort();
    files
}
