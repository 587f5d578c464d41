//! The routes' host in a browser's worker. `site/worker.js` calls it with one request at a time.

use std::ops::ControlFlow;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::http::header::CONTENT_TYPE;
use parking_lot::Mutex;
use send_wrapper::SendWrapper;
use serde_json::json;
use tower_service::Service;
use wasm_bindgen::prelude::*;

use super::daily::OpeningCache;
use super::error::{ApiError, Result};
use super::game_row::GameRow;
use super::host::{EngineKind, Host, HostInfo, Outbox, reuse_engine};
use super::routes;
use super::stored_game::StoredGame;
use crate::engine::{Engine, Options, workload};

const MOVETIME: Duration = Duration::from_secs(3);
/// A phone may have two searches at once, each in its own worker.
const HASH_MB: usize = 32;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    fn today() -> String;

    #[wasm_bindgen(js_name = sendChunk)]
    fn send_chunk(text: &str);

    #[wasm_bindgen(js_name = loadGame, catch)]
    async fn load_game(id: String) -> std::result::Result<JsValue, JsValue>;

    /// Says whether the game was stored, which it is only if the stored one has the `expected` moves.
    #[wasm_bindgen(js_name = storeGame, catch)]
    async fn store_game(row: String, expected: Option<String>) -> std::result::Result<JsValue, JsValue>;
}

/// `route` is without its `/api/`.
#[wasm_bindgen]
pub async fn answer(
    method: &str,
    route: &str,
    content_type: &str,
    body: Vec<u8>,
) -> std::result::Result<Answer, JsError> {
    static WORKER: LazyLock<Arc<Worker>> = LazyLock::new(|| Arc::new(Worker::new()));
    let request = Request::builder().method(method).uri(format!("/api/{route}")).header(CONTENT_TYPE, content_type);
    let router = routes::shared().fallback(async || ApiError::missing("route without a server"));
    let mut router = router.layer(routes::body_limit()).with_state(Arc::clone(&WORKER));
    let response = router.call(request.body(Body::from(body))?).await?;
    let status = response.status().as_u16();
    Ok(Answer {
        status,
        body: String::from_utf8(axum::body::to_bytes(response.into_body(), usize::MAX).await?.into())?,
    })
}

#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    pub status: u16,
    /// Empty if it has gone to `sendChunk`, a line at a time.
    pub body: String,
}

/// The nodes of `otrera bench`.
#[wasm_bindgen]
pub fn bench() -> std::result::Result<f64, JsError> {
    Ok(workload::search(workload::BENCH_DEPTH)?() as f64)
}

struct Worker {
    info: HostInfo,
    options: Options,
    /// One of each kind, made when it is first wanted.
    engines: Mutex<[Option<Engine>; 2]>,
    openings: OpeningCache,
}

impl Worker {
    fn new() -> Worker {
        let options = Options { threads: 1, hash_mb: HASH_MB, ..Options::default() };
        let weights = options.weights.clone();
        let info = HostInfo { weights, movetime: MOVETIME, has_leaderboards: false, has_match: false };
        Worker { info, options, engines: Mutex::default(), openings: OpeningCache::default() }
    }

    async fn store(stored: &StoredGame, expected: Option<String>) -> Result<bool> {
        let row = json!(GameRow::of(stored)).to_string();
        Ok(in_storage(store_game(row, expected)).await?.is_truthy())
    }
}

/// The routes must be fit to be sent between threads, though here there is only one.
fn in_storage(
    work: impl Future<Output = std::result::Result<JsValue, JsValue>>,
) -> impl Future<Output = Result<JsValue>> + Send {
    let failure = |cause: JsValue| format!("the browser's storage failed: {}", cause.as_string().unwrap_or_default());
    SendWrapper::new(async move { work.await.map_err(|cause| ApiError::internal(failure(cause))) })
}

impl Host for Worker {
    fn info(&self) -> &HostInfo {
        &self.info
    }

    fn openings(&self) -> &OpeningCache {
        &self.openings
    }

    fn today(&self) -> String {
        today()
    }

    async fn compute<T: Send + 'static>(&self, work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
        work()
    }

    /// The page stops a search by ending its worker.
    async fn search<T: Send + 'static>(
        &self,
        kind: EngineKind,
        seed: u64,
        work: impl FnOnce(&mut Engine) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let place = &mut self.engines.lock()[kind as usize];
        let engine = reuse_engine(place.take(), Options { seed, ..kind.options(&self.options) })?;
        work(place.insert(engine))
    }

    async fn stream(&self, work: impl FnOnce(&mut Engine, Outbox) + Send + 'static) -> Result<Body> {
        let outbox: Outbox = Arc::new(|line| {
            send_chunk(&format!("{line}\n"));
            ControlFlow::Continue(())
        });
        let search = |engine: &mut Engine| {
            work(engine, outbox);
            Ok(Body::empty())
        };
        self.search(EngineKind::FullStrength, 0, search).await
    }

    async fn insert(&self, stored: &StoredGame) -> Result<()> {
        Worker::store(stored, None).await.map(drop)
    }

    async fn find(&self, id: &str) -> Result<StoredGame> {
        let row = in_storage(load_game(id.to_owned())).await?.as_string().ok_or_else(|| ApiError::missing("game"))?;
        serde_json::from_str::<GameRow>(&row).map_err(ApiError::internal)?.into_game()
    }

    async fn update(&self, old: &StoredGame, new: &StoredGame) -> Result<bool> {
        Worker::store(new, Some(GameRow::of(old).moves)).await
    }
}
