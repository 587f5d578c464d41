//! Logs, which are off unless asked for: a stderr pipe that nobody reads would fill, and freeze the engine.

use std::fs::File;
use std::path::Path;

use anyhow::Context;
use env_logger::{Builder, Env, Target};

use crate::sys::store;

/// Logs to `file` if there is one, and else to stderr at the level that `RUST_LOG` names.
pub fn start(file: Option<&Path>) -> anyhow::Result<()> {
    let mut builder = Builder::from_env(Env::default().default_filter_or(if file.is_some() { "debug" } else { "off" }));
    if let Some(path) = file {
        let file = store::refuse_stdin(path).and_then(|()| File::options().create(true).append(true).open(path));
        builder
            .target(Target::Pipe(Box::new(file.with_context(|| format!("cannot open the log {}", path.display()))?)));
    }
    Ok(builder.format_timestamp_millis().format_target(false).try_init()?)
}
