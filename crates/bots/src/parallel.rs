//! Work on all cores.

use rayon::prelude::*;

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Does `work` for each number below `count` on several threads, and returns the results in order.
pub fn in_parallel<T: Send>(count: usize, jobs: usize, work: impl Fn(usize) -> T + Sync + Send) -> Vec<T> {
    let all = || (0..count).into_par_iter().with_max_len(1).map(&work).collect();
    match rayon::ThreadPoolBuilder::new().num_threads(jobs.min(count).max(1)).build() {
        Ok(pool) => pool.install(all),
        Err(_) => (0..count).map(work).collect(),
    }
}
