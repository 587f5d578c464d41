//! The search for an exact margin, which needs a position that is small or all but separated.

use super::goal::Goal;
use super::margin_bounds::MarginBounds;
use super::static_bounds::StaticBounds;
use super::table::{MarginEntry, SolverTable};
use super::territory::Territory;
use crate::game::{Board, Move, SquareSet};
use crate::ordering::{ScoredMove, evaluate_all, keep_best};
use crate::sys::OrStopped;

/// If counting leaves more doubt than this, in moves, a search so shallow seldom removes it.
const MAX_DOUBT: i32 = 8;
const SHALLOW_PLIES: usize = 4;
/// The most that an entry of the table can hold.
const MAX_PLIES: usize = 63;
/// With fewer plies left than these, a node costs less than looking it up, or than ordering its moves.
const STORED_PLIES: usize = 2;
const ORDERED_PLIES: usize = 3;
/// How hard territories are filled.
const EFFORT: u32 = 1;
/// What a count costs, in nodes.
const COUNT_NODES: usize = 4;

/// An opponent who is so many moves ahead behind its blockers would have to blunder more than once.
const HOPELESS_MARGIN: i32 = 2;

/// What is to be shown of the side to move.
#[derive(Clone, Copy)]
enum Claim {
    Reaches(i32),
    FallsShortOf(i32),
}

pub struct MarginSearch<'a> {
    bounds: StaticBounds<'a>,
    /// Only a deep search meets positions again, and gains from ordering moves.
    table: Option<&'a SolverTable>,
    /// By the plies that are left: the move that last decided a node.
    killers: [Move; MAX_PLIES + 1],
}

impl<'a> MarginSearch<'a> {
    pub fn new(mut bounds: StaticBounds<'a>) -> MarginSearch<'a> {
        bounds.effort = EFFORT;
        MarginSearch { bounds, table: None, killers: [Move::NONE; MAX_PLIES + 1] }
    }

    /// What counting alone shows.
    pub fn count<S: SquareSet>(&mut self, board: &Board<S>) -> OrStopped<MarginBounds> {
        self.bounds.filler.spend::<S>(2 * COUNT_NODES)?;
        Ok(MarginBounds { least: self.least(board), most: self.most(board) })
    }

    /// Searches ever more deeply, until the bounds meet, the least is `enough`, or the budget is spent.
    pub fn narrow<S: SquareSet>(
        mut self,
        table: &'a SolverTable,
        board: &Board<S>,
        margin: &mut MarginBounds,
        enough: i32,
    ) -> OrStopped<()> {
        self.table = Some(table);
        for plies in 0..=MAX_PLIES {
            self.bounds.effort = EFFORT + plies as u32;
            self.narrow_at(board, margin, enough, plies)?;
            if margin.is_exact() || margin.least >= enough {
                break;
            }
        }
        Ok(())
    }

    /// Whether the side to move has lost, and its opponent has only to fill what is behind its blockers.
    pub fn is_hopeless<S: SquareSet>(&mut self, board: &Board<S>) -> bool {
        let (ours, theirs) = (board.reachable(), board.pass().reachable());
        // Counting is dear in an open position, where the squares alone say no.
        ours.len() / 2 <= (theirs - ours).len()
            && self.most(board) <= if ours.intersects(theirs) { -HOPELESS_MARGIN } else { 0 }
    }

    /// The margin, and a move that keeps it. The side to move must have a move.
    pub fn exact<S: SquareSet>(&mut self, board: &Board<S>) -> OrStopped<Option<(i32, Move)>> {
        self.bounds.filler.nodes.check()?;
        // A shared square may go to either side.
        if 2 * board.contested().len() as i32 > MAX_DOUBT {
            return Ok(None);
        }
        let mut margin = MarginBounds { least: self.least(board), most: self.most(board) };
        if margin.most - margin.least > MAX_DOUBT {
            return Ok(None);
        }
        // The evaluation is not asked, so the first move to try is one that wastes nothing.
        let ours = Goal::new(*board, 0).partition().ours;
        self.killers = [self.bounds.filler.best_run(&ours, EFFORT).moves().next().unwrap_or(Move::NONE); MAX_PLIES + 1];
        for plies in 1..=SHALLOW_PLIES {
            self.narrow_at(board, &mut margin, i32::MAX, plies)?;
            if margin.is_exact()
                && let Some(mv) = self.deciding_move(board, Claim::Reaches(margin.least), plies, Move::NONE)?
            {
                return Ok(Some((margin.least, mv)));
            }
        }
        Ok(None)
    }

    fn narrow_at<S: SquareSet>(
        &mut self,
        board: &Board<S>,
        margin: &mut MarginBounds,
        enough: i32,
        plies: usize,
    ) -> OrStopped<()> {
        while margin.least < margin.most.min(enough) && self.shows(board, Claim::Reaches(margin.least + 1), plies)? {
            margin.least += 1;
        }
        while margin.least < margin.most.min(enough) && self.shows(board, Claim::FallsShortOf(margin.most), plies)? {
            margin.most -= 1;
        }
        Ok(())
    }

    fn shows<S: SquareSet>(&mut self, board: &Board<S>, claim: Claim, plies: usize) -> OrStopped<bool> {
        self.bounds.filler.spend::<S>(COUNT_NODES)?;
        Ok(match claim {
            Claim::Reaches(margin) => {
                self.least(board) >= margin
                    || plies > 0 && self.most(board) >= margin && self.search(board, claim, plies)?
            }
            Claim::FallsShortOf(margin) => {
                self.most(board) < margin
                    || plies > 0
                        && board.can_move()
                        && self.least(board) < margin
                        && self.search(board, claim, plies)?
            }
        })
    }

    /// Whether looking at the moves shows a claim.
    fn search<S: SquareSet>(&mut self, board: &Board<S>, claim: Claim, plies: usize) -> OrStopped<bool> {
        let (Claim::Reaches(margin) | Claim::FallsShortOf(margin)) = claim;
        let needs_a_move = matches!(claim, Claim::Reaches(_));
        let Some(table) = self.table.filter(|_| plies >= STORED_PLIES) else {
            return Ok(self.deciding_move(board, claim, plies, Move::NONE)?.is_some() == needs_a_move);
        };
        let key = SolverTable::margin_key(board, margin, needs_a_move);
        let known = table.margin(key);
        if known.is_shown || known.plies as usize >= plies {
            return Ok(known.is_shown);
        }
        let mv = self.deciding_move(board, claim, plies, known.hint)?;
        let is_shown = mv.is_some() == needs_a_move;
        table.store_margin(key, MarginEntry { is_shown, plies: plies as u32, hint: mv.unwrap_or(known.hint) });
        Ok(is_shown)
    }

    /// A move that reaches the margin, or that cannot be shown to fall short of it.
    fn deciding_move<S: SquareSet>(
        &mut self,
        board: &Board<S>,
        claim: Claim,
        plies: usize,
        hint: Move,
    ) -> OrStopped<Option<Move>> {
        let first = [hint, self.killers[plies]].into_iter().find(|&mv| board.is_legal(mv));
        let ordered = match self.table.is_some() && plies >= ORDERED_PLIES {
            true => Some(self.ordered_moves(board)?),
            false => None,
        };
        let unordered = ordered.is_none().then(|| board.moves());
        let others = ordered.into_iter().flatten().chain(unordered.into_iter().flatten());
        for mv in first.into_iter().chain(others.filter(|&mv| Some(mv) != first)) {
            let decides = match claim {
                Claim::Reaches(margin) => self.shows(&board.play(mv), Claim::FallsShortOf(2 - margin), plies - 1)?,
                Claim::FallsShortOf(margin) => !self.shows(&board.play(mv), Claim::Reaches(2 - margin), plies - 1)?,
            };
            if decides {
                self.killers[plies] = mv;
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// The legal moves, best first by the linear evaluation.
    fn ordered_moves<S: SquareSet>(&mut self, board: &Board<S>) -> OrStopped<Vec<Move>> {
        let moves: Vec<Move> = board.moves().collect();
        self.bounds.filler.spend::<S>(moves.len())?;
        let mut scored = evaluate_all(self.bounds.filler.simd.into(), board, &moves);
        keep_best(&mut scored, usize::MAX);
        Ok(scored.into_iter().map(ScoredMove::item).collect())
    }

    fn least<S: SquareSet>(&mut self, board: &Board<S>) -> i32 {
        self.bounds.sure_margin(&Goal::new(*board, 0))
    }

    fn most<S: SquareSet>(&mut self, board: &Board<S>) -> i32 {
        if board.can_move() {
            return -self.least(&board.pass());
        }
        // The game is over, so the winner needs no blockers.
        let territory = Territory::new(board.pass().reachable(), board.enemy);
        -(self.bounds.filler.bounds(&territory, self.bounds.effort).low as i32)
    }
}
