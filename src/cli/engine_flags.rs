//! The flags that set up an engine. They are read as `amazons-option` reads them, so the two cannot differ.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::{input, logging};
use crate::engine::{Options, Setting, Settings};

// What an engine may use of the machine.
#[derive(Default, clap::Args)]
pub struct Resources {
    /// Threads that search [default: one for each core; one for UCI, UGI and Botzone]
    #[arg(long, value_name = "N", value_parser = valid(Setting::Threads))]
    threads: Option<String>,
    /// Size of the hash tables [default: 64 to play; to solve, 16 for each second, up to 1024]
    #[arg(long, value_name = "MB", value_parser = valid(Setting::Hash))]
    hash: Option<String>,
}

#[derive(Default, clap::Args)]
pub struct WeightsFlag {
    /// A weights file, or `classic` for the linear evaluation [default: the built-in networks]
    #[arg(id = "weights", long = "weights", value_name = "FILE")]
    pub name: Option<String>,
}

#[derive(Default, clap::Args)]
#[command(next_help_heading = "Engine options", allow_negative_numbers = true)]
pub struct EngineFlags {
    #[command(flatten)]
    resources: Resources,
    /// Most time for a move [default: 3000, or 850 for Botzone, if there is no clock and no other limit]
    #[arg(long, value_name = "MS", value_parser = valid(Setting::Movetime))]
    movetime: Option<String>,
    /// Most nodes for a move; with one thread, every machine then plays alike
    #[arg(long, value_name = "N", value_parser = valid(Setting::Nodes))]
    nodes: Option<String>,
    /// Most plies to search
    #[arg(long, value_name = "N", value_parser = valid(Setting::Depth))]
    depth: Option<String>,
    /// easy, medium, hard, max, or a number from 1 to 20 [default: max]
    #[arg(long, value_parser = valid(Setting::Level))]
    level: Option<String>,
    /// Chooses between moves that look equally good, in the book too, and a level's errors [default: 0]
    #[arg(long, value_name = "N", value_parser = valid(Setting::Seed))]
    seed: Option<String>,
    /// What each move costs on the clock beyond the thinking [default: 10]
    #[arg(long, value_name = "MS", value_parser = valid(Setting::Overhead))]
    overhead: Option<String>,
    #[command(flatten)]
    pub weights: WeightsFlag,
    /// An opening book, `default` or `none`; it is used only with a clock [default: default]
    #[arg(long, value_name = "FILE")]
    pub book: Option<String>,
    /// How many lines an analysis gives [default: 1; for `analyze`, 3]
    #[arg(long, alias = "lines", value_name = "N", value_parser = valid(Setting::MultiPv))]
    multipv: Option<String>,
    /// Think on the opponent's time
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_parser = valid(Setting::Ponder))]
    ponder: Option<String>,
    /// Play on while there is a legal move
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_parser = valid(Setting::NoResign))]
    no_resign: Option<String>,
    /// Append every command, reply and search result to a file
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// A TOML file of settings, which flags overrule [default: otrera.toml beside the program, except for `analyze`]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

fn valid(setting: Setting) -> impl Fn(&str) -> Result<String, String> + Clone {
    move |value| Settings::default().set(setting, value).map(|()| value.to_owned()).map_err(|error| error.to_string())
}

fn apply(settings: &mut Settings, flags: &[(Setting, &Option<String>)]) -> anyhow::Result<()> {
    let mut given = flags.iter().filter_map(|&(setting, value)| Some((setting, value.as_ref()?)));
    Ok(given.try_for_each(|(setting, value)| settings.set(setting, value))?)
}

impl Resources {
    pub fn options(&self, defaults: Options) -> anyhow::Result<Options> {
        let mut settings = Settings { options: defaults, ..Settings::default() };
        apply(&mut settings, &[(Setting::Threads, &self.threads), (Setting::Hash, &self.hash)])?;
        Ok(settings.options)
    }
}

impl WeightsFlag {
    pub fn apply(&self, settings: &mut Settings) -> anyhow::Result<()> {
        let Some(name) = &self.name else { return Ok(()) };
        settings.set(Setting::Weights, name).with_context(|| format!("--weights {name}"))
    }
}

impl EngineFlags {
    /// Starts the log that these flags name, or else the settings `file`. It must not be one of the files that are read.
    pub fn start_log<'a>(
        &'a self,
        file: &'a EngineFlags,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> anyhow::Result<()> {
        let log = self.log.as_deref().or(file.log.as_deref());
        input::protect(self.files().chain(file.files()).chain(inputs), log)?;
        logging::start(log)
    }

    /// The files that these flags have read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.weights.name.iter().chain(&self.book).map(Path::new).chain(self.config.as_deref())
    }

    /// Changes the settings that are given, and leaves the rest.
    pub fn apply(&self, settings: &mut Settings) -> anyhow::Result<()> {
        let flags = [
            (Setting::Threads, &self.resources.threads),
            (Setting::Hash, &self.resources.hash),
            (Setting::Movetime, &self.movetime),
            (Setting::Nodes, &self.nodes),
            (Setting::Depth, &self.depth),
            (Setting::Level, &self.level),
            (Setting::Seed, &self.seed),
            (Setting::Overhead, &self.overhead),
            (Setting::MultiPv, &self.multipv),
            (Setting::Ponder, &self.ponder),
            (Setting::NoResign, &self.no_resign),
        ];
        apply(settings, &flags)?;
        if let Some(name) = &self.book {
            settings.set(Setting::Book, name).with_context(|| format!("--book {name}"))?;
        }
        self.weights.apply(settings)
    }
}
