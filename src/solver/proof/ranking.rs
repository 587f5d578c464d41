//! Which moves the prover tries, and at what cost in depth.

use bytemuck::TransparentWrapper;

use super::freedom::defenders_freedom;
use super::history::MoveHistory;
use crate::eval::MOVE_VALUE;
use crate::game::{Move, SquareSet, Step};
use crate::ordering::{Killers, ScoredMove, evaluate_all, keep_best};
use crate::solver::goal::Goal;
use crate::solver::table::Depth;
use crate::sys::Simd;

/// This many moves are tried at full depth, twice as many at one less, and so on.
const FULL_DEPTH_MOVES: usize = 5;

/// The best so many steps get arrows, and one more for each two moves that are wanted.
const FEWEST_STEPS: usize = 6;

/// The defender's freedom is measured after so many more moves than are wanted, and in a deep search after twice as many.
const SPARE_MOVES: usize = 3;

/// Moves with one step tend to fail alike, so any more than these cost a depth.
const MOVES_OF_A_STEP: usize = 2;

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
    /// Ranks the best moves, as far as the rank whose reduction is `max_reduction`.
    #[inline(always)]
    pub fn rank<S: SquareSet>(
        simd: Simd,
        goal: &Goal<S>,
        killers: &Killers,
        history: &MoveHistory,
        max_reduction: Depth,
    ) -> Attacks {
        let (board, width) = (&goal.board, FULL_DEPTH_MOVES * ((2 << max_reduction.min(16)) - 1));
        let mut steps = Vec::with_capacity(64);
        for from in board.own.iter() {
            steps.extend(board.empty.reach(from).iter().map(|to| Step::new(from, to)));
        }
        let most_steps = FEWEST_STEPS + width / 2;
        let skips_steps = steps.len() > most_steps;
        let step_evaluations = if skips_steps { steps.len() } else { 0 };
        if skips_steps {
            let mut scored = evaluate_all(simd.into(), board, Step::peel_slice(&steps));
            keep_best(&mut scored, most_steps);
            steps = scored.into_iter().map(|step| Step::wrap(step.item())).collect();
        }

        let mut moves = Vec::with_capacity(16 * steps.len());
        moves.extend(killers.moves().iter().filter(|&&mv| goal.allows(mv)).take(FAVOURITES));
        let favourites = moves.len();
        for step in steps {
            for arrow in goal.arrows(step.from(), step.to()).iter() {
                let mv = Move::new(step.from(), step.to(), arrow);
                if !moves[..favourites].contains(&mv) {
                    moves.push(mv);
                }
            }
        }
        let bonus = |mv: Move| history.bonus(mv) + if moves[..favourites].contains(&mv) { FAVOURITE_BONUS } else { 0 };
        let mut scored = evaluate_all(simd.into(), board, &moves);
        for guess in &mut scored {
            *guess = ScoredMove::new(guess.item(), guess.value() + bonus(guess.item()));
        }
        keep_best(&mut scored, SPARE_MOVES + if max_reduction == 0 { width } else { 2 * width });
        let mut ranked = Vec::with_capacity(scored.len());
        for guess in &scored {
            let mv = guess.item();
            let margin = guess.value() - bonus(mv) + goal.lead * MOVE_VALUE;
            ranked.push((defenders_freedom(&goal.after_prover(mv).board) - guess.value(), mv, margin));
        }
        ranked.sort_unstable();
        ranked.truncate(width);

        let mut attacks: Vec<(Move, Depth)> = Vec::with_capacity(ranked.len() + 1);
        for (rank, &(_, mv, margin)) in ranked.iter().enumerate() {
            let alike = attacks.iter().filter(|(other, _)| (other.from(), other.to()) == (mv.from(), mv.to())).count();
            let deficit = (-2 * margin / MOVE_VALUE).clamp(0, MAX_DEFICIT) as Depth;
            attacks.push((mv, (1 + rank / FULL_DEPTH_MOVES).ilog2() + deficit + Depth::from(alike >= MOVES_OF_A_STEP)));
        }
        Attacks {
            moves: attacks,
            has_every_move: !skips_steps && moves.len() <= width,
            evaluations: step_evaluations + moves.len() + 2 * scored.len(),
        }
    }
}
