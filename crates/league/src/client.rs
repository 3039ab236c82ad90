//! The entrant's side of the API.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use rectangles_base::{Activity, Error, Result, shortened};
use rectangles_bots::Packed;
use rectangles_core::FaultKind;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ureq::http::{Response, Uri};

use crate::tokens::new_token;

/// An upload may have to wait for its turn.
const TIMEOUT: Duration = Duration::from_secs(600);
const POLL_INTERVAL: Duration = Duration::from_millis(300);
const RETRY_INTERVAL: Duration = Duration::from_secs(2);
/// How long it keeps trying a league that does not answer, as while that is restarted.
const MAX_OUTAGE: Duration = Duration::from_secs(15);
/// How long it keeps trying a league that asks it to.
const MAX_BUSY_TIME: Duration = Duration::from_secs(180);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Waiting,
    Accepted,
    Rejected,
}

impl Status {
    pub(crate) const ALL: [Self; 3] = [Self::Waiting, Self::Accepted, Self::Rejected];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Accepted => "accepted",
            Self::Rejected => "rejected",
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Submission {
    pub id: u32,
    pub status: Status,
    /// Its number among the entrant's versions, once it is accepted.
    pub version: Option<u32>,
    pub log: String,
    /// The line of the file that the log of a rejection points to.
    pub line: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RunStatus {
    Waiting,
    Done,
    /// The bot could not be built. A fault in a match does not fail a run.
    Failed,
}

impl RunStatus {
    pub(crate) const ALL: [Self; 3] = [Self::Waiting, Self::Done, Self::Failed];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Done => "done",
            Self::Failed => "failed",
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct TestRun {
    pub id: u32,
    pub status: RunStatus,
    pub log: String,
    /// The line of the file that the log of a failure points to.
    pub line: Option<u32>,
    /// While it waits for its turn: how many runs are being played or come before it.
    pub ahead: Option<usize>,
    pub against: String,
    pub games: u32,
    /// These three count against the rival alone.
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// Of a comparison that is over.
    pub verdict: Option<String>,
    pub matches: Vec<RunMatch>,
}

/// Its lists are by seat. The run's owner has the first, and the rival the second.
#[derive(Serialize, Deserialize)]
pub struct RunMatch {
    pub seed: u64,
    pub scores: Vec<u32>,
    pub ranks: Vec<u32>,
    pub faults: Vec<Option<FaultKind>>,
    /// A route.
    pub replay: String,
}

#[derive(Deserialize)]
struct Refusal {
    error: String,
}

/// A request that failed, and for how long it is worth repeating.
struct Setback {
    error: Error,
    patience: Duration,
}

pub struct Client {
    agent: ureq::Agent,
    /// With no path.
    pub url: String,
    authorization: String,
}

impl Client {
    /// `address` may be that of any page of the league. A personal link brings its own token, and serves as one.
    pub fn new(address: &str, token: Option<&str>) -> Result<Self> {
        let address = address.trim();
        let uri = whole_address(address);
        let (Some(scheme @ ("http" | "https")), Some(host)) = (uri.scheme_str(), uri.authority()) else {
            return Err(Error::Input(format!(
                "--to {address}: expected an address such as https://league.example.org"
            )));
        };

        let token = token.map(str::trim).filter(|token| !token.is_empty());
        let Some(token) = token.or(uri.path().strip_prefix("/enter/")).and_then(|text| text.rsplit('/').next()) else {
            let advice =
                "your token is needed: give --token, or set RECTANGLES_TOKEN. It is the end of your personal link";
            return Err(Error::Input(advice.to_owned()));
        };
        if !token.chars().all(|letter| letter.is_ascii_graphic()) {
            return Err(Error::Input("the token has only letters and digits; copy it again".to_owned()));
        }

        #[expect(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but aws-lc would add minutes to every first build"
        )]
        let provider = rustls::crypto::ring::default_provider();
        _ = provider.install_default();
        let config =
            ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).timeout_global(Some(TIMEOUT));
        // A proxy is another machine, and would see the token.
        let config = if is_this_machine(&uri) { config.proxy(None) } else { config };
        let config = config.timeout_connect(Some(MAX_OUTAGE));
        Ok(Self {
            agent: config.build().into(),
            url: format!("{scheme}://{host}"),
            authorization: format!("Bearer {token}"),
        })
    }

    pub fn upload(&self, file: &Packed) -> Result<Submission> {
        self.send("submissions", file, &[])
    }

    /// `options` are those of the route, such as `against`.
    pub fn start_run(&self, file: &Packed, options: &[(&str, String)]) -> Result<TestRun> {
        self.send("runs", file, options)
    }

    pub fn wait_for_run(&self, mut run: TestRun) -> Result<TestRun> {
        let activity = Activity::counting("matches", 0, run.games.into());
        while run.status == RunStatus::Waiting {
            let address = format!("{}/api/runs/{}?after={}", self.url, run.id, run.matches.len());
            run =
                self.ask(&activity, || self.agent.get(&address).header("Authorization", &self.authorization).call())?;
            activity.set_done(run.matches.len() as u64);
            activity.set_detail(run.ahead.map(|ahead| format!("{ahead} ahead of it")).unwrap_or_default());
        }
        Ok(run)
    }

    /// However often it has to be sent, the league stores it once.
    fn send<T: DeserializeOwned>(&self, route: &str, file: &Packed, options: &[(&str, String)]) -> Result<T> {
        let activity = Activity::start(format!("Uploading {}", file.filename));
        let key = new_token();
        self.ask(&activity, || {
            let request = self.agent.post(format!("{}/api/{route}", self.url)).query("filename", &file.filename);
            let request = request.query_pairs(options.iter().map(|(name, value)| (name, value)));
            request.header("Authorization", &self.authorization).header("Idempotency-Key", &key).send(&file.bytes[..])
        })
    }

    pub fn wait_for_trial(&self, id: u32) -> Result<Submission> {
        let activity = Activity::start("Waiting for the trial");
        let address = format!("{}/api/submissions/{id}", self.url);
        loop {
            let get = || self.agent.get(&address).header("Authorization", &self.authorization).call();
            let submission: Submission = self.ask(&activity, get)?;
            if submission.status != Status::Waiting {
                return Ok(submission);
            }
            activity.set_detail(shortened(&submission.log, 120));
            std::thread::sleep(POLL_INTERVAL);
        }
    }

    /// Sends a request, and sends it again while that may help.
    fn ask<T: DeserializeOwned>(&self, activity: &Activity, send: impl Fn() -> Sent) -> Result<T> {
        let mut first_failure = None;
        loop {
            match self.read(send()) {
                Ok(answer) => return Ok(answer),
                Err(Setback { error, patience }) => {
                    if first_failure.get_or_insert_with(Instant::now).elapsed() >= patience {
                        return Err(error);
                    }
                    activity.set_detail(format!("trying again, since {error}"));
                    std::thread::sleep(RETRY_INTERVAL);
                }
            }
        }
    }

    fn read<T: DeserializeOwned>(&self, sent: Sent) -> Result<T, Setback> {
        let url = &self.url;
        let unreachable = |error| {
            let (cause, patience) = explain(&error);
            Setback { error: Error::Failed(format!("cannot reach {url}: {cause}")), patience }
        };
        let mut response = sent.map_err(unreachable)?;
        let status = response.status();
        let body = response.body_mut().read_to_vec().map_err(unreachable)?;
        let patience = match status.as_u16() {
            _ if response.headers().contains_key("retry-after") => MAX_BUSY_TIME,
            // These are a proxy's answers while the league behind it is down.
            502..=504 => MAX_OUTAGE,
            _ => Duration::ZERO,
        };

        if let Ok(Refusal { error }) = serde_json::from_slice(&body) {
            let message = format!("{url} says: {}", shortened(&error, 500));
            let is_passing = status.is_server_error() || status == 429;
            return Err(Setback {
                error: if is_passing { Error::Failed(message) } else { Error::Input(message) },
                patience,
            });
        }
        let hint = if status.is_redirection() { "; try https://" } else { "" };
        let error = Error::Failed(format!("{url} did not answer as a league does, but with {status}{hint}"));
        serde_json::from_slice(&body).ok().filter(|_| status.is_success()).ok_or(Setback { error, patience })
    }
}

type Sent = Result<Response<ureq::Body>, ureq::Error>;

/// A token goes to another machine unencrypted only if the address itself says `http://`.
fn whole_address(address: &str) -> Uri {
    let with = |scheme: &str| format!("{scheme}{address}").parse::<Uri>().unwrap_or_default();
    if address.contains("://") {
        with("")
    } else if is_this_machine(&with("http://")) {
        with("http://")
    } else {
        with("https://")
    }
}

fn is_this_machine(uri: &Uri) -> bool {
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

/// The cause, and for how long it is worth trying again.
fn explain(error: &ureq::Error) -> (String, Duration) {
    let ureq::Error::Io(cause) = error else {
        let is_passing = matches!(error, ureq::Error::Timeout(_) | ureq::Error::ConnectionFailed);
        return (error.to_string(), if is_passing { MAX_OUTAGE } else { Duration::ZERO });
    };
    let advice = match cause.get_ref().and_then(|inner| inner.downcast_ref()) {
        Some(rustls::Error::InvalidCertificate(_)) => {
            "no public authority vouches for its certificate. If you trust it, upload in your browser"
        }
        Some(rustls::Error::InvalidMessage(_)) => {
            "it does not speak HTTPS. If you trust this network with your token, start the address with http://"
        }
        _ => return (cause.to_string(), MAX_OUTAGE),
    };
    (advice.to_owned(), Duration::ZERO)
}

#[test]
fn only_this_machine_is_asked_over_plain_http_unless_the_address_says_so() {
    for (typed, url) in [
        ("league.example.org", "https://league.example.org"),
        ("192.0.2.1:8080/me", "https://192.0.2.1:8080"),
        ("localhost.example.org", "https://localhost.example.org"),
        ("localhost@example.org", "https://localhost@example.org"),
        ("http://192.0.2.1:8080", "http://192.0.2.1:8080"),
        ("localhost:8080", "http://localhost:8080"),
        ("[::1]:8080", "http://[::1]:8080"),
    ] {
        let client = Client::new(typed, Some("token")).unwrap();

        assert_eq!(client.url, url);
        assert_eq!(client.agent.config().max_redirects(), 0);
    }
}
