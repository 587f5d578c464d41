//! One game of a text, put together a piece at a time.

use super::tokens::{Piece, Token};
use crate::game::{Colour, FenError, GameResult, Move, NotationError, Position, Square};
use crate::record::championship::Header;
use crate::record::error::{Problem, excerpt};
use crate::record::file::Parsed;
use crate::record::replay::{self, Draft};
use crate::record::{Properties, Tag, tags};

#[derive(Default)]
pub struct GameDraft<'a> {
    /// Where the game starts unless it says otherwise.
    given: Position,
    stated: Option<Result<Position, FenError>>,
    tags: Properties,
    line: Vec<Draft<'a>>,
    /// A step that waits for its arrow.
    step: Option<(Square, Square, &'a str)>,
    /// The number, and the colour, that stand before the next move.
    number: Option<usize>,
    named: Option<Colour>,
    numbering: Numbering,
    is_in_halves: bool,
    is_begun: bool,
    is_over: bool,
    pub is_championship: bool,
    /// The first thing wrong. The rest is still read, to find where the next game begins.
    problem: Option<Problem>,
    warning: Option<String>,
}

impl<'a> GameDraft<'a> {
    pub fn new(start: Option<Position>) -> GameDraft<'a> {
        GameDraft { given: start.unwrap_or_default(), ..GameDraft::default() }
    }

    pub fn is_blank(&self) -> bool {
        !self.is_begun
    }

    pub fn has_moves(&self) -> bool {
        !self.line.is_empty() || self.step.is_some() || self.is_over || self.problem.is_some()
    }

    pub fn has_start(&self) -> bool {
        self.stated.is_some()
    }

    pub fn is_in_play(&self) -> bool {
        self.has_moves() && !self.is_over
    }

    pub fn take_header(&mut self, header: Header) {
        (self.tags, self.warning, self.is_begun, self.is_championship) = (header.tags, header.warning, true, true);
    }

    pub fn take_start(&mut self, start: Result<Position, FenError>) {
        (self.stated, self.is_begun) = (Some(start), true);
    }

    /// Prose among the moves is a comment. Above a game or below its result, it is not part of the game.
    pub fn take_prose(&mut self, prose: &str) {
        if self.is_in_play() {
            self.remark(prose);
        }
    }

    /// Returns false, and takes nothing, if the piece belongs to the next game.
    pub fn take(&mut self, (token, text): &Piece<'a>) -> bool {
        match *token {
            Token::Tag(..) | Token::First if self.has_moves() => return false,
            Token::Move(_) | Token::Step(..) | Token::Number(_) if self.is_over => return false,
            Token::Tag(name, ref value) => self.take_tag(name, value),
            Token::First => self.number = Some(1),
            Token::Number(number) => self.number = Some(number),
            Token::Side(colour) => self.named = Some(colour),
            Token::Decoration => {}
            Token::Comment(comment) => self.remark(comment),
            Token::Move(mv) => {
                self.refuse_step();
                self.push(mv, text);
            }
            Token::Step(from, to) => {
                self.refuse_step();
                self.step = Some((from, to, text));
            }
            Token::Arrow(arrow) => match self.step.take() {
                Some((from, to, step)) => {
                    self.is_in_halves = true;
                    self.push(Move::new(from, to, arrow), step);
                }
                None => self.refuse(text),
            },
            Token::End(ref result) => self.end(result.clone()),
            Token::Resigns => self.end(Some(GameResult::resignation_by(self.named.unwrap_or(self.turn())).to_string())),
            Token::Word if self.is_over => {}
            Token::Word => {
                self.refuse_step();
                self.refuse(text);
            }
        }
        self.is_begun = true;
        true
    }

    pub fn finish(mut self) -> Result<Parsed, Problem> {
        let (number, is_in_halves) = (self.line.len() + 1, self.is_in_halves);
        let half = self.step.take_if(|_| is_in_halves);
        self.refuse_step();
        // An illegal move may come before the unreadable one, and the first fault is the one to name.
        let record = replay::validate(&[self.stated.unwrap_or(Ok(self.given))?], self.tags, self.line)?;
        let warning = half.map(|(.., text)| format!("move {number}, {text:?}, has no arrow and is dropped"));
        self.problem.map_or(Ok(Parsed { record, warning: warning.or(self.warning) }), Err)
    }

    fn take_tag(&mut self, name: &str, value: &str) {
        match name.to_ascii_lowercase().as_str() {
            "fen" if value.trim().eq_ignore_ascii_case("startpos") => {}
            "fen" => self.take_start(value.parse()),
            "setup" => {}
            _ => tags::import(&mut self.tags, name, value),
        }
    }

    fn turn(&self) -> Colour {
        let first = self.stated.iter().flatten().next().unwrap_or(&self.given).turn();
        if self.line.len().is_multiple_of(2) { first } else { !first }
    }

    fn push(&mut self, mv: Move, spelling: &'a str) {
        // A game from a FEN may carry on another's numbers, and halves may be numbered apart.
        let (played, number) =
            (self.line.len(), self.number.take().filter(|_| !self.has_start() && !self.is_in_halves));
        if let Some(found) = number.filter(|number| !self.numbering.admits(*number, played)) {
            self.problem.get_or_insert(Problem::Misnumbered { number: played + 1, text: excerpt(spelling), found });
        }
        self.named = None;
        if self.problem.is_none() {
            self.line.push(Draft { play: Some((self.turn(), mv)), spelling, ..Draft::default() });
        }
    }

    fn remark(&mut self, text: &str) {
        self.line.last_mut().map_or(&mut self.tags, |draft| &mut draft.properties).remark(text);
    }

    /// A result tag may say more than the result after the moves, so it stands.
    fn end(&mut self, result: Option<String>) {
        self.is_over = true;
        if let Some(result) = result.filter(|_| self.tags.text(Tag::RESULT.sgf).is_none()) {
            self.tags.set(Tag::RESULT.sgf, &result);
        }
    }

    fn refuse_step(&mut self) {
        if let Some((.., text)) = self.step.take() {
            self.refuse(text);
        }
    }

    fn refuse(&mut self, text: &str) {
        let cause = text.parse::<Move>().err().unwrap_or(NotationError::SquareCount);
        self.problem.get_or_insert(Problem::unreadable(self.line.len() + 1, text, cause));
    }
}

/// Numbers count pairs of moves throughout, or else every ply has its own.
#[derive(Default)]
struct Numbering {
    last: usize,
    rules_out_plies: bool,
    rules_out_pairs: bool,
}

impl Numbering {
    fn admits(&mut self, number: usize, played: usize) -> bool {
        self.rules_out_plies |= number != played + 1 || std::mem::replace(&mut self.last, number) != played;
        self.rules_out_pairs |= number != played / 2 + 1;
        !(self.rules_out_plies && self.rules_out_pairs)
    }
}
