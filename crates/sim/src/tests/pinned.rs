//! The classic bots play the very matches that they did when they were released, however the engine is sped up.

use rectangles_core::Keep;

use super::support::{play_with, until};
use crate::prelude::*;

const HASHES: [(&str, u64); 26] = [
    ("army", 0x20c0_6184_3936_a1f7),
    ("big-square", 0x9a2a_8b0b_9200_6851),
    ("chaser", 0x5fe3_9972_b096_2ab2),
    ("corners", 0xc622_4868_2cf6_ef7c),
    ("diamond", 0x78d8_9564_c474_04fa),
    ("duelist", 0x35c4_8439_32f1_1493),
    ("gathering-mondrian", 0x15e2_a510_8705_02fb),
    ("grudge-mondrian", 0x2cf7_617a_5510_c577),
    ("hand-off-mondrian", 0x4470_179a_5740_ed32),
    ("harasser", 0x8818_ceb8_90ce_badf),
    ("idle", 0xbb1e_4305_5200_1903),
    ("localized", 0x4c24_bff0_4d78_7e20),
    ("mission", 0xf75f_eff8_daeb_d0c8),
    ("mission-mondrian", 0x755a_1f5b_a0a7_0084),
    ("mondrian", 0x8539_e61f_cda9_dd40),
    ("opportunist", 0x40e4_346f_f977_858b),
    ("pincer", 0x41e_1e76_26e1_0959),
    ("plain-diamond", 0x76f5_6373_68bd_78e2),
    ("plain-mondrian", 0xa23a_4733_ac92_d37e),
    ("raider", 0x86fa_b8f7_2fc7_0c2f),
    ("random", 0x5432_6056_4786_5f12),
    ("sly-chaser", 0xa3f3_bda9_5e74_6c5d),
    ("spiral", 0x7ec9_1ea4_14eb_7623),
    ("spiral-mondrian", 0x38b5_d803_098f_dd67),
    ("traceback", 0x57d2_0cbf_bb9c_093a),
    ("wary-mondrian", 0x33bc_b925_e2b2_70d5),
];

/// FNV-1a of the moves and scores of three unlike matches.
fn hash_of_matches(bot: &str) -> u64 {
    let wide = Rules::sized(90, 70).with_robots(20).with_max_rounds(250);
    let odd = Rules::sized(24, 30).with_robots(5).with_vision(Some(6)).with_collisions(Collisions::Any);
    let matches: [(&[&str], Rules); 3] = [
        (&[bot, "chaser"], until(150)),
        (&[bot, "localized", "random"], wide),
        (&[bot, "sly-chaser", "mission"], odd.with_max_rounds(200)),
    ];

    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for (bots, rules) in matches {
        let outcome = play_with(&Registry::default(), bots, rules, 1, Keep::Moves);
        let moves = outcome.record.moves.iter().map(|step| u32::from(step.letter()));
        for number in moves.chain(outcome.game.scores().iter().copied()) {
            hash = (hash ^ u64::from(number)).wrapping_mul(0x100_0000_01b3);
        }
    }
    hash
}

#[test]
fn classic_bots_play_the_same_matches_as_ever() {
    for (bot, pinned) in HASHES {
        assert_eq!(hash_of_matches(bot), pinned, "{bot}");
    }
}
