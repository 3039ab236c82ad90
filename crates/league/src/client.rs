//! The entrant's side of the API.

use std::time::Duration;

use rectangles_base::{Error, Result, shortened};
use rectangles_bots::Packed;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ureq::http::{Response, Uri};

const TIMEOUT: Duration = Duration::from_secs(150);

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
}

#[derive(Deserialize)]
struct Refusal {
    error: String,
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
        let whole = if address.contains("://") { address.to_owned() } else { format!("http://{address}") };
        let uri: Uri = whole.parse().unwrap_or_default();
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
        Ok(Self {
            agent: config.build().into(),
            url: format!("{scheme}://{host}"),
            authorization: format!("Bearer {token}"),
        })
    }

    pub fn upload(&self, file: &Packed) -> Result<Submission> {
        let request = self.agent.post(format!("{}/api/submissions", self.url)).query("filename", &file.filename);
        self.read(request.header("Authorization", &self.authorization).send(&file.bytes[..]))
    }

    pub fn submission(&self, id: u32) -> Result<Submission> {
        let request = self.agent.get(format!("{}/api/submissions/{id}", self.url));
        self.read(request.header("Authorization", &self.authorization).call())
    }

    fn read<T: DeserializeOwned>(&self, sent: Result<Response<ureq::Body>, ureq::Error>) -> Result<T> {
        let url = &self.url;
        let unreachable = |error| Error::Failed(format!("cannot reach {url}: {}", explain(&error)));
        let mut response = sent.map_err(unreachable)?;
        let status = response.status();
        let body = response.body_mut().read_to_vec().map_err(unreachable)?;

        if let Ok(Refusal { error }) = serde_json::from_slice(&body) {
            let message = format!("{url} says: {}", shortened(&error, 500));
            let is_passing = status.is_server_error() || status == 429;
            return Err(if is_passing { Error::Failed(message) } else { Error::Input(message) });
        }
        let hint = if status.is_redirection() { "; try https://" } else { "" };
        let not_a_league = || Error::Failed(format!("{url} did not answer as a league does, but with {status}{hint}"));
        serde_json::from_slice(&body).ok().filter(|_| status.is_success()).ok_or_else(not_a_league)
    }
}

fn explain(error: &ureq::Error) -> String {
    let ureq::Error::Io(cause) = error else { return error.to_string() };
    match cause.get_ref().and_then(|inner| inner.downcast_ref()) {
        Some(rustls::Error::InvalidCertificate(_)) => {
            "no public authority vouches for its certificate. If you trust it, upload in your browser".to_owned()
        }
        Some(rustls::Error::InvalidMessage(_)) => "it does not speak HTTPS; try http://".to_owned(),
        _ => cause.to_string(),
    }
}
