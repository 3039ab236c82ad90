//! Finds pairs of entrants that deserve a look: those with the same files, and those that make the same moves.
//!
//! What the starter bots explain is left out, since everyone was given that.

mod files;
mod moves;

use rectangles_base::{Activity, Error, Result, with_commas};
use rectangles_bots::{BotSpec, Resolver, Role, cores, in_parallel};
use serde::Serialize;

use self::files::Code;
use self::moves::{Agreement, Moves, Positions};
use crate::entrants::State;
use crate::scenario::Scenario;

/// Of the moves that no starter explains. The benchmark `similar` shows what this catches, and what it lets through.
pub const MIN_AGREEMENT: f64 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Likeness {
    SameFiles,
    SamePlay,
}

#[derive(Clone, Debug, Serialize)]
pub struct Pair {
    pub a: String,
    pub b: String,
    pub kind: Likeness,
    /// From 0 to 1.
    pub agreement: f64,
    /// A sentence.
    pub evidence: String,
}

#[derive(Clone, Default)]
pub struct Findings {
    /// The most alike come first.
    pub pairs: Vec<Pair>,
    pub compared: usize,
    /// Why some entrants' play could not be compared.
    pub warnings: Vec<String>,
}

pub struct Comparison<'a> {
    pub resolver: &'a Resolver,
    /// The kits' examples, each with its file's name and text.
    pub examples: &'a [(&'a str, &'a str)],
    /// The course's own.
    pub starters: Vec<BotSpec>,
    pub min_agreement: f64,
}

/// What is known of one bot.
struct Profile {
    code: Code,
    moves: Result<Moves, String>,
}

impl Comparison<'_> {
    /// Each subject has a name. The scenario gives the rules and the limits.
    pub fn of(&self, subjects: &[(String, BotSpec)], scenario: &Scenario) -> Result<Findings> {
        let [rules] = scenario.rules_grid()?[..] else {
            return Err(Error::Input("bots are compared under one value of each rule".to_owned()));
        };
        let positions = Positions::new(self.resolver, rules, scenario.limits())?;
        let profiles = self.profiles(&Vec::from_iter(subjects.iter().map(|(_, spec)| spec.clone())), &positions)?;
        let starters = self.starter_profiles(&profiles, &positions)?;
        let starter_moves: Vec<&Moves> = starters.iter().flat_map(|starter| &starter.moves).collect();
        let starter_code: Vec<&Code> = starters.iter().map(|starter| &starter.code).collect();
        let own_code: Vec<Code> = profiles.iter().map(|profile| profile.code.without(&starter_code)).collect();
        // Many people hand in an example with only a number changed, and some choose the same number.
        let is_a_starter = |index: usize| own_code[index].is_empty() && !profiles[index].code.is_empty();

        let pair = |a: usize, b: usize| {
            let (kind, agreement, evidence) = if is_a_starter(a) || is_a_starter(b) {
                return None;
            } else if let Some(files) = own_code[a].same_files(&own_code[b]) {
                (Likeness::SameFiles, 1.0, format!("Apart from comments and layout, these are the same: {files}."))
            } else {
                let (first, second) = (profiles[a].moves.as_ref().ok()?, profiles[b].moves.as_ref().ok()?);
                let Agreement { same, compared } = first.agreement(second, &starter_moves, self.min_agreement)?;
                let evidence = format!(
                    "Shown the same positions, they made the same move {} times out of {}, not counting the moves \
                     that a starter bot explains.",
                    with_commas(same),
                    with_commas(compared)
                );
                (Likeness::SamePlay, (1e3 * same as f64 / compared as f64).round() / 1e3, evidence)
            };
            Some(Pair { a: subjects[a].0.clone(), b: subjects[b].0.clone(), kind, agreement, evidence })
        };
        let rows = in_parallel(subjects.len(), cores(), |a| {
            Vec::from_iter((a + 1..subjects.len()).filter_map(|b| pair(a, b)))
        });
        let mut pairs = rows.concat();
        pairs.sort_by(|a, b| a.kind.cmp(&b.kind).then(b.agreement.total_cmp(&a.agreement)));

        let warning = |((name, _), profile): (&(String, BotSpec), &Profile)| {
            let reason = profile.moves.as_ref().err()?.lines().next().unwrap_or_default();
            Some(format!("the play of {name} was not compared: {reason}"))
        };
        let warnings = subjects.iter().zip(&profiles).filter_map(warning).collect();
        Ok(Findings { pairs, compared: subjects.len(), warnings })
    }

    /// The shipped bots, the course's own starters, and the examples in the languages that the class has used.
    fn starter_profiles(&self, class: &[Profile], positions: &Positions) -> Result<Vec<Profile>> {
        let folder = tempfile::tempdir().map_err(|error| Error::writing(&std::env::temp_dir(), error))?;
        let mut specs = self.starters.clone();
        for (index, (name, text)) in self.examples.iter().enumerate() {
            if class.iter().any(|profile| profile.code.has_language_of(name)) {
                let own_folder = folder.path().join(index.to_string());
                let written =
                    std::fs::create_dir(&own_folder).and_then(|()| std::fs::write(own_folder.join(name), text));
                written.map_err(|error| Error::writing(&own_folder, error))?;
                specs.push(BotSpec::of_path(&own_folder));
            }
        }
        let mut profiles = self.profiles(&specs, positions)?;
        if let Some(reason) = profiles[..self.starters.len()].iter().find_map(|profile| profile.moves.as_ref().err()) {
            return Err(Error::Input(reason.clone()));
        }
        for name in self.resolver.registry.built_in_names() {
            let bot = self.resolver.shipped(name);
            profiles.push(Profile { code: Code::of(&bot), moves: Ok(positions.show_to(&bot)?) });
        }
        Ok(profiles)
    }

    fn profiles(&self, specs: &[BotSpec], positions: &Positions) -> Result<Vec<Profile>> {
        let activity = Activity::counting("bots shown the positions", 0, specs.len() as u64);
        let profile = |index: usize| {
            let spec = &specs[index];
            let code = self.resolver.find(spec).map(|bot| Code::of(&bot)).unwrap_or_default();
            let moves = match State::of_item(self.resolver, spec, &Role::Entered, &[], positions.limits.host)? {
                Some(State::Sound(bot) | State::Faulty(bot, _)) => match positions.show_to(&bot) {
                    Err(Error::Input(reason)) => Err(reason),
                    Ok(moves) if moves.are_all_stays() => Err("it never moved, or it faulted at once".to_owned()),
                    moves => Ok(moves?),
                },
                Some(State::Broken(reason) | State::LeftOut(reason)) => Err(reason),
                None => unreachable!("what is entered is no part of another"),
            };
            activity.advance(1);
            Ok(Profile { code, moves })
        };
        in_parallel(specs.len(), cores(), profile).into_iter().collect()
    }
}
