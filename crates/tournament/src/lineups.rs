//! Which bots meet, by number and without a list: all combinations, or an even sample of them.

use rectangles_core::{Rng, derive_seed};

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

/// The rank of every combination of `k` of `n`, in an order that keeps the bots' counts close at every point.
///
/// Seat the bots round a table. Turning a line-up round it gives a family of line-ups that has every bot equally
/// often, and each line-up is in one family. The families are played one after another.
pub fn in_balanced_order(n: usize, k: usize) -> impl Iterator<Item = u64> + Send {
    // Every family has a line-up with bot 0 in it.
    let candidates = if k == 0 { 1 } else { choose(n - 1, k - 1) };
    (0..candidates).flat_map(move |rank| {
        if k == 0 {
            return vec![0];
        }
        let mut first = vec![0];
        first.extend(combination(n - 1, k - 1, rank).into_iter().map(|member| member + 1));
        family_of(&first, n)
    })
}

/// Empty unless `first` is the least of its family's line-ups, so that each family is given once.
fn family_of(first: &[usize], n: usize) -> Vec<u64> {
    let turned = |steps: usize| {
        let mut members: Vec<usize> = first.iter().map(|member| (member + steps) % n).collect();
        members.sort_unstable();
        members
    };
    if first.iter().any(|member| turned(n - member)[..] < *first) {
        return Vec::new();
    }

    // A regular line-up comes back to itself before a whole turn.
    let period = first[1..].iter().copied().find(|&member| turned(member) == first).unwrap_or(n);
    // Turning by its own size first visits bots that have not played yet.
    let mut is_taken = vec![false; period];
    let mut steps = 0;
    let mut ranks = Vec::new();
    while ranks.len() < period {
        while is_taken[steps] {
            steps = (steps + 1) % period;
        }
        is_taken[steps] = true;
        ranks.push(rank_of(&turned(steps)));
        steps = (steps + first.len()) % period;
    }
    ranks
}

/// Sample number `number` of `k` of `n`. Line-ups are dealt from a shuffled circle, which is shuffled anew whenever it
/// comes out even, so no bot is ever more than one match ahead of another.
///
/// If `k` divides `n`, one circle's line-ups share no bot. With `is_chained` the second circle is then the first one,
/// turned by a place, which links them all as soon as that can be done.
pub fn sampled(n: usize, k: usize, number: u64, seed: u64, is_chained: bool) -> Vec<usize> {
    let deals = (1..=n).find(|deals| (deals * k).is_multiple_of(n)).unwrap_or(n) as u64;
    let mut shuffle = number / deals;
    let mut first_place = (number % deals) as usize * k;
    if is_chained && shuffle == 1 {
        shuffle = 0;
        first_place += 1;
    }

    let mut rng = Rng::new(derive_seed(seed, "sample", shuffle));
    let mut circle: Vec<usize> = (0..n).collect();
    circle.sort_by_cached_key(|_| rng.bits());
    (0..k).map(|place| circle[(first_place + place) % n]).collect()
}
