//! The rules in pictures. Each is a short match that the referee plays under the league's own rules.

use rectangles_bots::{Limits, MatchBuilder};
use rectangles_core::{Keep, Move, Pos, Record, Rules};
use rectangles_render::{Painting, PictureOptions, write_png};

use crate::failure::{Failure, Result};
use crate::league::League;

const SCENE_PIXELS: u32 = 240;
const MATCH_PIXELS: u32 = 400;
/// A page must not wait long for its picture.
const MAX_MATCH_ROUNDS: u32 = 150;
const MATCH_BOTS: [&str; 4] = ["big-square", "diamond", "localized", "corners"];
const ROUND_THE_BORDER: &str = "EEEESSSWWWWNN";
pub const WHOLE_MATCH: &str = "match.png";

pub struct Scene {
    pub file: &'static str,
    pub caption: &'static str,
    record: Record,
}

pub fn scenes(rules: &Rules) -> [Scene; 4] {
    let crossing = ((3, 0), "...SN");
    let crossed = record(rules, [((1, 1), ROUND_THE_BORDER), crossing]);
    let was_spoilt = crossed.game_at(crossed.rounds()).scores()[0] == 0;
    [
        Scene {
            file: "painting.png",
            caption: "A robot paints each cell that it walks on. Here A needs one more.",
            record: record(rules, [((1, 1), &ROUND_THE_BORDER[..12]), ((6, 5), "")]),
        },
        Scene {
            file: "claim.png",
            caption: "The border is whole, so A claims the 6 cells inside.",
            record: record(rules, [((1, 1), ROUND_THE_BORDER), ((6, 5), "")]),
        },
        Scene {
            file: "crossing.png",
            caption: match was_spoilt {
                true => "This time B painted over one cell of the border, so A claims nothing.",
                false => "This time B stepped on the border, but the paint was still wet, so A claims the cells.",
            },
            record: crossed,
        },
        Scene {
            file: "collision.png",
            caption: "A and B met on one cell and then walked on. That cell stayed blank.",
            record: record(rules, [((1, 2), "EENN"), ((5, 2), "WWSS")]),
        },
    ]
}

/// Two players with one robot each, which starts on a cell and walks a route.
fn record(rules: &Rules, robots: [((i32, i32), &str); 2]) -> Record {
    let rules = Rules::sized(8, 6).with_robots(1).with_collisions(rules.collisions).with_wet(rules.wet);
    let mut record = Record::new(rules, None, vec!["A".to_owned(), "B".to_owned()], Keep::Moves);
    record.places = robots.iter().map(|&((x, y), _)| Pos::new(x, y)).collect();
    for round in 0..robots[0].1.len() {
        record.add_round(
            &robots.map(|(_, route)| route.chars().nth(round).and_then(Move::from_letter).unwrap_or_default()),
        );
    }
    record
}

pub fn png(league: &League, file: &str) -> Result<Vec<u8>> {
    let (record, pixels) = if file == WHOLE_MATCH {
        (opening_of_a_match(league)?, MATCH_PIXELS)
    } else {
        let scene = scenes(&league.game.rules).into_iter().find(|scene| scene.file == file);
        (scene.ok_or_else(|| Failure::not_found("picture"))?.record, SCENE_PIXELS)
    };
    let mut png = Vec::new();
    let painting = Painting::at(&record, record.rounds());
    write_png(&record, &painting, &PictureOptions::plain(pixels, false), &mut png).map_err(Failure::internal)?;
    Ok(png)
}

fn opening_of_a_match(league: &League) -> Result<Record> {
    let names = MATCH_BOTS.iter().cycle().take(league.game.players);
    let bots: Vec<_> = names.map(|name| league.bots.resolver.shipped(name)).collect();
    let builder = MatchBuilder::new(Limits::default());
    let setup = builder.setup(&bots, league.game.rules, 1, Keep::Moves)?;
    Ok(builder.play_until(setup, |played| played.game().round() >= MAX_MATCH_ROUNDS)?.record)
}

#[test]
fn each_picture_shows_what_its_caption_says() {
    for (wet, points_when_crossed) in [(0, 0), (16, 6)] {
        let scenes = scenes(&Rules::sized(50, 50).with_wet(wet));

        let points = scenes.each_ref().map(|scene| scene.record.game_at(scene.record.rounds()).scores()[0]);

        assert_eq!(points, [0, 6, points_when_crossed, 0]);
        assert_eq!(scenes[2].caption.contains("wet"), wet > 0);
    }
}
