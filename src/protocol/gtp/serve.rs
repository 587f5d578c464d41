//! The loop that answers one line after another.

use std::io::{self, Write};

use super::arguments::Arguments;
use super::commands;
use super::failure::Failure;
use super::session::{Commands, FollowUp, Handler, Session};
use super::syntax::{self, Request};
use crate::engine::Player;
use crate::sys::line::{self, Input, LINE_TOO_LONG, Line, LineEnd};

/// Answers commands until `quit` or the end of input. It fails only if the output does.
pub fn serve(player: Player, extra_commands: Commands, input: Input, output: &mut dyn Write) -> io::Result<()> {
    player.inbox.listen(input, syntax::is_interrupt)?;
    let (game, start, time, stages, last_search, collection, follow_up) = Default::default();
    let mut session =
        Session { player, game, start, time, extra_commands, stages, last_search, collection, follow_up, output };
    while let Some(line) = session.player.inbox.next_line() {
        line::log_input(&line.bytes);
        let Some(request) = Request::parse(&line.bytes) else { continue };
        let command = command(extra_commands, &request, &line);
        let reply = command.and_then(|(handler, arguments)| handler(&mut session, arguments));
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

/// The whole reply to a line that is not a command, which is empty for a blank one.
pub fn refusal(line: &Line) -> Option<String> {
    let Some(request) = Request::parse(&line.bytes) else { return Some(String::new()) };
    command(&[], &request, line).err().map(|failure| syntax::reply(&request.id, Err(failure)))
}

fn command<'a>(extra: Commands, request: &'a Request, line: &Line) -> Result<(Handler, Arguments<'a>), Failure> {
    if line.end == LineEnd::TooLong {
        return Err(Failure::syntax(LINE_TOO_LONG));
    }
    let text = request.text.as_deref().ok_or_else(|| Failure::syntax("the line is not UTF-8"))?;
    let mut arguments = Arguments::new(text);
    let handler = commands::find(extra, arguments.word("the command")?).ok_or(Failure::UnknownCommand)?;
    Ok((handler, arguments))
}
