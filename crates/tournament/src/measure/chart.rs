//! Measurements as curves.

use rectangles_core::{BASIC_RULES, RULES, Rule, RuleValue};
use rectangles_ratings::{Mean, Share};
use rectangles_render::{Plot, Series};

use super::survey::Measured;
use crate::plan::Setting;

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

/// A rule, or else the number of players.
#[derive(Clone, Copy)]
struct Dimension(Option<&'static Rule>);

impl Dimension {
    /// The first that varies goes along the chart.
    fn all() -> impl Iterator<Item = Self> {
        let (basic, further) = RULES.split_at(BASIC_RULES);
        let further = further.iter().filter(|rule| !rule.follows_size());
        further.map(Some).chain([None]).chain(basic.iter().map(Some)).map(Self)
    }

    fn title(self) -> &'static str {
        self.0.map_or("Players", |rule| rule.title)
    }

    fn value(self, setting: &Setting) -> String {
        match self.0.map(|rule| (rule.get)(&setting.rules)) {
            Some(RuleValue::Size(size)) => format!("{}×{}", size.width, size.height),
            Some(value) => value.to_string(),
            None => setting.players.to_string(),
        }
    }
}

impl Subject {
    /// In a gauntlet, a curve over settings is of the first bot alone, and one over bots is of all the others.
    pub fn plot(self, title: &str, rows: &[Measured], gauntlet: bool) -> Plot {
        let y_label = match self {
            Self::Course | Self::Score => "Mean score",
            Self::Lead => "Matches led, %",
            Self::Wins => "Matches won, %",
        };
        let mut plot = Plot {
            title: title.to_owned(),
            x_label: String::new(),
            y_label,
            starts_at_zero: true,
            ticks: Vec::new(),
            series: Vec::new(),
        };

        let varies = |by: &Dimension| rows.iter().any(|row| by.value(&row.setting) != by.value(&rows[0].setting));
        let varying: Vec<Dimension> = Dimension::all().filter(varies).collect();
        for row in rows {
            let is_first_bot = row.name == rows[0].name;
            if matches!(self, Self::Course | Self::Lead) {
                self.add_rounds(&mut plot, row, &varying);
            } else if let Some((dimension, others)) = varying.split_first() {
                if is_first_bot || !gauntlet {
                    plot.x_label = dimension.title().to_owned();
                    add_point(&mut plot, &series_name(row, others), dimension.value(&row.setting), self.outcome(row));
                }
            } else if !(is_first_bot && gauntlet) {
                self.add_bot(&mut plot, row);
            }
        }
        plot
    }

    fn add_rounds(self, plot: &mut Plot, row: &Measured, varying: &[Dimension]) {
        plot.x_label = "Round".to_owned();
        let name = series_name(row, varying);
        for at in &row.by_round {
            let values = if self == Self::Lead { at.leading.map(percentages) } else { at.score.map(band) };
            add_point(plot, &name, at.round.to_string(), values);
        }
    }

    /// Overrides of one parameter are labelled by their values.
    fn add_bot(self, plot: &mut Plot, row: &Measured) {
        let label = row.label();
        let (x_label, tick) = row.name.rsplit_once('=').unwrap_or(("Bot", &label));
        plot.x_label = x_label.to_owned();
        add_point(plot, "", tick.to_owned(), self.outcome(row));
    }

    fn outcome(self, row: &Measured) -> Option<[f64; 3]> {
        if self == Self::Wins { row.wins.map(percentages) } else { row.score.map(band) }
    }
}

fn series_name(row: &Measured, dimensions: &[Dimension]) -> String {
    let mut name = row.label();
    for dimension in dimensions {
        name += &format!(", {} {}", dimension.title().to_lowercase(), dimension.value(&row.setting));
    }
    name
}

fn percentages(share: Share) -> [f64; 3] {
    [share.low, share.share, share.high].map(|share| 100.0 * share)
}

fn band(Mean { mean, margin }: Mean) -> [f64; 3] {
    let margin = margin.unwrap_or(0.0);
    [(mean - margin).max(0.0), mean, mean + margin]
}

/// What was not measured gets its tick, but no point.
fn add_point(plot: &mut Plot, series_name: &str, tick: String, values: Option<[f64; 3]>) {
    let tick = plot.ticks.iter().position(|known| *known == tick).unwrap_or_else(|| {
        plot.ticks.push(tick);
        plot.ticks.len() - 1
    });
    let Some(values) = values else { return };
    match plot.series.iter_mut().find(|series| series.name == series_name) {
        Some(series) => series.points.push((tick, values)),
        None => plot.series.push(Series { name: series_name.to_owned(), points: vec![(tick, values)] }),
    }
}
