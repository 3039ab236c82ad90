//! The table of standings, for a tournament's pages and a league's.

use maud::{Markup, html};

/// It is drawn round the outermost intervals, in points of rating.
const MARGIN: f64 = 10.0;

pub struct StandingsRow {
    /// For links to the row, and for its style.
    pub id: Option<String>,
    pub rank: String,
    pub name: Markup,
    /// Whether it is there only to compare the others with.
    pub is_faint: bool,
    pub rating: Option<f64>,
    pub interval: Option<(f64, f64)>,
    /// It stands in place of the interval.
    pub remark: Option<String>,
    /// One for each further heading.
    pub figures: Vec<String>,
}

/// Each interval is drawn as a bar. If nobody has a rating or a remark, those two columns are left out.
pub fn standings_table(name_heading: &str, figure_headings: &[&str], rows: &[StandingsRow]) -> Markup {
    let has_ratings = rows.iter().any(|row| row.rating.is_some() || row.remark.is_some());
    let ends = rows.iter().filter_map(|row| row.interval).flat_map(<[f64; 2]>::from);
    let span = ends.fold((f64::MAX, f64::MIN), |(min, max), end| (min.min(end - MARGIN), max.max(end + MARGIN)));
    html! {
        div.scroll tabindex="0" { table {
            tr {
                th { "#" } th.text { (name_heading) }
                @if has_ratings { th { "Rating" } th { "95% interval" } }
                @for heading in figure_headings { th.wide { (heading) } }
            }
            @for row in rows {
                tr.faint[row.is_faint] id=[&row.id] {
                    td { (row.rank) } td.text.wraps { (row.name) }
                    @if has_ratings { td { (row.rating.map_or("–".to_owned(), whole)) } td.interval { (interval(row, span)) } }
                    @for figure in &row.figures { td.wide { (figure) } }
                }
            }
        } }
    }
}

fn interval(row: &StandingsRow, (min, max): (f64, f64)) -> Markup {
    let (Some(rating), Some((low, high))) = (row.rating, row.interval) else {
        return html! { (row.remark.as_deref().unwrap_or("–")) i.track {} };
    };
    let [left, middle, right] = [low, rating, high].map(|value| 100.0 * (value - min) / (max - min));
    html! {
        (whole(low)) " to " (whole(high))
        i.track style=(format!("--low:{left:.1}%;--rating:{middle:.1}%;--high:{right:.1}%")) {}
    }
}

/// A rating as it is shown. It is never `-0`.
pub fn whole(rating: f64) -> String {
    (rating.round() as i64).to_string()
}
