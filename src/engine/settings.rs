//! The settings that a flag or a command can change, by name.

use std::time::Duration;

use crate::engine::{Book, Clock, Level, Limits, MAX_LINES, MAX_PLIES, MAX_THREADS, Options, Weights};
use crate::sys::number::{self, MAX_SECONDS, NumberError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub options: Options,
    pub limits: Limits,
    pub ponder: bool,
    pub no_resign: bool,
    /// How many lines an analysis shows.
    pub multipv: usize,
    /// The time for a move when nothing else limits it.
    pub usual_movetime: Duration,
}

impl Default for Settings {
    fn default() -> Settings {
        let (options, limits, usual_movetime) = (Options::default(), Limits::default(), Duration::from_secs(3));
        Settings { options, limits, ponder: false, no_resign: false, multipv: 1, usual_movetime }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Threads,
    Hash,
    Movetime,
    Nodes,
    Depth,
    Seed,
    Overhead,
    Ponder,
    NoResign,
    Weights,
    Level,
    MultiPv,
    Book,
}

/// Why a setting refuses a value. The message is printed after the setting's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ValueError {
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error("must be true or false")]
    Switch,
    #[error("must be {}", Level::NAMES)]
    Level,
    #[error("cannot be loaded: {0}")]
    File(String),
}

impl Setting {
    /// Each is named as its flag is.
    pub const ALL: [(&str, Setting); 13] = [
        ("threads", Setting::Threads),
        ("hash", Setting::Hash),
        ("movetime", Setting::Movetime),
        ("nodes", Setting::Nodes),
        ("depth", Setting::Depth),
        ("seed", Setting::Seed),
        ("overhead", Setting::Overhead),
        ("ponder", Setting::Ponder),
        ("no-resign", Setting::NoResign),
        ("weights", Setting::Weights),
        ("level", Setting::Level),
        ("multipv", Setting::MultiPv),
        ("book", Setting::Book),
    ];

    pub fn from_name(name: &str) -> Option<Setting> {
        Setting::ALL.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, setting)| setting)
    }

    pub fn built_in_weights(name: &str) -> Option<Weights> {
        match name.to_ascii_lowercase().as_str() {
            "default" => Some(Weights::default()),
            "classic" => Some(Weights::classic()),
            _ => None,
        }
    }

    pub fn built_in_book(name: &str) -> Option<Book> {
        match name.to_ascii_lowercase().as_str() {
            "default" => Some(Book::default()),
            "none" => Some(Book::none()),
            _ => None,
        }
    }

    fn read_book(name: &str) -> Result<Book, ValueError> {
        let open = || Book::open(name).map_err(|error| ValueError::File(error.to_string()));
        Setting::built_in_book(name).map_or_else(open, Ok)
    }

    pub fn read_weights(name: &str) -> Result<Weights, ValueError> {
        let open = || Weights::open(name).map_err(|error| ValueError::File(error.to_string()));
        Setting::built_in_weights(name).map_or_else(open, Ok)
    }
}

impl Settings {
    /// What a move may spend, with `clock` if the game has one.
    pub fn move_limits(&self, clock: Option<Clock>) -> Limits {
        let limits = Limits { clock, ..self.limits };
        if limits == Limits::default() { Limits { movetime: Some(self.usual_movetime), ..limits } } else { limits }
    }

    pub fn get(&self, setting: Setting) -> String {
        let limit = |limit: Option<u128>| limit.map_or("none".to_owned(), |limit| limit.to_string());
        match setting {
            Setting::Threads => self.options.threads.to_string(),
            Setting::Hash => self.options.hash_mb.to_string(),
            Setting::Movetime => limit(self.limits.movetime.map(|time| time.as_millis())),
            Setting::Nodes => limit(self.limits.nodes.map(u128::from)),
            Setting::Depth => limit(self.limits.depth.map(u128::from)),
            Setting::Seed => self.options.seed.to_string(),
            Setting::Overhead => self.options.overhead.as_millis().to_string(),
            Setting::Ponder => self.ponder.to_string(),
            Setting::NoResign => self.no_resign.to_string(),
            Setting::Weights => self.options.weights.to_string(),
            Setting::Book => self.options.book.to_string(),
            Setting::Level => self.limits.level.to_string(),
            Setting::MultiPv => self.multipv.to_string(),
        }
    }

    pub fn set(&mut self, setting: Setting, text: &str) -> Result<(), ValueError> {
        const MAX_MILLIS: u64 = 1000 * MAX_SECONDS;
        let value = text.to_ascii_lowercase();
        let limit = |most| (value != "none").then(|| number::whole(&value, 1..=most)).transpose();
        let switch = || value.parse().map_err(|_| ValueError::Switch);
        match setting {
            Setting::Threads => self.options.threads = number::whole(&value, 1..=MAX_THREADS as u64)? as usize,
            Setting::Hash => self.options.hash_mb = number::whole(&value, 1..=usize::MAX as u64)? as usize,
            Setting::Movetime => self.limits.movetime = limit(MAX_MILLIS)?.map(Duration::from_millis),
            Setting::Nodes => self.limits.nodes = limit(u64::MAX)?,
            Setting::Depth => self.limits.depth = limit(u64::from(MAX_PLIES))?.map(|depth| depth as u32),
            Setting::Seed => self.options.seed = number::whole(&value, 0..=u64::MAX)?,
            Setting::Overhead => self.options.overhead = Duration::from_millis(number::whole(&value, 0..=MAX_MILLIS)?),
            Setting::MultiPv => self.multipv = number::whole(&value, 1..=MAX_LINES as u64)? as usize,
            Setting::Ponder => self.ponder = switch()?,
            Setting::NoResign => self.no_resign = switch()?,
            Setting::Weights => self.options.weights = Setting::read_weights(text)?,
            Setting::Book => self.options.book = Setting::read_book(text)?,
            Setting::Level => self.limits.level = Level::from_name(&value).ok_or(ValueError::Level)?,
        }
        Ok(())
    }
}
