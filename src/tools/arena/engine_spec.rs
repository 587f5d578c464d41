//! What `--engine` says: settings as `key=value`, then a command.

use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::time_limit::TimeLimit;
use crate::protocol::Dialect;
use crate::sys::number;

const KEYS: &str = "name, dir, dialect, movetime, tc, threads, go and option.NAME";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct EngineSpec {
    /// The program and its arguments.
    pub command: Vec<String>,
    pub name: Option<String>,
    pub dir: Option<PathBuf>,
    pub dialect: Dialect,
    /// Its own time, in place of the match's.
    #[serde(rename = "pace")]
    pub time_limit: Option<TimeLimit>,
    pub options: Vec<(String, String)>,
    /// More words for UCI's `go`.
    pub go: Option<String>,
    /// How many cores it keeps busy, for an engine that does not say.
    pub threads: Option<u32>,
}

impl FromStr for EngineSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<EngineSpec, String> {
        // On Windows, a backslash is part of a path and escapes nothing.
        let text = if cfg!(windows) { text.replace('\\', "\\\\") } else { text.to_owned() };
        let mut words = shlex::split(&text).ok_or("a quote is not closed")?.into_iter().peekable();
        let mut spec = EngineSpec::default();
        let is_setting = |word: &String| word.split_once('=').is_some_and(|(key, _)| !key.contains(['/', '\\']));
        while let Some(word) = words.next_if(is_setting) {
            let (key, value) = word.split_once('=').unwrap_or_default();
            if word.contains(char::is_control) {
                return Err(format!("{key:?} holds a line break or another control character"));
            }
            spec.set(key, value).map_err(|error| format!("{key} {error}"))?;
        }
        spec.command = words.collect();
        match spec.dialect {
            _ if spec.command.is_empty() => Err("the command is missing".to_owned()),
            Dialect::Botzone | Dialect::Sau if !spec.options.is_empty() => {
                Err("a Botzone or SAU engine takes no options".to_owned())
            }
            dialect if dialect != Dialect::Uci && spec.go.is_some() => Err("go is only for dialect=uci".to_owned()),
            _ => Ok(spec),
        }
    }
}

impl EngineSpec {
    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        match (key.to_ascii_lowercase().as_str(), key.strip_prefix("option.")) {
            (_, Some(name)) => self.options.push((name.to_owned(), value.to_owned())),
            _ if value.trim().is_empty() => return Err("has no value".to_owned()),
            ("name", _) => self.name = Some(value.to_owned()),
            ("dir", _) => self.dir = Some(value.into()),
            ("movetime", _) => self.time_limit = Some(TimeLimit::per_move(value)?),
            ("tc", _) => self.time_limit = Some(TimeLimit::per_game(value)?),
            ("go", _) => self.go = Some(value.to_owned()),
            ("threads", _) => {
                self.threads = Some(number::whole(value, 1..=4096).map_err(|error| error.to_string())? as u32);
            }
            ("dialect", _) => {
                self.dialect = match value.to_ascii_lowercase().as_str() {
                    "gtp" => Dialect::Gtp,
                    "uci" => Dialect::Uci,
                    "botzone" => Dialect::Botzone,
                    "staged" => Dialect::Staged,
                    "sau" => Dialect::Sau,
                    _ => return Err("must be gtp, staged, uci, botzone or sau".to_owned()),
                }
            }
            _ => return Err(format!("is not one of {KEYS}; to set a variable, begin the command with `env`")),
        }
        Ok(())
    }

    /// The command as it could be typed.
    pub fn command_line(&self) -> String {
        shlex::try_join(self.command.iter().map(String::as_str)).unwrap_or_else(|_| self.command.join(" "))
    }

    /// The threads that its settings, options or arguments ask for.
    pub fn stated_threads(&self) -> Option<u32> {
        let options = self.options.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let arguments = self.command.windows(2).map(|pair| (pair[0].trim_start_matches('-'), pair[1].as_str()));
        let asked = options.chain(arguments).find(|(name, _)| name.eq_ignore_ascii_case("threads"));
        self.threads.or_else(|| asked?.1.parse().ok())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_end_where_the_command_begins() {
        let text = "name='A; B' dialect=UCI 'option.Move Overhead=5' tc=1+0.1 ./a=b name=x '$(y) z' --threads 3";
        let spec: EngineSpec = text.parse().unwrap();
        assert_eq!(spec.command, ["./a=b", "name=x", "$(y) z", "--threads", "3"]);
        assert_eq!(spec.options, [("Move Overhead".to_owned(), "5".to_owned())]);
        assert_eq!(spec.time_limit, Some(TimeLimit::PerGame { main_ms: 1000, increment_ms: 100 }));
        assert_eq!((spec.stated_threads(), spec.name.unwrap().as_str()), (Some(3), "A; B"));
    }

    #[test]
    fn errors_name_the_cause() {
        for (text, cause) in [("a 'b", "quote"), ("name=a", "missing"), ("X=1 a", "`env`"), ("tc=0 a", "tc must")] {
            assert!(text.parse::<EngineSpec>().unwrap_err().contains(cause), "{text}");
        }
    }
}
