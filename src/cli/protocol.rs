//! `otrera` with no subcommand: the protocol loop.

use std::io::{self, Write};

use super::engine_flags::EngineFlags;
use super::logging;
use crate::engine::Engine;
use crate::protocol::gtp;

#[derive(clap::Args)]
#[group(id = "protocol-loop")]
pub struct Args {
    /// The dialect to speak
    #[arg(long, value_enum, ignore_case = true, default_value_t = Dialect::Gtp)]
    protocol: Dialect,
    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Dialect {
    Gtp,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    logging::start(args.engine.log.as_deref())?;
    let settings = args.engine.settings()?;
    let mut output = io::stdout().lock();
    let engine = Engine::new(settings.options.clone()).inspect_err(|error| {
        // A GUI hides stderr, but shows this as the reply to its first command.
        output.write_all(gtp::syntax::reply("", Err(error)).as_bytes()).ok();
    })?;
    match args.protocol {
        Dialect::Gtp => Ok(gtp::serve(engine, settings, io::stdin(), &mut output)?),
    }
}
