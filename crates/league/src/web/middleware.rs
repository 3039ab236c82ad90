//! What is done for every request, round its handler.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{MatchedPath, Request, State};
use axum::http::header::{EXPECT, HOST, ORIGIN, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use hyper::body::{Frame, SizeHint};
use rectangles_base::shortened;
use serde_json::json;

use super::pages::layout;
use super::site::Site;
use crate::failure::{Failure, Result};
use crate::limits::{FORM_TIME, MAX_FORM_BYTES};
use crate::trouble::Work;

/// [`explain_failures`] writes its body.
impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, Extension(self)).into_response()
    }
}

/// Turns a failure, ours or an extractor's, into a page or into JSON.
pub async fn explain_failures(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let is_api = request.uri().path().starts_with("/api/");
    let mut response = next.run(request).await;
    let failure = match response.extensions_mut().remove::<Failure>() {
        Some(failure) => failure,
        None if response.status().is_client_error() && !layout::is_page(&response) => rejection(response).await,
        None => return response,
    };

    // The cause may name the machine's files, so only the organiser sees it.
    let message = if failure.is_internal() {
        site.league.hold(Work::Requests, &failure, Duration::ZERO);
        "the league could not do that, perhaps because its disk is full. Nothing was stored; try again later"
    } else {
        &failure.message
    };
    let mut response =
        if is_api { Json(json!({"error": message})).into_response() } else { layout::refusal(failure.status, message) };
    *response.status_mut() = failure.status;
    if failure.status == StatusCode::UNAUTHORIZED {
        response.headers_mut().insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    if failure.is_passing {
        response.headers_mut().insert(RETRY_AFTER, HeaderValue::from_static("2"));
    }
    response
}

/// Of one of the libraries' extractors or limits.
async fn rejection(response: Response) -> Failure {
    match response.status() {
        StatusCode::PAYLOAD_TOO_LARGE => Failure::too_large(&format!("{} KiB", MAX_FORM_BYTES >> 10)),
        StatusCode::REQUEST_TIMEOUT => Failure::too_slow(FORM_TIME),
        _ => {
            let text = axum::body::to_bytes(response.into_body(), MAX_FORM_BYTES).await.unwrap_or_default();
            let text = String::from_utf8_lossy(&text);
            let cause = text.split_once(": ").map_or(&*text, |(_, cause)| cause);
            Failure::invalid(format!("the request cannot be read: {}", shortened(cause, 200)))
        }
    }
}

/// Handlers wait for the database, which the thread that serves the connections must never do.
pub async fn run_on_a_handler_thread(State(site): State<Arc<Site>>, request: Request, next: Next) -> Result<Response> {
    site.handlers.spawn(next.run(request)).await.map_err(Failure::internal)
}

/// Browsers say where a form comes from. Other programs do not, and have no cookies to be misused.
pub async fn refuse_other_sites(State(site): State<Arc<Site>>, request: Request, next: Next) -> Result<Response> {
    let is_ours = {
        let header = |name: &str| request.headers().get(name).and_then(|value| value.to_str().ok());
        match (header("sec-fetch-site"), header(ORIGIN.as_str())) {
            _ if request.method().is_safe() => true,
            (Some(from), _) => from == "same-origin" || from == "none",
            (None, Some(origin)) => {
                origin.split_once("://").map(|(_, host)| host) == header(HOST.as_str())
                    || origin == site.league.store.read(|db| db.settings())?.url()
            }
            (None, None) => true,
        }
    };
    if !is_ours {
        return Err(Failure::forbidden("that form was sent from another site, so nothing was done"));
    }
    Ok(next.run(request).await)
}

/// It logs the route and not the address, which may hold a token.
pub async fn log_forms(request: Request, next: Next) -> Response {
    let route = request.extensions().get::<MatchedPath>().filter(|_| request.method() == Method::POST).cloned();
    let response = next.run(request).await;
    if let Some(route) = route {
        tracing::info!("POST {}: {}", route.as_str(), response.status());
    }
    response
}

/// A client that was cut off while it was still sending would never see why it was refused.
pub async fn drain_unread_body(request: Request) -> Request {
    let is_held_back = request.headers().contains_key(EXPECT);
    request.map(|body| Body::new(Drained { body, is_held_back }))
}

/// If it is dropped unread, the rest is taken in and thrown away.
struct Drained {
    body: Body,
    /// Whether the client sends nothing until it is asked to.
    is_held_back: bool,
}

impl HttpBody for Drained {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        self.is_held_back = false;
        Pin::new(&mut self.body).poll_frame(context)
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

impl Drop for Drained {
    fn drop(&mut self) {
        if !self.is_held_back && !self.body.is_end_stream() {
            let mut body = std::mem::take(&mut self.body);
            let discard = async move {
                while let Some(Ok(_)) = std::future::poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {}
            };
            tokio::spawn(async { tokio::time::timeout(FORM_TIME, discard).await });
        }
    }
}
