//! `otrera` with no subcommand: the protocol loop.

use std::ffi::OsString;
use std::io::{self, BufReader};

use anyhow::anyhow;

use super::config::Config;
use super::hangup;
use crate::engine::Clock;
use crate::protocol::{self, Dialect, DialectOptions, sau};
use crate::record::Scoresheet;
use crate::sys::line::Input;

/// KataGomo's GUIs start their engine with `gtp -config FILE -model FILE`. That becomes `--protocol=staged`.
pub fn translate_arguments(mut arguments: Vec<OsString>) -> Vec<OsString> {
    if arguments.get(1).is_some_and(|first| first == "gtp") {
        arguments[1] = "--protocol=gtp".into();
        let is_theirs = |word: &OsString| ["-config", "-model", "-override-config"].iter().any(|flag| word == flag);
        while let Some(place) = arguments.iter().skip(2).position(is_theirs).map(|place| place + 2) {
            arguments.drain(place..arguments.len().min(place + 2));
            arguments[1] = "--protocol=staged".into();
        }
    }
    arguments
}

pub fn run(flags: &Config) -> anyhow::Result<()> {
    // The host is not known yet, and may be the SAU platform.
    let file = Config::find(flags.engine.config.as_deref()).map_err(escape_for_sau)?;
    flags.engine.start_log(&file.engine, [])?;
    hangup::exit_when_stdout_closes();
    let stdin = BufReader::new(io::stdin());
    let (dialect, input): (_, Input) = match flags.protocol.or(file.protocol) {
        Some(dialect) => (dialect, Box::new(stdin)),
        None => Dialect::detect(stdin, &mut io::stdout()).map(|(dialect, input)| (dialect, Box::new(input) as _))?,
    };
    let mut settings = dialect.defaults();
    [&file, flags].into_iter().try_for_each(|config| config.engine.apply(&mut settings))?;
    let clock = flags.game.clock.or(file.game.clock).map(|(main, increment)| Clock::new(main, increment));
    let options = DialectOptions {
        botzone_keeps_running: flags.keep_running.or(file.keep_running).unwrap_or(false),
        sau: sau::GameSetup { clock, sheet: flags.game.fill(file.game.fill(Scoresheet::default())) },
    };
    let served = protocol::serve(dialect, settings, options, input, &mut io::stdout().lock());
    if dialect == Dialect::Sau { served.map_err(escape_for_sau) } else { served }
}

fn escape_for_sau(error: anyhow::Error) -> anyhow::Error {
    if super::is_closed_pipe(&error) { error } else { anyhow!(sau::escape_for_stderr(&format!("{error:#}"))) }
}
