//! `otrera.toml`, for hosts that pass no arguments. Each key is read as the flag of its name, so the two cannot differ.

use std::error::Error;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use clap::{CommandFactory, Parser};

use super::engine_flags::EngineFlags;
use super::game_flags::GameFlags;
use crate::engine::Setting;
use crate::protocol::Dialect;
use crate::record::Source;
use crate::sys::line::quote;

const FILE_NAME: &str = "otrera.toml";
const MAX_FILE_BYTES: u64 = 64 << 10;

/// All that the protocol loop can be told, by flags or by the file.
#[derive(Default, Parser)]
#[command(about = None, long_about = None)]
pub struct Config {
    /// The dialect to speak [default: the one that the first command is in]
    #[arg(long, value_enum, ignore_case = true, value_name = "DIALECT")]
    pub protocol: Option<Dialect>,
    /// For Botzone: ask to be kept running between turns, if the bot's settings allow that
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(hide_possible_values = true, ignore_case = true)]
    pub keep_running: Option<bool>,
    #[command(flatten)]
    pub engine: EngineFlags,
    #[command(flatten)]
    pub game: GameFlags,
}

impl Config {
    /// The file that is named, or else the one beside the program, if there is one.
    pub fn find(named: Option<&Path>) -> anyhow::Result<Config> {
        let beside = || std::env::current_exe().ok().map(|program| program.with_file_name(FILE_NAME));
        let path = named.map(PathBuf::from).or_else(|| beside().filter(|path| path.exists()));
        Ok(path.as_deref().map(Config::open).transpose()?.unwrap_or_default())
    }

    pub fn open(path: &Path) -> anyhow::Result<Config> {
        read(path).with_context(|| format!("cannot use the settings in {}", path.display()))
    }
}

fn read(path: &Path) -> anyhow::Result<Config> {
    ensure!(path.metadata()?.len() <= MAX_FILE_BYTES, "it is larger than {} KB", MAX_FILE_BYTES >> 10);
    let table: toml::Table = Source::open(path)?.text().parse()?;
    let command = Config::command();
    let keys: Vec<&str> =
        command.get_arguments().filter_map(|flag| flag.get_long()).filter(|&key| key != "config").collect();
    let (mut seen, mut flags) = (Vec::new(), vec!["otrera".to_owned()]);
    for (written, value) in &table {
        let key = written.to_ascii_lowercase().replace('_', "-");
        ensure!(keys.contains(&key.as_str()), "unknown key {}; the keys are {}", quote(written), keys.join(", "));
        ensure!(!seen.contains(&key), "{key} is given twice");
        let flag = format!(
            "--{key}={}",
            text(value).with_context(|| format!("{key} must be a single value, with any time in quotes"))?
        );
        if let Err(error) = Config::try_parse_from(["otrera", &flag]) {
            bail!("{key} = {}: {}", quote(&flag[key.len() + 3..]), reason(&error));
        }
        seen.push(key);
        flags.push(flag);
    }
    let mut config = Config::try_parse_from(flags)?;
    config.engine.config = Some(path.to_owned());
    // The host chooses the working directory, so paths are from the file's own.
    let folder = path.parent().unwrap_or(Path::new(""));
    [&mut config.engine.log, &mut config.game.record]
        .into_iter()
        .flatten()
        .for_each(|file| *file = folder.join(&*file));
    let weights = config.engine.weights.name.as_mut().filter(|name| Setting::built_in_weights(name).is_none());
    let book = config.engine.book.as_mut().filter(|name| Setting::built_in_book(name).is_none());
    weights.into_iter().chain(book).for_each(|name| *name = folder.join(&*name).display().to_string());
    Ok(config)
}

fn text(value: &toml::Value) -> Option<String> {
    match value {
        toml::Value::String(text) => Some(text.clone()),
        toml::Value::Integer(number) => Some(number.to_string()),
        toml::Value::Float(number) => Some(number.to_string()),
        toml::Value::Boolean(switch) => Some(switch.to_string()),
        toml::Value::Datetime(_) | toml::Value::Array(_) | toml::Value::Table(_) => None,
    }
}

/// Clap's own message speaks of flags.
fn reason(error: &clap::Error) -> String {
    match (error.source(), error.get(clap::error::ContextKind::ValidValue).map(ToString::to_string)) {
        (Some(cause), _) => cause.to_string(),
        (None, Some(values)) if !values.is_empty() => format!("must be one of {values}"),
        (None, _) => "must not be empty".to_owned(),
    }
}
