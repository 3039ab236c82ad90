//! Which bots meet, by number and without a list: all combinations, or an even sample of them.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use rectangles_core::derive_seed;

/// The number of ways to choose `k` of `n`, or `u64::MAX` if there are more.
pub fn choose(n: usize, k: usize) -> u64 {
    if k > n {
        return 0;
    }
    let mut ways: u128 = 1;
    for step in 0..k.min(n - k) {
        ways = ways * (n - step) as u128 / (step + 1) as u128;
        if ways > u128::from(u64::MAX) {
            return u64::MAX;
        }
    }
    ways as u64
}

/// Combination number `rank` of `k` of `n`, in colexicographic order.
pub fn combination(n: usize, k: usize, mut rank: u64) -> Vec<usize> {
    let mut members = vec![0; k];
    let mut member = n;
    for size in (1..=k).rev() {
        member = (size - 1..member).rfind(|&below| choose(below, size) <= rank).unwrap_or(size - 1);
        rank -= choose(member, size);
        members[size - 1] = member;
    }
    members
}

/// The inverse of [`combination`], for members in rising order.
pub fn rank_of(members: &[usize]) -> u64 {
    members.iter().enumerate().map(|(index, &member)| choose(member, index + 1)).sum()
}

/// Sample number `number` of `k` of `n`. Line-ups are dealt from a shuffled circle, which is shuffled anew whenever it
/// comes out even, so no bot is ever more than one match ahead of another.
pub fn sampled(n: usize, k: usize, number: u64, seed: u64) -> Vec<usize> {
    let deals = (1..=n).find(|deals| (deals * k).is_multiple_of(n)).unwrap_or(n) as u64;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(derive_seed(seed, "sample", number / deals));
    let mut circle: Vec<usize> = (0..n).collect();
    circle.sort_by_cached_key(|_| random.next_u64());
    (0..k).map(|place| circle[((number % deals) as usize * k + place) % n]).collect()
}
