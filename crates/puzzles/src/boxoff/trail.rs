//! A partial assignment of a SAT solver's variables, with the reason for each value.

/// The claim that a variable is true, as twice its number, or that it is false, as one more.
#[derive(Clone, Copy, PartialEq)]
pub struct Literal(u32);

impl Literal {
    pub fn new(variable: usize, value: bool) -> Self {
        Self(2 * variable as u32 + u32::from(!value))
    }

    pub fn variable(self) -> usize {
        self.index() / 2
    }

    pub fn value(self) -> bool {
        self.0.is_multiple_of(2)
    }

    pub fn negated(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Why a literal holds.
#[derive(Clone, Copy)]
pub enum Reason {
    /// It was decided, or it holds whatever is decided.
    Decision,
    /// It follows from these two, which may be the same.
    Literals([Literal; 2]),
    Clause(u32),
}

/// A clause whose literals are all false.
pub type Conflict = Vec<Literal>;

pub struct Trail {
    /// The literals that hold, in the order in which they were assigned.
    pub literals: Vec<Literal>,
    /// Where each decision is among them.
    pub level_starts: Vec<usize>,
    /// By literal.
    holds: Vec<bool>,
    /// By variable: how many decisions had been made when it was assigned, and why it was.
    origins: Vec<(u32, Reason)>,
}

impl Trail {
    pub fn new(variables: usize) -> Self {
        Self {
            literals: Vec::new(),
            level_starts: Vec::new(),
            holds: vec![false; 2 * variables],
            origins: vec![(0, Reason::Decision); variables],
        }
    }

    pub fn is_true(&self, literal: Literal) -> bool {
        self.holds[literal.index()]
    }

    pub fn is_false(&self, literal: Literal) -> bool {
        self.is_true(literal.negated())
    }

    pub fn is_open(&self, variable: usize) -> bool {
        let literal = Literal::new(variable, true);
        !self.is_true(literal) && !self.is_false(literal)
    }

    pub fn level(&self, literal: Literal) -> u32 {
        self.origins[literal.variable()].0
    }

    pub fn reason(&self, literal: Literal) -> Reason {
        self.origins[literal.variable()].1
    }

    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        self.holds[literal.index()] = true;
        self.origins[literal.variable()] = (self.level_starts.len() as u32, reason);
        self.literals.push(literal);
    }

    /// Assigns a literal that follows from two that hold.
    #[inline(always)]
    pub fn imply(&mut self, literal: Literal, causes: [Literal; 2]) -> Result<(), Conflict> {
        if self.is_true(literal) {
            return Ok(());
        }
        if self.is_false(literal) {
            return Err(vec![literal, causes[0].negated(), causes[1].negated()]);
        }
        self.assign(literal, Reason::Literals(causes));
        Ok(())
    }

    /// Takes back all but the first `level` decisions, and what followed from them.
    pub fn backtrack(&mut self, level: usize) {
        for literal in self.literals.drain(self.level_starts[level]..) {
            self.holds[literal.index()] = false;
        }
        self.level_starts.truncate(level);
    }
}
