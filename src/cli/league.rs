//! `rectangles league`

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use rectangles_base::{Error, Result, printable, shell_word};
use rectangles_bots::{BotSpec, Clock, Sandbox};
use rectangles_league::time::{self, Time};
use rectangles_league::{
    Invitation, MAX_UPLOAD_MB, Options, Recipes, Server, back_up, invite, log_to_standard_error, public_url,
    remove_unfinished_backup, renew_organiser_link, undo_void, void_matches, voids,
};
use serde_json::json;

use super::args::{RuleArgs, within};
use super::run_control::{on_stop_signal, survive_a_limit_on_file_size};
use super::{Context, course, output};
use crate::shipped::starter_kits;

/// Run a contest: people upload bots to a web page, and a ladder plays them
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  rectangles league serve contest
  rectangles league invite contest \"Ada Lovelace\"")]
pub enum Command {
    Serve(Box<ServeArgs>),
    /// Add entrants, and print their personal links. It works while the league is served
    #[command(after_help = "\
Examples:
  rectangles league invite contest \"Ada Lovelace\" \"Alan Turing\"
  rectangles league invite course --roster roster.csv --preview")]
    Invite {
        /// The league's folder
        dir: PathBuf,
        /// Their names, as the standings will show them
        #[arg(required_unless_present = "roster", value_name = "NAME")]
        names: Vec<String>,
        /// Give new links to people who are in the league already, by name or id; their old links stop working
        #[arg(long)]
        renew: bool,
        /// A CSV with the columns id, name and, if there are teams, team. People who are known by id keep their links
        #[arg(long, value_name = "FILE", conflicts_with_all = ["names", "renew"])]
        roster: Option<PathBuf>,
        /// Show what the roster would change, and change nothing
        #[arg(long, conflicts_with = "names")]
        preview: bool,
    },
    /// Make a new private link for the organiser, in place of the old one
    #[command(after_help = "Example:\n  rectangles league organiser contest")]
    Organiser {
        /// The league's folder
        dir: PathBuf,
    },
    #[command(flatten)]
    Course(course::Command),
    Void(VoidArgs),
    /// Copy a league to a new folder, even while it is served
    #[command(after_help = "Example:\n  rectangles league backup contest backups/monday")]
    Backup {
        /// The league's folder
        dir: PathBuf,
        /// A new or empty folder, which can be served in its place
        copy: PathBuf,
    },
}

/// Take the rated matches of a span of time out of the ratings, or put them back
///
/// With no flags, it lists the spans that are void. It works while the league is served, and deletes nothing. A TIME is
/// a date and time in this machine's zone, or is in RFC 3339.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles league void contest --from \"2030-01-31 14:00\" --until \"2030-01-31 15:30\"
  rectangles league void contest --undo 1")]
pub struct VoidArgs {
    /// The league's folder
    dir: PathBuf,
    /// The start of the span
    #[arg(long, value_name = "TIME", value_parser = time::parse)]
    from: Option<Time>,
    /// The end of the span [default: now]
    #[arg(long, value_name = "TIME", value_parser = time::parse, requires = "from")]
    until: Option<Time>,
    /// Count the matches of the span with this number again
    #[arg(long, value_name = "N", conflicts_with = "from")]
    undo: Option<u32>,
}

/// Serve a league, and make its folder on first use
///
/// The first start fixes the rules and the number of players. A new league of duels has the rules of the scenario
/// `contest`, with wet paint, unless you give --wet 0. Every other flag but --listen, --jobs and --seed is remembered
/// until you give it again. Bots always run in the sandbox, on the processor clock.
#[derive(clap::Args)]
#[command(
    after_help = "\
Examples:
  rectangles league serve contest
  rectangles league serve contest --players 2 --size 30 --house spiral,champion
  rectangles league serve phase-2 --from contest --vision 4
  rectangles league serve contest --url https://league.example.org",
    mut_arg("sandbox", |arg| arg.hide(true)),
    mut_arg("clock", |arg| arg.default_value("cpu").hide(true)),
    mut_arg("no_sandbox", |arg| arg.hide(true)),
    mut_arg("total_ms", |arg| arg.help("The milliseconds that a bot may think in all rounds of a match together. 0 means no limit [default: 60000]")),
    mut_arg("wet", |arg| arg.help("Fresh paint cannot be painted over or blanked for this many rounds [default: 16 in duels, and else 0]")),
    mut_arg("python", |arg| arg.help("The Python that runs bots, or the folder of its environment [default: the one that the first start finds]")),
    mut_arg("seed", |arg| arg.help("What the matches' seeds are made from [default: fresh ones]"))
)]
pub struct ServeArgs {
    /// The folder that holds all of the league
    dir: PathBuf,
    /// Start a new phase of this league, with its people, links and playing versions. Rules that you leave out stay
    #[arg(long, value_name = "OLD")]
    from: Option<PathBuf>,
    /// Where to listen. Port 0 picks one, and 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    listen: String,
    /// The address at which people reach it, for their links
    #[arg(long, value_parser = public_url)]
    url: Option<String>,
    /// How many players each match has [default: 4]
    #[arg(long, value_name = "N", value_parser = within(2..=26_usize))]
    players: Option<usize>,
    /// Bots of your own or shipped ones that play on the ladder for comparison, or `none` [default: spiral,diamond,mondrian]
    #[arg(long, value_name = "BOT,…")]
    house: Vec<String>,
    /// Which recipes to accept: `own` (neither a shipped bot nor the Champion stage), `any` or `none` [default: own]
    #[arg(long, value_name = "WHICH")]
    recipes: Option<Recipes>,
    /// How many matches to play at once [default: one for each core, and at least 2]
    #[arg(long, value_name = "N", value_parser = within(1..=1024_usize))]
    jobs: Option<usize>,
    /// The largest upload, in megabytes [default: 16]
    #[arg(long, value_name = "N", value_parser = within(1..=MAX_UPLOAD_MB))]
    upload_mb: Option<u32>,
    /// The megabytes for replays. When they are used up, the oldest replays are deleted [default: 2048]
    #[arg(long, value_name = "N", value_parser = within(1..=u32::MAX))]
    replay_mb: Option<u32>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::Serve(args) => serve(*args, context),
        Command::Invite { dir, roster: Some(file), preview, .. } => {
            course::import_roster(&dir, &file, preview, context)
        }
        Command::Invite { dir, names, renew, .. } => {
            if let Some(file) = names.iter().find(|name| name.contains('.') && Path::new(name).is_file()) {
                return Err(Error::Input(format!(
                    "`{file}` is a file, so nobody was added. To import it, use --roster"
                )));
            }
            invite(&dir, &names, renew)?.iter().try_for_each(|invitation| print_link(invitation, context))
        }
        Command::Course(command) => course::run(command, context),
        Command::Organiser { dir } => {
            let link = renew_organiser_link(&dir)?;
            if context.json { output::json(&json!({"organiser_link": link})) } else { output::say(link) }
        }
        Command::Void(args) => void(args, context),
        Command::Backup { dir, copy } => backup(&dir, &copy, context),
    }
}

pub fn print_link(invitation: &Invitation, context: &Context) -> Result<()> {
    if context.json {
        output::json(invitation)
    } else {
        output::say(format!("{}  {}", invitation.link, printable(&invitation.name)))
    }
}

fn void(args: VoidArgs, context: &Context) -> Result<()> {
    if let Some(since) = args.from {
        void_matches(&args.dir, since, args.until.unwrap_or_else(|| time::now() + 1))?;
    }
    if let Some(id) = args.undo {
        undo_void(&args.dir, id)?;
    }
    let voids = voids(&args.dir)?;
    if context.json {
        return voids.iter().try_for_each(output::json);
    }
    if voids.is_empty() {
        return output::say("No matches are void.");
    }
    voids.iter().try_for_each(|void| output::say(format!("{void}. `--undo {}` counts them again.", void.id)))
}

fn backup(folder: &Path, copy: &Path, context: &Context) -> Result<()> {
    let unfinished = copy.to_owned();
    on_stop_signal(move || {
        remove_unfinished_backup(&unfinished);
        std::process::exit(1);
    });
    back_up(folder, copy)?;
    let copy = copy.display().to_string();
    if context.json {
        output::json(&json!({"copy": copy}))
    } else {
        output::say(format!("Wrote {}.", printable(&copy)))
    }
}

fn serve(args: ServeArgs, context: &Context) -> Result<()> {
    let memory_mb = args.rules.limits.memory_mb;
    let flags = args.rules.scenario(&[])?;
    if flags.host.sandbox == Sandbox::Off {
        return Err(Error::Input("a league always confines its bots, so it has no --no-sandbox".to_owned()));
    }
    if flags.host.clock != Some(Clock::Cpu) {
        return Err(Error::Input(
            "a league always uses --clock cpu, so that no bot pays for another's time".to_owned(),
        ));
    }
    survive_a_limit_on_file_size();
    log_to_standard_error();
    let (stop, stopped) = mpsc::channel();
    let server = Server::start(Options {
        folder: args.dir.clone(),
        from: args.from,
        listen: args.listen,
        public_url: args.url,
        players: args.players,
        house: (!args.house.is_empty()).then(|| house_specs(&args.house)),
        flags,
        memory_mb,
        upload_mb: args.upload_mb,
        replay_mb: args.replay_mb,
        jobs: args.jobs,
        recipes: args.recipes,
        // systemd sets this when the output goes to its journal.
        is_output_logged: std::env::var_os("JOURNAL_STREAM").is_some_and(|stream| is_our_output(&stream)),
        resolver: context.resolver.clone(),
        kits: starter_kits(),
    })?;
    on_stop_signal(move || _ = stop.send(()));

    if context.json {
        output::json(&json!({"url": server.url, "organiser_link": server.organiser_link}))?;
    } else {
        announce(&server, &shell_word(&args.dir.to_string_lossy()))?;
    }
    _ = stopped.recv();
    drop(server);
    Ok(())
}

fn announce(server: &Server, folder: &str) -> Result<()> {
    let behind = server.public_url.as_ref().map_or(String::new(), |url| format!(", for {url}"));
    output::say(format!("The league is at {}{behind}. Ctrl-C stops it.", server.url))?;
    output::say(match &server.organiser_link {
        Some(link) => format!("Your private link as its organiser, which is shown only now:\n  {link}"),
        None => format!("For a new link as its organiser: rectangles league organiser {folder}"),
    })
}

/// systemd names the journal by its device and inode, since a desktop's terminals inherit the variable too.
#[cfg(unix)]
fn is_our_output(stream: &OsStr) -> bool {
    use std::os::unix::fs::MetadataExt;
    std::fs::metadata("/dev/stdout").is_ok_and(|output| *stream == *format!("{}:{}", output.dev(), output.ino()))
}

#[cfg(not(unix))]
fn is_our_output(_: &OsStr) -> bool {
    false
}

/// Commas part bots, and also a bot's overrides: `a:x=1,y=2,b` is two bots.
fn house_specs(lists: &[String]) -> Vec<BotSpec> {
    let mut words: Vec<String> = Vec::new();
    for part in lists.iter().flat_map(|list| list.split(',')).map(str::trim) {
        match words.last_mut() {
            Some(last) if part.contains('=') && !part.contains(':') => *last += &format!(",{part}"),
            _ if part.is_empty() || part == "none" => {}
            _ => words.push(part.to_owned()),
        }
    }
    words.iter().map(|word| BotSpec::parse(word)).collect()
}

#[test]
fn a_comma_in_overrides_does_not_part_house_bots() {
    let specs = house_specs(&["mondrian:jitter=0,rim=false, idle".to_owned(), "none".to_owned()]);

    assert_eq!(specs, ["mondrian:jitter=0,rim=false", "idle"].map(BotSpec::parse));
}
