//! The program, end to end. These are one binary because each binary links Bevy.

#![allow(unsafe_code)]
// Many tests run only on Linux, and so does what they share.
#![cfg_attr(not(target_os = "linux"), allow(dead_code, unused_imports))]

#[cfg(unix)]
mod blame;
#[cfg(target_os = "linux")]
mod clocks;
mod commands;
mod comparing;
#[cfg(unix)]
mod conclusions;
#[cfg(target_os = "linux")]
mod confined_by_default;
#[cfg(all(feature = "league", target_os = "linux"))]
mod course;
#[cfg(target_os = "linux")]
mod downloads;
mod fuzz;
mod fuzzer;
#[cfg(all(feature = "league", target_os = "linux"))]
mod guides;
mod kits;
#[cfg(all(feature = "league", target_os = "linux"))]
mod league;
#[cfg(target_os = "linux")]
mod limits;
mod links;
#[cfg(target_os = "linux")]
mod machine_trouble;
mod measure;
mod new_bots;
mod outputs;
mod outside_bots;
mod pages;
mod puzzles;
mod replays;
mod rules;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(target_os = "linux")]
mod similar;
#[cfg(unix)]
mod slurm;
mod specs;
mod stored_files;
#[cfg(unix)]
mod submissions;
mod support;
mod tournaments;
mod tuning;
#[cfg(unix)]
mod versions;
mod wet;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod window;
mod workspace;
