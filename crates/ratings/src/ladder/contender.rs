//! Who is on a ladder.

/// One fixed piece of code that is rated: a version of an entrant's bot, or a house bot. Ids index tables, so they
/// must be small.
pub type BotId = u32;

/// A bot that plays now.
#[derive(Clone, Debug, PartialEq)]
pub struct Contender {
    pub bot: BotId,
    pub is_house: bool,
    /// The same entrant's other versions, oldest first.
    pub earlier: Vec<BotId>,
}

impl Contender {
    /// The one that plays comes first, then the others from the newest.
    pub(super) fn versions(&self) -> impl Iterator<Item = BotId> {
        let others = self.earlier.iter().rev().copied().filter(|&version| version != self.bot);
        std::iter::once(self.bot).chain(others)
    }
}
