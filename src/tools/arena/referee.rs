//! One game between two running engines.

use super::driver::{Answer, Driver};
use super::fault::{Fault, IGNORES_BOARD};
use super::result::Reason;
use super::time_limit::{Seconds, game_time_ms};
use crate::engine::adjudicate;
use crate::game::{Clock, Colour, Game, GameResult, Position, Victory};
use crate::record::{Node, Record};

/// How a game ended.
pub struct GameEnd {
    pub result: GameResult,
    pub reason: Reason,
    pub detail: Option<String>,
}

impl GameEnd {
    fn against(loser: Colour, reason: Reason, detail: Option<String>) -> GameEnd {
        let victory = match reason {
            Reason::Resignation => Victory::Resignation,
            Reason::Time => Victory::Time,
            _ => Victory::Forfeit,
        };
        GameEnd { result: GameResult::new(!loser, victory), reason, detail }
    }

    fn of_fault(loser: Colour, fault: Fault) -> GameEnd {
        GameEnd::against(loser, fault.reason, Some(fault.detail))
    }
}

pub struct Referee<'a> {
    /// White's and Black's, like the clocks.
    pub drivers: [&'a mut dyn Driver; 2],
    pub clocks: [Option<Clock>; 2],
    pub plays_out: bool,
}

impl Referee<'_> {
    /// Plays on from an opening.
    pub fn run(mut self, mut game: Game) -> (Record, GameEnd) {
        let mut record = Record::of(&game);
        for colour in [Colour::White, Colour::Black] {
            if let Err(fault) = self.drivers[colour.index()].begin(&game) {
                return (record, GameEnd::of_fault(colour, fault));
            }
        }
        loop {
            match count(game.position(), self.plays_out).map_or_else(|| self.turn(&mut game), Err) {
                Ok(node) => record.line.push(node),
                Err(end) => return (record, end),
            }
        }
    }

    fn turn(&mut self, game: &mut Game) -> Result<Node, GameEnd> {
        let colour = game.position().turn();
        let answer = self.drivers[colour.index()].choose(game, &self.clocks);
        let answer = answer.map_err(|fault| GameEnd::of_fault(colour, fault))?;
        let mv = answer.choice.ok_or_else(|| GameEnd::against(colour, Reason::Resignation, None))?;
        let usual = Position::default().with_turn(colour);
        let hint = if *game.start() != Position::default() && usual.play(mv).is_ok() { IGNORES_BOARD } else { "" };
        let illegal =
            |error| GameEnd::against(colour, Reason::IllegalMove, Some(format!("played {mv}: {error}{hint}")));
        game.play_as(colour, mv).map_err(illegal)?;

        let (clock, mut node) = (&mut self.clocks[colour.index()], Node::of(colour, mv));
        clock.iter_mut().for_each(|clock| clock.charge(answer.time));
        if let Some(left) = clock.and_then(game_time_ms) {
            node.properties.push(&format!("{}L", colour.letter()), &Seconds(left).to_string());
        }
        node.properties.remark(&remark(&answer));
        Ok(node)
    }
}

fn count(position: &Position, plays_out: bool) -> Option<GameEnd> {
    let reason = if position.can_move() { Reason::Adjudication } else { Reason::NoMoves };
    let result = (reason == Reason::NoMoves || !plays_out).then(|| adjudicate(position))??;
    Some(GameEnd { result, reason, detail: None })
}

/// Whether the referee would end a game here, and ask for no move.
pub fn is_over(position: &Position, plays_out: bool) -> bool {
    count(position, plays_out).is_some()
}

/// `+1.25/7 0.052s`, as chess tools write it.
fn remark(answer: &Answer) -> String {
    let depth = answer.depth.map(|depth| format!("/{depth}")).unwrap_or_default();
    format!("{}{depth} {:.3}s", answer.score.as_deref().unwrap_or_default(), answer.time.as_secs_f64())
}
