//! Conflict-driven clause learning for a perfect matching that a [`Theory`] must accept.
//!
//! Each edge is in the matching or out of it, and each vertex needs exactly one edge. The solver decides an edge, draws
//! the consequences, and asks the theory whether the edges that are left can still work. At a conflict it learns a
//! clause that rules out the cause, and jumps back to where that clause first says something new.
//!
//! SAT crates have no hook for objecting to a partial assignment, and objecting early is what makes this fast.

use std::cmp::Reverse;

use crate::budget::Budget;
use crate::puzzle::Verdict;

pub trait Theory {
    /// If no matching of the allowed edges can work: some forbidden edges, of which every solution has at least one.
    fn conflict(&mut self, is_allowed: impl Fn(usize) -> bool) -> Option<Vec<usize>>;
}

const CONFLICTS_PER_RESTART: u64 = 64;
const ACTIVITY_DECAY: f64 = 0.95;
/// Clauses are thinned out at a limit that grows from here to [`MAX_CLAUSES`], which is well within the memory limit.
const FIRST_CLAUSE_LIMIT: usize = 2_000;
const CLAUSE_LIMIT_STEP: usize = 300;
const MAX_CLAUSES: usize = 15_000;

/// The claim that an edge is in the matching, as twice the edge's number, or that it is out, as one more.
#[derive(Clone, Copy, PartialEq)]
struct Literal(u32);

impl Literal {
    fn edge_in(edge: usize) -> Self {
        Self(2 * edge as u32)
    }

    fn edge_out(edge: usize) -> Self {
        Self(2 * edge as u32 + 1)
    }

    fn edge(self) -> usize {
        self.index() / 2
    }

    fn says_in(self) -> bool {
        self.0.is_multiple_of(2)
    }

    fn negated(self) -> Self {
        Self(self.0 ^ 1)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

/// Why a literal holds.
#[derive(Clone, Copy)]
enum Reason {
    /// It was decided, or it holds whatever is decided.
    Decision,
    /// The edge of this literal, which shares a vertex with it, is in.
    Rival(Literal),
    Clause(u32),
}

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

pub struct MatchingSolver {
    /// By edge: its two vertices.
    ends: Vec<[usize; 2]>,
    /// By vertex: for each of its edges, the literal that it is in.
    edges_at: Vec<Vec<Literal>>,
    clauses: Vec<Clause>,
    /// By literal: the clauses to look at when it becomes false.
    watches: Vec<Vec<Watch>>,
    /// By literal.
    holds: Vec<bool>,
    /// By edge: how many decisions had been made when it was assigned.
    level: Vec<u32>,
    /// By edge.
    reason: Vec<Reason>,
    /// The literals that hold, in the order in which they were assigned.
    trail: Vec<Literal>,
    /// Where each decision is on the trail.
    level_starts: Vec<usize>,
    /// How much of the trail has had its consequences drawn.
    propagated: usize,
    /// By edge: how much it took part in recent conflicts.
    activity: Vec<f64>,
    /// What a conflict adds to an activity. It grows, so that older conflicts count for less.
    bump: f64,
    /// By edge: its last value.
    was_in: Vec<bool>,
    /// By edge: scratch space for the analysis of a conflict.
    seen: Vec<bool>,
}

impl MatchingSolver {
    /// Earlier edges are tried first.
    pub fn new(vertices: usize, ends: Vec<[usize; 2]>) -> Self {
        let edges = ends.len();
        let mut edges_at = vec![Vec::new(); vertices];
        for (edge, &[a, b]) in ends.iter().enumerate() {
            edges_at[a].push(Literal::edge_in(edge));
            edges_at[b].push(Literal::edge_in(edge));
        }

        Self {
            ends,
            edges_at,
            clauses: Vec::new(),
            watches: vec![Vec::new(); 2 * edges],
            holds: vec![false; 2 * edges],
            level: vec![0; edges],
            reason: vec![Reason::Decision; edges],
            trail: Vec::new(),
            level_starts: Vec::new(),
            propagated: 0,
            activity: vec![0.0; edges],
            bump: 1.0,
            was_in: vec![true; edges],
            seen: vec![false; edges],
        }
    }

    /// The edges of a matching.
    pub fn solve(mut self, theory: &mut impl Theory, budget: &Budget) -> Verdict<usize> {
        for vertex in 0..self.edges_at.len() {
            match self.edges_at[vertex][..] {
                [] => return Verdict::Unsolvable,
                [only] if self.is_true(only) => {}
                [only] => self.assign(only, Reason::Decision),
                _ => _ = self.add_clause(self.edges_at[vertex].clone(), 0),
            }
        }

        let mut restarts = 1_u64;
        let mut conflicts_until_restart = CONFLICTS_PER_RESTART;
        let mut clause_limit = FIRST_CLAUSE_LIMIT;
        loop {
            if let Some(conflict) = self.propagate().or_else(|| self.ask_theory(theory)) {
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
                if self.clauses.len() > clause_limit {
                    clause_limit = (clause_limit + CLAUSE_LIMIT_STEP).min(MAX_CLAUSES);
                    self.thin_out_clauses();
                }
            } else if let Some(edge) = self.most_active_open_edge() {
                self.decide(edge);
            } else {
                let matching = (0..self.ends.len()).filter(|&edge| self.is_true(Literal::edge_in(edge)));
                return Verdict::Solved(matching.collect());
            }
        }
    }

    fn is_true(&self, literal: Literal) -> bool {
        self.holds[literal.index()]
    }

    fn is_false(&self, literal: Literal) -> bool {
        self.is_true(literal.negated())
    }

    fn level_of(&self, literal: Literal) -> u32 {
        self.level[literal.edge()]
    }

    /// The theory's objection, as a clause that is false.
    fn ask_theory(&self, theory: &mut impl Theory) -> Option<Vec<Literal>> {
        let edges = theory.conflict(|edge| !self.is_true(Literal::edge_out(edge)))?;
        Some(edges.into_iter().map(Literal::edge_in).collect())
    }

    /// A tie goes to the earlier edge.
    fn most_active_open_edge(&self) -> Option<usize> {
        let is_open = |&edge: &usize| !self.is_true(Literal::edge_in(edge)) && !self.is_true(Literal::edge_out(edge));
        let open = (0..self.ends.len()).rev().filter(is_open);
        open.max_by(|&a, &b| self.activity[a].total_cmp(&self.activity[b]))
    }

    /// Gives an edge the value that it last had.
    fn decide(&mut self, edge: usize) {
        let literal = if self.was_in[edge] { Literal::edge_in(edge) } else { Literal::edge_out(edge) };
        self.level_starts.push(self.trail.len());
        self.assign(literal, Reason::Decision);
    }

    fn assign(&mut self, literal: Literal, reason: Reason) {
        self.holds[literal.index()] = true;
        self.level[literal.edge()] = self.level_starts.len() as u32;
        self.reason[literal.edge()] = reason;
        self.trail.push(literal);
    }

    fn backtrack(&mut self, level: u32) {
        let Some(&start) = self.level_starts.get(level as usize) else { return };
        for literal in self.trail.drain(start..) {
            self.holds[literal.index()] = false;
            self.was_in[literal.edge()] = literal.says_in();
        }
        self.level_starts.truncate(level as usize);
        self.propagated = start;
    }

    fn add_clause(&mut self, literals: Vec<Literal>, glue: u32) -> u32 {
        let clause = self.clauses.len() as u32;
        self.watches[literals[0].index()].push(Watch { clause, other: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, other: literals[0] });
        self.clauses.push(Clause { literals, glue });
        clause
    }

    /// Draws all direct consequences. Returns a clause that has become false, if one has.
    fn propagate(&mut self) -> Option<Vec<Literal>> {
        while let Some(&literal) = self.trail.get(self.propagated) {
            self.propagated += 1;
            if literal.says_in()
                && let Some(conflict) = self.exclude_rivals(literal)
            {
                return Some(conflict);
            }
            if let Some(conflict) = self.visit_watches(literal.negated()) {
                return Some(conflict);
            }
        }
        None
    }

    /// Puts out every edge that shares a vertex with one that is in. It is a conflict if one of them is in as well.
    fn exclude_rivals(&mut self, chosen: Literal) -> Option<Vec<Literal>> {
        for vertex in self.ends[chosen.edge()] {
            for index in 0..self.edges_at[vertex].len() {
                let rival = self.edges_at[vertex][index];
                if rival == chosen {
                    continue;
                }
                if self.is_true(rival) {
                    return Some(vec![chosen.negated(), rival.negated()]);
                }
                if !self.is_false(rival) {
                    self.assign(rival.negated(), Reason::Rival(chosen));
                }
            }
        }
        None
    }

    /// Each clause that watches a literal that has become false finds another to watch. One that cannot either forces
    /// its other watched literal, or is a conflict.
    fn visit_watches(&mut self, falsified: Literal) -> Option<Vec<Literal>> {
        let mut conflict = None;
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        watches.retain_mut(|watch| {
            if conflict.is_some() || self.is_true(watch.other) {
                return true;
            }
            let literals = &mut self.clauses[watch.clause as usize].literals;
            watch.other = if literals[0] == falsified { literals[1] } else { literals[0] };
            if self.holds[watch.other.index()] {
                return true;
            }

            literals[0] = watch.other;
            literals[1] = falsified;
            let not_false = literals[2..].iter().position(|literal| !self.holds[literal.negated().index()]);
            if let Some(offset) = not_false {
                literals.swap(1, offset + 2);
                self.watches[literals[1].index()].push(*watch);
                return false;
            }

            if self.holds[watch.other.negated().index()] {
                conflict = Some(literals.clone());
            } else {
                self.assign(watch.other, Reason::Clause(watch.clause));
            }
            true
        });
        self.watches[falsified.index()] = watches;
        conflict
    }

    /// The false literals that forced an edge's value.
    fn causes(&self, edge: usize) -> impl Iterator<Item = Literal> {
        let (rival, rest_of_clause) = match self.reason[edge] {
            Reason::Decision => (None, &[][..]),
            Reason::Rival(rival) => (Some(rival.negated()), &[][..]),
            Reason::Clause(clause) => (None, &self.clauses[clause as usize].literals[1..]),
        };
        rival.into_iter().chain(rest_of_clause.iter().copied())
    }

    /// Learns a clause, and jumps back to where it applies. Returns `false` if the conflict depends on no decision.
    fn learn(&mut self, conflict: Vec<Literal>) -> bool {
        let level = conflict.iter().map(|&literal| self.level_of(literal)).max().unwrap_or(0);
        if level == 0 {
            return false;
        }
        self.backtrack(level);
        let (asserted, earlier) = self.analyse(conflict, level);

        let mut literals = vec![asserted];
        literals.extend(earlier.iter().filter(|&&literal| !self.is_redundant(literal)));
        for literal in earlier {
            self.seen[literal.edge()] = false;
        }
        literals[1..].sort_unstable_by_key(|&literal| Reverse(self.level_of(literal)));
        let glue = literals.chunk_by(|&a, &b| self.level_of(a) == self.level_of(b)).count() as u32;

        if let Some(&latest) = literals.get(1) {
            self.backtrack(self.level_of(latest));
            let clause = self.add_clause(literals, glue);
            self.assign(asserted, Reason::Clause(clause));
        } else {
            self.backtrack(0);
            self.assign(asserted, Reason::Decision);
        }
        self.decay_activities();
        true
    }

    /// Replaces the conflict's literals of this level by their causes, latest first, until one is left: the first
    /// unique implication point. Returns that one, and the literals of earlier levels, which stay marked as seen.
    fn analyse(&mut self, conflict: Vec<Literal>, level: u32) -> (Literal, Vec<Literal>) {
        let mut pending = conflict;
        let mut earlier = Vec::new();
        let mut at_this_level = 0;
        let mut trail_index = self.trail.len();
        loop {
            while let Some(literal) = pending.pop() {
                let edge = literal.edge();
                if self.level[edge] == 0 || self.seen[edge] {
                    continue;
                }
                self.activity[edge] += self.bump;

                if self.level[edge] == level {
                    self.seen[edge] = true;
                    at_this_level += 1;
                } else if let Reason::Rival(rival) = self.reason[edge] {
                    // An edge that is in stands for all the rivals that it shuts out, which keeps clauses short.
                    pending.push(rival.negated());
                } else {
                    self.seen[edge] = true;
                    earlier.push(literal);
                }
            }

            let latest = self.trail[..trail_index].iter().rposition(|literal| self.seen[literal.edge()]);
            trail_index = latest.expect("a literal of this level is on the trail");
            let literal = self.trail[trail_index];
            self.seen[literal.edge()] = false;
            at_this_level -= 1;
            if at_this_level == 0 {
                return (literal.negated(), earlier);
            }
            pending.extend(self.causes(literal.edge()));
        }
    }

    /// Whether the rest of the clause that is being learnt implies this literal.
    fn is_redundant(&self, literal: Literal) -> bool {
        let was_forced = !matches!(self.reason[literal.edge()], Reason::Decision);
        was_forced && self.causes(literal.edge()).all(|cause| self.seen[cause.edge()] || self.level_of(cause) == 0)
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
