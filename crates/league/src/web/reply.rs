//! The kinds of answer.

use axum::body::Body;
use axum::http::header::{CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_TYPE, SET_COOKIE};
use axum::response::{IntoResponse, Redirect, Response};

use crate::failure::Result;

pub type Reply = Result<Response>;

pub const JSON: &str = "application/json";

pub fn of_type(kind: &'static str, body: impl Into<Body>) -> Response {
    ([(CONTENT_TYPE, kind)], body.into()).into_response()
}

pub fn json(value: &impl serde::Serialize) -> Response {
    axum::Json(value).into_response()
}

pub fn go_to(address: &str) -> Response {
    Redirect::to(address).into_response()
}

pub fn with_cookie(cookie: String, response: Response) -> Response {
    ([(SET_COOKIE, cookie)], response).into_response()
}

/// `filename` must be a safe one. A browser never shows the file, so an upload cannot pose as a page.
pub fn download(filename: &str, body: impl Into<Body>) -> Response {
    let disposition = format!("attachment; filename=\"{filename}\"");
    ([(CONTENT_DISPOSITION, disposition)], of_type("application/octet-stream", body)).into_response()
}

pub fn asset(kind: &'static str, text: impl Into<Body>) -> Response {
    ([(CACHE_CONTROL, "max-age=600")], of_type(kind, text)).into_response()
}
