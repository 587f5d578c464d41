//! A game: its start, its moves and its result.

use super::{Colour, GameResult, IllegalMove, Move, Position};

/// A game whose moves are checked, and can be taken back. The default starts from the standard 10x10 position.
///
/// ```
/// use otrera::game::{Colour, Game, GameResult, Victory};
///
/// let mut game = Game::default();
/// let mv = "d1-d7/g7".parse()?;
/// game.play(mv)?;
/// assert_eq!(game.history(), [(Colour::White, mv)]);
///
/// game.end(GameResult::new(Colour::White, Victory::Resignation));
/// assert!(game.play("g10-g8/g9".parse()?).is_err());
///
/// assert_eq!(game.undo(), Some(mv));
/// assert_eq!((game.position(), game.result()), (game.start(), None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Game {
    position: Position,
    earlier: Vec<Position>,
    history: Vec<(Colour, Move)>,
    ended: Option<GameResult>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Game {
        Game { position: start, earlier: Vec::new(), history: Vec::new(), ended: None }
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        self.earlier.first().unwrap_or(&self.position)
    }

    /// Each move, with the side that made it.
    pub fn history(&self) -> &[(Colour, Move)] {
        &self.history
    }

    pub(crate) fn moves(&self) -> impl Iterator<Item = Move> + Clone {
        self.history.iter().map(|&(_, mv)| mv)
    }

    /// Plays for the side to move.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.play_as(self.position.turn(), mv)
    }

    /// Plays for `colour` whether or not it is that side's turn, as GTP and SGF allow.
    pub fn play_as(&mut self, colour: Colour, mv: Move) -> Result<(), IllegalMove> {
        if self.ended.is_some() {
            return Err(IllegalMove::GameOver);
        }
        let next = self.position.with_turn(colour).play(mv)?;
        self.earlier.push(std::mem::replace(&mut self.position, next));
        self.history.push((colour, mv));
        Ok(())
    }

    /// Gives the turn to `colour`, as SGF's `PL` does.
    pub(crate) fn set_turn(&mut self, colour: Colour) {
        self.position = self.position.with_turn(colour);
    }

    /// Takes back the result given to [`Game::end`], so that play can go on.
    pub fn reopen(&mut self) {
        self.ended = None;
    }

    /// Takes back the last move and returns it, if there is one. That also reopens the game.
    pub fn undo(&mut self) -> Option<Move> {
        (self.position, self.ended) = (self.earlier.pop()?, None);
        self.history.pop().map(|(_, mv)| mv)
    }

    /// Ends the game, as after a resignation or [`adjudicate`](crate::engine::adjudicate).
    pub fn end(&mut self, result: GameResult) {
        self.ended = Some(result);
    }

    /// The result given to [`Game::end`]. Without one, the side to move has lost if it cannot move.
    pub fn result(&self) -> Option<GameResult> {
        self.ended.or_else(|| (!self.position.can_move()).then(|| GameResult::win(!self.position.turn())))
    }
}
