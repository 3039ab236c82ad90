//! Takes connections, and leads each request through its checks to its handler.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{FromRequestParts, Query, RawPathParams, Request};
use axum::http::header::{CACHE_CONTROL, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::Response;
use axum::routing::{any, get, post};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rectangles_base::Error;
use rectangles_bots::Packed;
use serde_json::json;
use tokio::sync::Semaphore;

use super::body::{Fields, Incoming};
use super::pages::layout;
use super::reply::{self, Reply};
use super::routes::{ROUTES, Route, Takes};
use super::site::Site;
use super::visit::Visit;
use crate::failure::{Failure, Result};
use crate::league::League;
use crate::limits::{FORM_TIME, HEADER_TIME, MAX_CONNECTIONS, MAX_FORM_BYTES, UPLOAD_TIME};

/// Handlers read the database and draw pages, so they run on threads that may block.
const HANDLER_THREADS: usize = 8;
/// A client that stops reading its answer is dropped after this long.
const CONNECTION_TIME: Duration = Duration::from_secs(30 * 60);
/// The player's styles are inline. No script is.
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; \
    form-action 'self'; frame-ancestors 'none'";
const NO_ROUTE: Route = (Takes::Get, "", None, |_| Err(Failure::not_found("page")));

pub fn start(league: Arc<League>, listener: std::net::TcpListener) -> Result<(), Error> {
    let failed = |error| Error::Failed(format!("cannot start the web server: {error}"));
    let mut builder = tokio::runtime::Builder::new_current_thread();
    let runtime = builder.max_blocking_threads(HANDLER_THREADS).enable_all().build().map_err(failed)?;
    listener.set_nonblocking(true).map_err(failed)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) }).map_err(failed)?;

    let router = router(&Arc::new(Site::new(league)));
    std::thread::spawn(move || runtime.block_on(take_connections(listener, router)));
    Ok(())
}

fn router(site: &Arc<Site>) -> Router {
    let handler = |route: Route| {
        let site = site.clone();
        move |request: Request| answer(site, route, request)
    };
    let mut router = Router::new();
    for &route @ (takes, path, ..) in ROUTES {
        router = router.route(path, if takes == Takes::Get { get(handler(route)) } else { post(handler(route)) });
    }
    router.method_not_allowed_fallback(handler(NO_ROUTE)).fallback(any(handler(NO_ROUTE)))
}

/// `axum::serve` has no limit on connections, nor on the time for a request's header.
async fn take_connections(listener: tokio::net::TcpListener, router: Router) {
    let slots = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(slot) = slots.clone().acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        _ = stream.set_nodelay(true);
        let mut http = hyper::server::conn::http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME).max_buf_size(64 << 10);
        let connection = http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router.clone()));
        tokio::spawn(async move {
            _ = tokio::time::timeout(CONNECTION_TIME, connection).await;
            drop(slot);
        });
    }
}

async fn answer(site: Arc<Site>, route: Route, request: Request) -> Response {
    let is_api = request.uri().path().starts_with("/api/");
    let reply = carry_out(site.clone(), route, request).await;
    let mut response = reply.unwrap_or_else(|failure| refusal(&site, failure, is_api));

    let headers = response.headers_mut();
    headers.entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("private, no-cache"));
    headers.insert("content-security-policy", HeaderValue::from_static(POLICY));
    headers.insert("x-content-type-options", HeaderValue::from_static("nosniff"));
    headers.insert("referrer-policy", HeaderValue::from_static("same-origin"));
    response
}

async fn carry_out(site: Arc<Site>, (takes, _, role, handler): Route, request: Request) -> Reply {
    let (mut head, body) = request.into_parts();
    let mut incoming = Incoming::new(body, &head.headers);
    let in_path = RawPathParams::from_request_parts(&mut head, &()).await;
    let mut fields: Fields = in_path.iter().flatten().map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
    fields.extend(Query::<Fields>::try_from_uri(&head.uri).map_err(|error| Failure::invalid(error.body_text()))?.0);

    let admit = move || {
        let visit = Visit::identify(site, head, fields)?;
        match role {
            Some(role) if !visit.has(role) => Err(visit.refusal(role)),
            _ => Ok(visit),
        }
    };
    if takes == Takes::Get {
        return blocking(move || handler(&mut admit()?)).await;
    }

    let mut visit = blocking(move || admit().and_then(|visit| check_post(&visit, takes).map(|()| visit))).await?;
    let _slot = if takes == Takes::Form { None } else { Some(visit.site.start_upload(visit.me()?.id)?) };
    read_body(&mut visit, &mut incoming, takes).await?;
    if let Some(role) = role {
        visit.check_form_key(role)?;
    }
    blocking(move || handler(&mut visit)).await
}

/// All that can be refused before the body has come.
fn check_post(visit: &Visit, takes: Takes) -> Result<()> {
    visit.check_same_site()?;
    match &visit.entrant {
        Some(entrant) if takes != Takes::Form => visit.read(|db| db.check_may_upload(entrant, 0)),
        _ => Ok(()),
    }
}

async fn read_body(visit: &mut Visit, incoming: &mut Incoming, takes: Takes) -> Result<()> {
    let too_large =
        |what: String| Failure::new(StatusCode::PAYLOAD_TOO_LARGE, format!("it is larger than the limit of {what}"));
    if takes == Takes::Form {
        let bytes =
            incoming.bytes(MAX_FORM_BYTES, FORM_TIME, || too_large(format!("{} KiB", MAX_FORM_BYTES >> 10))).await?;
        visit.fields.extend(incoming.form(bytes).await?);
        return Ok(());
    }

    let max = visit.league().allowances.upload_bytes();
    let too_large = || too_large(format!("{} MiB for an upload", max >> 20));
    if takes == Takes::Upload {
        let bytes = incoming.bytes(max, UPLOAD_TIME, too_large).await?;
        visit.file = Some(Packed { filename: visit.text("filename").to_owned(), bytes });
        return Ok(());
    }

    let bytes = incoming.bytes(max + MAX_FORM_BYTES, UPLOAD_TIME, too_large).await?;
    let (fields, file) = incoming.multipart(bytes).await?;
    let sizes = fields.iter().map(|(_, value)| value.len()).chain(file.iter().map(|file| file.bytes.len()));
    if sizes.max() > Some(max) {
        return Err(too_large());
    }
    visit.fields.extend(fields);
    visit.file = file;
    Ok(())
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Failure::internal)?
}

fn refusal(site: &Site, failure: Failure, is_api: bool) -> Response {
    // The cause may name the machine's files, so only the organiser sees it.
    let message = if failure.is_internal() {
        site.league.report_trouble(&failure.message);
        "the league could not do that, perhaps because its disk is full. Nothing was stored; try again later"
    } else {
        &failure.message
    };
    let mut response =
        if is_api { reply::json(&json!({"error": message})) } else { layout::refusal(failure.status, message) };
    *response.status_mut() = failure.status;
    match failure.status {
        StatusCode::UNAUTHORIZED => response.headers_mut().insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")),
        StatusCode::TOO_MANY_REQUESTS => response.headers_mut().insert(RETRY_AFTER, HeaderValue::from_static("10")),
        _ => None,
    };
    response
}
