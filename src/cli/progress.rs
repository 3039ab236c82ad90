//! Shows the current [`Activity`]: as a bar in a terminal, and as a line now and then in a log.

use std::io::{IsTerminal, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use rectangles_base::{Activity, Status, printable, with_commas};

const TICK: Duration = Duration::from_millis(100);
/// A terminal shows progress once nothing has been printed for this long.
const QUIET_TIME: Duration = Duration::from_millis(700);
/// A log gets its first line after the shorter time, and later ones ever more rarely.
const LOG_INTERVALS: [Duration; 2] = [Duration::from_secs(5), Duration::from_secs(60)];

static SCREEN: Mutex<Screen> = Mutex::new(Screen { bar: None, last_output: None });

struct Screen {
    bar: Option<ProgressBar>,
    last_output: Option<Instant>,
}

/// Starts the thread that shows progress for the rest of the program.
pub fn show() {
    let is_terminal = std::io::stderr().is_terminal();
    screen().last_output = Some(Instant::now());
    // Progress is not worth failing for.
    _ = std::thread::Builder::new().spawn(move || if is_terminal { draw_bars() } else { write_lines() });
}

/// Clears the bar, and keeps it away while something else is printed.
pub fn hidden<T>(print: impl FnOnce() -> T) -> T {
    let mut screen = screen();
    screen.clear();
    let printed = print();
    screen.last_output = Some(Instant::now());
    printed
}

/// As [`hidden`] for standard output, which must not keep the bar away if it goes elsewhere.
pub fn beside_output<T>(print: impl FnOnce() -> T) -> T {
    static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| std::io::stdout().is_terminal());
    static IS_FILE: LazyLock<bool> = LazyLock::new(|| std::path::Path::new("/dev/stdout").is_file());
    if *IS_TERMINAL {
        return hidden(print);
    }
    if *IS_FILE {
        return print();
    }

    // A pipe may lead to the same terminal, and to a pager that keeps this waiting.
    let mut screen = screen();
    screen.clear();
    print()
}

fn draw_bars() {
    loop {
        std::thread::sleep(TICK);
        let mut screen = screen();
        let is_quiet = screen.last_output.is_some_and(|printed| printed.elapsed() > QUIET_TIME);
        match Activity::current() {
            Some(status) if is_quiet => screen.draw(&status),
            _ => screen.clear(),
        }
    }
}

fn write_lines() {
    let [mut interval, longest_interval] = LOG_INTERVALS;
    loop {
        std::thread::sleep(interval);
        interval = (interval * 3 / 2).min(longest_interval);
        let _screen = screen();
        if let Some(status) = Activity::current() {
            _ = writeln!(std::io::stderr(), "{}", describe(&status));
        }
    }
}

impl Screen {
    fn draw(&mut self, status: &Status) {
        let template = if status.progress.is_some() { "{bar:24} {wide_msg}" } else { "{spinner} {wide_msg}" };
        let (done, total) = status.progress.unwrap_or_default();
        let bar = self.bar.get_or_insert_with(ProgressBar::no_length);
        bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        bar.set_message(describe(status));
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
    }

    fn clear(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}

fn describe(status: &Status) -> String {
    let mut line = match status.progress {
        Some((done, total)) => format!("{} of {} {}", with_commas(done), with_commas(total), status.label),
        None => status.label.clone(),
    };
    line += &match status.time_left {
        Some(left) => format!(", about {} left", HumanDuration(left.max(Duration::from_secs(1)))),
        None => format!(", {} so far", HumanDuration(status.elapsed)),
    };
    if !status.detail.is_empty() {
        line += &format!(": {}", status.detail);
    }
    printable(&line)
}

fn screen() -> MutexGuard<'static, Screen> {
    SCREEN.lock().unwrap_or_else(PoisonError::into_inner)
}
