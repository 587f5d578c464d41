//! The loop that answers one line after another.

use std::io::{self, Write};

use super::arguments::Arguments;
use super::commands::{self, Tables};
use super::failure::Failure;
use super::session::{Commands, FollowUp, Handler, Session};
use super::syntax::{self, Request};
use crate::engine::Player;
use crate::sys::line::{self, Input, LINE_TOO_LONG, Line, LineEnd};

/// Answers commands until `quit` or the end of input. It fails only if the output does.
pub fn serve(player: Player, extra_commands: Commands, input: Input, output: &mut dyn Write) -> io::Result<()> {
    player.inbox.listen(input, syntax::is_interrupt)?;
    let mut session = Session::new(player, extra_commands, output);
    while let Some(line) = session.player.inbox.next_line() {
        match answer(&mut session, &line)? {
            Some(FollowUp::Quit) => break,
            Some(FollowUp::Ponder) => _ = session.player.ponder(session.game.position()),
            _ => {}
        }
    }
    Ok(())
}

/// Writes the reply to one line, and says what is left to do.
pub(super) fn answer(session: &mut Session, line: &Line) -> io::Result<Option<FollowUp>> {
    line::log_input(&line.bytes);
    let Some(request) = Request::parse(&line.bytes) else { return Ok(None) };
    let command = command(commands::of(session), &request, line);
    let reply = command.and_then(|(handler, arguments)| handler(session, arguments));
    let follow_up = session.follow_up.take();
    match follow_up {
        Some(FollowUp::Analyse) => session.stream_analysis(&request.id)?,
        _ => session.write(&syntax::reply(&request.id, reply.as_deref()))?,
    }
    Ok(follow_up)
}

/// The whole reply to a line that is not a command, which is empty for a blank one.
pub fn refusal(line: &Line) -> Option<String> {
    let Some(request) = Request::parse(&line.bytes) else { return Some(String::new()) };
    command(commands::USUAL, &request, line).err().map(|failure| syntax::reply(&request.id, Err(failure)))
}

fn command<'a>(tables: Tables, request: &'a Request, line: &Line) -> Result<(Handler, Arguments<'a>), Failure> {
    if line.end == LineEnd::TooLong {
        return Err(Failure::syntax(LINE_TOO_LONG));
    }
    let text = request.text.as_deref().ok_or_else(|| Failure::syntax("the line is not UTF-8"))?;
    let mut arguments = Arguments::new(text);
    let handler = commands::find(tables, arguments.word("the command")?).ok_or(Failure::UnknownCommand)?;
    Ok((handler, arguments))
}
