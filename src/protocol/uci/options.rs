//! The options that a host is offered.

use crate::engine::{MAX_LINES, MAX_THREADS, Setting, Settings};
use crate::sys::line::quote;

const VARIANT: &str = "UCI_Variant";

/// Each one's name, type, and what follows its default.
fn offered() -> [(&'static str, Setting, &'static str, String); 9] {
    let range = |least: usize, most: usize| format!(" min {least} max {most}");
    [
        ("Threads", Setting::Threads, "spin", range(1, MAX_THREADS)),
        ("Hash", Setting::Hash, "spin", range(1, 1 << 20)),
        ("Ponder", Setting::Ponder, "check", String::new()),
        ("MultiPV", Setting::MultiPv, "spin", range(1, MAX_LINES)),
        ("Move Overhead", Setting::Overhead, "spin", range(0, 60_000)),
        ("Level", Setting::Level, "combo", " var easy var medium var hard var max".to_owned()),
        ("Seed", Setting::Seed, "spin", range(0, i32::MAX as usize)),
        ("Weights", Setting::Weights, "string", String::new()),
        ("Book", Setting::Book, "string", String::new()),
    ]
}

pub fn list(settings: &Settings) -> String {
    let lines = offered().map(|(name, setting, kind, rest)| {
        format!("option name {name} type {kind} default {}{rest}\n", settings.get(setting))
    });
    format!("option name {VARIANT} type combo default amazons var amazons\n{}", lines.concat())
}

/// The settings after `setoption` with these words. Hosts send every engine options that only some have.
pub fn set(settings: &Settings, words: &[&str]) -> Result<Settings, String> {
    let value_at = words.iter().position(|word| word.eq_ignore_ascii_case("value")).unwrap_or(words.len());
    let (name, value) = match words.split_at(value_at) {
        ([first, name @ ..], value) if first.eq_ignore_ascii_case("name") => {
            (name.join(" "), value.get(1..).unwrap_or_default().join(" "))
        }
        _ => return Err("setoption is followed by name NAME value VALUE".to_owned()),
    };
    let mut settings = settings.clone();
    match offered().into_iter().find(|(known, ..)| known.eq_ignore_ascii_case(&name)) {
        Some((name, setting, ..)) => settings.set(setting, &value).map_err(|error| format!("{name} {error}"))?,
        None if name.eq_ignore_ascii_case(VARIANT) && !value.eq_ignore_ascii_case("amazons") => {
            return Err(format!("only amazons is played, not {}", quote(&value)));
        }
        None => log::debug!("the option {} changes nothing", quote(&name)),
    }
    Ok(settings)
}
