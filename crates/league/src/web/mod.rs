//! The pages and the API. `routes` lists them all, each with who may use it.

mod api;
mod body;
mod downloads;
mod entrant_forms;
mod organiser_forms;
mod pages;
mod reply;
mod routes;
mod server;
mod site;
mod viewing;
mod visit;

pub use server::start;
