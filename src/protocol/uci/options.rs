//! The options that a host is offered.

use crate::engine::{Level, MAX_LINES, MAX_THREADS, Setting, Settings};
use crate::sys::line::quote;
use crate::sys::number;

const VARIANT: &str = "UCI_Variant";

/// The numbered levels, as hosts know them from other engines.
const SKILL: &str = "Skill Level";
/// One more than the highest stands for none of them.
const NO_SKILL: u32 = Level::HIGHEST_NUMBER + 1;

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
    let skill = settings.limits.level.number();
    let lines = offered().map(|(name, setting, kind, rest)| {
        // A combo's default must be among its choices.
        let own = skill.filter(|_| setting == Setting::Level).map(|skill| format!(" var {skill}")).unwrap_or_default();
        format!("option name {name} type {kind} default {}{rest}{own}\n", settings.get(setting))
    });
    let skill = format!("option name {SKILL} type spin default {} min 0 max {NO_SKILL}\n", skill.unwrap_or(NO_SKILL));
    format!("option name {VARIANT} type combo default amazons var amazons\n{}{skill}", lines.concat())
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
        None if name.eq_ignore_ascii_case(SKILL) => {
            let skill = number::whole(&value, 0..=NO_SKILL.into()).map_err(|error| format!("{SKILL} {error}"))?;
            // Hosts that are made for Stockfish send 0 for the weakest.
            let skill = skill.max(1);
            // Some hosts send every option's default, and this one must not undo a level with a name.
            let otherwise = if settings.limits.level.number().is_some() { Level::Max } else { settings.limits.level };
            settings.limits.level = Level::numbered(skill as u32).unwrap_or(otherwise);
        }
        None if name.eq_ignore_ascii_case(VARIANT) && !value.eq_ignore_ascii_case("amazons") => {
            return Err(format!("only amazons is played, not {}", quote(&value)));
        }
        None => log::debug!("the option {} changes nothing", quote(&name)),
    }
    Ok(settings)
}
