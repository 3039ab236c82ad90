//! The real window under Xvfb, with real clicks and keys. Its title says where it is.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::support::{Ran, Running, TestDir, wait_until};

struct Screen {
    dir: TestDir,
    display: String,
    _server: Running,
}

impl Screen {
    fn new() -> Self {
        // Xvfb picks a free display, and prints its number.
        let (reader, writer) = std::io::pipe().unwrap();
        let server = Running::start(
            Command::new("Xvfb")
                .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x800x24"])
                .stdout(writer)
                .stderr(Stdio::null()),
        );
        let number = BufReader::new(reader).lines().next().unwrap().unwrap();
        let display = format!(":{number}");

        let dir = TestDir::new().with_variable("DISPLAY", &display);
        let runtime = dir.path("").display().to_string();
        Self { dir: dir.with_variable("XDG_RUNTIME_DIR", &runtime), display, _server: server }
    }

    /// Runs a command line on this display, and returns its output.
    fn tool(&self, line: &str) -> String {
        let words = shlex::split(line).unwrap();
        let output = Command::new(&words[0]).args(&words[1..]).env("DISPLAY", &self.display).output().unwrap();
        Ran::from(output).output
    }

    /// With no window manager, the keyboard has to be given to the window by hand.
    fn open(&self, words: &str, title: &str) -> Running {
        let program = self.dir.spawn(words);
        self.wait_for_title(title);
        self.tool("xdotool search --name Rectangles windowfocus --sync");
        program
    }

    fn title(&self) -> String {
        self.tool("xdotool search --name Rectangles getwindowname")
    }

    #[track_caller]
    fn wait_for_title(&self, part: &str) {
        wait_until(&format!("the title has `{part}`"), || self.title().contains(part));
    }

    fn click(&self, [x, y]: [u32; 2]) {
        self.tool(&format!("xdotool mousemove {x} {y} sleep 0.3 click 1"));
    }

    /// The share of the board's part of the screen that has about this colour.
    fn share_of(&self, colour: &str) -> f64 {
        let mask = format!("-crop 600x600+180+70 -fuzz 12% -fill black +opaque '{colour}' -fill white +opaque black");
        let share = self.tool(&format!("convert x:root {mask} -format %[fx:mean] info:"));
        share.parse().unwrap_or_else(|_| panic!("ImageMagick printed `{share}`"))
    }
}

/// Waits for a whole second in which the thread that draws is not run at all.
#[track_caller]
fn wait_for_rest(program: &Running) {
    let context_switches = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", program.id())).unwrap();
        String::from_iter(status.lines().filter(|line| line.contains("ctxt_switches")))
    };
    wait_until("the window rests", || {
        let before = context_switches();
        std::thread::sleep(Duration::from_secs(1));
        context_switches() == before
    });
}

fn without_vulkan(dir: TestDir) -> TestDir {
    dir.with_variable("VK_ICD_FILENAMES", "/absent").with_variable("VK_DRIVER_FILES", "/absent")
}

const RED: &str = "#d2352b";
const DARK_CANVAS: &str = "#2a2b30";
const FIRST_ROUND_BUTTON: [u32; 2] = [30, 778];
const START_TOURNAMENT_BUTTON: [u32; 2] = [55, 62];

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a Vulkan driver"]
fn a_match_is_watched_with_clicks_and_keys_and_ends_as_it_does_headless() {
    let screen = Screen::new();
    let last_round = screen.dir.json("play mondrian idle --seed 1")["round"].clone();
    let _program = screen.open("watch mondrian idle --seed 1", "mondrian v idle");
    screen.tool("xdotool key End");
    screen.wait_for_title(&format!("round {last_round} "));
    wait_until("the board is red", || screen.share_of(RED) > 0.5);

    screen.click(FIRST_ROUND_BUTTON);
    screen.wait_for_title("round 0 ");
    wait_until("the board is empty", || screen.share_of(RED) < 0.05);
    screen.tool("xdotool key Right");
    screen.wait_for_title("round 1 ");

    screen.tool("xdotool key t");
    wait_until("the theme is dark", || screen.share_of(DARK_CANVAS) > 0.8);
    assert!(screen.dir.read("config/rectangles/settings.ron").contains("dark: true"));

    screen.tool("xdotool key F3");
    screen.wait_for_title("Tournament");
    screen.click(START_TOURNAMENT_BUTTON);
    screen.wait_for_title("Tournament, 1,200 matches");
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a Vulkan driver"]
fn a_saved_bot_plays_again_in_a_paused_window() {
    let screen = Screen::new();
    screen.dir.write("bot.ron", "Recipe(name: \"before\", stages: [Idle])");
    let program = screen.open("watch bot.ron", "before");
    screen.tool("xdotool key End");
    screen.wait_for_title("before, round 200 ");
    wait_for_rest(&program);
    screen.dir.write("bot.ron", "Recipe(name: \"after\", stages: [Army])");
    screen.wait_for_title("after");
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a Vulkan driver"]
fn every_scene_comes_to_rest() {
    let screen = Screen::new();
    for words in ["boxoff", "peg", "virus", "micro-robots", "you idle"] {
        let program = screen.open(&format!("watch {words}"), "Rectangles");
        screen.tool("xdotool mousemove 500 400");
        wait_for_rest(&program);
    }
    let program = screen.open("watch idle", "idle");
    screen.tool("xdotool key F3");
    screen.wait_for_title("Tournament");
    wait_for_rest(&program);
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a Vulkan driver"]
fn ctrl_c_ends_a_resting_window_and_says_so() {
    let screen = Screen::new();
    let mut program = screen.open("watch boxoff", "Rectangles");
    wait_for_rest(&program);
    program.signal(libc::SIGINT);

    let ran = program.wait();
    assert!(ran.code == Some(1) && ran.errors.ends_with("error: interrupted\n"), "{ran:#?}");
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a Vulkan driver"]
fn a_finished_match_is_redrawn_after_a_resize() {
    let screen = Screen::new();
    let program = screen.open("watch mondrian idle --seed 1", "mondrian v idle");
    screen.tool("xdotool key End");
    wait_until("the board is red", || screen.share_of(RED) > 0.5);
    screen.tool("xdotool search --name Rectangles windowsize --sync 960 600");
    wait_for_rest(&program);
    let small = screen.share_of(RED);

    screen.tool("xdotool search --name Rectangles windowsize --sync 1280 800");
    wait_until("the board has grown", || screen.share_of(RED) > small + 0.2);
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a Vulkan driver"]
fn a_chord_within_one_frame_is_seen() {
    let screen = Screen::new();
    screen.dir.text("play army corners --size 9 --replay m.json");
    let program = screen.open("watch idle", "idle");
    screen.tool("xdotool key End");
    wait_for_rest(&program);

    // While it is stopped the keys pile up, and then they all come in one frame.
    program.signal(libc::SIGSTOP);
    screen.tool("xdotool key --delay 0 ctrl+o");
    program.signal(libc::SIGCONT);
    wait_for_rest(&program);
    screen.tool("xdotool key ctrl+a type m.json");
    screen.tool("xdotool key Return");
    screen.wait_for_title("army v corners");
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and an OpenGL driver"]
fn without_vulkan_it_draws_with_open_gl() {
    let mut screen = Screen::new();
    screen.dir = without_vulkan(screen.dir);
    let _program = screen.open("watch mondrian idle --seed 1", "mondrian v idle");
    screen.tool("xdotool key End");
    wait_until("the board is red", || screen.share_of(RED) > 0.5);
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick, Weston, and drivers for Vulkan and OpenGL"]
fn it_runs_on_wayland_with_either_driver() {
    let screen = Screen::new();
    // Weston shows its desktop as a window of Xvfb, which gives it a keyboard and lets us see it.
    let _weston = Running::start(
        Command::new("weston")
            .args("--backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --no-config --socket=test".split(' '))
            .args(["--width=1280", "--height=800"])
            .env("DISPLAY", &screen.display)
            .env("XDG_RUNTIME_DIR", screen.dir.path(""))
            .stderr(Stdio::null()),
    );
    wait_until("Weston listens", || screen.dir.path("test").exists());

    let socket = screen.dir.path("test").display().to_string();
    for dir in [TestDir::new(), without_vulkan(TestDir::new())] {
        let dir = dir.with_variable("WAYLAND_DISPLAY", &socket).with_variable("XDG_RUNTIME_DIR", "/tmp");
        let program = dir.spawn("watch mondrian idle --seed 1");
        wait_until("the board is red", || screen.share_of(RED) > 0.5);
        screen.tool("xdotool mousemove 500 400 key Home");
        wait_until("the board is empty", || screen.share_of(RED) < 0.05);
        wait_for_rest(&program);
    }
}

#[test]
#[ignore = "needs Xvfb and the window's libraries"]
fn with_no_graphics_driver_the_message_names_the_package() {
    let screen = Screen::new();
    let ran = without_vulkan(screen.dir).with_variable("__EGL_VENDOR_LIBRARY_FILENAMES", "/absent").run("");
    assert_eq!(ran.code, Some(0), "{ran:#?}");
    assert!(ran.errors.contains("mesa-vulkan-drivers"), "{ran:#?}");
    assert!(!ran.errors.contains("panicked"), "{ran:#?}");
    assert!(ran.output.contains("Seed"), "the match is played in the terminal: {ran:#?}");
}
