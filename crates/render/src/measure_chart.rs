//! Measurements as curves.

use crate::{Plot, Series};
use rectangles_arena::tournament::Setting;
use rectangles_arena::tournament::{Mean, Measured, Share};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Subject {
    /// Mean score, by round
    Course,
    /// How often it leads, by round
    Lead,
    /// Wins, by the setting that varies, or else by bot
    Wins,
    /// Final score, likewise
    Score,
}

type Axis = (&'static str, fn(&Setting) -> String);

const AXES: [Axis; 5] = [
    ("Vision", |setting| setting.rules.vision.map_or("none".to_owned(), |radius| radius.to_string())),
    ("Players", |setting| setting.players.to_string()),
    ("Board", |setting| format!("{}×{}", setting.rules.width, setting.rules.height)),
    ("Robots", |setting| setting.rules.robots.to_string()),
    ("Collisions", |setting| setting.rules.collisions.name().to_owned()),
];

fn percent(share: Share) -> [f64; 3] {
    [share.low, share.share, share.high].map(|share| 100.0 * share)
}

fn band(mean: Option<Mean>) -> [f64; 3] {
    mean.map_or([0.0; 3], |Mean { mean, margin }| [(mean - margin).max(0.0), mean, mean + margin])
}

impl Subject {
    /// In a gauntlet, a curve over settings is of the first bot alone, and one over bots is of all the others.
    pub fn plot(self, title: &str, rows: &[Measured], gauntlet: bool) -> Plot {
        let varying = Vec::from_iter(
            AXES.into_iter().filter(|(_, value)| rows.iter().any(|row| value(&row.setting) != value(&rows[0].setting))),
        );
        let y_label = ["Mean score", "Matches led, %", "Matches won, %", "Mean score"][self as usize];
        let mut plot =
            Plot { title: title.to_owned(), x_label: String::new(), y_label, ticks: Vec::new(), series: Vec::new() };
        let is_by_round = matches!(self, Self::Course | Self::Lead);
        // Overrides of one parameter are labelled by their values.
        let parameter =
            |row: &Measured| row.name.rsplit_once('=').map(|(key, value)| (key.to_owned(), value.to_owned()));
        for row in
            rows.iter().filter(|row| is_by_round || !gauntlet || (row.name == rows[0].name) != varying.is_empty())
        {
            let rest = varying
                .iter()
                .skip(usize::from(!is_by_round))
                .map(|(name, value)| format!(", {} {}", name.to_lowercase(), value(&row.setting)));
            let name =
                if is_by_round || !varying.is_empty() { row.label() + &String::from_iter(rest) } else { String::new() };
            let outcome = if self == Self::Wins { percent(row.wins) } else { band(row.score) };
            let by_round = row.by_round.iter().map(|at| {
                (at.round.to_string(), if self == Self::Lead { percent(at.leading) } else { band(at.score) })
            });
            let (x_label, points) = match (varying.first(), parameter(row)) {
                _ if is_by_round => ("Round".to_owned(), by_round.collect()),
                (Some((axis, value)), _) => ((*axis).to_owned(), vec![(value(&row.setting), outcome)]),
                (None, Some((key, value))) => (key, vec![(value, outcome)]),
                (None, None) => ("Bot".to_owned(), vec![(row.label(), outcome)]),
            };
            let series = place_in(
                &mut plot.series,
                |series| series.name == name,
                || Series { name: name.clone(), points: Vec::new() },
            );
            for (tick, values) in points {
                plot.series[series]
                    .points
                    .push((place_in(&mut plot.ticks, |known| *known == tick, || tick.clone()), values));
            }
            plot.x_label = x_label;
        }
        plot
    }
}

fn place_in<T>(list: &mut Vec<T>, is_it: impl Fn(&T) -> bool, new: impl FnOnce() -> T) -> usize {
    list.iter().position(is_it).unwrap_or_else(|| {
        list.push(new());
        list.len() - 1
    })
}
