//! Many environments that step together, on several threads and without the GIL.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use numpy::{PyArray3, PyReadonlyArrayDyn, PyReadwriteArrayDyn};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::ThreadPool;
use rectangles_base::{Result, with_commas};
use rectangles_bots::{Limits, MatchBuilder};
use rectangles_core::{Game, Record, Seat, derive_seed, fresh_seed};

use crate::episode::{Episode, Report, Reward, Task};
use crate::errors::{choice, exception, seed, value_error, within};
use crate::frame::frame;
use crate::lineup::{Host, Lineup, Player};
use crate::observation::View;
use crate::recorded_match::RecordedMatch;
use crate::rules;

/// A program that is an opponent has this long for a move, since training keeps the machine busy.
const MOVE_MS: u32 = 30_000;
/// A thread takes so many environments at a time, so that the threads seldom meet at the lock.
const ENVS_IN_A_JOB: usize = 8;
const MAX_ENVS: i128 = 65_536;
/// Over all environments and players. More would end the process for lack of memory, with no exception.
const MAX_CELLS: usize = 1 << 28;

/// The fields of `Settings` in `_batch.py`.
#[derive(FromPyObject)]
struct Settings<'py> {
    seats: Vec<Seat>,
    learners: usize,
    observation: String,
    radius: i128,
    placement: String,
    reward: String,
    rules: Bound<'py, PyDict>,
}

/// The fields of `Arrays` in `_batch.py`. Each has a row for every environment.
#[derive(FromPyObject)]
struct Arrays<'py> {
    cells: PyReadwriteArrayDyn<'py, u8>,
    robots: PyReadwriteArrayDyn<'py, i32>,
    rewards: PyReadwriteArrayDyn<'py, f32>,
    scores: PyReadwriteArrayDyn<'py, i32>,
    terminated: PyReadwriteArrayDyn<'py, bool>,
    truncated: PyReadwriteArrayDyn<'py, bool>,
    lineups: PyReadwriteArrayDyn<'py, i32>,
}

/// An episode, for pickling: its stream and number, its line-up, its match, its returns, and whether its end was reported.
type Saved<M> = ([u64; 2], i32, Option<M>, Vec<f32>, bool);

#[pyclass(module = "rectangles._native")]
pub struct Batch {
    task: Task,
    /// The process that owns its threads and its opponents' programs.
    process: u32,
    /// Each is `None` until the first reset, and after an error. The mutex only makes this `Sync`.
    episodes: Mutex<Vec<Option<Episode>>>,
    /// The threads that help the calling one, if any.
    pool: Option<ThreadPool>,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        py: Python,
        envs: i128,
        threads: Option<i128>,
        settings: Settings,
        lineup: (i32, Vec<Player>),
    ) -> PyResult<Self> {
        let envs: usize = within("num_envs", envs, 1..=MAX_ENVS)?;
        let task = settings.into_task(py, lineup)?;
        let padded = |side: i32| side as usize + 2 * task.view.margin();
        let seen = task.view.shape(&task.rules).iter().rev().skip(1).product::<usize>();
        let cells = envs * task.players() * seen.max(padded(task.rules.width) * padded(task.rules.height));
        if cells > MAX_CELLS {
            let [cells, limit] = [cells, MAX_CELLS].map(|count| with_commas(count as u64));
            return Err(value_error(format!("that needs {cells} cells in all, and the limit is {limit}")));
        }

        let cores = rectangles_bots::cores();
        let threads = threads.map_or(Ok(cores), |threads| within("threads", threads, 1..=1024))?.min(envs);
        let pool = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads - 1).build()).transpose();
        let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        Ok(Self { task, process: std::process::id(), episodes: Mutex::new((0..envs).map(|_| None).collect()), pool })
    }

    /// Of one learner's cells.
    #[getter]
    fn shape(&self) -> Vec<usize> {
        self.task.view.shape(&self.task.rules)
    }

    #[getter]
    fn robots(&self) -> usize {
        self.task.rules.robots
    }

    #[getter]
    fn action_sizes(&self) -> Vec<i64> {
        self.task.action_sizes()
    }

    /// An environment with no seed goes on to its next episode.
    fn reset(&mut self, py: Python, seeds: Vec<Option<i128>>, arrays: Arrays) -> PyResult<()> {
        let seeds: Vec<Option<u64>> =
            seeds.into_iter().map(|given| given.map(seed).transpose()).collect::<PyResult<_>>()?;
        if seeds.len() != self.episodes().len() {
            return Err(value_error(format!("{} seeds for {} environments", seeds.len(), self.episodes().len())));
        }
        self.run(py, arrays, |task, index, last, _| match (seeds[index], last) {
            (None, Some(last)) => last.next(task),
            (seed, _) => Episode::new(task, seed.unwrap_or_else(|| derive_seed(fresh_seed(), "env", index as u64)), 0),
        })
    }

    /// The step after an episode's last starts the next one.
    fn step(&mut self, py: Python, actions: PyReadonlyArrayDyn<i64>, arrays: Arrays) -> PyResult<()> {
        if self.episodes().iter().any(Option::is_none) {
            return Err(needs_a_reset());
        }
        // Another thread may change the array once the GIL is released.
        let actions = actions.as_slice()?.to_vec();
        let sizes = self.task.action_sizes();
        let each = arrays.rows(&self.task)? * sizes.len();
        if actions.len() != each * self.episodes().len() {
            return Err(value_error("the actions do not fit the action space"));
        }
        for action in actions.chunks_exact(sizes.len()) {
            if let Some(place) = (0..sizes.len()).find(|&place| !(0..sizes[place]).contains(&action[place])) {
                let (number, max) = (action[place], sizes[place] - 1);
                return Err(value_error(format!("an action has {number} at index {place}, which takes 0 to {max}")));
            }
        }

        self.run(py, arrays, |task, index, episode, report| {
            let mut episode = episode.expect("every environment has been reset");
            if episode.has_reported_its_end {
                return episode.next(task);
            }
            episode.step(task, &actions[index * each..][..each], report).map(|()| episode)
        })
    }

    /// For the matches that start from now on.
    fn set_lineup(&mut self, py: Python, number: i32, players: Vec<Player>) -> PyResult<()> {
        self.task.lineup =
            lineup_for(py, &self.task.seats[..self.task.learners], self.task.players(), (number, players))?;
        Ok(())
    }

    /// It touches no thread and no program, so it can be called after a fork.
    fn save(&mut self) -> Vec<Option<Saved<RecordedMatch>>> {
        let save = |episode: &Episode| {
            let record = Some(episode.record()).filter(|record| !record.places.is_empty());
            let played = record.cloned().map(RecordedMatch::new);
            let seeds = [episode.stream, episode.number];
            (seeds, episode.lineup.number, played, episode.returns.clone(), episode.has_reported_its_end)
        };
        self.episodes().iter().map(|episode| episode.as_ref().map(save)).collect()
    }

    fn restore(
        &mut self,
        py: Python,
        saved: Vec<Option<Saved<Py<RecordedMatch>>>>,
        lineups: HashMap<i32, Vec<Player>>,
    ) -> PyResult<()> {
        let task = &self.task;
        let read =
            |lineup: (i32, _)| Ok((lineup.0, lineup_for(py, &task.seats[..task.learners], task.players(), lineup)?));
        let lineups: HashMap<_, _> = lineups.into_iter().map(read).collect::<PyResult<_>>()?;
        let restore = |(seeds, lineup, played, returns, has_reported_its_end): Saved<Py<RecordedMatch>>| {
            let record = played.as_ref().map(|played| played.get().record());
            let fits = |record: &Record| record.rules == task.rules && record.names.len() == task.players();
            let lineup = lineups.get(&lineup).filter(|_| record.is_none_or(fits) && returns.len() == task.learners);
            let lineup = lineup.ok_or_else(|| value_error("the saved environment does not fit its settings"))?;
            let mut episode = finished(task, py.detach(|| Episode::restored(task, lineup.clone(), seeds, record)))?;
            (episode.returns, episode.has_reported_its_end) = (returns, has_reported_its_end);
            Ok(episode)
        };
        let episodes =
            saved.into_iter().map(|episode| episode.map(restore).transpose()).collect::<PyResult<Vec<_>>>()?;
        if episodes.len() != self.episodes().len() {
            return Err(value_error("the saved environments are not as many as these"));
        }
        *self.episodes() = episodes;
        Ok(())
    }

    fn frame<'py>(&mut self, py: Python<'py>, index: i128) -> PyResult<Bound<'py, PyArray3<u8>>> {
        frame(py, self.record(index)?)
    }

    fn recorded_match(&mut self, index: i128) -> PyResult<RecordedMatch> {
        let record = self.record(index)?;
        if record.places.is_empty() {
            return Err(PyRuntimeError::new_err("the robots have not been placed yet"));
        }
        Ok(RecordedMatch::new(record.clone()))
    }

    fn rows(&mut self, index: i128) -> PyResult<Vec<String>> {
        let record = self.record(index)?;
        let game = if record.places.is_empty() {
            Game::new(record.rules, record.names.len())
        } else {
            record.game_at(record.rounds())
        };
        Ok(game.board().rows())
    }
}

impl Batch {
    fn record(&mut self, index: i128) -> PyResult<&Record> {
        let index = within("the environment", index, 0..=self.episodes().len() as i128 - 1)?;
        Ok(self.episode(index)?.record())
    }

    fn episodes(&mut self) -> &mut Vec<Option<Episode>> {
        self.episodes.get_mut().expect("the mutex is never locked")
    }

    fn episode(&mut self, index: usize) -> PyResult<&Episode> {
        self.episodes()[index].as_ref().ok_or_else(needs_a_reset)
    }

    /// `work` takes each environment's episode, and gives the one to observe.
    fn run(
        &mut self,
        py: Python,
        mut arrays: Arrays,
        work: impl Fn(&Task, usize, Option<Episode>, &mut Report) -> Result<Episode> + Sync,
    ) -> PyResult<()> {
        let Self { task, episodes, pool, .. } = self;
        let episodes = episodes.get_mut().expect("the mutex is never locked");
        let rows = arrays.rows(task)?;
        let needs_more_rows = |episode: &Episode| episode.rows() > rows;
        if episodes.iter().flatten().any(needs_more_rows)
            || task.seats[rows..].iter().any(|&seat| task.lineup.is_driven(seat))
        {
            return Err(wrong_shape());
        }

        let mut reports = arrays.split(task, episodes.len(), rows)?;
        let jobs = Mutex::new(reports.chunks_mut(ENVS_IN_A_JOB).zip(episodes.chunks_mut(ENVS_IN_A_JOB)).enumerate());
        let next_job = |from_front: bool| {
            let mut jobs = jobs.lock().expect("no holder panics");
            if from_front { jobs.next() } else { jobs.next_back() }
        };
        let outcome = Mutex::new(Ok(()));
        let do_jobs = |from_front: bool| {
            while let Some((job, (reports, slots))) = next_job(from_front) {
                for (index, (report, slot)) in (job * ENVS_IN_A_JOB..).zip(reports.iter_mut().zip(slots)) {
                    match work(task, index, slot.take(), report) {
                        Ok(episode) => slot.insert(episode).observe(report),
                        Err(error) => return *outcome.lock().expect("no holder panics") = Err(error),
                    }
                }
            }
        };
        py.detach(|| match pool.as_ref().filter(|_| !task.lineup.has_kit_classes()) {
            // Starting at opposite ends keeps most environments in the cache of the core that last stepped them.
            Some(pool) => pool.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, _| do_jobs(false));
                do_jobs(true);
            }),
            None => do_jobs(true),
        });
        finished(task, outcome.into_inner().expect("no holder panics"))
    }
}

/// After a fork, the threads are gone, and the opponents' programs are still the parent's.
impl Drop for Batch {
    fn drop(&mut self) {
        if std::process::id() != self.process {
            std::mem::forget((
                std::mem::take(self.episodes()),
                self.pool.take(),
                std::mem::take(&mut self.task.host.builder),
            ));
        }
    }
}

/// A kit class's own exception comes first, since it has the traceback.
fn finished<T>(task: &Task, outcome: Result<T>) -> PyResult<T> {
    let raised = task.host.raised.lock().expect("no holder panics").take();
    raised.map_or_else(|| outcome.map_err(exception), Err)
}

fn lineup_for(
    py: Python,
    learners: &[Seat],
    count: usize,
    (number, players): (i32, Vec<Player>),
) -> PyResult<Arc<Lineup>> {
    let lineup = Lineup::new(py, number, players)?;
    if lineup.players() != count || !learners.iter().all(|&seat| lineup.is_driven(seat)) {
        return Err(value_error("the opponents do not fit the seats"));
    }
    Ok(Arc::new(lineup))
}

fn needs_a_reset() -> PyErr {
    PyRuntimeError::new_err("call reset() first")
}

fn wrong_shape() -> PyErr {
    value_error("an array for the results has the wrong shape")
}

impl Settings<'_> {
    fn into_task(self, py: Python, lineup: (i32, Vec<Player>)) -> PyResult<Task> {
        let Self { seats, learners, .. } = self;
        let rules = rules::from_keywords(Some(&self.rules), seats.len())?;
        within::<usize>("the number of learning players", learners as i128, 1..=seats.len() as i128)?;
        if !(0..seats.len()).all(|seat| seats.contains(&seat)) {
            return Err(value_error("each seat must be listed once"));
        }

        let rewards = [("score", Reward::Score), ("margin", Reward::Margin), ("rank", Reward::Rank)];
        Ok(Task {
            rules,
            lineup: lineup_for(py, &seats[..learners], seats.len(), lineup)?,
            host: Host {
                builder: MatchBuilder::new(Limits { move_ms: MOVE_MS, ..Limits::default() }),
                raised: Arc::default(),
            },
            seats,
            learners,
            view: View::new(&self.observation, self.radius)?,
            learns_placement: choice("placement", &self.placement, &[("random", false), ("learned", true)])?,
            reward: choice("reward", &self.reward, &rewards)?,
        })
    }
}

impl Arrays<'_> {
    /// How many seats of each environment they have room for.
    fn rows(&self, task: &Task) -> PyResult<usize> {
        let rows = self.robots.as_array().shape().get(1).copied();
        rows.filter(|rows| (task.learners..=task.players()).contains(rows)).ok_or_else(wrong_shape)
    }

    fn split(&mut self, task: &Task, envs: usize, seats: usize) -> PyResult<Vec<Report<'_>>> {
        let seen: usize = task.view.shape(&task.rules).iter().product();
        let cells = rows(&mut self.cells, envs, seats * seen)?;
        let robots = rows(&mut self.robots, envs, seats * task.rules.robots * 2)?;
        let rewards = rows(&mut self.rewards, envs, task.learners)?;
        let scores = rows(&mut self.scores, envs, task.players())?;
        let ends = rows(&mut self.terminated, envs, 1)?.zip(rows(&mut self.truncated, envs, 1)?).zip(rows(
            &mut self.lineups,
            envs,
            1,
        )?);

        let mut reports = Vec::with_capacity(envs);
        for (((cells, robots), (rewards, scores)), ((terminated, truncated), lineup)) in
            cells.zip(robots).zip(rewards.zip(scores)).zip(ends)
        {
            let (is_terminated, is_truncated) = (&mut terminated[0], &mut truncated[0]);
            reports.push(Report {
                cells,
                robots,
                rewards,
                scores,
                is_terminated,
                is_truncated,
                lineup: &mut lineup[0],
            });
        }
        Ok(reports)
    }
}

fn rows<'a, T: numpy::Element>(
    array: &'a mut PyReadwriteArrayDyn<T>,
    count: usize,
    length: usize,
) -> PyResult<impl Iterator<Item = &'a mut [T]>> {
    let values = array.as_slice_mut()?;
    if values.len() != count * length {
        return Err(wrong_shape());
    }
    Ok(values.chunks_exact_mut(length))
}
