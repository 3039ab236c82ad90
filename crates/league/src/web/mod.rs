//! The pages and the API. A handler's arguments are its permission and its typed inputs.

mod api;
mod course_forms;
mod downloads;
mod entrant_forms;
mod final_forms;
mod middleware;
mod organiser_forms;
mod pages;
mod people_forms;
mod routes;
mod runs;
mod sent;
mod server;
mod site;
mod uploads;
mod viewing;
mod visit;

pub use server::{Running, start};
