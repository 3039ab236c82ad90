use rectangles_core::Record;
use rectangles_core::protocol::write_transcript;

use crate::fuzzer::{fixture, fuzz};
use crate::prelude::Registry;
use crate::serve::serve_recipe;

#[test]
fn messages_to_a_served_bot() {
    let bot = Registry::default().built_in_bot("wary-mondrian").unwrap();
    let mut messages = Vec::new();
    write_transcript(&Record::from_json(&fixture("replay.json")).unwrap(), 0, 4, &mut messages).unwrap();
    fuzz(&[String::from_utf8(messages).unwrap()], |text| {
        serve_recipe("bot", &bot.recipe, &mut text.as_bytes(), &mut Vec::new()).is_ok()
    });
}
