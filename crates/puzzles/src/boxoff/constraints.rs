//! BoxOff as constraints on two kinds of variable: whether two like stones are a pair, and which of two stones goes
//! first.
//!
//! Each stone is in one pair, the stones in a pair's rectangle go before both of its own, and the order is transitive.
//! As clauses, the last alone would be two million on the largest board of the article. Here it is two operations on
//! bit sets.

use super::learning::Theory;
use super::trail::{Conflict, Literal, Trail};
use crate::bitset::Bitset;

/// Two like stones. Stones are numbered row by row.
#[derive(Clone, Copy)]
pub struct Candidate<const N: usize> {
    pub stones: [usize; 2],
    /// The other stones in their rectangle.
    pub blockers: Bitset<N>,
}

/// What is fixed about a stone and one other.
#[derive(Clone, Copy)]
struct Relation<const N: usize> {
    /// That they are a pair, if they are alike.
    is_paired: Literal,
    /// That the stone goes before the other.
    goes_first: Literal,
    /// The stone's partners that the other is in the way of.
    blocked_partners: Bitset<N>,
}

/// What the literals so far say about a stone.
#[derive(Clone, Copy)]
struct Stone<const N: usize> {
    possible_partners: Bitset<N>,
    earlier: Bitset<N>,
    later: Bitset<N>,
}

/// The first variables are the candidates, in their order.
pub struct Constraints<'a, const N: usize> {
    candidates: &'a [Candidate<N>],
    /// By variable. If one for the order is true, its first stone goes first.
    stones_of: Vec<[u16; 2]>,
    /// By stone, and then by the other.
    relations: Vec<Relation<N>>,
    stones: Vec<Stone<N>>,
    pairs_made: usize,
}

impl<'a, const N: usize> Constraints<'a, N> {
    pub fn new(stone_count: usize, candidates: &'a [Candidate<N>]) -> Self {
        let unused = Literal::new(0, true);
        let unrelated = Relation { is_paired: unused, goes_first: unused, blocked_partners: Bitset::EMPTY };
        let mut relations = vec![unrelated; stone_count * stone_count];
        let unknown = Stone { possible_partners: Bitset::EMPTY, earlier: Bitset::EMPTY, later: Bitset::EMPTY };
        let mut stones = vec![unknown; stone_count];
        let mut stones_of = Vec::new();

        for &Candidate { stones: [a, b], blockers } in candidates {
            for (stone, partner) in [(a, b), (b, a)] {
                let own = &mut relations[stone * stone_count..];
                let partners = Bitset::of([partner]);
                own[partner].is_paired = Literal::new(stones_of.len(), true);
                blockers.visit_members(|blocker| own[blocker].blocked_partners |= partners);
                stones[stone].possible_partners |= partners;
            }
            stones_of.push([a as u16, b as u16]);
        }
        for b in 0..stone_count {
            for a in 0..b {
                relations[a * stone_count + b].goes_first = Literal::new(stones_of.len(), true);
                relations[b * stone_count + a].goes_first = Literal::new(stones_of.len(), false);
                stones_of.push([a as u16, b as u16]);
            }
        }
        Self { candidates, stones_of, relations, stones, pairs_made: 0 }
    }

    fn relation(&self, stone: usize, other: usize) -> &Relation<N> {
        &self.relations[stone * self.stones.len() + other]
    }

    fn claim_of(&self, literal: Literal) -> Claim {
        let [a, b] = self.stones_of[literal.variable()].map(usize::from);
        match (literal.variable() < self.candidates.len(), literal.value()) {
            (true, true) => Claim::Paired(a, b),
            (true, false) => Claim::Apart(a, b),
            (false, true) => Claim::Before(a, b),
            (false, false) => Claim::Before(b, a),
        }
    }

    /// Makes a claim in the bit sets, or takes it back.
    fn toggle(&mut self, claim: Claim) {
        match claim {
            Claim::Paired(..) => {}
            Claim::Apart(a, b) => {
                self.stones[a].possible_partners.toggle(b);
                self.stones[b].possible_partners.toggle(a);
            }
            Claim::Before(first, second) => {
                self.stones[first].later.toggle(second);
                self.stones[second].earlier.toggle(first);
            }
        }
    }

    fn part_from(&self, stone: usize, partners: Bitset<N>, cause: Literal, trail: &mut Trail) -> Result<(), Conflict> {
        let apart = |partner: usize| self.relation(stone, partner).is_paired.negated();
        (partners & self.stones[stone].possible_partners).try_members(|partner| trail.imply(apart(partner), [cause; 2]))
    }
}

/// What a literal says about two stones.
#[derive(Clone, Copy)]
enum Claim {
    Paired(usize, usize),
    Apart(usize, usize),
    Before(usize, usize),
}

impl<const N: usize> Theory for Constraints<'_, N> {
    fn variable_count(&self) -> usize {
        self.stones_of.len()
    }

    fn choice_count(&self) -> usize {
        self.candidates.len()
    }

    /// Each stone needs a partner.
    fn clauses(&self) -> Vec<Vec<Literal>> {
        let mut clauses = vec![Vec::new(); self.stones.len()];
        for (variable, candidate) in self.candidates.iter().enumerate() {
            for stone in candidate.stones {
                clauses[stone].push(Literal::new(variable, true));
            }
        }
        clauses
    }

    fn propagate(&mut self, literal: Literal, trail: &mut Trail) -> Result<(), Conflict> {
        let claim = self.claim_of(literal);
        self.toggle(claim);
        self.pairs_made += usize::from(matches!(claim, Claim::Paired(..)));

        let before = |first: usize, second: usize| self.relation(first, second).goes_first;
        match claim {
            Claim::Apart(..) => Ok(()),
            Claim::Paired(a, b) => {
                self.part_from(a, self.stones[a].possible_partners - Bitset::of([b]), literal, trail)?;
                self.part_from(b, self.stones[b].possible_partners - Bitset::of([a]), literal, trail)?;
                self.candidates[literal.variable()].blockers.try_members(|blocker| {
                    trail.imply(before(blocker, a), [literal; 2])?;
                    trail.imply(before(blocker, b), [literal; 2])
                })
            }
            Claim::Before(first, second) => {
                self.part_from(first, self.relation(first, second).blocked_partners, literal, trail)?;
                let newly_later = self.stones[second].later - self.stones[first].later;
                newly_later.try_members(|last| trail.imply(before(first, last), [literal, before(second, last)]))?;
                let newly_earlier = self.stones[first].earlier - self.stones[second].earlier;
                newly_earlier.try_members(|early| trail.imply(before(early, second), [literal, before(early, first)]))
            }
        }
    }

    fn undo(&mut self, literal: Literal) {
        let claim = self.claim_of(literal);
        self.toggle(claim);
        self.pairs_made -= usize::from(matches!(claim, Claim::Paired(..)));
    }

    fn progress(&self) -> usize {
        self.pairs_made
    }
}
