//! One game between two running engines.

use super::clock::{Clock, Pace, Seconds};
use super::driver::{Answer, Driver};
use super::fault::Fault;
use super::result::Reason;
use crate::game::{Colour, Game};
use crate::record::{Node, Record};
use crate::solver::adjudicate;

/// How a game ended.
pub struct Verdict {
    pub winner: Colour,
    /// As in a record.
    pub result: String,
    pub reason: Reason,
    pub detail: Option<String>,
}

impl Verdict {
    fn against(loser: Colour, reason: Reason, detail: Option<String>) -> Verdict {
        let how = match reason {
            Reason::Resignation => 'R',
            Reason::Time => 'T',
            _ => 'F',
        };
        Verdict { winner: !loser, result: format!("{}+{how}", (!loser).letter()), reason, detail }
    }

    fn of_fault(loser: Colour, fault: Fault) -> Verdict {
        Verdict::against(loser, fault.reason, Some(fault.detail))
    }
}

pub struct Referee<'a> {
    /// White's and Black's, like the clocks.
    pub drivers: [&'a mut dyn Driver; 2],
    pub clocks: [Clock; 2],
    pub plays_out: bool,
}

impl Referee<'_> {
    /// Plays on from an opening.
    pub fn run(mut self, mut game: Game) -> (Record, Verdict) {
        let mut record = Record::of(&game);
        for colour in [Colour::White, Colour::Black] {
            if let Err(fault) = self.drivers[colour.index()].begin(&game, &self.clocks[colour.index()]) {
                return (record, Verdict::of_fault(colour, fault));
            }
        }
        loop {
            match self.count(&game).map_or_else(|| self.turn(&mut game), Err) {
                Ok(node) => record.line.push(node),
                Err(verdict) => return (record, verdict),
            }
        }
    }

    fn count(&self, game: &Game) -> Option<Verdict> {
        let position = game.position();
        let reason = if position.can_move() { Reason::Adjudication } else { Reason::NoMoves };
        let outcome = (reason == Reason::NoMoves || !self.plays_out).then(|| adjudicate(position))??;
        Some(Verdict { winner: outcome.winner, result: outcome.to_string(), reason, detail: None })
    }

    fn turn(&mut self, game: &mut Game) -> Result<Node, Verdict> {
        let colour = game.position().turn();
        let answer = self.drivers[colour.index()].choose(game, &self.clocks);
        let answer = answer.map_err(|fault| Verdict::of_fault(colour, fault))?;
        let mv = answer.choice.ok_or_else(|| Verdict::against(colour, Reason::Resignation, None))?;
        let illegal = |error| Verdict::against(colour, Reason::IllegalMove, Some(format!("played {mv}: {error}")));
        game.play(colour, mv).map_err(illegal)?;

        let (clock, mut node) = (&mut self.clocks[colour.index()], Node::of(colour, mv));
        clock.charge(answer.time);
        if let Some(Pace::PerGame { .. }) = clock.pace {
            node.properties.push(&format!("{}L", colour.letter()), &Seconds(clock.left_ms()).to_string());
        }
        node.properties.remark(&remark(&answer));
        Ok(node)
    }
}

/// `+1.25/7 0.052s`, as chess tools write it.
fn remark(answer: &Answer) -> String {
    let depth = answer.depth.map(|depth| format!("/{depth}")).unwrap_or_default();
    format!("{}{depth} {:.3}s", answer.score.as_deref().unwrap_or_default(), answer.time.as_secs_f64())
}
