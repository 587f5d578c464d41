//! Accepting connections, and closing those that are idle or slow.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, oneshot};
use tokio_io_timeout::TimeoutStream;

const MAX_CONNECTIONS: u64 = 4096;
/// Of the files that the process may open, so many are left for the database and a match's folder.
const SPARE_FILES: u64 = 48;
/// How long a connection gets to close, before the next is asked to.
const CLOSING_TIME: Duration = Duration::from_millis(2);
/// After the system has refused a connection.
const RETRY_TIME: Duration = Duration::from_millis(100);
/// A request that is still arriving when its connection is asked to close gets so much longer.
const LAST_CHANCE: Duration = Duration::from_secs(1);

/// Goes with a request, and is set when all of that has arrived.
#[derive(Clone, Default)]
pub struct Arrival(pub Arc<AtomicBool>);

/// When every place is taken, the oldest connection is closed as soon as it has no request to answer.
pub async fn serve(listener: TcpListener, routes: Router, timeout: Duration) -> ! {
    let places = Arc::new(Semaphore::new(connection_limit()));
    let mut oldest_first = VecDeque::<oneshot::Sender<()>>::new();
    loop {
        let Ok((stream, client)) = listener.accept().await else {
            tokio::time::sleep(RETRY_TIME).await;
            continue;
        };
        oldest_first.retain(|connection| !connection.is_closed());
        let place = loop {
            match tokio::time::timeout(CLOSING_TIME, Arc::clone(&places).acquire_owned()).await {
                Ok(place) => break place,
                Err(_) => drop(oldest_first.pop_front()),
            }
        };
        let (keep_open, closing) = oneshot::channel();
        oldest_first.push_back(keep_open);
        let routes = routes.clone();
        tokio::spawn(async move {
            answer(stream, client, routes, timeout, closing).await;
            drop(place);
        });
    }
}

async fn answer(
    stream: TcpStream,
    client: SocketAddr,
    routes: Router,
    timeout: Duration,
    closing: oneshot::Receiver<()>,
) {
    stream.set_nodelay(true).ok();
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(timeout));
    let (routes, arrival) = (TowerToHyperService::new(routes), Arrival::default());
    let service = service_fn(|mut request: Request<Incoming>| {
        arrival.0.store(false, Relaxed);
        request.extensions_mut().insert(arrival.clone());
        request.extensions_mut().insert(ConnectInfo(client));
        routes.call(request)
    });
    let mut builder = http1::Builder::new();
    // This also limits the wait between one request and the next.
    builder.timer(TokioTimer::new()).header_read_timeout(timeout);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(Box::pin(stream)), service));
    tokio::select! {
        _ = connection.as_mut() => return,
        _ = closing => connection.as_mut().graceful_shutdown(),
    }
    if tokio::time::timeout(LAST_CHANCE, connection.as_mut()).await.is_err() && arrival.0.load(Relaxed) {
        connection.await.ok();
    }
}

fn connection_limit() -> usize {
    #[cfg(unix)]
    let files = rustix::process::getrlimit(rustix::process::Resource::Nofile).current;
    #[cfg(not(unix))]
    let files = None::<u64>;
    files.map_or(MAX_CONNECTIONS, |files| files.saturating_sub(SPARE_FILES).clamp(1, MAX_CONNECTIONS)) as usize
}
