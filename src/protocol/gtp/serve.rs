//! The loop that answers one line after another.

use std::io::{self, Write};

use super::arguments::Arguments;
use super::commands;
use super::failure::{Failure, Reply};
use super::session::{Commands, FollowUp, Session};
use super::syntax::{self, Request};
use crate::engine::Player;
use crate::sys::line::{self, Input, LINE_TOO_LONG, Line, LineEnd};

/// Answers commands until `quit` or the end of input. It fails only if the output does.
pub fn serve(player: Player, extra_commands: Commands, input: Input, output: &mut dyn Write) -> io::Result<()> {
    player.inbox.listen(input, syntax::is_interrupt)?;
    let (game, start, time, stages, last_search, follow_up) = Default::default();
    let mut session = Session { player, game, start, time, extra_commands, stages, last_search, follow_up, output };
    while let Some(line) = session.player.inbox.next_line() {
        line::log_input(&line.bytes);
        let Some(request) = Request::parse(&line.bytes) else { continue };
        let reply = run(&mut session, &request, &line);
        let follow_up = session.follow_up.take();
        if follow_up == Some(FollowUp::Analyse) {
            session.stream_analysis(&request.id)?;
            continue;
        }
        session.write(&syntax::reply(&request.id, reply.as_deref()))?;
        match follow_up {
            Some(FollowUp::Quit) => break,
            Some(FollowUp::Ponder) => _ = session.player.ponder(session.game.position()),
            _ => {}
        }
    }
    Ok(())
}

fn run(session: &mut Session, request: &Request, line: &Line) -> Reply {
    if line.end == LineEnd::TooLong {
        return Err(Failure::syntax(LINE_TOO_LONG));
    }
    let text = request.text.as_deref().ok_or_else(|| Failure::syntax("the line is not UTF-8"))?;
    let mut arguments = Arguments::new(text);
    let handler = commands::find(session, arguments.word("the command")?).ok_or(Failure::UnknownCommand)?;
    handler(session, arguments)
}
