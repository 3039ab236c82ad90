//! Men on a Mission, a player of the 2002 course. A reconstruction.

use super::{RISKINESS, longest_side, sample_rect};
use crate::prelude::*;
use crate::strategies::job::Job;

const SAMPLES: Param<i32> = Param::int("samples", 50, 1..=500, "Rectangles sampled when a robot needs a new one");

pub fn register(registry: &mut Registry) {
    registry
        .stage::<Mission>(
            "mission",
            "Men on a Mission: samples rectangles all over the board; each robot walks to its best and draws it.",
        )
        .param(RISKINESS)
        .param(SAMPLES)
        .system(pursue);
}

#[derive(Component, Default)]
struct Mission {
    job: Option<Job>,
}

fn pursue(view: View, mut robots: Robots<Mission>, mut dice: Dice, mut taken: Local<Vec<Rect>>) {
    taken.clear();
    for (_, mission) in robots.iter() {
        Job::review(&mut mission.job, &view);
        taken.extend(mission.job.map(|job| job.rect));
    }
    // Once one robot's samples hold nothing, the others wait a round: theirs would come from the same board.
    let mut barren = false;
    for (robot, mission) in robots.iter() {
        if mission.job.is_none() && !barren {
            mission.job =
                best_sample(&view, &mut dice, robot.pos(), &taken).map(|rect| Job::new(&view, robot.pos(), rect));
            taken.extend(mission.job.map(|job| job.rect));
            barren = mission.job.is_none();
        }
        if let Some(job) = mission.job {
            robot.trace(&view, job.rect);
        }
    }
}

/// The sample with the most cells for each round of walking and drawing, of those that no teammate's rectangle spoils.
fn best_sample(view: &View, dice: &mut Dice, from: Pos, taken: &[Rect]) -> Option<Rect> {
    let (board, longest) = (view.board(), longest_side(view));
    let mut best = (0.0, None);
    for _ in 0..view.get(SAMPLES) {
        // Small sizes are favoured, since late in a game only they fit.
        let most = dice.range(3..=2 * longest).min(longest);
        let rect = sample_rect(dice, board.bounds(), most);
        let walk = if view.round() == 0 { 0 } else { from.distance(rect.clamp(from)) };
        let rate = f64::from(board.gain(rect)) / f64::from(walk + rect.perimeter());
        if rate > best.0 && taken.iter().all(|other| other.inside().overlap(rect).area() == 0) {
            best = (rate, Some(rect));
        }
    }
    best.1
}
