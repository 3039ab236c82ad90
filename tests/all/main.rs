//! The program, end to end. These are one binary because each binary links Bevy.

#![allow(unsafe_code)]

mod commands;
mod limits;
mod measure;
mod new_bots;
mod outside_bots;
mod puzzles;
mod rules;
mod stored_files;
mod support;
mod tournaments;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod window;
