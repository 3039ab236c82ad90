//! Starts a league.

use std::net::{SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use rectangles_base::{Error, Result, shell_line};
use rectangles_bots::{BotSpec, Resolver, check_sandbox, cores, find_python};
use rectangles_core::{RuleLists, Rules};
use rectangles_tournament::scenario::Scenario;

use crate::bots::Bots;
use crate::commands::new_organiser_link;
use crate::course::milestones::store_steps;
use crate::failure::Failure;
use crate::intake::Intake;
use crate::league::{League, StarterKit};
use crate::practice::queue::RunQueue;
use crate::recipes::Recipes;
use crate::scheduler::Scheduler;
use crate::settings::{Allowances, Game, missing_python};
use crate::store::{ServingLock, Store};
use crate::{house, web};

const DEFAULT_PLAYERS: usize = 4;

/// What is left out stays as it was at the last start.
pub struct Options {
    pub folder: PathBuf,
    /// The league of which this is a new phase.
    pub from: Option<PathBuf>,
    pub listen: String,
    pub public_url: Option<String>,
    pub players: Option<usize>,
    pub house: Option<Vec<BotSpec>>,
    /// The rules, the time limits and the seed.
    pub flags: Scenario,
    pub memory_mb: Option<u32>,
    pub upload_mb: Option<u32>,
    pub replay_mb: Option<u32>,
    pub jobs: Option<usize>,
    pub recipes: Option<Recipes>,
    /// Whether what is printed is kept where others can read it, so that no link may be.
    pub is_output_logged: bool,
    pub resolver: Resolver,
    pub kits: Vec<StarterKit>,
}

/// A league that is being served.
pub struct Server {
    /// Where it listens.
    pub url: String,
    pub public_url: Option<String>,
    /// Only if it is new, since no token is stored.
    pub organiser_link: Option<String>,
    league: Arc<League>,
    _web: web::Running,
    _lock: ServingLock,
}

impl Server {
    pub fn start(options: Options) -> Result<Self> {
        let no_sandbox =
            |cause| Error::Failed(format!("a league needs the sandbox, which does not work here: {cause}"));
        check_sandbox().map_err(no_sandbox)?;
        check_hidden_from_bots(&options.folder)?;
        let earlier = options.from.as_deref().map(Store::open).transpose()?;
        let earlier_game =
            earlier.as_ref().map(|old| old.read(|db| db.settings())).transpose()?.and_then(|old| old.game);
        // A mistake in a flag should leave no folder behind.
        if !Store::exists(&options.folder) {
            game_of(&options, earlier_game)?;
            listen(&options.listen)?;
        }
        for spec in options.house.iter().flatten() {
            options.resolver.find(spec)?;
        }

        let store = Store::open_or_create(&options.folder)?;
        let lock = store.lock_for_serving()?;
        if let Some(earlier) = &earlier {
            start_phase(&store, earlier, &options.folder)?;
        }
        let stored = store.read(|db| db.settings())?;
        let game = game_of(&options, stored.game.or(earlier_game))?;
        check_same_game(game, stored.game, &options.folder)?;
        let allowances = allowances_of(&options, stored.allowances);
        let (listener, url) = listen(&options.listen)?;

        let python = options.flags.host.python.map(Path::to_owned).or(stored.python).or_else(find_python);
        if let Some(warning) = missing_python(python.as_deref()) {
            tracing::warn!("{warning}.");
        }

        let resolver = Resolver { python: python.clone(), ..options.resolver };
        let bots = Bots::new(resolver, allowances.limits().host, store.cache())?;
        let league = Arc::new(League::new(store, bots, game, allowances, options.kits));
        let default_house = || house::DEFAULT_HOUSE.map(BotSpec::parse).to_vec();
        match options.house.or_else(|| (stored.game.is_none() && earlier_game.is_none()).then(default_house)) {
            Some(specs) => house::choose(&league, &specs)?,
            None => house::load_stored(&league)?,
        }
        let jobs = options.jobs.unwrap_or(cores().max(2));
        let scheduler = Scheduler::load(&league, jobs, options.flags.seed)?;

        let (public_url, organiser_link) = league.store.write_through(|db| {
            let settings = db.change_settings(|settings| {
                settings.game = Some(game);
                settings.allowances = allowances;
                settings.python = python;
                settings.recipes = options.recipes.unwrap_or(settings.recipes);
                settings.listening_url.clone_from(&url);
                settings.public_url = options.public_url.or(settings.public_url.take());
            })?;
            db.prune_replays()?;
            store_steps(db)?;
            let needs_link = settings.organiser_hash.is_none() && !options.is_output_logged;
            let organiser_link = needs_link.then(|| new_organiser_link(db)).transpose()?;
            Ok((settings.public_url, organiser_link))
        })?;
        if public_url.is_none() && listener.local_addr().is_ok_and(|address| address.ip().is_unspecified()) {
            tracing::warn!("links that commands print will work only on this machine; --url gives its public address");
        }

        let web = web::start(league.clone(), listener)?;
        let intake = Intake::new(league.clone());
        std::thread::spawn(move || intake.run());
        let runs = RunQueue::new(league.clone(), jobs);
        std::thread::spawn(move || runs.run());
        std::thread::spawn(move || scheduler.run());
        Ok(Self { url, public_url, organiser_link, league, _web: web, _lock: lock })
    }
}

/// Matches and trials that are going on are dropped, and are played again after the next start.
impl Drop for Server {
    fn drop(&mut self) {
        self.league.is_stopping.store(true, Ordering::Relaxed);
        self.league.store.checkpoint();
    }
}

/// The log has a line for each upload, each form and each trouble, and never a token.
pub fn log_to_standard_error() {
    _ = tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).with_ansi(false).try_init();
}

fn check_hidden_from_bots(folder: &Path) -> Result<()> {
    let absolute = std::path::absolute(folder).map_err(|error| Error::in_file(folder, error))?;
    let real = absolute.ancestors().find_map(|above| above.canonicalize().ok()).unwrap_or_default();
    if real.starts_with("/usr") {
        return Err(Error::in_file(folder, "is under /usr, which every bot can read; choose another folder"));
    }
    Ok(())
}

/// The same command again goes on with the phase that it started.
fn start_phase(store: &Store, earlier: &Store, folder: &Path) -> Result<()> {
    let source = earlier.folder().display().to_string();
    let (settings, entrants) = store.read(|db| Ok((db.settings()?, db.entrants()?)))?;
    match settings.phase_of {
        Some(known) if known == source => Ok(()),
        _ if settings.game.is_some() || !entrants.is_empty() => {
            Err(Error::in_file(folder, "is a league already. Name a new folder for the phase, or leave out --from"))
        }
        _ => Ok(earlier.read(|old| {
            if old.pending_changes()? > 0 {
                return Err(Failure::invalid(format!(
                    "uploads wait for their trial in {source}; serve it until they are done"
                )));
            }
            store.write_through(|db| db.carry_over(old, source.clone()))
        })?),
    }
}

/// The game that the flags ask for. What they leave out is as in `stored`.
fn game_of(options: &Options, stored: Option<Game>) -> Result<Game> {
    let mut scenario = options.flags.clone();
    if let Some(stored) = stored {
        scenario = Scenario::default().with_rules(&stored.rules).overridden_by(scenario);
    }
    let [mut rules] = scenario.rules_grid()?[..] else {
        return Err(Error::Input("a league takes one value for each rule".to_owned()));
    };
    let players = options.players.or(stored.map(|game| game.players)).unwrap_or(DEFAULT_PLAYERS);
    rules.check(players).map_err(Error::Input)?;
    if stored.is_none() && players == 2 {
        rules = for_a_new_league_of_duels(rules, &options.flags.rules);
    }
    Ok(Game { rules, players })
}

/// Without wet paint a duel is decided by its opening. With it, the last cells are not worth waiting for.
fn for_a_new_league_of_duels(rules: Rules, given: &RuleLists) -> Rules {
    let contest = RuleLists::of(&[rules.for_a_contest()]).overridden_by(given.clone()).first();
    if contest.wet > 0 { contest } else { rules }
}

fn check_same_game(game: Game, stored: Option<Game>, folder: &Path) -> Result<()> {
    match stored {
        Some(stored) if stored != game => {
            let flags = Scenario { players: vec![stored.players], ..Scenario::default() }.with_rules(&stored.rules);
            let cause = format!(
                "this league is played with {}, and results under other rules would not compare. Leave out the \
                 rules, or start a new phase with --from",
                shell_line(&flags.words())
            );
            Err(Error::in_file(folder, cause))
        }
        _ => Ok(()),
    }
}

fn allowances_of(options: &Options, stored: Allowances) -> Allowances {
    let flags = &options.flags;
    Allowances {
        start_ms: flags.start_ms.unwrap_or(stored.start_ms),
        move_ms: flags.move_ms.unwrap_or(stored.move_ms),
        total_ms: flags.total_ms.unwrap_or(stored.total_ms),
        memory_mb: options.memory_mb.unwrap_or(stored.memory_mb),
        build_seconds: flags.host.build_seconds.unwrap_or(stored.build_seconds),
        upload_mb: options.upload_mb.unwrap_or(stored.upload_mb),
        replay_mb: options.replay_mb.unwrap_or(stored.replay_mb),
    }
}

/// A port alone means this machine only.
fn listen(address: &str) -> Result<(TcpListener, String)> {
    let address = address.parse::<u16>().map_or_else(|_| address.to_owned(), |port| format!("127.0.0.1:{port}"));
    let refused = |error: std::io::Error| match error.kind() {
        std::io::ErrorKind::InvalidInput => {
            Error::Input(format!("--listen {address}: expected one like 127.0.0.1:8080"))
        }
        _ => Error::Failed(format!("cannot listen on {address}: {error}. --listen chooses another address")),
    };
    let listener = TcpListener::bind(&address).map_err(refused)?;
    let mut local: SocketAddr = listener.local_addr().map_err(refused)?;
    if local.ip().is_unspecified() {
        local.set_ip([127, 0, 0, 1].into());
    }
    Ok((listener, format!("http://{local}")))
}
