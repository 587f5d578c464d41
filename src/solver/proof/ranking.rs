//! Which moves the prover tries, and at what cost in depth.

use super::record::Record;
use crate::eval::MOVE_VALUE;
use crate::game::{Move, SquareSet};
use crate::ordering::{Killers, Rated, keep_best, rate_all};
use crate::solver::cache::Depth;
use crate::solver::duel::Duel;
use crate::sys::Simd;

/// So many moves are tried at full depth, twice as many at one less, and so on.
const FULL_DEPTH_MOVES: usize = 5;

/// The best so many steps get arrows, and one more for each two moves that are wanted.
const FEWEST_STEPS: usize = 6;

/// A move that has just won in a similar position is likelier to win than its evaluation says.
const FAVOURITES: usize = 2;
const FAVOURITE_BONUS: i32 = 5 * MOVE_VALUE;

/// A move that leaves the prover behind costs a depth for each half move of deficit, up to this.
const MAX_DEFICIT: i32 = 4;

/// The prover's moves, best first, each with the depth that it costs beyond the usual one.
pub struct Attacks {
    pub moves: Vec<(Move, Depth)>,
    pub has_every_move: bool,
    pub evaluations: usize,
}

impl Attacks {
    /// As many as rank alone would reduce by at most `max_reduction`.
    #[inline(always)]
    pub fn rank<S: SquareSet>(
        simd: Simd,
        duel: &Duel<S>,
        killers: &Killers,
        record: &Record,
        max_reduction: Depth,
    ) -> Attacks {
        let (board, width) = (&duel.board, FULL_DEPTH_MOVES * ((2 << max_reduction.min(16)) - 1));
        let mut steps = Vec::with_capacity(64);
        for from in board.own.iter() {
            steps.extend(board.empty.reach(from).iter().map(|to| Move::new(from, to, to)));
        }
        let most_steps = FEWEST_STEPS + width / 2;
        let skips_steps = steps.len() > most_steps;
        let step_evaluations = if skips_steps { steps.len() } else { 0 };
        if skips_steps {
            let mut rated = rate_all(simd, board, &steps);
            keep_best(&mut rated, most_steps);
            steps = rated.into_iter().map(Rated::mv).collect();
        }

        let mut moves = Vec::with_capacity(16 * steps.len());
        moves.extend(killers.moves().iter().filter(|&&mv| duel.allows(mv)).take(FAVOURITES));
        let favourites = moves.len();
        for step in steps {
            for arrow in duel.arrows(step.from(), step.to()).iter() {
                let mv = Move::new(step.from(), step.to(), arrow);
                if !moves[..favourites].contains(&mv) {
                    moves.push(mv);
                }
            }
        }
        let bonus = |mv: Move| record.bonus(mv) + if moves[..favourites].contains(&mv) { FAVOURITE_BONUS } else { 0 };
        let mut rated = rate_all(simd, board, &moves);
        for guess in &mut rated {
            *guess = Rated::new(guess.mv(), guess.value() + bonus(guess.mv()));
        }
        keep_best(&mut rated, width);

        let reduction = |rank: usize, guess: Rated| {
            let margin = guess.value() - bonus(guess.mv()) + duel.lead * MOVE_VALUE;
            (1 + rank / FULL_DEPTH_MOVES).ilog2() + (-2 * margin / MOVE_VALUE).clamp(0, MAX_DEFICIT) as Depth
        };
        Attacks {
            moves: rated.iter().enumerate().map(|(rank, &guess)| (guess.mv(), reduction(rank, guess))).collect(),
            has_every_move: !skips_steps && moves.len() <= width,
            evaluations: step_evaluations + moves.len(),
        }
    }
}
