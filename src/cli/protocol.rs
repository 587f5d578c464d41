//! `otrera` with no subcommand: the protocol loop.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};

use anyhow::anyhow;

use super::config::Config;
use super::logging;
use crate::engine::{Clock, Engine, Settings};
use crate::protocol::{Dialect, botzone, gtp, sau, uci};
use crate::record::Scoresheet;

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
    let file = Config::find(flags.engine.config.as_deref()).map_err(harmless)?;
    logging::start(flags.engine.log.as_deref().or(file.engine.log.as_deref()))?;
    let stdin = BufReader::new(io::stdin());
    let (dialect, input): (_, Box<dyn BufRead + Send>) = match flags.protocol.or(file.protocol) {
        Some(dialect) => (dialect, Box::new(stdin)),
        None => Dialect::detect(stdin).map(|(dialect, input)| (dialect, Box::new(input) as _))?,
    };
    let mut settings = dialect.defaults();
    [&file, flags].into_iter().try_for_each(|config| config.engine.apply(&mut settings))?;
    let output = &mut io::stdout().lock();
    let engine = start_engine(dialect, &settings, output)?;
    match dialect {
        Dialect::Gtp => Ok(gtp::serve(dialect, engine, settings, input, output)?),
        Dialect::Staged => {
            writeln!(io::stderr(), "{}", gtp::staged::BANNER).ok();
            Ok(gtp::serve(dialect, engine, settings, input, output)?)
        }
        Dialect::Uci | Dialect::Ugi => Ok(uci::serve(engine, settings, input, output)?),
        Dialect::Botzone => {
            let keeps_running = flags.keep_running.or(file.keep_running).unwrap_or(false);
            botzone::serve(engine, &settings, keeps_running, input, output)
        }
        Dialect::Sau => {
            let clock = flags.game.clock.or(file.game.clock).map(|(main, increment)| Clock::new(main, increment));
            let sheet = flags.game.fill(file.game.fill(Scoresheet::default()));
            sau::serve(engine, settings, sau::Arrangements { clock, sheet }, input, output).map_err(harmless)
        }
    }
}

fn harmless(error: anyhow::Error) -> anyhow::Error {
    if super::is_closed_pipe(&error) { error } else { anyhow!(sau::make_harmless(&format!("{error:#}"))) }
}

/// A GUI hides stderr, so a failure is also told in the dialect, if that has a way.
fn start_engine(dialect: Dialect, settings: &Settings, output: &mut dyn Write) -> anyhow::Result<Engine> {
    Ok(Engine::new(settings.options.clone()).inspect_err(|error| {
        let reply = match dialect {
            Dialect::Gtp | Dialect::Staged => gtp::syntax::reply("", Err(error)),
            Dialect::Uci | Dialect::Ugi => format!("info string error: {error}\n"),
            Dialect::Botzone | Dialect::Sau => String::new(),
        };
        output.write_all(reply.as_bytes()).ok();
    })?)
}
