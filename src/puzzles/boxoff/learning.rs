//! Conflict-driven clause learning for a perfect matching that a [`Theory`] must accept.
//!
//! SAT crates have no hook for objecting to a partial assignment, and objecting early is what makes this fast.

use crate::puzzles::{Budget, Verdict};

pub trait Theory {
    /// If no matching of the allowed edges can work: some forbidden edges, of which every solution has at least one.
    fn objection(&mut self, is_allowed: impl Fn(usize) -> bool) -> Option<Vec<usize>>;
}

/// Twice an edge's number if it is in the matching, and one more if it is out.
type Literal = u32;

const CONFLICTS_PER_RESTART: u64 = 64;
const ACTIVITY_DECAY: f64 = 0.95;
/// Clauses are thinned out at this many, which grows to at most [`MOST_CLAUSES`]; that keeps well within the memory limit.
const FIRST_THINNING: usize = 2_000;
const MOST_CLAUSES: usize = 15_000;

#[derive(Clone, Copy)]
enum Reason {
    Choice,
    /// This edge, which shares a vertex with it, is in.
    Rival(u32),
    Clause(u32),
}

struct Clause {
    /// The first two are watched.
    literals: Vec<Literal>,
    /// How many decision levels it spanned when it was learnt. Few is good, and 0 is for the problem's own.
    glue: u32,
}

pub struct Learner {
    ends: Vec<[usize; 2]>,
    edges_at: Vec<Vec<u32>>,
    clauses: Vec<Clause>,
    /// By literal: the clauses that watch it, each with another of its literals that often settles it unread.
    watches: Vec<Vec<(u32, Literal)>>,
    /// By literal.
    holds: Vec<bool>,
    level: Vec<u32>,
    reason: Vec<Reason>,
    trail: Vec<Literal>,
    level_starts: Vec<usize>,
    propagated: usize,
    activity: Vec<f64>,
    bump: f64,
    was_in: Vec<bool>,
    seen: Vec<bool>,
}

fn edge(literal: Literal) -> usize {
    literal as usize / 2
}

impl Learner {
    /// Earlier edges are tried first.
    pub fn new(vertices: usize, ends: Vec<[usize; 2]>) -> Self {
        let (edges, mut edges_at) = (ends.len(), vec![Vec::new(); vertices]);
        (0..).zip(&ends).for_each(|(edge, ends)| ends.iter().for_each(|&vertex| edges_at[vertex].push(edge)));
        Self {
            ends,
            edges_at,
            clauses: Vec::new(),
            watches: vec![Vec::new(); 2 * edges],
            holds: vec![false; 2 * edges],
            level: vec![0; edges],
            reason: vec![Reason::Choice; edges],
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
                [only] if self.holds[2 * only as usize] => {}
                [only] => self.assign(2 * only, Reason::Choice),
                _ => _ = self.add_clause(self.edges_at[vertex].iter().map(|edge| 2 * edge).collect(), 0),
            }
        }
        let (mut restarts, mut until_restart, mut thinning) = (1_u64, CONFLICTS_PER_RESTART, FIRST_THINNING);
        loop {
            let objection =
                |learner: &Self, theory: &mut _| Theory::objection(theory, |edge| !learner.holds[2 * edge + 1]);
            let conflict = self
                .propagate()
                .or_else(|| Some(objection(&self, theory)?.into_iter().map(|edge| 2 * edge as Literal).collect()));
            if let Some(conflict) = conflict {
                if !self.learn(conflict) {
                    return Verdict::Unsolvable;
                }
                if !budget.spend(1) {
                    return Verdict::Unknown;
                }
                until_restart = until_restart.saturating_sub(1);
            } else if until_restart == 0 {
                restarts += 1;
                until_restart = CONFLICTS_PER_RESTART << restarts.trailing_zeros().min(6);
                self.backtrack(0);
                if self.clauses.len() > thinning {
                    thinning = (thinning + 300).min(MOST_CLAUSES);
                    self.thin_out();
                }
            } else if !self.choose() {
                return Verdict::Solved((0..self.ends.len()).filter(|edge| self.holds[2 * edge]).collect());
            }
        }
    }

    /// Decides the most active open edge as it last was. Returns whether there was one.
    fn choose(&mut self) -> bool {
        let open = (0..self.ends.len()).rev().filter(|edge| !self.holds[2 * edge] && !self.holds[2 * edge + 1]);
        let Some(edge) = open.max_by(|&a, &b| self.activity[a].total_cmp(&self.activity[b])) else { return false };
        self.level_starts.push(self.trail.len());
        self.assign(2 * edge as Literal + Literal::from(!self.was_in[edge]), Reason::Choice);
        true
    }

    fn assign(&mut self, literal: Literal, reason: Reason) {
        self.holds[literal as usize] = true;
        (self.level[edge(literal)], self.reason[edge(literal)]) = (self.level_starts.len() as u32, reason);
        self.trail.push(literal);
    }

    fn backtrack(&mut self, level: u32) {
        let Some(&start) = self.level_starts.get(level as usize) else { return };
        for literal in self.trail.drain(start..) {
            self.holds[literal as usize] = false;
            self.was_in[edge(literal)] = literal % 2 == 0;
        }
        self.level_starts.truncate(level as usize);
        self.propagated = start;
    }

    fn add_clause(&mut self, literals: Vec<Literal>, glue: u32) -> u32 {
        let index = self.clauses.len() as u32;
        (0..2).for_each(|watch| self.watches[literals[watch] as usize].push((index, literals[1 - watch])));
        self.clauses.push(Clause { literals, glue });
        index
    }

    /// Draws all direct consequences. Returns a clause that has become false, if one has.
    fn propagate(&mut self) -> Option<Vec<Literal>> {
        while let Some(&literal) = self.trail.get(self.propagated) {
            self.propagated += 1;
            for vertex in self.ends[edge(literal)].into_iter().filter(|_| literal % 2 == 0) {
                for place in 0..self.edges_at[vertex].len() {
                    let rival = 2 * self.edges_at[vertex][place];
                    if rival != literal && self.holds[rival as usize] {
                        return Some(vec![literal ^ 1, rival ^ 1]);
                    } else if rival != literal && !self.holds[rival as usize ^ 1] {
                        self.assign(rival ^ 1, Reason::Rival(literal / 2));
                    }
                }
            }
            let (failed, mut conflict) = (literal ^ 1, None);
            let mut watches = std::mem::take(&mut self.watches[failed as usize]);
            watches.retain_mut(|(index, other)| {
                if conflict.is_some() || self.holds[*other as usize] {
                    return true;
                }
                let literals = &mut self.clauses[*index as usize].literals;
                *other = literals[0] ^ literals[1] ^ failed;
                if self.holds[*other as usize] {
                    return true;
                }
                (literals[0], literals[1]) = (*other, failed);
                if let Some(open) = literals[2..].iter().position(|&literal| !self.holds[literal as usize ^ 1]) {
                    literals.swap(1, open + 2);
                    self.watches[literals[1] as usize].push((*index, *other));
                    return false;
                }
                if self.holds[*other as usize ^ 1] {
                    conflict = Some(literals.clone())
                } else {
                    self.assign(*other, Reason::Clause(*index))
                }
                true
            });
            self.watches[failed as usize] = watches;
            if conflict.is_some() {
                return conflict;
            }
        }
        None
    }

    /// The false literals that forced an edge's value.
    fn causes(&self, edge: usize) -> impl Iterator<Item = Literal> {
        let (rival, clause) = match self.reason[edge] {
            Reason::Choice => (None, &[][..]),
            Reason::Rival(rival) => (Some(2 * rival + 1), &[][..]),
            Reason::Clause(index) => (None, &self.clauses[index as usize].literals[1..]),
        };
        rival.into_iter().chain(clause.iter().copied())
    }

    /// Learns the clause of the first unique implication point, and jumps back to where it applies. Returns `false` if
    /// the conflict depends on no choice.
    fn learn(&mut self, conflict: Vec<Literal>) -> bool {
        let level = conflict.iter().map(|&literal| self.level[edge(literal)]).max().unwrap_or(0);
        if level == 0 {
            return false;
        }
        self.backtrack(level);
        let (mut learnt, mut pending, mut open, mut place) = (vec![0], conflict, 0, self.trail.len());
        loop {
            while let Some(literal) = pending.pop() {
                let at = edge(literal);
                if self.level[at] == 0 || self.seen[at] {
                    continue;
                }
                self.activity[at] += self.bump;
                // An edge that is in stands for all the rivals that it shuts out, which keeps clauses short.
                if let (Reason::Rival(rival), true) = (self.reason[at], self.level[at] < level) {
                    pending.push(2 * rival + 1);
                    continue;
                }
                self.seen[at] = true;
                if self.level[at] == level { open += 1 } else { learnt.push(literal) }
            }
            place = self.trail[..place]
                .iter()
                .rposition(|&literal| self.seen[edge(literal)])
                .expect("an open literal is on the trail");
            self.seen[edge(self.trail[place])] = false;
            open -= 1;
            if open == 0 {
                break;
            }
            pending.extend(self.causes(edge(self.trail[place])));
        }
        let is_implied = |at: usize| {
            !matches!(self.reason[at], Reason::Choice)
                && self.causes(at).all(|cause| self.seen[edge(cause)] || self.level[edge(cause)] == 0)
        };
        let mut literals = vec![self.trail[place] ^ 1];
        literals.extend(learnt[1..].iter().filter(|&&literal| !is_implied(edge(literal))));
        learnt[1..].iter().for_each(|&literal| self.seen[edge(literal)] = false);
        literals[1..].sort_unstable_by_key(|&literal| std::cmp::Reverse(self.level[edge(literal)]));
        let glue = literals.chunk_by(|&a, &b| self.level[edge(a)] == self.level[edge(b)]).count() as u32;
        self.backtrack(literals.get(1).map_or(0, |&literal| self.level[edge(literal)]));
        let asserted = literals[0];
        let reason = if literals.len() == 1 { Reason::Choice } else { Reason::Clause(self.add_clause(literals, glue)) };
        self.assign(asserted, reason);
        self.bump /= ACTIVITY_DECAY;
        if self.bump > 1e100 {
            self.activity.iter_mut().chain([&mut self.bump]).for_each(|activity| *activity *= 1e-100);
        }
        true
    }

    /// Drops the worse half of the learnt clauses. Only at level 0, where no reason is ever looked at.
    fn thin_out(&mut self) {
        let mut clauses = std::mem::take(&mut self.clauses);
        clauses.reverse();
        clauses.sort_by_key(|clause| clause.glue);
        clauses.truncate(clauses.len() / 2);
        self.watches.iter_mut().for_each(Vec::clear);
        clauses.into_iter().for_each(|Clause { literals, glue }| _ = self.add_clause(literals, glue));
    }
}
