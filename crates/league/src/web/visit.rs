//! One request: who is asking, and for what.

use std::str::FromStr;
use std::sync::Arc;

use axum::http::header::{AUTHORIZATION, COOKIE, HOST, ORIGIN};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};
use rectangles_base::shortened;
use rectangles_bots::Packed;

use super::site::Site;
use crate::failure::{Failure, Result};
use crate::league::League;
use crate::settings::Settings;
use crate::store::{Db, Entrant, EntrantId};
use crate::tokens::{form_key, hash_of, is_same_secret};

pub const FORM_KEY: &str = "form-key";

/// One browser can have both, as when an organiser tries the league as an entrant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Entrant,
    Organiser,
}

pub struct Visit {
    pub site: Arc<Site>,
    pub settings: Settings,
    pub entrant: Option<Entrant>,
    /// Each only if it is valid.
    entrant_token: Option<String>,
    organiser_token: Option<String>,
    /// A page of another site cannot set that header.
    has_bearer_token: bool,
    headers: HeaderMap,
    pub path: String,
    /// From the path, the query and the form.
    pub fields: Vec<(String, String)>,
    pub file: Option<Packed>,
}

impl Role {
    fn cookie_name(self, settings: &Settings) -> String {
        format!("{}-{}", if self == Self::Entrant { "entrant" } else { "organiser" }, settings.id)
    }
}

impl Visit {
    pub fn identify(site: Arc<Site>, request: Parts, fields: Vec<(String, String)>) -> Result<Self> {
        let league = site.league.clone();
        league.store.read(|db| {
            let settings = db.settings()?;
            let bearer = bearer_token(&request.headers);
            let token_for = |role: Role| bearer.or_else(|| cookie(&request.headers, &role.cookie_name(&settings)));
            let entrant_token = token_for(Role::Entrant);
            let entrant = entrant_token.map(|token| db.entrant_with_token(token)).transpose()?.flatten();
            let organiser_token = token_for(Role::Organiser).filter(|token| is_organisers(&settings, token));
            if bearer.is_some() && entrant.is_none() && organiser_token.is_none() {
                return Err(unknown_token());
            }

            Ok(Self {
                entrant_token: entrant.as_ref().and(entrant_token).map(str::to_owned),
                organiser_token: organiser_token.map(str::to_owned),
                has_bearer_token: bearer.is_some(),
                path: request.uri.path().to_owned(),
                headers: request.headers.clone(),
                file: None,
                site,
                settings,
                entrant,
                fields,
            })
        })
    }

    pub fn league(&self) -> &League {
        &self.site.league
    }

    pub fn read<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.league().store.read(work)
    }

    pub fn token(&self, role: Role) -> Option<&str> {
        match role {
            Role::Entrant => self.entrant_token.as_deref(),
            Role::Organiser => self.organiser_token.as_deref(),
        }
    }

    pub fn has(&self, role: Role) -> bool {
        self.token(role).is_some()
    }

    pub fn entrant_id(&self) -> Option<EntrantId> {
        self.entrant.as_ref().map(|entrant| entrant.id)
    }

    pub fn me(&self) -> Result<&Entrant> {
        self.entrant.as_ref().ok_or_else(|| self.refusal(Role::Entrant))
    }

    pub fn refusal(&self, needed: Role) -> Failure {
        let message = match needed {
            Role::Entrant if self.has(Role::Organiser) => {
                "this is for entrants, and you are the organiser. To take part, invite yourself and use that link"
            }
            Role::Entrant if self.path.starts_with("/api/") => {
                "this needs an entrant's token: `Authorization: Bearer TOKEN`"
            }
            Role::Entrant => {
                "this is for entrants. Open your personal link first; the organiser can give you a new one"
            }
            Role::Organiser if self.has(Role::Entrant) => return Failure::forbidden("only the organiser may do this"),
            Role::Organiser => {
                "this is for the organiser. Open your private link first; `rectangles league organiser DIR` makes a new one"
            }
        };
        Failure::new(StatusCode::UNAUTHORIZED, message)
    }

    /// Browsers say where a request comes from. Other programs do not, and have no cookies to be misused.
    pub fn check_same_site(&self) -> Result<()> {
        let is_ours = match (self.header("sec-fetch-site"), self.header(ORIGIN.as_str())) {
            (Some(site), _) => site == "same-origin" || site == "none",
            (None, Some(origin)) => {
                origin == self.settings.url()
                    || origin.split_once("://").map(|(_, host)| host) == self.header(HOST.as_str())
            }
            (None, None) => true,
        };
        if is_ours {
            Ok(())
        } else {
            Err(Failure::forbidden("that form was sent from another site, so nothing was done"))
        }
    }

    pub fn check_form_key(&self, role: Role) -> Result<()> {
        let expected = self.token(role).map(form_key);
        if self.has_bearer_token || expected.is_some_and(|key| is_same_secret(&key, self.text(FORM_KEY))) {
            return Ok(());
        }
        Err(Failure::forbidden("that form is out of date, so nothing was done. Go back, reload the page and try again"))
    }

    /// The value of `Set-Cookie` that remembers a token, or forgets it.
    pub fn cookie_for(&self, role: Role, token: Option<&str>) -> String {
        const A_YEAR: u32 = 365 * 24 * 3_600;
        let seconds = token.map_or(0, |_| A_YEAR);
        let is_https = self.settings.url().starts_with("https:") || self.header("x-forwarded-proto") == Some("https");
        let secure = if is_https { "; Secure" } else { "" };
        let name = role.cookie_name(&self.settings);
        format!("{name}={}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}", token.unwrap_or_default())
    }

    /// The league's address, for links that are to be passed on.
    pub fn url(&self) -> String {
        let scheme = if self.header("x-forwarded-proto") == Some("https") { "https" } else { "http" };
        match (&self.settings.public_url, self.header(HOST.as_str())) {
            (None, Some(host)) => format!("{scheme}://{host}"),
            _ => self.settings.url().to_owned(),
        }
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.fields.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// Empty if there is no such field.
    pub fn text<'a>(&'a self, name: &'a str) -> &'a str {
        self.all(name).next().unwrap_or_default()
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let text = self.text(name).trim();
        let wrong = |_| Failure::invalid(format!("`{name}` must be a whole number, not `{}`", shortened(text, 30)));
        (!text.is_empty()).then(|| text.parse().map_err(wrong)).transpose()
    }

    /// The number in the path.
    pub fn id(&self) -> Result<u32> {
        self.text("id").parse().map_err(|_| Failure::not_found("page"))
    }

    fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }
}

pub fn is_organisers(settings: &Settings, token: &str) -> bool {
    settings.organiser_hash.as_deref() == Some(&hash_of(token))
}

pub fn unknown_token() -> Failure {
    let message = "that link or token is not valid. It may be cut short, or the organiser may have renewed it";
    Failure::new(StatusCode::UNAUTHORIZED, message)
}

fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

fn cookie<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let lines = headers.get_all(COOKIE).iter().filter_map(|line| std::str::from_utf8(line.as_bytes()).ok());
    lines.flat_map(|line| line.split(';')).find_map(|pair| pair.trim().strip_prefix(name)?.strip_prefix('='))
}
