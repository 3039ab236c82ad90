mod fuzz;
mod replays;
