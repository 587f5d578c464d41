//! The state that the commands share.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use super::arguments::Arguments;
use super::failure::{Failure, Reply};
use crate::engine::{Player, Report};
use crate::game::{Clock, Game, Move, Position, Square, TimeControl};
use crate::sys::line;

pub type Handler = fn(&mut Session, Arguments) -> Reply;
pub type Commands = &'static [(&'static str, Handler)];

pub struct Session<'a> {
    pub player: Player,
    /// It chooses the moves in the player's place.
    pub bot: Option<Bot<'a>>,
    pub game: Game,
    /// Where `clear_board` returns to.
    pub start: Position,
    pub time: TimeSettings,
    /// Commands that the dialect adds, or has in place of the usual ones.
    pub extra_commands: Commands,
    pub stages: Stages,
    /// The search behind the last move that was asked for.
    pub last_search: Option<Report>,
    /// The last file that was loaded, if it has several games.
    pub collection: Option<PathBuf>,
    pub follow_up: Option<FollowUp>,
    pub output: &'a mut dyn Write,
}

pub struct Bot<'a> {
    pub name: &'a str,
    pub choose: Chooser<'a>,
}

/// It is given the time to think, and gives a legal move or `None` to resign.
pub type Chooser<'a> = Box<dyn FnMut(&Position, Option<Duration>) -> Result<Option<Move>, Failure> + 'a>;

/// What is left to do once a command has been accepted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FollowUp {
    Quit,
    Ponder,
    /// The reply is a stream of analysis.
    Analyse,
}

/// What the clocks are set to at the start of each game.
#[derive(Default)]
pub struct TimeSettings {
    pub control: Option<TimeControl>,
    /// Kept apart from the control, so that the two commands may come in either order.
    pub increment: Duration,
    /// Under Japanese overtime, `time_left` counts periods instead of moves.
    pub counts_periods: bool,
}

/// The turn in progress, in staged GTP.
#[derive(Default)]
pub struct Stages {
    pub played: Vec<Square>,
    /// What the search chose, so that one search serves all three stages.
    pub plan: Option<Move>,
}

impl<'a> Session<'a> {
    pub fn new(player: Player, extra_commands: Commands, output: &'a mut dyn Write) -> Session<'a> {
        let (bot, game, start, time, stages, last_search, collection, follow_up) = Default::default();
        Session { player, bot, game, start, time, extra_commands, stages, last_search, collection, follow_up, output }
    }

    /// Puts another game on the board, whose size `clear_board` then keeps.
    pub fn set_game(&mut self, game: Game) {
        self.player.stop();
        self.start = Position::start(game.start().width(), game.start().height()).unwrap_or(self.start);
        (self.game, self.stages) = (game, Stages::default());
    }

    pub fn restart_clocks(&mut self) {
        let TimeSettings { control, increment, .. } = self.time;
        self.player.clocks = [control.map(|control| Clock::start(TimeControl { increment, ..control })); 2];
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        line::send(self.output, text)
    }
}
