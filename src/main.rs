//! The `rectangles` program, with the shipped strategies.

fn main() -> std::process::ExitCode {
    rectangles::run(rectangles::prelude::Registry::default())
}
