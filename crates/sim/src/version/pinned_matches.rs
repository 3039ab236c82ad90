//! The matches that stand for all of a strategy's play. An edit here changes every shipped bot's version.

use rectangles_core::{Keep, derive_seed};

use super::sparring;
use crate::engine::Match;
use crate::prelude::*;
use crate::recipe::{ParamKind, ParamSpec, Strategy, StrategyKind, type_name};
use crate::testing::TestMatch;

const DRAWER: &str = "Recipe(stages: [SparringDraw])";
const FOLLOWER: &str = "Recipe(stages: [SparringFollow])";
const MIXED: &str = "Recipe(roles: [Role(share: 0.3, stages: [SparringFollow]), Role(stages: [SparringDraw])])";
/// It has every kind of role and condition.
const WHOLE_RECIPE: &str = "Recipe(detector: SparringNotice, response: SparringHalt, roles: [
    Role(robots: 1, stages: [SparringFollow(when: Any(Leading(9), Quiet(12))), SparringDraw(until: Claimed(0.4))]),
    Role(share: 0.4, stages: [SparringFollow(when: All(Trailing, Not(Players(2)))), SparringDraw]),
    Role(stages: [SparringFollow(when: PlayersAtLeast(4), until: Round(25)), SparringDraw]),
])";

#[derive(Clone, Copy, PartialEq)]
enum Values {
    Default,
    Lower,
    Higher,
}

/// The rules, the rivals, the strategy's parameters, and the round in which a stage takes over.
fn matches() -> [(Rules, &'static [&'static str], Values, u32); 8] {
    let board = |width, height, robots, rounds| Rules::sized(width, height).with_robots(robots).with_max_rounds(rounds);
    [
        (board(50, 50, 8, 150), &[MIXED], Values::Default, 0),
        (board(16, 16, 4, 150), &[FOLLOWER], Values::Default, 0),
        (board(20, 20, 3, 120).with_wet(4), &[MIXED], Values::Default, 0),
        (board(24, 30, 5, 100).with_vision(Some(4)).with_collisions(Collisions::Any), &[MIXED], Values::Default, 0),
        (board(90, 70, 12, 40), &[MIXED, DRAWER, FOLLOWER, DRAWER, DRAWER], Values::Default, 0),
        (board(9, 6, 1, 150), &[], Values::Default, 0),
        (board(22, 18, 4, 120), &[FOLLOWER, DRAWER], Values::Higher, 0),
        (board(25, 25, 4, 120).with_wet(2).with_vision(Some(7)), &[MIXED, DRAWER, DRAWER], Values::Lower, 50),
    ]
}

/// The strategy must be in the registry.
pub fn hash_of(mut registry: Registry, strategy: &Strategy) -> u64 {
    sparring::register(&mut registry);
    matches().into_iter().fold(0, |hash, (rules, rivals, values, first_round)| {
        let params =
            strategy.params.iter().map(|param| format!("{}: {}", param.name, param.kind.show(value(param, values))));
        let part = format!("{}({})", type_name(strategy.name), Vec::from_iter(params).join(", "));
        let fields = match strategy.kind {
            StrategyKind::Stage => format!("stages: [SparringDraw(until: Round({first_round})), {part}, SparringDraw]"),
            StrategyKind::Detector => format!("stages: [SparringDraw], detector: {part}, response: SparringHalt"),
            StrategyKind::Response => format!("stages: [SparringDraw], detector: SparringNotice, response: {part}"),
        };
        with_match(hash, &registry, &[&[&*format!("Recipe({fields})")], rivals].concat(), rules)
    })
}

/// It covers the engine's roles and conditions too.
pub fn hash_of_referee() -> u64 {
    let mut registry = Registry::default();
    sparring::register(&mut registry);
    let pinned = matches().map(|(rules, rivals, ..)| ([&[WHOLE_RECIPE], rivals].concat(), rules));
    // These run until the board is full or play stalls, and their rectangles nest.
    let whole = (4..=16)
        .step_by(2)
        .map(|side| (vec![DRAWER; 1 + side as usize / 8], Rules::sized(side, side + 1).with_robots(3)));
    pinned.into_iter().chain(whole).fold(0, |hash, (bots, rules)| with_match(hash, &registry, &bots, rules))
}

fn value(param: &ParamSpec, values: Values) -> f64 {
    let value = match values {
        Values::Default => param.default,
        _ if param.kind == ParamKind::Flag => 1.0 - param.default,
        Values::Lower => param.default / 2.0,
        Values::Higher => 1.5 * param.default + (param.max / 10.0).min(2.0),
    };
    (if param.kind == ParamKind::Int { value.floor() } else { value }).clamp(param.min, param.max)
}

/// Adds a match's moves and its result to a hash.
fn with_match(hash: u64, registry: &Registry, bots: &[&str], rules: Rules) -> u64 {
    let setup = TestMatch::new(registry, bots.iter().copied()).rules(rules).seed(1).setup(Keep::Moves);
    let outcome = Match::new(setup.expect("a pinned match is valid")).finish();
    let moves: String = outcome.record.moves.iter().map(|step| step.letter()).collect();
    let cells: String = rules.bounds().cells().map(|pos| outcome.game.board().at(pos).letter()).collect();
    let end = outcome.game.end().map(End::name);
    derive_seed(hash, &format!("{moves} {cells} {:?} {:?} {end:?}", outcome.game.scores(), outcome.ranks), 0)
}
