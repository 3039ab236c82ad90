//! A league that is served inside the test's process, and used over HTTP. What needs the whole program, such as its
//! flags, `submit`, uploaded recipes and being killed, is tested in the top package.

#![cfg(target_os = "linux")]

mod access;
mod durability;
mod fairness;
mod finals;
mod forms;
mod organising;
mod practice;
mod served;
mod trouble;
mod uploads;
mod visitor;
