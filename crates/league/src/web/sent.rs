//! What a request brings: a form, or a number in its path.
//!
//! Every form is safe to send twice, and from an old page. One that makes something has a `nonce`, from which it makes
//! the same thing each time. One that replaces a value says what that `was`, and is refused if it has changed since.

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::header::CONTENT_TYPE;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::Form;
use maud::{Markup, html};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::visit::ExpectedKey;
use crate::failure::{Failure, Result};
use crate::tokens::{derived_token, hash_of, is_same_secret, new_token};

pub const FORM_KEY: &str = "form-key";
pub const NONCE: &str = "nonce";

/// A form from one of our pages. It comes after the role among a handler's arguments.
pub struct Sent<T = NoFields> {
    pub fields: T,
    pub nonce: Nonce,
    was: Option<String>,
}

#[derive(Deserialize)]
pub struct NoFields {}

/// The form of a button that turns something on or off.
#[derive(Deserialize)]
pub struct Switch {
    pub on: bool,
}

/// Random, and made afresh each time that a form is shown.
pub struct Nonce(pub String);

/// The `{id}` of a route.
pub struct Id(pub u32);

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct HiddenFields {
    form_key: Option<String>,
    nonce: Option<String>,
    was: Option<String>,
}

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequest<S> for Sent<T> {
    type Rejection = Response;

    async fn from_request(request: Request, state: &S) -> Result<Self, Response> {
        let expected = request.extensions().get::<ExpectedKey>().cloned();
        let bytes = Bytes::from_request(request, state).await.map_err(IntoResponse::into_response)?;
        let hidden: HiddenFields = read_form(bytes.clone()).await?;
        check_form_key(expected, hidden.form_key).map_err(IntoResponse::into_response)?;
        Ok(Self { fields: read_form(bytes).await?, nonce: Nonce::or_fresh(hidden.nonce), was: hidden.was })
    }
}

async fn read_form<T: DeserializeOwned>(bytes: Bytes) -> Result<T, Response> {
    let request = Request::post("/").header(CONTENT_TYPE, "application/x-www-form-urlencoded").body(bytes.into());
    let form = Form::from_request(request.expect("the request is valid"), &()).await;
    form.map(|Form(fields)| fields).map_err(IntoResponse::into_response)
}

pub fn check_form_key(expected: Option<ExpectedKey>, given: Option<String>) -> Result<()> {
    if expected.is_none_or(|ExpectedKey(key)| is_same_secret(&key, &given.unwrap_or_default())) {
        return Ok(());
    }
    Err(Failure::forbidden("that form is out of date, so nothing was done. Go back, reload the page and try again"))
}

impl<T> Sent<T> {
    /// Fails if a value is neither what the form's page showed nor what the form would make it.
    pub fn check_unchanged(&self, what: &str, now: &str, wanted: &str) -> Result<()> {
        let is_as_shown = self.was.as_ref().is_none_or(|was| *was == hash_of(now));
        if is_as_shown || now == wanted { Ok(()) } else { Err(Failure::out_of_date(what)) }
    }
}

impl Nonce {
    /// A program need not send one, and then each of its requests is a new one.
    pub fn or_fresh(given: Option<String>) -> Self {
        const MIN_CHARS: usize = 16;
        Self(given.filter(|given| given.len() >= MIN_CHARS).unwrap_or_else(new_token))
    }

    /// A secret that is the same whenever this form is sent with the same `parts`.
    pub fn token(&self, parts: &[&str]) -> String {
        let parts = parts.iter().map(|part| part.as_bytes());
        derived_token(&Vec::from_iter(parts.chain([self.0.as_bytes()])))
    }
}

/// It must not be in a live part of a page, which would then never stay the same.
pub fn nonce_field() -> Markup {
    html! { input type="hidden" name=(NONCE) value=(new_token()); }
}

/// For [`Sent::check_unchanged`].
pub fn was_field(shown: &str) -> Markup {
    html! { input type="hidden" name="was" value=(hash_of(shown)); }
}

impl<S: Send + Sync> FromRequestParts<S> for Id {
    type Rejection = Failure;

    async fn from_request_parts(request: &mut Parts, state: &S) -> Result<Self> {
        let Path(id) = Path::from_request_parts(request, state).await.map_err(|_| Failure::not_found("page"))?;
        Ok(Self(id))
    }
}
