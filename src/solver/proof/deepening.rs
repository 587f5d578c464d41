//! The search for a short proof: the prover tries a few moves, the defender all of them, and counting ends each line.
//!
//! Depth is the number of moves that the prover may still make. A failure costs a few moves to the power of the depth,
//! and a proof some hundreds, so each of the prover's nodes deepens on its own and settles for its shallowest proof.

use super::ranking::Attacks;
use super::{MAX_PLY, Prover};
use crate::game::{Move, SquareSet};
use crate::ordering::{Rated, keep_best, rate_all};
use crate::solver::cache::{Cache, Depth, DuelEntry, HOPELESS};
use crate::solver::duel::{Duel, PASS, Turn};
use crate::sys::{Key, Stopped};

/// What a search says of the prover's win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// With about so many moves of the prover's before counting takes over.
    Proved(Depth),
    Open,
    /// No depth will prove it.
    Hopeless,
}

impl Verdict {
    pub fn is_proved(self) -> bool {
        matches!(self, Verdict::Proved(_))
    }
}

/// A verdict, and the move on which it turned.
type Finding = (Verdict, Move);

impl Prover<'_> {
    /// Looks for a winning move on the board as it stands, to a depth of at least 2. `extras` are tried early,
    /// and other moves only if they are `wanted`.
    pub(super) fn winning_move<S: SquareSet>(
        &mut self,
        duel: &Duel<S>,
        extras: &[Move],
        depth: Depth,
        wanted: impl Fn(Move) -> bool,
    ) -> Result<Finding, Stopped> {
        let mut attacks = self.rank_attacks(duel, extras, depth, 0)?;
        attacks.moves.retain(|(mv, _)| extras.contains(mv) || wanted(*mv));
        let (verdict, mv) = self.try_attacks(duel, &attacks, depth, 0)?;
        let seal = if verdict.is_proved() { None } else { self.sealing_move(duel, 0)? };
        Ok(seal.map_or((verdict, mv), |seal| (Verdict::Proved(1), seal)))
    }

    /// Whether the prover, to move, wins.
    pub(super) fn attack<S: SquareSet>(
        &mut self,
        duel: &Duel<S>,
        depth: Depth,
        ply: usize,
    ) -> Result<Verdict, Stopped> {
        let ply = ply.min(MAX_PLY);
        match self.wins_at_once(duel, ply)? {
            Some(depth) => Ok(Verdict::Proved(depth)),
            None => self.search(duel, Turn::Prover, depth, ply),
        }
    }

    /// Whether the prover wins with the defender to move.
    fn defend<S: SquareSet>(&mut self, duel: &Duel<S>, depth: Depth, ply: usize) -> Result<Verdict, Stopped> {
        self.search(duel, Turn::Defender, depth, ply.min(MAX_PLY))
    }

    fn search<S: SquareSet>(
        &mut self,
        duel: &Duel<S>,
        turn: Turn,
        depth: Depth,
        ply: usize,
    ) -> Result<Verdict, Stopped> {
        let (duel, is_exact) = self.settle(duel)?;
        let key = Cache::duel_key(&duel, turn);
        let known = self.judge.filler.cache.duel(key);
        let tried = if duel.lead <= known.failed_lead { known.failed_depth } else { 0 };
        let verdict = if duel.lead >= known.proved_lead {
            Verdict::Proved(known.proof_depth)
        } else if tried == HOPELESS {
            Verdict::Hopeless
        } else if tried >= depth {
            Verdict::Open
        } else {
            let finding = match (self.judge.verdict(&duel, turn), turn) {
                (Some(true), _) => (Verdict::Proved(0), PASS),
                (Some(false), _) => (Verdict::Hopeless, PASS),
                (None, Turn::Prover) => self.deepen_attack(&duel, tried, depth, ply)?,
                (None, Turn::Defender) => self.try_defences(&duel, known.hint, depth, ply)?,
            };
            self.remember(key, duel.lead, depth, finding);
            finding.0
        };
        // A room that was counted too low may yet be counted better.
        Ok(if verdict == Verdict::Hopeless && !is_exact { Verdict::Open } else { verdict })
    }

    fn remember(&self, key: Key, lead: i32, depth: Depth, (verdict, hint): Finding) {
        let cache = self.judge.filler.cache;
        let known = cache.duel(key);
        let failed = |failed_depth| DuelEntry { failed_lead: lead, failed_depth, hint, ..known };
        let entry = match verdict {
            Verdict::Proved(proof_depth) => {
                DuelEntry { proved_lead: lead.min(known.proved_lead), proof_depth, ..known }
            }
            Verdict::Open => DuelEntry { proof_depth: known.proof_depth.max(depth / 2), ..failed(depth) },
            Verdict::Hopeless => failed(HOPELESS),
        };
        cache.store_duel(key, entry);
    }

    /// Tries each depth after `tried` in turn.
    fn deepen_attack<S: SquareSet>(
        &mut self,
        duel: &Duel<S>,
        tried: Depth,
        depth: Depth,
        ply: usize,
    ) -> Result<Finding, Stopped> {
        if tried == 0
            && let Some(seal) = self.sealing_move(duel, ply)?
        {
            return Ok((Verdict::Proved(1), seal));
        }
        let mut finding = (Verdict::Open, PASS);
        if depth > 1 {
            let attacks = self.rank_attacks(duel, (duel.lead > 0).then_some(PASS).as_slice(), depth, ply)?;
            for depth in tried.max(1) + 1..=depth {
                finding = self.try_attacks(duel, &attacks, depth, ply)?;
                if finding.0 != Verdict::Open {
                    break;
                }
            }
        }
        Ok(finding)
    }

    fn rank_attacks<S: SquareSet>(
        &mut self,
        duel: &Duel<S>,
        extras: &[Move],
        depth: Depth,
        ply: usize,
    ) -> Result<Attacks, Stopped> {
        let simd = self.judge.filler.simd;
        let mut attacks = simd.run(
            #[inline(always)]
            || Attacks::rank(simd, duel, &self.killers[ply], &self.attacks, depth - 2),
        );
        self.judge.filler.spend::<S>(attacks.evaluations)?;
        let place = attacks.moves.len().min(2);
        attacks.moves.splice(place..place, extras.iter().map(|&mv| (mv, 0)));
        Ok(attacks)
    }

    fn try_attacks<S: SquareSet>(
        &mut self,
        duel: &Duel<S>,
        attacks: &Attacks,
        depth: Depth,
        ply: usize,
    ) -> Result<Finding, Stopped> {
        let mut is_hopeless = attacks.has_every_move;
        for &(mv, reduction) in &attacks.moves {
            let verdict = match depth.saturating_sub(1 + reduction) {
                0 => Verdict::Open,
                depth => self.defend(&duel.after_prover(mv), depth, ply + 1)?,
            };
            if verdict != Verdict::Open {
                self.attacks.note(mv, verdict.is_proved());
            }
            if let Verdict::Proved(below) = verdict {
                self.killers[ply].promote(mv);
                return Ok((Verdict::Proved(below + 1), mv));
            }
            is_hopeless &= verdict == Verdict::Hopeless;
        }
        Ok((if is_hopeless { Verdict::Hopeless } else { Verdict::Open }, PASS))
    }

    fn try_defences<S: SquareSet>(
        &mut self,
        duel: &Duel<S>,
        hint: Move,
        depth: Depth,
        ply: usize,
    ) -> Result<Finding, Stopped> {
        if self.wins_in_parts(duel, depth, ply)? {
            return Ok((Verdict::Proved(depth), PASS));
        }
        // What spoiled a proof here or nearby is tried before the other moves are even listed.
        let defender = duel.board.pass();
        let [newest, second, ..] = *self.killers[ply].moves();
        let first = [hint, newest, second].into_iter().find(|&mv| defender.is_legal(mv));
        let finding = self.try_each_defence(duel, first.into_iter(), depth, ply)?;
        let (Verdict::Proved(first_depth), _) = finding else { return Ok(finding) };
        let serious = self.serious_defences(duel, ply)?;
        let mut rated = rate_all(self.judge.filler.simd, &defender, &serious);
        self.judge.filler.spend::<S>(rated.len())?;
        for guess in &mut rated {
            *guess = Rated::new(guess.mv(), guess.value() + self.defences.bonus(guess.mv()));
        }
        keep_best(&mut rated, usize::MAX);
        let others = rated.into_iter().map(Rated::mv).filter(|&mv| Some(mv) != first);
        Ok(match self.try_each_defence(duel, others.chain((duel.lead < 0).then_some(PASS)), depth, ply)? {
            (Verdict::Proved(depth), _) => (Verdict::Proved(depth.max(first_depth)), PASS),
            spoiled => spoiled,
        })
    }

    /// The depth of the deepest refutation, or else the first move that has none.
    fn try_each_defence<S: SquareSet>(
        &mut self,
        duel: &Duel<S>,
        moves: impl Iterator<Item = Move>,
        depth: Depth,
        ply: usize,
    ) -> Result<Finding, Stopped> {
        let mut deepest = 0;
        for (mv, _claim) in self.claims.share(moves, |&mv| (depth > 1).then(|| duel.after_defender(mv).board.key())) {
            let verdict = self.attack(&duel.after_defender(mv), depth, ply + 1)?;
            self.defences.note(mv, !verdict.is_proved());
            let Verdict::Proved(below) = verdict else {
                self.killers[ply].promote(mv);
                return Ok((verdict, mv));
            };
            deepest = below.max(deepest);
        }
        Ok((Verdict::Proved(deepest), PASS))
    }

    /// Whether the prover wins by answering each move in the fight where it was made. That gives up the first move in
    /// the smaller fight, but then the two searches add up instead of multiplying.
    pub(super) fn wins_in_parts<S: SquareSet>(
        &mut self,
        duel: &Duel<S>,
        depth: Depth,
        ply: usize,
    ) -> Result<bool, Stopped> {
        let Some((small, rest)) = duel.split() else { return Ok(false) };
        let mut margin = self.judge.sure_margin(&small);
        while !small.board.own.is_empty()
            && !self.judge.is_won(&rest.with_lead(rest.lead + margin), Turn::Defender)
            && self.defend(&small.with_lead(-margin - 1), depth, ply)?.is_proved()
        {
            margin += 1;
        }
        Ok(self.defend(&rest.with_lead(rest.lead + margin), depth, ply)?.is_proved())
    }
}
