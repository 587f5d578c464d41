//! The SQLite file of games and leaderboards.

pub mod games;
pub mod leaderboards;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::Mutex;

use crate::ui::web::error::{ApiError, Result};

const FILE: &str = "otrera.sqlite";
/// "Otra", which tells our file from another program's.
const APPLICATION: i64 = 0x4f74_7261;
const FORMAT: i64 = 1;

pub struct Database(Arc<Mutex<Connection>>);

impl Database {
    pub fn open(folder: &Path) -> anyhow::Result<Database> {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        let path = folder.join(FILE);
        let connection = connect(&path).with_context(|| {
            format!("cannot use {}, which is left as it is; move it away, or give another --data", path.display())
        })?;
        Ok(Database(Arc::new(Mutex::new(connection))))
    }

    /// Requests wait their turn without holding a thread.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let connection = Arc::clone(&self.0).lock_owned().await;
        tokio::task::spawn_blocking(move || work(&connection)).await.map_err(ApiError::internal)?
    }
}

impl From<rusqlite::Error> for ApiError {
    fn from(error: rusqlite::Error) -> ApiError {
        ApiError::internal(format!("the database failed: {error}"))
    }
}

fn connect(path: &Path) -> anyhow::Result<Connection> {
    let mut connection = Connection::open(path)?;
    // Or else closing a damaged file would write its log into it.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    let health: String =
        connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0)).context("it is damaged")?;
    ensure!(health == "ok", "it is damaged: {}", health.replace('\n', " "));

    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let number = |query| transaction.query_row(query, [], |row| row.get::<_, i64>(0));
    match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (APPLICATION, FORMAT) => {}
        (APPLICATION, format) => bail!("its format is {format}, and this Otrera reads format {FORMAT}"),
        (0, 0) if number("SELECT count(*) FROM sqlite_schema")? == 0 => {
            transaction.execute_batch(include_str!("schema.sql"))?;
            transaction.pragma_update(None, "application_id", APPLICATION)?;
            transaction.pragma_update(None, "user_version", FORMAT)?;
        }
        _ => bail!("it is another program's database"),
    }
    transaction.commit()?;
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")?;
    Ok(connection)
}
