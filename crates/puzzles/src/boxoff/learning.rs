//! A SAT solver with conflict-driven clause learning, whose constraints are mostly code: a [`Theory`].
//!
//! It decides a variable and draws the consequences. At a conflict it learns a clause that rules out the cause, and
//! jumps back to where that clause first says something new.
//!
//! SAT crates in pure Rust take only clauses, and doing without those is what makes this fast.

use std::cmp::Reverse;

use super::trail::{Conflict, Literal, Reason, Trail};
use crate::budget::Budget;
use crate::puzzle::Verdict;

pub trait Theory {
    fn variable_count(&self) -> usize;
    /// Only so many of the variables are decided, earlier ones first. Values for those with no conflict are a solution.
    fn choice_count(&self) -> usize;
    fn clauses(&self) -> Vec<Vec<Literal>>;
    /// Takes note that a literal holds, even if that is a conflict, and assigns what follows from it.
    fn propagate(&mut self, literal: Literal, trail: &mut Trail) -> Result<(), Conflict>;
    /// Forgets a literal that was propagated.
    fn undo(&mut self, literal: Literal);
    /// How near the literals so far are to a solution.
    fn progress(&self) -> usize;
}

const CONFLICTS_PER_RESTART: u64 = 64;
const RESTARTS_PER_TARGET: u64 = 16;
const ACTIVITY_DECAY: f64 = 0.95;
/// Clauses are thinned out at a limit that grows from here to [`MAX_CLAUSES`], which is well within the memory limit.
const FIRST_CLAUSE_LIMIT: usize = 2_000;
const CLAUSE_LIMIT_STEP: usize = 300;
const MAX_CLAUSES: usize = 15_000;

struct Clause {
    /// The first two are watched.
    literals: Vec<Literal>,
    /// How many decision levels it spanned when it was learnt. Few is good, and 0 is for the problem's own.
    glue: u32,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another literal of the clause. While it holds, the clause need not be read.
    other: Literal,
}

pub struct Solver<T> {
    theory: T,
    trail: Trail,
    /// How much of the trail has had its consequences drawn.
    propagated: usize,
    clauses: Vec<Clause>,
    /// By literal: the clauses to look at when it becomes false.
    watches: Vec<Vec<Watch>>,
    /// By choice: how much it took part in recent conflicts.
    activity: Vec<f64>,
    /// What a conflict adds to an activity. It grows, so that older conflicts count for less.
    bump: f64,
    /// By choice: its value when the search came nearest to a solution, which is the one that is tried first.
    target: Vec<bool>,
    progress_of_target: usize,
    /// By variable: scratch space for the analysis of a conflict.
    seen: Vec<bool>,
}

impl<T: Theory> Solver<T> {
    pub fn new(theory: T) -> Self {
        let (variables, choices) = (theory.variable_count(), theory.choice_count());
        Self {
            theory,
            trail: Trail::new(variables),
            propagated: 0,
            clauses: Vec::new(),
            watches: vec![Vec::new(); 2 * variables],
            activity: vec![0.0; choices],
            bump: 1.0,
            target: vec![true; choices],
            progress_of_target: 0,
            seen: vec![false; variables],
        }
    }

    /// The choices that are true in a solution.
    pub fn solve(mut self, budget: &Budget) -> Verdict<usize> {
        for clause in self.theory.clauses() {
            match clause[..] {
                [] => return Verdict::Unsolvable,
                [only] if self.trail.is_true(only) => {}
                [only] => self.trail.assign(only, Reason::Decision),
                _ => _ = self.add_clause(clause, 0),
            }
        }

        let mut restarts = 1_u64;
        let mut conflicts_until_restart = CONFLICTS_PER_RESTART;
        let mut clause_limit = FIRST_CLAUSE_LIMIT;
        loop {
            if let Err(conflict) = self.propagate() {
                self.update_target();
                if !self.learn(conflict) {
                    return Verdict::Unsolvable;
                }
                if !budget.spend(1) {
                    return Verdict::Unknown;
                }
                conflicts_until_restart = conflicts_until_restart.saturating_sub(1);
            } else if conflicts_until_restart == 0 {
                // Most runs are short, and now and then one is up to 64 times as long.
                restarts += 1;
                conflicts_until_restart = CONFLICTS_PER_RESTART << restarts.trailing_zeros().min(6);
                self.backtrack(0);
                if restarts.is_multiple_of(RESTARTS_PER_TARGET) {
                    self.progress_of_target = 0;
                }
                if self.clauses.len() > clause_limit {
                    clause_limit = (clause_limit + CLAUSE_LIMIT_STEP).min(MAX_CLAUSES);
                    self.thin_out_clauses();
                }
            } else if let Some(choice) = self.most_active_open_choice() {
                self.trail.level_starts.push(self.trail.literals.len());
                self.trail.assign(Literal::new(choice, self.target[choice]), Reason::Decision);
            } else {
                let choices = (0..self.target.len()).filter(|&choice| self.trail.is_true(Literal::new(choice, true)));
                return Verdict::Solved(choices.collect());
            }
        }
    }

    /// A tie goes to the earlier one.
    fn most_active_open_choice(&self) -> Option<usize> {
        let mut best = None;
        let mut highest = -1.0;
        for (choice, &activity) in self.activity.iter().enumerate() {
            if activity > highest && self.trail.is_open(choice) {
                best = Some(choice);
                highest = activity;
            }
        }
        best
    }

    /// At a conflict, keeps the values from before the last decision if they are the best so far.
    fn update_target(&mut self) {
        if self.theory.progress() <= self.progress_of_target {
            return;
        }
        self.progress_of_target = self.theory.progress();
        let last_decision = self.trail.level_starts.last().copied().unwrap_or(0);
        for literal in &self.trail.literals[..last_decision] {
            if let Some(value) = self.target.get_mut(literal.variable()) {
                *value = literal.value();
            }
        }
    }

    fn backtrack(&mut self, level: u32) {
        let Some(&start) = self.trail.level_starts.get(level as usize) else { return };
        for &literal in &self.trail.literals[start..self.propagated] {
            self.theory.undo(literal);
        }
        self.trail.backtrack(level as usize);
        self.propagated = start;
    }

    fn add_clause(&mut self, literals: Vec<Literal>, glue: u32) -> u32 {
        let clause = self.clauses.len() as u32;
        self.watches[literals[0].index()].push(Watch { clause, other: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, other: literals[0] });
        self.clauses.push(Clause { literals, glue });
        clause
    }

    /// Draws all direct consequences.
    fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(&literal) = self.trail.literals.get(self.propagated) {
            self.propagated += 1;
            self.theory.propagate(literal, &mut self.trail)?;
            if !self.watches[literal.negated().index()].is_empty() {
                self.visit_watches(literal.negated())?;
            }
        }
        Ok(())
    }

    /// Each clause that watches a literal that has become false finds another to watch. One that cannot either forces
    /// its other watched literal, or is a conflict.
    fn visit_watches(&mut self, falsified: Literal) -> Result<(), Conflict> {
        let mut outcome = Ok(());
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        watches.retain_mut(|watch| {
            if outcome.is_err() || self.trail.is_true(watch.other) {
                return true;
            }
            let literals = &mut self.clauses[watch.clause as usize].literals;
            watch.other = if literals[0] == falsified { literals[1] } else { literals[0] };
            if self.trail.is_true(watch.other) {
                return true;
            }

            literals[0] = watch.other;
            literals[1] = falsified;
            if let Some(offset) = literals[2..].iter().position(|&literal| !self.trail.is_false(literal)) {
                literals.swap(1, offset + 2);
                self.watches[literals[1].index()].push(*watch);
                return false;
            }

            if self.trail.is_false(watch.other) {
                outcome = Err(literals.clone());
            } else {
                self.trail.assign(watch.other, Reason::Clause(watch.clause));
            }
            true
        });
        self.watches[falsified.index()] = watches;
        outcome
    }

    /// The false literals that forced a variable's value.
    fn causes(&self, literal: Literal) -> impl Iterator<Item = Literal> {
        let (pair, rest_of_clause) = match self.trail.reason(literal) {
            Reason::Decision => (None, &[][..]),
            Reason::Literals(causes) => (Some(causes.map(Literal::negated)), &[][..]),
            Reason::Clause(clause) => (None, &self.clauses[clause as usize].literals[1..]),
        };
        pair.into_iter().flatten().chain(rest_of_clause.iter().copied())
    }

    /// Learns a clause, and jumps back to where it applies. Returns `false` if the conflict depends on no decision.
    fn learn(&mut self, conflict: Conflict) -> bool {
        let level = self.trail.level_starts.len() as u32;
        if level == 0 {
            return false;
        }
        let (asserted, earlier) = self.analyse(conflict, level);

        let mut literals = vec![asserted];
        literals.extend(earlier.iter().filter(|&&literal| !self.is_redundant(literal)));
        for literal in earlier {
            self.seen[literal.variable()] = false;
        }
        literals[1..].sort_unstable_by_key(|&literal| Reverse(self.trail.level(literal)));
        let glue = literals.chunk_by(|&a, &b| self.trail.level(a) == self.trail.level(b)).count() as u32;

        if let Some(&latest) = literals.get(1) {
            self.backtrack(self.trail.level(latest));
            let clause = self.add_clause(literals, glue);
            self.trail.assign(asserted, Reason::Clause(clause));
        } else {
            self.backtrack(0);
            self.trail.assign(asserted, Reason::Decision);
        }
        self.decay_activities();
        true
    }

    /// Replaces the conflict's literals of this level by their causes, latest first, until one is left: the first
    /// unique implication point. Returns that one, and the literals of earlier levels, which stay marked as seen.
    fn analyse(&mut self, conflict: Conflict, level: u32) -> (Literal, Vec<Literal>) {
        let mut pending = conflict;
        let mut earlier = Vec::new();
        let mut at_this_level = 0;
        let mut trail_index = self.trail.literals.len();
        loop {
            while let Some(literal) = pending.pop() {
                let variable = literal.variable();
                if self.trail.level(literal) == 0 || self.seen[variable] {
                    continue;
                }
                let is_choice = variable < self.activity.len();
                if is_choice {
                    self.activity[variable] += self.bump;
                }

                if self.trail.level(literal) == level {
                    self.seen[variable] = true;
                    at_this_level += 1;
                } else if is_choice
                    && let Reason::Literals([cause, same]) = self.trail.reason(literal)
                    && cause == same
                {
                    // One cause stands for all the choices that it shuts out, which keeps clauses short.
                    pending.push(cause.negated());
                } else {
                    self.seen[variable] = true;
                    earlier.push(literal);
                }
            }

            let latest = self.trail.literals[..trail_index].iter().rposition(|literal| self.seen[literal.variable()]);
            trail_index = latest.expect("a literal of this level is on the trail");
            let literal = self.trail.literals[trail_index];
            self.seen[literal.variable()] = false;
            at_this_level -= 1;
            if at_this_level == 0 {
                return (literal.negated(), earlier);
            }
            pending.extend(self.causes(literal));
        }
    }

    /// Whether the rest of the clause that is being learnt implies this literal.
    fn is_redundant(&self, literal: Literal) -> bool {
        let was_forced = !matches!(self.trail.reason(literal), Reason::Decision);
        was_forced && self.causes(literal).all(|cause| self.seen[cause.variable()] || self.trail.level(cause) == 0)
    }

    fn decay_activities(&mut self) {
        self.bump /= ACTIVITY_DECAY;
        if self.bump > 1e100 {
            self.bump *= 1e-100;
            for activity in &mut self.activity {
                *activity *= 1e-100;
            }
        }
    }

    /// Drops the worse half of the clauses. Only at level 0, where no reason is ever looked at.
    fn thin_out_clauses(&mut self) {
        let mut clauses = std::mem::take(&mut self.clauses);
        clauses.reverse();
        clauses.sort_by_key(|clause| clause.glue);
        clauses.truncate(clauses.len() / 2);

        for watches in &mut self.watches {
            watches.clear();
        }
        for clause in clauses {
            self.add_clause(clause.literals, clause.glue);
        }
    }
}
