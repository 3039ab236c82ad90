//! Why a request was not carried out.

use std::time::Duration;

use axum::http::StatusCode;
use rectangles_base::Error;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Failure {
    pub status: StatusCode,
    /// For the person who asked.
    pub message: String,
    /// Whether the same request may succeed in a few seconds.
    pub is_passing: bool,
}

impl Failure {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), is_passing: status.is_server_error() }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn forbidden(message: impl Into<String>) -> Self {
        Self::new(StatusCode::FORBIDDEN, message)
    }

    /// It is also the answer for what is somebody else's.
    pub fn not_found(what: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, format!("there is no such {what}"))
    }

    /// For a form from a page that no longer shows how things are.
    pub fn out_of_date(what: &str) -> Self {
        let message = format!("{what} has changed since that page was loaded, so nothing was done. Reload it first");
        Self::new(StatusCode::CONFLICT, message)
    }

    pub fn too_large(limit: &str) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, format!("it is larger than the limit of {limit}"))
    }

    pub fn too_slow(limit: Duration) -> Self {
        Self::new(StatusCode::REQUEST_TIMEOUT, format!("it took over {} s to arrive", limit.as_secs()))
    }

    pub fn too_many(message: impl Into<String>) -> Self {
        Self::new(StatusCode::TOO_MANY_REQUESTS, message)
    }

    /// The machine's or the league's own trouble.
    pub fn internal(cause: impl ToString) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, cause.to_string())
    }

    pub fn is_internal(&self) -> bool {
        self.status.is_server_error()
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        Self::internal(format!("the league's database: {error}"))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(message) => Self::invalid(message),
            other => Self::internal(other),
        }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        if failure.is_internal() { Self::Failed(failure.message) } else { Self::Input(failure.message) }
    }
}
