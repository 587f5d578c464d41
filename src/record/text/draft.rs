//! One game of a text, put together a piece at a time.

use std::collections::HashSet;

use super::line::Context;
use super::tokens::{Piece, Token};
use crate::game::{Colour, FenError, GameResult, Move, NotationError, Position, Square};
use crate::record::championship::Header;
use crate::record::error::{Problem, excerpt};
use crate::record::file::Parsed;
use crate::record::replay::{self, Draft};
use crate::record::stated_move::StatedMove;
use crate::record::{Properties, Record, Tag, tags, unread};

/// A game gets no more, since a text that is mostly something else could give one for each line.
const MAX_WARNINGS: usize = 10;

#[derive(Default)]
pub struct GameDraft<'a> {
    /// Where the caller says that games start, unless they say otherwise.
    given: Option<Position>,
    stated: Option<Result<Position, FenError>>,
    tags: Properties,
    /// In lower case. Not all are in `tags` by name: a FEN is not, nor one that SGF has no name for.
    tag_names: HashSet<String>,
    line: Vec<Draft<'a>>,
    /// A step that waits for its arrow.
    step: Option<(Square, Square, &'a str)>,
    /// The number, and the colour, that stand before the next move.
    number: Option<usize>,
    named: Option<Colour>,
    numbering: Numbering,
    /// Who makes the first move, if `1...` or a colour before it says.
    first_mover: Option<Colour>,
    is_in_halves: bool,
    is_begun: bool,
    is_over: bool,
    is_championship: bool,
    /// A result after the moves, or else a resignation, with the colour if one is named.
    result: Option<String>,
    resigned: Option<Option<Colour>>,
    /// The first thing wrong. The rest is still read, to find where the next game begins.
    problem: Option<Problem>,
    warnings: Vec<String>,
}

impl<'a> GameDraft<'a> {
    pub fn new(start: Option<Position>) -> GameDraft<'a> {
        GameDraft { given: start, ..GameDraft::default() }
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

    /// Whether the piece is a tag that the game has already.
    pub fn repeats(&self, (token, _): &Piece) -> bool {
        let Token::Tag(name, _) = token else { return false };
        self.tag_names.contains(&name.to_ascii_lowercase())
            || Tag::named(name).is_some_and(|tag| self.tags.text(tag.sgf).is_some())
    }

    pub fn is_in_play(&self) -> bool {
        self.has_moves() && !self.is_over
    }

    pub fn context(&self) -> Context {
        let (is_begun, is_championship) = (self.is_begun, self.is_championship);
        Context { is_begun, is_in_play: self.is_in_play(), is_championship, follows_moves: false }
    }

    /// Where a game after this one would start, and this one's position unless it has gone wrong.
    pub fn next_start_and_position(&self) -> (Position, Option<Position>) {
        let so_far = self.problem.is_none().then(|| self.record().ok()).flatten();
        let guessed = so_far.as_ref().filter(|_| !self.has_start()).map(|record| record.start);
        (guessed.or(self.given).unwrap_or_default(), so_far.map(|record| record.last_position()))
    }

    pub fn take_header(&mut self, header: Header, remark: &str) {
        (self.is_begun, self.is_championship) = (true, true);
        self.tags.append(header.tags);
        self.warnings.extend(header.warning);
        self.guess_remark(remark);
    }

    pub fn take_start(&mut self, start: Result<Position, FenError>) {
        self.is_begun = true;
        if self.stated.replace(start.clone()).is_some_and(|earlier| earlier != start) {
            self.warn("the game has two FENs, and the first is not read".to_owned());
        }
    }

    /// Prose among the moves is a comment. Above a game or below its result, it is not part of the game.
    pub fn take_prose(&mut self, prose: &str) {
        if self.is_in_play() { self.guess_remark(prose) } else { self.leave_out(prose) }
    }

    pub fn leave_out(&mut self, text: &str) {
        unread::left_out(text).into_iter().for_each(|warning| self.warn(warning));
    }

    pub fn warn(&mut self, warning: String) {
        match self.warnings.len() {
            _ if self.warnings.contains(&warning) => {}
            ..MAX_WARNINGS => self.warnings.push(warning),
            MAX_WARNINGS => self.warnings.push("there is more of the kind, which is not listed".to_owned()),
            _ => {}
        }
    }

    /// Returns false, and takes nothing, if the piece belongs to the next game.
    pub fn take(&mut self, (token, text): &Piece<'a>) -> bool {
        match *token {
            Token::Tag(..) | Token::First if self.has_moves() => return false,
            Token::Move(_) | Token::Step(..) | Token::Number(_) if self.is_over => return false,
            Token::Tag(name, ref value) => self.take_tag(name, value),
            Token::First => self.number = Some(1),
            Token::Number(1) if !self.has_moves() => {
                (self.number, self.first_mover, self.numbering.skipped) = (Some(1), Some(Colour::Black), 1);
            }
            Token::Number(number) => self.number = Some(number),
            Token::Side(colour) => self.named = Some(colour),
            Token::Decoration => {}
            Token::Comment(comment) => self.remark(comment),
            Token::Remark(remark) => self.guess_remark(remark),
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
                    self.push(StatedMove::Whole(Move::new(from, to, arrow)), step);
                }
                None => self.refuse(text),
            },
            Token::End(ref result) => (self.result, self.is_over) = (self.result.take().or(result.clone()), true),
            Token::Wins(result) => (self.result, self.is_over) = (Some(result.to_string()), self.has_moves()),
            Token::Resigns => (self.resigned, self.is_over) = (Some(self.named), true),
            Token::Word if self.is_over => self.leave_out(text),
            Token::Word => {
                self.refuse_step();
                self.refuse(text);
            }
        }
        self.is_begun = true;
        true
    }

    pub fn finish(mut self) -> Result<Parsed, Problem> {
        if !self.has_moves() && !self.has_start() && !self.is_championship {
            self.warn("it has no moves; a game's tags go above its moves".to_owned());
        }
        let (number, is_in_halves) = (self.line.len() + 1, self.is_in_halves);
        let half = self.step.take_if(|_| is_in_halves);
        self.refuse_step();
        // An illegal move may come before the unreadable one, and the first fault is the one to name.
        let mut record = self.record()?;
        self.problem.map_or(Ok(()), Err)?;
        let mut warnings = self.warnings;
        warnings.extend(half.map(|(.., text)| format!("move {number}, {text:?}, has no arrow and is dropped")));
        if self.stated.is_none() && self.given.is_none() && record.start != Position::default() {
            warnings.push(format!("the moves are legal only from {}, so the game is read from there", record.start));
        }
        let loser = self.resigned.map(|named| named.unwrap_or(record.last_position().turn()));
        let result = loser.map(|loser| GameResult::resignation_by(loser).to_string()).or(self.result);
        // A result tag may say more than the result after the moves, so it stands.
        match (record.tag(Tag::RESULT), result) {
            (None, Some(result)) => record.set_tag(Tag::RESULT, &result),
            (Some(tag), Some(result)) if tag.get(..2) != result.get(..2) => {
                warnings.push(format!("the moves end in {result}, but the tag's result, {:?}, is kept", excerpt(&tag)));
            }
            _ => {}
        }
        Ok(replay::conclude(record, warnings))
    }

    /// The first move tells the usual starts apart, since no two of them have the mover's amazons on the same squares.
    /// In SAN it does not, since it leaves that square out.
    fn record(&self) -> Result<Record, Problem> {
        let is_san = self.line.first().is_some_and(|first| matches!(first.mv, Some(StatedMove::San { .. })));
        let usual = is_san.then(|| Position::default().with_turn(self.first_mover.unwrap_or(Colour::White)));
        let starts = match self.stated.clone().transpose()?.or(self.given).or(usual) {
            Some(start) => vec![start],
            None => {
                let boards = [10, 8].into_iter().flat_map(|side| Position::start(side, side));
                boards.flat_map(|start| [start, start.with_turn(Colour::Black)]).collect()
            }
        };
        replay::validate(&starts, self.tags.clone(), &self.line)
    }

    fn take_tag(&mut self, name: &str, value: &str) {
        let lower_case = name.to_ascii_lowercase();
        match lower_case.as_str() {
            "fen" if value.trim().eq_ignore_ascii_case("startpos") => {}
            "fen" => self.take_start(value.parse()),
            "setup" => {}
            _ => {
                if let Some(earlier) = tags::import(&mut self.tags, name, value) {
                    self.warn(format!("the tag {name} comes again, and {:?} is not read", excerpt(&earlier)));
                }
            }
        }
        self.tag_names.insert(lower_case);
    }

    fn push(&mut self, mv: StatedMove, spelling: &'a str) {
        // A game from a FEN may carry on another's numbers, and halves may be numbered apart.
        let (played, number) =
            (self.line.len(), self.number.take().filter(|_| !self.has_start() && !self.is_in_halves));
        if let Some(found) = number.filter(|number| !self.numbering.admits(*number, played)) {
            self.problem.get_or_insert(Problem::Misnumbered { number: played + 1, text: excerpt(spelling), found });
        }
        self.first_mover = self.first_mover.or(self.named.take().filter(|_| played == 0));
        if self.problem.is_none() {
            self.line.push(Draft { mv: Some(mv), spelling, ..Draft::default() });
        }
    }

    fn remark(&mut self, text: &str) {
        self.line.last_mut().map_or(&mut self.tags, |draft| &mut draft.properties).remark(text);
    }

    /// A comment that is one only by the reader's guess.
    fn guess_remark(&mut self, text: &str) {
        self.remark(text);
        unread::taken_as_comment(text).into_iter().for_each(|warning| self.warn(warning));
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
    /// The plies that are counted before the first: one, after `1...`.
    skipped: usize,
    rules_out_plies: bool,
    rules_out_pairs: bool,
}

impl Numbering {
    fn admits(&mut self, number: usize, played: usize) -> bool {
        self.rules_out_plies |= number != played + 1 || std::mem::replace(&mut self.last, number) != played;
        self.rules_out_pairs |= number != (played + self.skipped) / 2 + 1;
        !(self.rules_out_plies && self.rules_out_pairs)
    }
}
