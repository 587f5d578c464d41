//! The winner's strategy, worked out as far as the checker's counts need it.

use std::collections::HashSet;
use std::sync::Arc;

use parking_lot::Mutex;

use super::goal::Goal;
use super::proof::Prover;
use super::static_bounds::StaticBounds;
use super::table::SolverTable;
use crate::certificate::{Claim, Lemma, Reason, count};
use crate::game::{Board, Move, Position, SquareSet, Symmetry, on_board};
use crate::sys::{Claims, Key, OrStopped, SharedCounter, Simd, with_simd};

/// Threads seldom want the same one of so many locks.
const LOCKS: usize = 64;
/// On a board with fewer empty squares, a position is finished too soon to be worth claiming.
const MIN_CLAIMED_SQUARES: u32 = 9;
/// How hard a run is looked for.
const EFFORT: u32 = 2;

/// Each thread calls [`Strategy::work`].
pub struct Strategy {
    claim: Claim,
    table: SolverTable,
    counter: Arc<SharedCounter>,
    /// The searches have claims of their own.
    claims: [Claims; 2],
    /// The positions that have a lemma. A collision of keys could only make the checker refuse the certificate.
    shown: [Mutex<HashSet<u64>>; LOCKS],
    /// Those that have not been taken yet, and whether they are the last.
    lemmas: Mutex<(Vec<Lemma>, bool)>,
}

impl Strategy {
    /// The claim must be true.
    pub fn new(claim: Claim, table: SolverTable, counter: Arc<SharedCounter>) -> Strategy {
        let (claims, shown) = (std::array::from_fn(|_| Claims::new()), std::array::from_fn(|_| Mutex::default()));
        Strategy { claim, table, counter, claims, shown, lemmas: Mutex::default() }
    }

    pub fn work(&self, simd: Simd) {
        let prover = Prover::new(StaticBounds::new(simd, &self.table, &self.counter), &self.claims[0]);
        let mut worker = Worker { strategy: self, prover, simd, killers: Vec::new() };
        let Claim { position, winner } = self.claim;
        let outcome = on_board!(position, |board| match winner == position.turn() {
            true => worker.answer(&board, 1).map(drop),
            false => worker.refute(&board, 0),
        });
        self.lemmas.lock().1 |= outcome.is_ok();
    }

    /// The new lemmas, each after those that it needs, and whether that is all.
    pub fn take_lemmas(&self) -> (Vec<Lemma>, bool) {
        let (lemmas, is_finished) = &mut *self.lemmas.lock();
        (std::mem::take(lemmas), *is_finished)
    }

    /// `board` is from the loser's side.
    fn position<S: SquareSet>(&self, board: &Board<S>) -> Position {
        self.claim.position.with_turn(!self.claim.winner).with_board(board)
    }

    #[inline(always)]
    fn place<S: SquareSet>(&self, board: &Board<S>) -> (&Mutex<HashSet<u64>>, u64) {
        let key = Key::of(0, [board.empty, board.own, board.enemy].into_iter().flat_map(S::words)).check;
        (&self.shown[key as usize % LOCKS], key)
    }

    #[inline(always)]
    fn is_shown<S: SquareSet>(&self, board: &Board<S>) -> bool {
        let (shown, key) = self.place(board);
        shown.lock().contains(&key)
    }

    /// The lock is held until the lemma is listed, so that none that relies on it can come before it.
    fn show<S: SquareSet>(&self, board: &Board<S>, reason: Reason) {
        let (lemma, (shown, key)) = (Lemma { position: self.position(board), reason }, self.place(board));
        let mut shown = shown.lock();
        if shown.insert(key) {
            self.lemmas.lock().0.push(lemma);
        }
    }
}

struct Worker<'a> {
    strategy: &'a Strategy,
    prover: Prover<'a>,
    simd: Simd,
    /// By ply, the last answer that needed no new lemma.
    killers: Vec<Move>,
}

impl Worker<'_> {
    /// Whether the checker will accept `mv` as an answer on `board`.
    #[inline(always)]
    fn answers<S: SquareSet>(&self, board: &Board<S>, mv: Move) -> bool {
        board.is_legal(mv) && (count::is_lost(&board.play(mv)) || self.strategy.is_shown(&board.play(mv)))
    }

    /// Makes sure that the checker will take `board` for lost.
    fn refute<S: SquareSet>(&mut self, board: &Board<S>, ply: usize) -> OrStopped<()> {
        let (strategy, simd) = (self.strategy, self.simd);
        if count::is_lost(board) || strategy.is_shown(board) {
            return Ok(());
        }
        if let Some(run) = self.run(board) {
            strategy.show(board, Reason::Run(run));
            return Ok(());
        }
        let key = |&mv: &Move| match ply {
            // A move's mirror image waits for it, and then costs nothing.
            0 => Some(Symmetry::canonical(&strategy.position(&board.play(mv))).0),
            _ => (board.empty.len() >= MIN_CLAIMED_SQUARES).then(|| board.play(mv).key()),
        };
        let (mut answers, mut boards) = (Vec::new(), Vec::new());
        for (mv, _claim) in strategy.claims[1].share(board.moves(), key) {
            let next = board.play(mv);
            self.prover.spend::<S>(1 + answers.len())?;
            if !with_simd!(simd, answers.iter().any(|&answer| self.answers(&next, answer))) {
                answers.push(self.answer(&next, ply + 1)?);
                answers.rotate_right(1);
            }
            boards.push(next);
        }
        strategy.show(board, Reason::Answers(with_simd!(simd, self.needed(answers, &boards))));
        Ok(())
    }

    /// The answers without those whose work the others do.
    #[inline(always)]
    fn needed<S: SquareSet>(&self, mut answers: Vec<Move>, boards: &[Board<S>]) -> Vec<Move> {
        let cover = |&mv: &Move| boards.iter().map(|board| self.answers(board, mv)).collect::<Vec<_>>();
        let mut covers: Vec<Vec<bool>> = answers.iter().map(cover).collect();
        let mut counts: Vec<usize> =
            (0..boards.len()).map(|reply| covers.iter().filter(|cover| cover[reply]).count()).collect();
        for index in (0..answers.len()).rev() {
            if covers[index].iter().zip(&counts).all(|(&is_covered, &count)| !is_covered || count > 1) {
                counts
                    .iter_mut()
                    .zip(covers.remove(index))
                    .for_each(|(count, is_covered)| *count -= usize::from(is_covered));
                answers.remove(index);
            }
        }
        answers
    }

    /// A move of the winner's after which the checker will take the position for lost.
    fn answer<S: SquareSet>(&mut self, board: &Board<S>, ply: usize) -> OrStopped<Move> {
        self.killers.resize(self.killers.len().max(ply + 1), Move::NONE);
        self.prover.spend::<S>(board.count_moves() as usize)?;
        let mut candidates = std::iter::once(self.killers[ply]).chain(board.moves());
        if let Some(mv) = with_simd!(self.simd, candidates.find(|&mv| self.answers(board, mv))) {
            self.killers[ply] = mv;
            return Ok(mv);
        }
        if let Some(mv) = board.moves().find(|&mv| ply == 1 && self.has_shown_image(&board.play(mv))) {
            self.strategy.show(&board.play(mv), Reason::Image);
            return Ok(mv);
        }
        let mv = self.prover.find_win(board)?;
        self.refute(&board.play(mv), ply + 1).map(|()| mv)
    }

    fn has_shown_image<S: SquareSet>(&self, board: &Board<S>) -> bool {
        self.strategy.position(board).images().iter().any(|image| self.strategy.is_shown(&image.board().convert::<S>()))
    }

    /// A filling of the winner's own squares that is long enough, though the checker's walk is not.
    fn run<S: SquareSet>(&mut self, board: &Board<S>) -> Option<Vec<Move>> {
        let partition = Goal::new(board.pass(), 0).partition();
        let needed = partition.theirs.empty.len();
        let run = (partition.ours.upper_bound() >= needed).then(|| self.prover.best_run(&partition.ours, EFFORT))?;
        Some(run.moves().take(needed as usize).collect::<Vec<_>>()).filter(|run| count::is_lost_to_run(board, run))
    }
}
