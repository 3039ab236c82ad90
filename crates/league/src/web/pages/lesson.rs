//! A first lesson in three parts. Each is a whole Python bot that can be opened in the editor.

use axum::response::Response;
use maud::html;

use super::layout;
use super::parts::with_code;
use crate::steps::STEPS;
use crate::web::visit::{Role, Visit};

pub struct Part {
    pub title: &'static str,
    paragraphs: &'static [&'static str],
    pub code: &'static str,
}

pub const LESSON: [Part; 3] = [
    Part {
        title: "Draw one big square together",
        paragraphs: &[
            "A bot is a class with two methods. `place` is called once, and chooses where your robots start. `play` is called \
             in every round, and gives each robot an order. `game.trace(robot, rect)` orders one step toward the nearest gap in \
             your paint on that rectangle's border.",
            "Doubling a square's side doubles the work, but gives about four times the points. So this bot spreads all its \
             robots round one big square. Press Run, and watch it close. Then press New seed a few times, and see how an enemy \
             that crosses the border holds it up.",
            "Try it yourself: change the 5 in `place` to 2, and Run again.",
        ],
        code: include_str!("../../../assets/lesson/one_square.py"),
    },
    Part {
        title: "Keep drawing",
        paragraphs: &[
            "After its first square, that bot stands still. Now each robot has a target of its own, and chooses a new one \
             whenever `game.gain(rect)` says that the old one would give no more points.",
            "To choose, it makes up some rectangles at random. `worth` divides the points of each by the steps that it would \
             take, and the best one wins. Paint that is already there is free, so robots learn to reuse old borders.",
            "Press Compare to see whether it beats the first step, and Submit to put it on the ladder. To see what it thinks, \
             add `print(robot.index, self.targets[robot.index])` at the end of the `for` loop in `play`. The line appears beside the match.",
        ],
        code: include_str!("../../../assets/lesson/keep_drawing.py"),
    },
    Part {
        title: "Work in teams, and change your mind",
        paragraphs: &[
            "A rectangle is at risk for as long as it is open, and a team closes one sooner. Here robots follow a leader, and \
             each paints the gaps that are nearer to it than to its team-mates.",
            "Every few rounds a leader also compares its target with new ones, so it gives up a rectangle that the enemy keeps \
             breaking. Then it tries moving one side at a time, and keeps each change that helps. With wet paint, \
             `game.wet_rounds(cell)` says how long a gap cannot be painted, and `worth` counts that wait.",
            "Compare it with your last version, and then Submit it. From here it is up to you. The bot never looks at \
             `game.enemies()`, so it neither avoids them nor spoils their rectangles.",
        ],
        code: include_str!("../../../assets/lesson/teams.py"),
    },
];

pub async fn page(visit: Visit) -> Response {
    let main = html! {
        h1 { "First lesson" }
        p { "Three short Python bots, each better than the last. Read the " a href="/rules" { "rules" } " first, and keep the " a href="/reference/py" { "reference" } " at hand." }
        @if !visit.has(Role::Entrant) { p.note { "To run them, " a href="/join" { "take part" } " in the league." } }
        @for (number, part) in (1..).zip(&LESSON) {
            h2 { (number) ". " (part.title) }
            @for paragraph in part.paragraphs { p { (with_code(paragraph)) } }
            p { a.button.primary href={ "/editor?open=lesson-" (number) } { "Open part " (number) " in the editor" } }
            details { summary { "Read its code here" } pre { (part.code) } }
        }
        h2 { "Five steps to climb" }
        p { "Each version that you submit plays duels against these bots. The editor shows which steps you have passed." }
        ol { @for step in &STEPS { li { b { (step.against) } ". " (step.about) ". Win " (step.need) "% of " (step.games) " duels." } } }
    };
    layout::page(&visit, "First lesson", main)
}
