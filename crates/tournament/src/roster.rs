//! Who plays in this run: the entrants of today, matched with those that a results file already has.

use rectangles_base::{Error, Result};
use rectangles_bots::{Bot, BotSpec, make_names_unique};
use rectangles_core::Fault;

use super::entrants::{Candidate, Entrants, State};
use super::header::{Header, LeftOut};
use super::shard::Shard;

/// The stored entrants first, under their stored names and in their stored order, and then the new ones.
pub struct Roster {
    pub members: Vec<Member>,
    pub left_out: Vec<LeftOut>,
    pub warnings: Vec<String>,
}

pub struct Member {
    pub name: String,
    pub spec: BotSpec,
    pub fingerprint: String,
    /// `None` for a stored entrant that cannot play now. Its results stay.
    pub bot: Option<Bot>,
    /// Whether its stored matches were played by other code.
    pub has_changed: bool,
    pub trial_fault: Option<Fault>,
}

#[derive(Clone, Copy)]
pub struct Policy {
    /// How many entrants, from the first, are in every match.
    pub fixed_bots: usize,
    pub skip_broken: bool,
    /// Whether a stored entrant may be absent or broken.
    pub allow_absence: bool,
    /// Whether this is a cluster's task. The run that submitted it watches the bots' data.
    pub is_task: bool,
    /// Whether the results go into a file. Only then are versions noted, since a recipe's takes matches to find.
    pub is_stored: bool,
}

impl Roster {
    pub fn new(candidates: Vec<Candidate>, stored: Option<&Header>, policy: Policy) -> Result<Self> {
        let is_entrant = |candidate: &&Candidate| !matches!(candidate.state, State::LeftOut(_));
        let fixed = candidates.iter().filter(is_entrant).take(policy.fixed_bots);
        let fixed: Vec<_> = fixed.map(|candidate| (candidate.spec.clone(), candidate.problem())).collect();
        let mut candidates: Vec<Option<Candidate>> = candidates.into_iter().map(Some).collect();
        let mut entrants = Entrants::default();
        let mut members = Vec::new();
        if let Some(stored) = stored {
            for (index, candidate) in match_with_stored(&mut candidates, stored).into_iter().enumerate() {
                members.push(stored_member(stored, index, candidate, policy, &mut entrants));
            }
        }

        let mut newcomers = Vec::new();
        for candidate in candidates.into_iter().flatten() {
            let fault = candidate.trial_fault().cloned();
            newcomers.extend(entrants.admit(candidate, policy.skip_broken).map(|bot| (bot, fault)));
        }
        entrants.refuse_if_broken()?;
        let taken: Vec<String> = members.iter().map(|member| member.name.clone()).collect();
        make_names_unique(&mut Vec::from_iter(newcomers.iter_mut().map(|(bot, _)| bot)), &taken);
        members.extend(newcomers.into_iter().map(|(bot, fault)| Member::of(bot, fault, policy)));

        for (place, (spec, problem)) in fixed.into_iter().enumerate() {
            check_fixed_bot(&members, place, &spec, problem)?;
        }
        Ok(Self { members, left_out: entrants.left_out, warnings: entrants.warnings })
    }
}

impl Member {
    fn of(bot: Bot, trial_fault: Option<Fault>, policy: Policy) -> Self {
        let fingerprint = if policy.is_stored { bot.fingerprint() } else { String::new() };
        let (name, spec) = (bot.name.clone(), bot.spec.clone());
        Self { name, spec, fingerprint, bot: Some(bot), has_changed: false, trial_fault }
    }
}

/// A gauntlet is for the first entrants, and never for whoever is first among those that work.
fn check_fixed_bot(members: &[Member], place: usize, spec: &BotSpec, problem: Option<String>) -> Result<()> {
    let is_this_bot = |member: &Member| member.bot.is_some() && member.spec.entrant() == spec.entrant();
    if members.get(place).is_some_and(is_this_bot) {
        return Ok(());
    }
    match members.iter().find(|member| is_this_bot(member)) {
        Some(_) => Err(Error::Input(format!("the results file is not of a gauntlet for {spec}"))),
        None => Err(Error::Input(format!("the gauntlet's own bot cannot play:\n{}", problem.unwrap_or_default()))),
    }
}

/// Takes out the candidate that each stored entrant is, if any.
fn match_with_stored(candidates: &mut [Option<Candidate>], stored: &Header) -> Vec<Option<Candidate>> {
    let entrants: Vec<_> = candidates.iter().flatten().map(|candidate| candidate.spec.entrant()).collect();
    let mut matched: Vec<Option<Candidate>> = Vec::new();
    for spec in &stored.specs {
        let entrant = spec.entrant();
        // A person is the same in a later download, whatever that is called.
        let is_the_same = |index: usize, candidate: &Candidate| match (spec.person(), candidate.spec.person()) {
            (Some(stored), Some(now)) if stored.id.is_some() => stored.id == now.id,
            (Some(stored), Some(now)) => stored.name == now.name,
            _ => entrants[index] == entrant,
        };
        let index = (0..candidates.len()).find(|&at| candidates[at].as_ref().is_some_and(|each| is_the_same(at, each)));
        matched.push(index.and_then(|index| candidates[index].take()));
    }

    // The same code under the same name at another path has moved, or the run was started from another folder.
    for (index, slot) in matched.iter_mut().enumerate().filter(|(_, slot)| slot.is_none()) {
        let name = &stored.plan.bots[index];
        let has_the_name = |bot: &Bot| {
            let rest = name.strip_prefix(&bot.name);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('#') || rest.starts_with(" ("))
        };
        let has_moved = |bot: &Bot| has_the_name(bot) && bot.is_version(&stored.fingerprints[index]);
        let moved = candidates.iter_mut().find(|each| each.as_ref().and_then(Candidate::bot).is_some_and(has_moved));
        *slot = moved.and_then(Option::take);
    }
    matched
}

fn stored_member(
    stored: &Header,
    index: usize,
    candidate: Option<Candidate>,
    policy: Policy,
    entrants: &mut Entrants,
) -> Member {
    let name = stored.plan.bots[index].clone();
    let fingerprint = stored.fingerprints[index].clone();
    let spec = stored.specs[index].clone();
    let absent = Member { name, spec, fingerprint, bot: None, has_changed: false, trial_fault: None };
    let Some(candidate) = candidate else {
        entrants.warnings.push(format!("{} is not entered now. It keeps its results, and plays no more.", absent.name));
        return absent;
    };

    let is_the_same =
        |bot: &Bot| bot.is_version(&absent.fingerprint) || (policy.is_task && bot.has_the_code_of(&absent.fingerprint));
    let has_changed = !candidate.bot().is_some_and(is_the_same);
    let trial_fault = candidate.trial_fault().cloned();
    let is_sound = matches!(candidate.state, State::Sound(_));
    if has_changed && !is_sound && (policy.allow_absence || policy.skip_broken) {
        let problem = candidate.problem().unwrap_or_default();
        entrants
            .warnings
            .push(format!("{problem}\n{} keeps its earlier version's results, and plays no more.", absent.name));
        return absent;
    }

    // A bot that has results goes on to finish them, even if it faulted in today's trial.
    match entrants.admit(candidate, false) {
        Some(mut bot) => {
            bot.name = absent.name;
            let mut member = Member { has_changed, ..Member::of(bot, trial_fault, policy) };
            // A shard keeps an old kind of fingerprint, or it could not be merged with those that have finished.
            if !has_changed && stored.shard != Shard::WHOLE {
                member.fingerprint = absent.fingerprint;
            }
            member
        }
        None => absent,
    }
}
