//! Who is asking. A handler that takes [`Me`], [`Staff`] or [`Organiser`] runs for nobody else.

use std::ops::Deref;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::header::{AUTHORIZATION, HOST};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};

use super::site::Site;
use crate::failure::{Failure, Result};
use crate::league::League;
use crate::settings::Settings;
use crate::store::{Assistant, Db, Entrant, EntrantId, ORGANISER, Person};
use crate::tokens::{form_key, hash_of};

/// One browser can have several, as when an organiser tries the league as an entrant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Entrant,
    Assistant,
    Organiser,
}

/// A request from anyone.
pub struct Visit {
    pub site: Arc<Site>,
    pub settings: Settings,
    pub entrant: Option<Entrant>,
    /// The person whose link it is, if the entrant is from a roster.
    pub member: Option<Person>,
    assistant: Option<Assistant>,
    /// Each only if it is valid.
    assistant_token: Option<String>,
    entrant_token: Option<String>,
    organiser_token: Option<String>,
    pub request: Parts,
}

/// A request from an entrant.
pub struct Me {
    visit: Visit,
    pub entrant: Entrant,
}

pub struct Organiser(Visit);

/// A request from an assistant or the organiser.
pub struct Staff(Visit);

/// What a form must carry, if its sender was let in by a cookie.
#[derive(Clone)]
pub struct ExpectedKey(pub String);

impl FromRequestParts<Arc<Site>> for Visit {
    type Rejection = Failure;

    async fn from_request_parts(request: &mut Parts, site: &Arc<Site>) -> Result<Self> {
        site.league.store.read(|db| {
            let settings = db.settings()?;
            let bearer = bearer_token(&request.headers);
            let cookies = CookieJar::from_headers(&request.headers);
            let token_for = |role: Role| bearer.or_else(|| Some(cookies.get(&role.cookie_name(&settings))?.value()));
            let entrant_token = token_for(Role::Entrant);
            let entrant = entrant_token.map(|token| db.entrant_with_token(token)).transpose()?.flatten();
            let organiser_token = token_for(Role::Organiser).filter(|token| is_organisers(&settings, token));
            let member = entrant_token.map(|token| db.member_with_token(token)).transpose()?.flatten();
            let assistant_token = token_for(Role::Assistant);
            let assistant = assistant_token.map(|token| db.assistant_with_token(token)).transpose()?.flatten();
            if bearer.is_some() && entrant.is_none() && assistant.is_none() && organiser_token.is_none() {
                return Err(unknown_token());
            }

            Ok(Self {
                entrant_token: entrant.as_ref().and(entrant_token).map(str::to_owned),
                organiser_token: organiser_token.map(str::to_owned),
                assistant_token: assistant.as_ref().and(assistant_token).map(str::to_owned),
                site: site.clone(),
                request: request.clone(),
                settings,
                entrant,
                member,
                assistant,
            })
        })
    }
}

impl FromRequestParts<Arc<Site>> for Me {
    type Rejection = Failure;

    async fn from_request_parts(request: &mut Parts, site: &Arc<Site>) -> Result<Self> {
        let visit = admit(|_| Role::Entrant, request, site).await?;
        Ok(Self { entrant: visit.entrant.clone().expect("an entrant's token has an entrant"), visit })
    }
}

impl FromRequestParts<Arc<Site>> for Organiser {
    type Rejection = Failure;

    async fn from_request_parts(request: &mut Parts, site: &Arc<Site>) -> Result<Self> {
        admit(|_| Role::Organiser, request, site).await.map(Self)
    }
}

impl FromRequestParts<Arc<Site>> for Staff {
    type Rejection = Failure;

    async fn from_request_parts(request: &mut Parts, site: &Arc<Site>) -> Result<Self> {
        admit(Visit::staff_role, request, site).await.map(Self)
    }
}

async fn admit(needed: fn(&Visit) -> Role, request: &mut Parts, site: &Arc<Site>) -> Result<Visit> {
    let visit = Visit::from_request_parts(request, site).await?;
    let role = needed(&visit);
    let token = visit.token(role).ok_or_else(|| visit.refusal(role))?;
    // A page of another site cannot set that header.
    if bearer_token(&request.headers).is_none() {
        request.extensions.insert(ExpectedKey(form_key(token)));
    }
    Ok(visit)
}

impl Deref for Me {
    type Target = Visit;

    fn deref(&self) -> &Visit {
        &self.visit
    }
}

impl Deref for Organiser {
    type Target = Visit;

    fn deref(&self) -> &Visit {
        &self.0
    }
}

impl Deref for Staff {
    type Target = Visit;

    fn deref(&self) -> &Visit {
        &self.0
    }
}

impl Staff {
    pub fn role(&self) -> Role {
        self.staff_role()
    }

    /// As comments and the record of changes have it.
    pub fn name(&self) -> &str {
        self.assistant
            .as_ref()
            .filter(|_| self.role() == Role::Assistant)
            .map_or(ORGANISER, |assistant| &assistant.name)
    }
}

impl Organiser {
    pub fn own_token(&self) -> &str {
        self.token(Role::Organiser).unwrap_or_default()
    }
}

impl Role {
    fn cookie_name(self, settings: &Settings) -> String {
        let name = match self {
            Self::Entrant => "entrant",
            Self::Assistant => "assistant",
            Self::Organiser => "organiser",
        };
        format!("{name}-{}", settings.id)
    }
}

impl Visit {
    pub fn league(&self) -> &League {
        &self.site.league
    }

    pub fn read<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.league().store.read(work)
    }

    pub fn token(&self, role: Role) -> Option<&str> {
        match role {
            Role::Entrant => self.entrant_token.as_deref(),
            Role::Assistant => self.assistant_token.as_deref(),
            Role::Organiser => self.organiser_token.as_deref(),
        }
    }

    pub fn has(&self, role: Role) -> bool {
        self.token(role).is_some()
    }

    fn staff_role(&self) -> Role {
        if self.has(Role::Organiser) { Role::Organiser } else { Role::Assistant }
    }

    pub fn entrant_id(&self) -> Option<EntrantId> {
        self.entrant.as_ref().map(|entrant| entrant.id)
    }

    /// Has the browser remember a token, and go to a page.
    pub fn sign_in(&self, role: Role, token: &str, page: &str) -> Response {
        let mut cookie = self.cookie(role, token);
        cookie.make_permanent();
        (CookieJar::new().add(cookie), Redirect::to(page)).into_response()
    }

    pub fn sign_out(&self, role: Role) -> Response {
        let mut cookie = self.cookie(role, "");
        cookie.make_removal();
        (CookieJar::new().add(cookie), Redirect::to("/")).into_response()
    }

    /// The league's address, for links that are to be passed on.
    pub fn url(&self) -> String {
        let scheme = if self.header("x-forwarded-proto") == Some("https") { "https" } else { "http" };
        match (&self.settings.public_url, self.header(HOST.as_str())) {
            (None, Some(host)) => format!("{scheme}://{host}"),
            _ => self.settings.url().to_owned(),
        }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.request.headers.get(name)?.to_str().ok()
    }

    fn cookie(&self, role: Role, token: &str) -> Cookie<'static> {
        let cookie = Cookie::build((role.cookie_name(&self.settings), token.to_owned()));
        let is_https = self.url().starts_with("https:") || self.header("x-forwarded-proto") == Some("https");
        cookie.path("/").http_only(true).same_site(SameSite::Lax).secure(is_https).build()
    }

    fn refusal(&self, needed: Role) -> Failure {
        let message = match needed {
            Role::Entrant if self.has(Role::Organiser) => {
                "this is for entrants, and you are the organiser. To take part, invite yourself and use that link"
            }
            Role::Entrant if self.request.uri.path().starts_with("/api/") => {
                "this needs an entrant's token: `Authorization: Bearer TOKEN`"
            }
            Role::Entrant => {
                "this is for entrants. Open your personal link first; the organiser can give you a new one"
            }
            Role::Assistant if self.has(Role::Entrant) => return Failure::forbidden("only the staff may do this"),
            Role::Assistant => {
                "this is for the staff. Open your personal link first; the organiser can give you a new one"
            }
            Role::Organiser if self.has(Role::Entrant) || self.has(Role::Assistant) => {
                return Failure::forbidden("only the organiser may do this");
            }
            Role::Organiser => {
                "this is for the organiser. Open your private link first; `rectangles league organiser DIR` makes a new one"
            }
        };
        Failure::new(StatusCode::UNAUTHORIZED, message)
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
