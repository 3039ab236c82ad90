//! Many environments that step together, on several threads and without the GIL.

use std::sync::Mutex;

use numpy::{PyReadonlyArrayDyn, PyReadwriteArrayDyn};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::ThreadPool;
use rectangles_base::with_commas;
use rectangles_bots::{BotKind, BotSpec, make_names_unique};
use rectangles_core::{Game, Record, derive_seed, fresh_seed};

use crate::episode::{Episode, Report, Reward, Task};
use crate::errors::{choice, exception, seed, value_error, within};
use crate::live_match::resolver;
use crate::observation::View;
use crate::recorded_match::RecordedMatch;
use crate::rules;

const MAX_ENVS: i128 = 65_536;
/// Over all environments and players. More would end the process for lack of memory, with no exception.
const MAX_CELLS: usize = 1 << 28;

/// The fields of `Settings` in `_batch.py`.
#[derive(FromPyObject)]
struct Settings<'py> {
    learners: i128,
    opponents: Vec<String>,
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
}

#[pyclass(module = "rectangles._native")]
pub struct Batch {
    task: Task,
    /// Each is `None` until the first reset. The mutex only makes this `Sync`.
    episodes: Mutex<Vec<Option<Episode>>>,
    /// The threads that help the calling one, if any.
    pool: Option<ThreadPool>,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(envs: i128, threads: Option<i128>, settings: Settings) -> PyResult<Self> {
        let envs: usize = within("num_envs", envs, 1..=MAX_ENVS)?;
        let task = settings.into_task()?;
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
        Ok(Self { task, episodes: Mutex::new((0..envs).map(|_| None).collect()), pool })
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
        self.run(py, arrays, |task, index, slot, mut report| {
            let episode = match (seeds[index], &slot) {
                (None, Some(last)) => last.next(task),
                (seed, _) => {
                    Episode::new(task, seed.unwrap_or_else(|| derive_seed(fresh_seed(), "env", index as u64)), 0)
                }
            };
            slot.insert(episode).observe(&mut report);
        })
    }

    fn step(&mut self, py: Python, actions: PyReadonlyArrayDyn<i64>, arrays: Arrays) -> PyResult<()> {
        self.episode(0)?;
        // Another thread may change the array once the GIL is released.
        let actions = actions.as_slice()?.to_vec();
        let sizes = self.task.action_sizes();
        let each = self.task.learners * sizes.len();
        if actions.len() != each * self.episodes().len() {
            return Err(value_error("the actions do not fit the action space"));
        }
        for action in actions.chunks_exact(sizes.len()) {
            if let Some(place) = (0..sizes.len()).find(|&place| !(0..sizes[place]).contains(&action[place])) {
                let (number, max) = (action[place], sizes[place] - 1);
                return Err(value_error(format!("an action has {number} at index {place}, which takes 0 to {max}")));
            }
        }

        self.run(py, arrays, |task, index, slot, report| {
            if let Some(episode) = slot {
                episode.step(task, &actions[index * each..][..each], report);
            }
        })?;
        self.check_opponents()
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
        self.episodes()[index].as_ref().ok_or_else(|| PyRuntimeError::new_err("call reset() first"))
    }

    /// An opponent that has stopped on a bug would give away wins that mean nothing.
    fn check_opponents(&mut self) -> PyResult<()> {
        let faults = self.episodes().iter().flatten().flat_map(|episode| &episode.record().faults);
        faults
            .flatten()
            .next()
            .map_or(Ok(()), |fault| Err(PyRuntimeError::new_err(format!("an opponent failed: {fault}"))))
    }

    fn run(
        &mut self,
        py: Python,
        mut arrays: Arrays,
        work: impl Fn(&Task, usize, &mut Option<Episode>, Report) + Sync,
    ) -> PyResult<()> {
        let Self { task, episodes, pool } = self;
        let episodes = episodes.get_mut().expect("the mutex is never locked");
        let jobs = Mutex::new(arrays.split(task, episodes.len())?.into_iter().zip(episodes).enumerate());
        let next_job = |from_front: bool| {
            let mut jobs = jobs.lock().expect("no holder panics");
            if from_front { jobs.next() } else { jobs.next_back() }
        };
        let do_jobs = |from_front: bool| {
            while let Some((index, (report, slot))) = next_job(from_front) {
                work(task, index, slot, report);
            }
        };
        py.detach(|| match pool {
            // Starting at opposite ends keeps most environments in the cache of the core that last stepped them.
            Some(pool) => pool.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, _| do_jobs(false));
                do_jobs(true);
            }),
            None => do_jobs(true),
        });
        Ok(())
    }
}

impl Settings<'_> {
    fn into_task(self) -> PyResult<Task> {
        let learners: usize = within("the number of learning players", self.learners, 1..=26)?;
        let rules = rules::from_keywords(Some(&self.rules), learners + self.opponents.len())?;

        let resolver = resolver();
        let find = |word: &String| resolver.find(&BotSpec::parse(word)).map_err(exception);
        let mut bots: Vec<_> = self.opponents.iter().map(find).collect::<PyResult<_>>()?;
        make_names_unique(&mut Vec::from_iter(&mut bots), &[]);
        let mut opponents = Vec::new();
        for bot in bots {
            let BotKind::Recipe(recipe) = bot.kind else {
                return Err(value_error(format!(
                    "{} is a program; an opponent is a shipped bot or a recipe",
                    bot.spec
                )));
            };
            opponents.push((bot.name, recipe));
        }

        let rewards = [("score", Reward::Score), ("margin", Reward::Margin), ("rank", Reward::Rank)];
        Ok(Task {
            rules,
            learners,
            opponents,
            view: View::new(&self.observation, self.radius)?,
            learns_placement: choice("placement", &self.placement, &[("random", false), ("learned", true)])?,
            reward: choice("reward", &self.reward, &rewards)?,
        })
    }
}

impl Arrays<'_> {
    fn split(&mut self, task: &Task, envs: usize) -> PyResult<Vec<Report<'_>>> {
        let seen: usize = task.view.shape(&task.rules).iter().product();
        let cells = rows(&mut self.cells, envs, task.learners * seen)?;
        let robots = rows(&mut self.robots, envs, task.learners * task.rules.robots * 2)?;
        let rewards = rows(&mut self.rewards, envs, task.learners)?;
        let scores = rows(&mut self.scores, envs, task.players())?;
        let ends = rows(&mut self.terminated, envs, 1)?.zip(rows(&mut self.truncated, envs, 1)?);

        let mut reports = Vec::with_capacity(envs);
        for (((cells, robots), (rewards, scores)), (terminated, truncated)) in
            cells.zip(robots).zip(rewards.zip(scores)).zip(ends)
        {
            let (is_terminated, is_truncated) = (&mut terminated[0], &mut truncated[0]);
            reports.push(Report { cells, robots, rewards, scores, is_terminated, is_truncated });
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
        return Err(value_error("an array for the results has the wrong shape"));
    }
    Ok(values.chunks_exact_mut(length))
}
