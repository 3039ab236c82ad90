//! Takes connections.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rectangles_base::Error;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::Semaphore;

use super::routes::router;
use super::site::Site;
use crate::league::League;
use crate::limits::{HEADER_TIME, MAX_CONNECTIONS};

const HANDLER_THREADS: usize = 8;
/// A client that stops reading its answer is dropped after this long.
const CONNECTION_TIME: Duration = Duration::from_secs(30 * 60);

/// The web server stops when this is dropped.
pub struct Running(Vec<Runtime>);

pub fn start(league: Arc<League>, listener: std::net::TcpListener) -> Result<Running, Error> {
    let failed = |error| Error::Failed(format!("cannot start the web server: {error}"));
    let runtime = |threads| Builder::new_multi_thread().worker_threads(threads).enable_all().build().map_err(failed);
    let connections = runtime(1)?;
    let handlers = runtime(HANDLER_THREADS)?;
    listener.set_nonblocking(true).map_err(failed)?;
    let listener = connections.block_on(async { tokio::net::TcpListener::from_std(listener) }).map_err(failed)?;

    let site = Arc::new(Site::new(league, handlers.handle().clone()));
    connections.spawn(take_connections(listener, router(site)));
    Ok(Running(vec![connections, handlers]))
}

impl Drop for Running {
    fn drop(&mut self) {
        for runtime in self.0.drain(..) {
            runtime.shutdown_background();
        }
    }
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
