//! The search for a short proof: the prover tries a few moves, the defender all of them, and counting ends each line.
//!
//! Depth is the number of moves that the prover may still make, not counting extensions. A failure costs a few moves to
//! the power of the depth, and a proof some hundreds, so each of the prover's nodes deepens on its own.

use super::prover::{MAX_PLY, Prover};
use super::ranking::Attacks;
use crate::game::{Move, SquareSet};
use crate::ordering::{ScoredMove, evaluate_all, keep_best};
use crate::solver::goal::{Goal, PASS, Turn};
use crate::solver::journal::Progress;
use crate::solver::table::{Depth, GoalEntry, HOPELESS, SolverTable};
use crate::sys::{Key, OrStopped, with_simd};

/// Before any other is listed, so many of a side's moves are tried that have just worked nearby.
const FAMILIAR_MOVES: usize = 3;
/// They are looked for among so many killers.
const RECENT_KILLERS: usize = 7;

/// Once this many defences are refuted, besides the familiar ones, going deeper for one that holds out costs less than
/// a new move of the prover's.
const REFUTED_BEFORE_EXTENDING: usize = 5;
/// If more than this many hold out, the depth is too low for them all.
const MOST_EXTENSIONS: usize = 6;

/// What a search says of the prover's win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProofStatus {
    /// With about so many moves of the prover's before counting takes over.
    Proved(Depth),
    Open,
    /// No depth will prove it.
    Hopeless,
}

impl ProofStatus {
    pub fn is_proved(self) -> bool {
        matches!(self, ProofStatus::Proved(_))
    }
}

/// A status, and the move on which it turned.
pub type Finding = (ProofStatus, Move);

impl Prover<'_> {
    /// Looks for a winning move on the board as it stands, to a depth of at least 2. `extras` are tried early,
    /// and other moves only if they are `wanted`.
    pub(super) fn winning_move<S: SquareSet>(
        &mut self,
        goal: &Goal<S>,
        extras: &[Move],
        depth: Depth,
        wanted: impl Fn(Move) -> bool,
    ) -> OrStopped<Finding> {
        let mut attacks = self.rank_attacks(goal, extras, depth, 0)?;
        attacks.moves.retain(|(mv, _)| extras.contains(mv) || wanted(*mv));
        let (status, mv) = self.try_attacks(goal, &attacks, depth, 0)?;
        let seal = if status.is_proved() { None } else { self.sealing_move(goal, 0)? };
        Ok(seal.map_or((status, mv), |seal| (ProofStatus::Proved(1), seal)))
    }

    /// Whether the prover, to move, wins.
    pub fn attack<S: SquareSet>(&mut self, goal: &Goal<S>, depth: Depth, ply: usize) -> OrStopped<ProofStatus> {
        let ply = ply.min(MAX_PLY);
        match self.wins_at_once(goal, ply)? {
            Some(depth) => Ok(ProofStatus::Proved(depth)),
            None if depth == 1 => {
                Ok(self.sealing_move(goal, ply)?.map_or(ProofStatus::Open, |_| ProofStatus::Proved(1)))
            }
            None => self.search(goal, Turn::Prover, depth, ply),
        }
    }

    /// Whether the prover wins with the defender to move.
    pub fn defend<S: SquareSet>(&mut self, goal: &Goal<S>, depth: Depth, ply: usize) -> OrStopped<ProofStatus> {
        self.search(goal, Turn::Defender, depth, ply.min(MAX_PLY))
    }

    fn search<S: SquareSet>(&mut self, goal: &Goal<S>, turn: Turn, depth: Depth, ply: usize) -> OrStopped<ProofStatus> {
        let (goal, is_exact) = self.settle(goal)?;
        let key = SolverTable::goal_key(&goal, turn);
        let known = self.bounds.filler.table.goal(key);
        let tried = if goal.lead <= known.failed_lead { known.failed_depth } else { 0 };
        let status = if goal.lead >= known.proved_lead {
            ProofStatus::Proved(known.proof_depth)
        } else if tried == HOPELESS {
            ProofStatus::Hopeless
        } else if tried >= depth {
            ProofStatus::Open
        } else {
            let before = self.bounds.filler.nodes.total();
            let finding = match (self.bounds.decide(&goal, turn), turn) {
                (Some(true), _) => (ProofStatus::Proved(0), PASS),
                (Some(false), _) => (ProofStatus::Hopeless, PASS),
                (None, Turn::Prover) => self.deepen_attack(&goal, tried, depth, ply)?,
                (None, Turn::Defender) => self.try_defences(&goal, known.hint, depth, ply)?,
            };
            self.store(key, goal.lead, depth, finding);
            self.note(
                &goal,
                turn,
                if finding.0.is_proved() { Progress::Proved } else { Progress::Failed(depth) },
                before,
            );
            finding.0
        };
        // A territory that was counted too low may yet be counted better.
        Ok(if status == ProofStatus::Hopeless && !is_exact { ProofStatus::Open } else { status })
    }

    fn store(&self, key: Key, lead: i32, depth: Depth, (status, hint): Finding) {
        let table = self.bounds.filler.table;
        let known = table.goal(key);
        let failed = |failed_depth| GoalEntry { failed_lead: lead, failed_depth, hint, ..known };
        let entry = match status {
            ProofStatus::Proved(proof_depth) => {
                GoalEntry { proved_lead: lead.min(known.proved_lead), proof_depth, ..known }
            }
            ProofStatus::Open => GoalEntry { proof_depth: known.proof_depth.max(depth / 2), ..failed(depth) },
            ProofStatus::Hopeless => failed(HOPELESS),
        };
        table.store_goal(key, entry);
    }

    /// `hint` and the newest killers, as far as they are `allowed`.
    fn familiar_moves(&self, hint: Move, ply: usize, allowed: impl Fn(Move) -> bool) -> Vec<Move> {
        let killers = self.killers[ply].moves()[..RECENT_KILLERS].iter().copied().filter(|&mv| mv != hint);
        std::iter::once(hint).chain(killers).filter(|&mv| allowed(mv)).take(FAMILIAR_MOVES).collect()
    }

    /// Tries each depth after `tried` in turn, up to one of at least 2.
    fn deepen_attack<S: SquareSet>(
        &mut self,
        goal: &Goal<S>,
        tried: Depth,
        depth: Depth,
        ply: usize,
    ) -> OrStopped<Finding> {
        if tried == 0 {
            // A familiar move's shortest proof costs less than looking at every move, even for a seal.
            let hint = self.replies.at(&goal.board).attack;
            for mv in self.familiar_moves(hint, ply, |mv| goal.allows(mv)) {
                if let ProofStatus::Proved(below) = self.defend(&goal.after_prover(mv), 1, ply + 1)? {
                    return Ok(self.note_win(goal, mv, below, ply));
                }
            }
            if let Some(seal) = self.sealing_move(goal, ply)? {
                return Ok((ProofStatus::Proved(1), seal));
            }
        }
        let attacks = self.rank_attacks(goal, (goal.lead > 0).then_some(PASS).as_slice(), depth, ply)?;
        let mut finding = (ProofStatus::Open, PASS);
        for depth in tried.max(1) + 1..=depth {
            finding = self.try_attacks(goal, &attacks, depth, ply)?;
            if finding.0 != ProofStatus::Open {
                break;
            }
        }
        Ok(finding)
    }

    fn rank_attacks<S: SquareSet>(
        &mut self,
        goal: &Goal<S>,
        extras: &[Move],
        depth: Depth,
        ply: usize,
    ) -> OrStopped<Attacks> {
        let simd = self.bounds.filler.simd;
        let mut attacks = with_simd!(simd, Attacks::rank(simd, goal, &self.killers[ply], &self.attacks, depth - 2));
        self.bounds.filler.spend::<S>(attacks.evaluations)?;
        let hint = self.replies.at(&goal.board).attack;
        if goal.allows(hint) {
            attacks.moves.retain(|&(mv, _)| mv != hint);
            attacks.moves.insert(0, (hint, 0));
        }
        let place = attacks.moves.len().min(2);
        attacks.moves.splice(place..place, extras.iter().map(|&mv| (mv, 0)));
        Ok(attacks)
    }

    fn try_attacks<S: SquareSet>(
        &mut self,
        goal: &Goal<S>,
        attacks: &Attacks,
        depth: Depth,
        ply: usize,
    ) -> OrStopped<Finding> {
        let mut is_hopeless = attacks.has_every_move;
        for &(mv, reduction) in &attacks.moves {
            let status = match depth.saturating_sub(1 + reduction) {
                0 => ProofStatus::Open,
                depth => self.defend(&goal.after_prover(mv), depth, ply + 1)?,
            };
            match status {
                ProofStatus::Proved(below) => return Ok(self.note_win(goal, mv, below, ply)),
                ProofStatus::Open => is_hopeless = false,
                ProofStatus::Hopeless => self.attacks.note(mv, false),
            }
        }
        Ok((if is_hopeless { ProofStatus::Hopeless } else { ProofStatus::Open }, PASS))
    }

    /// `mv` wins, with a proof of depth `below` after it.
    fn note_win<S: SquareSet>(&mut self, goal: &Goal<S>, mv: Move, below: Depth, ply: usize) -> Finding {
        self.attacks.note(mv, true);
        self.killers[ply].promote(mv);
        if mv != PASS {
            self.replies.at(&goal.board).attack = mv;
        }
        (ProofStatus::Proved(below + 1), mv)
    }

    fn try_defences<S: SquareSet>(
        &mut self,
        goal: &Goal<S>,
        hint: Move,
        depth: Depth,
        ply: usize,
    ) -> OrStopped<Finding> {
        if self.wins_in_parts(goal, depth, ply)? {
            return Ok((ProofStatus::Proved(depth), PASS));
        }
        // What spoiled a proof here or nearby is tried before the other moves are even listed.
        let defender = goal.board.pass();
        let first = self.familiar_moves(hint, ply, |mv| defender.is_legal(mv));
        let finding = self.try_each_defence(goal, first.iter().copied(), depth, ply)?;
        let (ProofStatus::Proved(first_depth), _) = finding else { return Ok(finding) };
        let serious = self.serious_defences(goal, ply)?;
        let mut scored = evaluate_all(self.bounds.filler.simd.into(), &defender, &serious);
        self.bounds.filler.spend::<S>(scored.len())?;
        for guess in &mut scored {
            *guess = ScoredMove::new(guess.item(), guess.value() + self.defences.bonus(guess.item()));
        }
        keep_best(&mut scored, usize::MAX);
        let others = scored.into_iter().map(ScoredMove::item).filter(|mv| !first.contains(mv));
        Ok(match self.try_each_defence(goal, others.chain((goal.lead < 0).then_some(PASS)), depth, ply)? {
            (ProofStatus::Proved(depth), _) => (ProofStatus::Proved(depth.max(first_depth)), PASS),
            spoiled => spoiled,
        })
    }

    /// The depth of the deepest refutation, or else the first move that has none.
    fn try_each_defence<S: SquareSet>(
        &mut self,
        goal: &Goal<S>,
        moves: impl Iterator<Item = Move>,
        depth: Depth,
        ply: usize,
    ) -> OrStopped<Finding> {
        let (mut deepest, mut extensions) = (0, 0);
        let key = |&mv: &Move| (depth > 1).then(|| goal.after_defender(mv).board.key());
        for (refuted, (mv, _claim)) in self.claims.share(moves, key).enumerate() {
            let mut status = self.attack(&goal.after_defender(mv), depth, ply + 1)?;
            if status == ProofStatus::Open && refuted >= REFUTED_BEFORE_EXTENDING && extensions < MOST_EXTENSIONS {
                extensions += 1;
                status = self.attack(&goal.after_defender(mv), (depth + 1).min(HOPELESS - 1), ply + 1)?;
            }
            self.defences.note(mv, !status.is_proved());
            let ProofStatus::Proved(below) = status else {
                self.killers[ply].promote(mv);
                return Ok((status, mv));
            };
            deepest = below.max(deepest);
        }
        Ok((ProofStatus::Proved(deepest), PASS))
    }

    /// Whether the prover wins by answering each move in the active area where it was made. That gives up the first
    /// move in the smaller area, but the costs of the two searches then add up instead of multiplying.
    pub(super) fn wins_in_parts<S: SquareSet>(&mut self, goal: &Goal<S>, depth: Depth, ply: usize) -> OrStopped<bool> {
        let Some((small, rest)) = goal.split() else { return Ok(false) };
        let mut margin = self.bounds.sure_margin(&small);
        while !small.board.own.is_empty()
            && !self.bounds.is_won(&rest.with_lead(rest.lead + margin), Turn::Defender)
            && self.defend(&small.with_lead(-margin - 1), depth, ply)?.is_proved()
        {
            margin += 1;
        }
        Ok(self.defend(&rest.with_lead(rest.lead + margin), depth, ply)?.is_proved())
    }
}
