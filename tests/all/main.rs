//! The program, end to end. These are one binary because each binary links Bevy.

mod commands;
mod rules;
mod support;
