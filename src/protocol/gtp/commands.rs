//! The table of commands, and those that are about the engine itself.

use std::collections::HashSet;

use super::arguments::Arguments;
use super::failure::{Failure, Reply};
use super::session::{Commands, FollowUp, Handler, Session};
use super::{board, files, scoring, thinking, time};
use crate::engine::Setting;

const COMMANDS: Commands = &[
    ("protocol_version", |_, arguments| constant(arguments, "2")),
    ("name", |session, arguments| constant(arguments, session.bot.as_ref().map_or("Otrera", |bot| bot.name))),
    ("version", |_, arguments| constant(arguments, env!("CARGO_PKG_VERSION"))),
    ("known_command", known_command),
    ("list_commands", list_commands),
    ("quit", quit),
    ("list_games", |_, arguments| constant(arguments, "Amazons")),
    ("set_game", set_game),
    ("boardsize", board::boardsize),
    ("clear_board", board::clear_board),
    ("komi", komi),
    ("play", board::play),
    ("undo", board::undo),
    ("showboard", board::showboard),
    ("loadsgf", files::loadsgf),
    ("printsgf", files::printsgf),
    ("genmove", thinking::genmove),
    ("reg_genmove", thinking::reg_genmove),
    ("final_score", scoring::final_score),
    ("time_settings", time::time_settings),
    ("kgs-time_settings", time::kgs_time_settings),
    ("time_left", time::time_left),
    ("amazons-increment", time::increment),
    ("amazons-position", board::position),
    ("amazons-legal_moves", board::legal_moves),
    ("amazons-territory", board::territory),
];

/// Those that only Otrera's own search can answer, and so a bot cannot.
const SEARCH_COMMANDS: Commands = &[
    ("amazons-analyze", thinking::analyze),
    ("amazons-last_search", thinking::last_search),
    ("amazons-solve", scoring::solve),
    ("amazons-option", option),
];

/// In the order in which they are listed. A later table overrules an earlier one.
pub type Tables = [Commands; 3];

pub const USUAL: Tables = [COMMANDS, SEARCH_COMMANDS, &[]];

pub fn of(session: &Session) -> Tables {
    [COMMANDS, if session.bot.is_some() { &[] } else { SEARCH_COMMANDS }, session.extra_commands]
}

pub fn find(tables: Tables, name: &str) -> Option<Handler> {
    let mut commands = tables.into_iter().rev().flatten();
    commands.find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, handler)| handler)
}

fn constant(arguments: Arguments, text: &str) -> Reply {
    arguments.end().map(|()| text.to_owned())
}

fn known_command(session: &mut Session, mut arguments: Arguments) -> Reply {
    let known = find(of(session), arguments.word("the command's name")?).is_some();
    constant(arguments, &known.to_string())
}

fn list_commands(session: &mut Session, arguments: Arguments) -> Reply {
    let mut seen = HashSet::new();
    let names = of(session).into_iter().flatten().map(|&(name, _)| name).filter(|&name| seen.insert(name));
    constant(arguments, &names.collect::<Vec<_>>().join("\n"))
}

fn quit(session: &mut Session, _: Arguments) -> Reply {
    session.follow_up = Some(FollowUp::Quit);
    Ok(String::new())
}

fn set_game(_: &mut Session, mut arguments: Arguments) -> Reply {
    if !arguments.word("the game")?.eq_ignore_ascii_case("Amazons") {
        return Err(Failure::UnsupportedGame);
    }
    constant(arguments, "")
}

fn komi(_: &mut Session, mut arguments: Arguments) -> Reply {
    arguments
        .read("komi", |word| word.parse::<f64>().ok().filter(|komi| komi.is_finite()).ok_or("must be a number"))?;
    constant(arguments, "")
}

fn option(session: &mut Session, mut arguments: Arguments) -> Reply {
    if arguments.is_empty() {
        return Ok(Setting::ALL
            .map(|(name, setting)| format!("{name} {}", session.player.settings().get(setting)))
            .join("\n"));
    }
    let names = Setting::ALL.map(|(name, _)| name).join(", ");
    let setting =
        arguments.read("the option", |name| Setting::from_name(name).ok_or(format!("must be one of {names}")))?;
    let mut settings = session.player.settings().clone();
    // A file's name may hold spaces.
    let value = if matches!(setting, Setting::Weights | Setting::Book) {
        arguments.rest()
    } else {
        arguments.last_word("the value")?
    };
    settings.set(setting, value).map_err(|error| Failure::syntax(format!("the value {error}")))?;
    session.player.set(settings)?;
    Ok(String::new())
}
