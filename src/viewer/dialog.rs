//! Asks for a file. The path can always be typed, since not every desktop has a file chooser to call on.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Align, Button, Key, Layout, Modal, ScrollArea, TextEdit};

use super::task::Task;
use super::theme;

const OPENABLE: [&str; 4] = ["json", "db", "ron", "txt"];

pub struct Dialog {
    title: &'static str,
    saving: bool,
    path: String,
    nearby: Vec<String>,
    chooser: Option<Task<Option<PathBuf>>>,
    focused: bool,
}

impl Dialog {
    pub fn to_open() -> Self {
        let names = Path::new(".")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok());
        let mut nearby: Vec<String> = names
            .filter(|name| name.rsplit_once('.').is_some_and(|(_, ending)| OPENABLE.contains(&ending)))
            .take(200)
            .collect();
        nearby.sort();
        Self { saving: false, nearby, ..Self::to_save("Open a replay, results, a scenario or a puzzle", "") }
    }

    pub fn to_save(title: &'static str, name: &str) -> Self {
        Self { title, saving: true, path: name.to_owned(), nearby: Vec::new(), chooser: None, focused: false }
    }

    /// Once it is over: the path, or `None` if it was cancelled.
    pub fn show(&mut self, context: &egui::Context) -> Option<Option<PathBuf>> {
        if let Some(Some(path)) = Task::take(&mut self.chooser) {
            return Some(Some(path));
        }
        let (mut accepted, mut cancelled) = (false, false);
        let modal = Modal::new("file dialog".into()).frame(theme::sheet(context)).show(context, |ui| {
            ui.set_width(440.0);
            ui.heading(self.title);
            ScrollArea::vertical().max_height(180.0).auto_shrink([false, true]).show(ui, |ui| {
                for name in &self.nearby {
                    let item = ui.selectable_value(&mut self.path, name.clone(), name);
                    accepted |= item.double_clicked();
                }
            });
            let field = ui
                .add(TextEdit::singleline(&mut self.path).hint_text("A path").desired_width(f32::INFINITY).margin(6.0));
            if !std::mem::replace(&mut self.focused, true) {
                field.request_focus();
            }
            let replaces = self.saving && Path::new(self.path.trim()).exists();
            // Enter alone never replaces a file.
            accepted |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !replaces;
            ui.weak(if replaces {
                "That file exists."
            } else if self.saving {
                ""
            } else {
                "You can also drop a file on the window."
            });
            ui.horizontal(|ui| {
                if ui.add_enabled(self.chooser.is_none(), Button::new("Browse…")).clicked() {
                    let (saving, name) = (self.saving, self.path.clone());
                    let chooser = move || {
                        if saving {
                            rfd::FileDialog::new().set_file_name(name).save_file()
                        } else {
                            rfd::FileDialog::new().pick_file()
                        }
                    };
                    self.chooser = Some(Task::spawn(context, chooser));
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    accepted |= theme::primary(
                        ui,
                        if replaces {
                            "Replace"
                        } else if self.saving {
                            "Save"
                        } else {
                            "Open"
                        },
                    )
                    .clicked();
                    cancelled = ui.button("Cancel").clicked();
                });
            });
        });
        let path = self.path.trim();
        if accepted && !path.is_empty() {
            Some(Some(path.into()))
        } else {
            (cancelled || modal.should_close()).then_some(None)
        }
    }
}
