//! The dialects in which a controller talks to the engine. Each is its syntax and a thin handler over a [`Player`].

pub mod botzone;
mod dialect;
pub mod gtp;
pub mod sau;
pub mod uci;

use std::io::{self, Write};

pub use self::dialect::Dialect;
use crate::engine::{Player, Settings};
use crate::sys::line::Input;

/// The settings that only one dialect has.
#[derive(Default)]
pub struct DialectOptions {
    pub botzone_keeps_running: bool,
    pub sau: sau::GameSetup,
}

/// Starts a player, and answers the controller until it quits or its input ends.
pub fn serve(
    dialect: Dialect,
    settings: Settings,
    options: DialectOptions,
    input: Input,
    output: &mut dyn Write,
) -> anyhow::Result<()> {
    // A GUI hides stderr, so a failure to start is also reported in the dialect, if that has a way.
    let player = Player::new(settings).inspect_err(|error| {
        let reply = match dialect {
            Dialect::Gtp | Dialect::Staged => gtp::syntax::reply("", Err(error)),
            Dialect::Uci | Dialect::Ugi => format!("info string error: {error}\n"),
            Dialect::Botzone | Dialect::Sau => String::new(),
        };
        output.write_all(reply.as_bytes()).ok();
    })?;
    match dialect {
        Dialect::Gtp => Ok(gtp::serve(player, &[], input, output)?),
        Dialect::Staged => {
            writeln!(io::stderr(), "{}", gtp::staged::BANNER).ok();
            Ok(gtp::serve(player, gtp::staged::COMMANDS, input, output)?)
        }
        Dialect::Uci | Dialect::Ugi => Ok(uci::serve(player, dialect == Dialect::Ugi, input, output)?),
        Dialect::Botzone => botzone::serve(player, options.botzone_keeps_running, input, output),
        Dialect::Sau => sau::serve(player, options.sau, input, output),
    }
}
