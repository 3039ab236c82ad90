//! A set of small numbers in `N` words. Solvers are generic over `N`, so that a small board pays only for what it has.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bitset<const N: usize>([u64; N]);

impl<const N: usize> Bitset<N> {
    pub const EMPTY: Self = Self([0; N]);

    pub fn of(members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        for member in members {
            set.0[member / 64] |= 1 << (member % 64);
        }
        set
    }

    pub fn toggle(&mut self, member: usize) {
        self.0[member / 64] ^= 1 << (member % 64);
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Visits the members in rising order. Unlike an iterator, this unrolls into one tight loop for each word.
    #[inline(always)]
    pub fn visit_members(self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(index * 64 + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    /// Visits the members in rising order, up to the first error.
    #[inline(always)]
    pub fn try_members<E>(self, mut visit: impl FnMut(usize) -> Result<(), E>) -> Result<(), E> {
        for (index, word) in self.0.into_iter().enumerate() {
            members(word).try_for_each(|bit| visit(index * 64 + bit))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for index in 0..N {
            self.0[index] = operation(self.0[index], other.0[index]);
        }
        self
    }
}

impl<const N: usize> BitAnd for Bitset<N> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl<const N: usize> BitOr for Bitset<N> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl<const N: usize> BitOrAssign for Bitset<N> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const N: usize> Sub for Bitset<N> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}

/// The members of a set of one word, in rising order.
pub fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let member = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(member)
    })
}

/// Whether a set of one word has a member.
#[inline]
pub fn contains(set: u64, member: usize) -> bool {
    (set >> member) & 1 == 1
}
