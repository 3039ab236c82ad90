mod fuzz;
mod replays;
mod story;
