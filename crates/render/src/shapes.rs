//! What a bot's marks look like. The window, pictures and the browser's player all paint this one list.

use rectangles_base::{plural, shortened};
use rectangles_core::{Cut, Mark, Pos, Rect, Rules};
use serde::Serialize;

const MAX_LABEL_CHARS: usize = 40;

/// A column and a row. Whole numbers are the middles of cells.
pub type Point = [f32; 2];

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Shapes {
    /// Dashed lines through these points. They go under the robots.
    pub paths: Vec<Vec<Point>>,
    pub labels: Vec<Label>,
}

/// A few words, which stand above their anchor.
#[derive(Debug, PartialEq, Serialize)]
pub struct Label {
    pub text: String,
    #[serde(flatten)]
    pub anchor: Anchor,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Anchor {
    Point(Point),
    /// By its number in the team. The painter knows where it is between two rounds.
    Robot(usize),
}

impl Shapes {
    /// A bot may mark any point and any robot, but the shapes are all on the board.
    pub fn of<'a>(marks: impl IntoIterator<Item = &'a Mark>, rules: &Rules) -> Self {
        let on_board = |pos: Pos| rules.bounds().clamp(pos);
        let mut shapes = Self::default();
        for mark in marks {
            let cell = mark.cell.map(|cell| outline(Rect::new(on_board(cell), on_board(cell)), 0.5));
            let line = mark.line.map(|ends| ends.map(|end| point(on_board(end))).to_vec());
            let rect = mark.rect.map(|[a, b]| outline(Rect::new(on_board(a), on_board(b)), 0.0));
            shapes.paths.extend([cell, line, rect].into_iter().flatten());

            let ends = mark.cell.map(|cell| [cell; 2]).or(mark.line).or(mark.rect);
            let middle = ends.map(|[a, b]| Anchor::Point(point(Rect::new(on_board(a), on_board(b)).centre())));
            let robot = Some(mark.robot.unwrap_or(0)).filter(|&robot| robot < rules.robots).map(Anchor::Robot);
            if let (Some(text), Some(anchor)) = (&mark.label, middle.or(robot)) {
                shapes.labels.push(Label { text: shortened(text, MAX_LABEL_CHARS), anchor });
            }
        }
        shapes
    }

    /// The rectangle, and a cross where it was broken.
    pub fn of_cut(cut: &Cut) -> Self {
        let [x, y] = point(cut.at);
        let stroke = |slope: f32| vec![[x - 0.8, y - 0.8 * slope], [x + 0.8, y + 0.8 * slope]];
        let label = Label { text: format!("cut: {}", plural(cut.cells, "cell")), anchor: Anchor::Point([x, y]) };
        Self { paths: vec![outline(cut.rect, 0.0), stroke(1.0), stroke(-1.0)], labels: vec![label] }
    }
}

fn point(pos: Pos) -> Point {
    [pos.x as f32, pos.y as f32]
}

/// `margin` is how far outside the middles of the border's cells it runs.
fn outline(rect: Rect, margin: f32) -> Vec<Point> {
    let [left, top] = [rect.left, rect.top].map(|side| side as f32 - margin);
    let [right, bottom] = [rect.right, rect.bottom].map(|side| side as f32 + margin);
    vec![[left, top], [right, top], [right, bottom], [left, bottom], [left, top]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_stay_on_the_board_and_labels_go_to_their_shape_or_robot() {
        let marks: Vec<Mark> = serde_json::from_str(
            r#"[{"line": [[2, 0], [2, 2000000000]], "label": "far"}, {"cell": [-7, 1]},
                {"robot": 1, "label": "own"}, {"robot": 2, "label": "nobody's"}]"#,
        )
        .unwrap();

        let shapes = Shapes::of(&marks, &Rules::sized(5, 5).with_robots(2));

        let square = vec![[-0.5, 0.5], [0.5, 0.5], [0.5, 1.5], [-0.5, 1.5], [-0.5, 0.5]];
        assert_eq!(shapes.paths, [vec![[2.0, 0.0], [2.0, 4.0]], square]);
        let labels: Vec<_> = shapes.labels.iter().map(|label| (&*label.text, label.anchor)).collect();
        assert_eq!(labels, [("far", Anchor::Point([2.0, 2.0])), ("own", Anchor::Robot(1))]);
    }
}
