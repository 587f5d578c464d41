//! A game with its tags, comments and variations.

use super::{Properties, Tag, TagError, WriteError, tags};
use crate::game::{Colour, Game, GameResult, IllegalMove, Move, Position};

/// SGF's name of the opening, and how one begins that a match chose.
const OPENING: &str = "ON";
const GIVEN: &str = "Given up to move ";

/// One game, with its tags. It also keeps the comments and variations of the file that it was read from.
///
/// ```
/// use otrera::game::Game;
/// use otrera::record::{Format, Record, Source};
///
/// let mut game = Game::default();
/// game.play("d1-d7/g7".parse()?)?;
/// game.end("W+R".parse()?);
/// let sgf = Record::from(&game).write(Format::Sgf)?;
/// assert_eq!(Source::read(&sgf[..])?.first_game()?.record.game(), game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub(crate) start: Position,
    /// Players, date, result and whatever else the file said, but nothing that `start` says.
    pub(crate) tags: Properties,
    pub(crate) line: Vec<Node>,
}

/// A move, a remark, or both.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Node {
    pub play: Option<(Colour, Move)>,
    pub properties: Properties,
    /// Lines that could have been played instead of this node and all after it.
    pub variations: Vec<Vec<Node>>,
}

impl Node {
    pub fn of(colour: Colour, mv: Move) -> Node {
        Node { play: Some((colour, mv)), ..Node::default() }
    }
}

impl From<&Game> for Record {
    /// The game's start, moves and result.
    fn from(game: &Game) -> Record {
        let mut record = Record::of(game);
        if let Some(result) = game.result() {
            record.set_result(result);
        }
        record
    }
}

impl Record {
    /// The main line, with the result if the record has one.
    pub fn game(&self) -> Game {
        let mut game = self.game_until(usize::MAX);
        if let Some(result) = self.result() {
            game.end(result);
        }
        game
    }

    /// The result, if the record names a winner. The text itself is [`Tag::RESULT`].
    pub fn result(&self) -> Option<GameResult> {
        let text = self.tag(Tag::RESULT)?;
        text.parse().ok().or_else(|| Colour::from_name(text.split_once('+')?.0).map(GameResult::win))
    }

    /// Replaces the result.
    pub fn set_result(&mut self, result: GameResult) {
        self.set_tag(Tag::RESULT, &result.to_string());
    }

    /// A fact about the game, such as a player's name.
    pub fn tag(&self, tag: Tag) -> Option<String> {
        self.tags.text(tag.sgf)
    }

    /// Replaces a fact about the game.
    pub fn set_tag(&mut self, tag: Tag, value: &str) {
        self.tags.set(tag.sgf, value);
    }

    /// Every fact about the game, by its name in PGN, such as `White` or `Event`.
    pub fn named_tags(&self) -> Vec<(String, String)> {
        let known = Tag::ALL.into_iter().filter_map(|tag| Some((tag.pgn.to_owned(), self.tag(tag)?)));
        let others = self.tags.texts(Tag::OTHER).filter_map(|both| {
            let (name, value) = both.split_once(':')?;
            Tag::is_name(name).then(|| (name.to_owned(), value.to_owned()))
        });
        known.chain(others).collect()
    }

    /// Replaces the fact of this name, or with `None` removes it. A result such as `1-0` becomes `W+`.
    pub fn set_named_tag(&mut self, name: &str, value: Option<&str>) -> Result<(), TagError> {
        match (Tag::named(name), value) {
            _ if !Tag::is_name(name) => return Err(TagError(name.to_owned())),
            (Some(Tag::RESULT), Some(value)) => {
                self.set_tag(Tag::RESULT, &tags::result(value).unwrap_or(value.to_owned()))
            }
            (Some(tag), Some(value)) => self.set_tag(tag, value),
            (Some(tag), None) => self.tags.remove(tag.sgf),
            (None, _) => {
                let prefix = format!("{name}:");
                let mut others: Vec<String> =
                    self.tags.texts(Tag::OTHER).filter(|both| !both.starts_with(&prefix)).collect();
                others.extend(value.map(|value| prefix + value));
                self.tags.remove(Tag::OTHER);
                others.iter().for_each(|both| self.tags.push(Tag::OTHER, both));
            }
        }
        Ok(())
    }

    /// Adds a move to the main line, and the result if it leaves the opponent with none.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let mut game = self.game();
        let colour = game.position().turn();
        game.play(mv)?;
        self.line.push(Node::of(colour, mv));
        game.result().into_iter().for_each(|result| self.set_result(result));
        Ok(())
    }

    /// Takes back the main line's last move, with its comments and variations, and the result.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.line.iter().rposition(|node| node.play.is_some())?;
        self.tags.remove(Tag::RESULT.sgf);
        self.line.drain(last..).next()?.play.map(|(_, mv)| mv)
    }

    /// For each move of the main line, what the position before it is said to be worth to the side that makes it.
    /// Samples have such values, in moves, and SGF may have them as `V`.
    pub fn values(&self) -> Vec<Option<f64>> {
        let before = std::iter::once(&self.tags).chain(self.line.iter().map(|node| &node.properties));
        self.line.iter().zip(before).filter_map(|(node, before)| Some(before.value(node.play?.0))).collect()
    }

    /// The game's start and moves alone.
    pub(crate) fn of(game: &Game) -> Record {
        let line = game.history().iter().map(|&(colour, mv)| Node::of(colour, mv)).collect();
        Record { start: *game.start(), tags: Properties::default(), line }
    }

    /// The moves of the main line.
    pub(crate) fn plays(&self) -> impl Iterator<Item = (Colour, Move)> {
        self.line.iter().filter_map(|node| node.play)
    }

    /// How many of the first moves the players were given, and did not choose.
    pub(crate) fn given_plies(&self) -> usize {
        let opening = self.tags.text(OPENING).unwrap_or_default();
        opening.strip_prefix(GIVEN).and_then(|plies| plies.parse().ok()).unwrap_or(0)
    }

    pub(crate) fn set_given_plies(&mut self, plies: usize) {
        if plies > 0 {
            self.tags.set(OPENING, &format!("{GIVEN}{plies}"));
        }
    }

    /// Each move of the main line, with the position in which it was made.
    pub fn positions_and_moves(&self) -> Vec<(Position, Move)> {
        let step = |position: &mut Position, (colour, mv)| {
            let before = position.with_turn(colour);
            *position = before.play(mv).ok()?;
            Some((before, mv))
        };
        self.plays().scan(self.start, step).collect()
    }

    /// The game after at most `plies` moves of the main line.
    pub(crate) fn game_until(&self, plies: usize) -> Game {
        let mut game = Game::new(self.start);
        for node in &self.line {
            if node.play.is_some_and(|(colour, mv)| game.history().len() == plies || game.play_as(colour, mv).is_err())
            {
                break;
            }
            node.properties.turn().into_iter().for_each(|turn| game.set_turn(turn));
        }
        game
    }

    /// The result, if the moves leave the side to move with none.
    pub(crate) fn result_on_board(&self) -> Option<GameResult> {
        self.plays().next().and_then(|_| self.game_until(usize::MAX).result())
    }

    pub(crate) fn last_position(&self) -> Position {
        *self.game_until(usize::MAX).position()
    }

    pub(crate) fn winner(&self) -> Option<Colour> {
        self.result().map(|result| result.winner)
    }

    /// Formats that name no colours need the sides to take turns.
    pub(crate) fn check_turns(&self) -> Result<(), WriteError> {
        let turns = [self.start.turn(), !self.start.turn()].into_iter().cycle();
        let movers = self.plays().map(|(colour, _)| colour).chain([self.last_position().turn()]);
        match movers.zip(turns).position(|(colour, turn)| colour != turn) {
            Some(index) => Err(WriteError::OutOfTurn(index + 1)),
            None => Ok(()),
        }
    }
}
