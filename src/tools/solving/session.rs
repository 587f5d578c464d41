//! The steps of one position's solve.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::ensure;

use super::moves::{MoveResults, alike_moves, result_of};
use super::state::State;
use crate::certificate::Claim;
use crate::engine::{self, Engine, Journal, Limits, MarginBounds, Solution};
use crate::game::{Colour, Move, Position};
use crate::sys::store::Shard;

/// A kill loses at most so much work, besides that of the positions still in hand.
const SAVE_INTERVAL: Duration = Duration::from_millis(500);

/// Each move gets so many nodes in the first round, so that one hard move cannot hold up the easy ones.
const FIRST_NODES: u64 = 1 << 16;
const ROUND_GROWTH: u64 = 32;

/// The checker needs about a hundred bytes of memory for each.
const MAX_LEMMAS: usize = 100_000_000;

/// It is told what is being done and the nodes so far, and may break the solve off.
pub type Watch<'a> = &'a mut dyn FnMut(&str, u64) -> ControlFlow<()>;

/// The winner's moves less the loser's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Margin {
    pub least: u32,
    pub most: Option<u32>,
}

impl Margin {
    pub fn exact(self) -> Option<u32> {
        self.most.filter(|&most| most == self.least)
    }
}

pub struct Session<'a> {
    engine: &'a mut Engine,
    position: Position,
    journal: Arc<Journal>,
    account: Account<'a>,
}

/// What has been spent, and what is done while the engine works.
struct Account<'a> {
    /// For all the steps together.
    limits: Limits,
    started: Instant,
    /// Of the work that has ended.
    nodes: u64,
    is_broken_off: bool,
    watch: Watch<'a>,
    saving: Option<Saving>,
    /// Why the notes could not be saved.
    failure: Option<anyhow::Error>,
}

struct Saving {
    state: State,
    journal: Arc<Journal>,
    last: Instant,
}

impl Account<'_> {
    fn left(&self) -> Limits {
        let movetime = self.limits.movetime.map(|time| time.saturating_sub(self.started.elapsed()));
        Limits { movetime, nodes: self.limits.nodes.map(|nodes| nodes.saturating_sub(self.nodes)), ..self.limits }
    }

    fn is_spent(&self) -> bool {
        let Limits { movetime, nodes, .. } = self.left();
        self.is_broken_off || movetime == Some(Duration::ZERO) || nodes == Some(0)
    }

    /// `nodes` are those of the work in hand.
    fn tick(&mut self, doing: &str, nodes: u64) -> ControlFlow<()> {
        if self.saving.as_ref().is_some_and(|saving| saving.last.elapsed() >= SAVE_INTERVAL) {
            self.save();
        }
        self.is_broken_off |= (self.watch)(doing, self.nodes + nodes).is_break() || self.failure.is_some();
        if self.is_broken_off { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn save(&mut self) {
        if let Some(Saving { state, journal, last }) = &mut self.saving {
            self.failure = self.failure.take().or(state.add(journal.take_notes()).err());
            *last = Instant::now();
        }
    }
}

impl<'a> Session<'a> {
    pub fn new(engine: &'a mut Engine, position: &Position, limits: Limits, watch: Watch<'a>) -> Session<'a> {
        let started = Instant::now();
        let account = Account { limits, started, nodes: 0, is_broken_off: false, watch, saving: None, failure: None };
        Session { engine, position: *position, journal: Arc::new(Journal::new(position)), account }
    }

    /// Takes up what the folder has, and from now on adds to it.
    pub fn keep_state(&mut self, folder: &Path, shard: Shard) -> anyhow::Result<()> {
        let state = State::open(folder, &self.position, shard, |note| {
            self.journal.recall(&note);
            self.engine.restore(&note);
        })?;
        self.account.saving = Some(Saving { state, journal: Arc::clone(&self.journal), last: Instant::now() });
        Ok(())
    }

    /// Saves the last notes, and gives their number, the nodes and the time.
    pub fn finish(mut self) -> anyhow::Result<(Option<usize>, u64, Duration)> {
        self.account.save();
        let Account { saving, nodes, started, failure, .. } = self.account;
        failure.map_or(Ok((saving.map(|saving| saving.state.notes), nodes, started.elapsed())), Err)
    }

    pub fn results(&self) -> MoveResults {
        MoveResults::of(&self.position, &self.journal)
    }

    /// With a shard, only its share of the moves is tried, until one wins.
    pub fn winner(&mut self, shard: Shard) -> Solution {
        let position = self.position;
        if shard != Shard::WHOLE && !engine::is_separated(&position) {
            self.solve_moves(shard, true);
            let results = self.results();
            return Solution::by_moves(&position, results.winner(position.turn()), results.winning);
        }
        let progress = |solution: &Solution| match solution.separated {
            true => {
                [Colour::White, Colour::Black].map(|side| format!("{side} {}", solution.moves_left(side))).join(", ")
            }
            false => "searching for a proof".to_owned(),
        };
        let solution = self.solve(&position, u64::MAX, progress, false);
        let decided = if solution.winner == Some(!position.turn()) {
            position.legal_moves()
        } else {
            Vec::from_iter(solution.best)
        };
        for mv in decided {
            self.journal.note_result(&position.board().play(mv), solution.best.is_none());
        }
        solution
    }

    /// Solves the position after each of the shard's moves, or only `until_win`.
    pub fn solve_moves(&mut self, shard: Shard, until_win: bool) {
        let position = self.position;
        if until_win && !self.results().winning.is_empty() {
            return;
        }
        let own = alike_moves(&position).into_iter().zip(0..).filter(|&(_, number)| shard.holds(number));
        let open = own.filter(|(group, _)| result_of(&position, group, &self.journal).is_none());
        let mut open: Vec<(Move, Position)> =
            open.filter_map(|(group, _)| Some((group[0], position.play(group[0]).ok()?))).collect();
        open.sort_by_cached_key(|(_, next)| self.engine.evaluate(next));
        let mut nodes = FIRST_NODES;
        while !open.is_empty() {
            let mut left = open.len();
            for (mv, next) in std::mem::take(&mut open) {
                let doing = format!("{mv}, of {left} open moves");
                if self.account.tick(&doing, 0).is_break() || self.account.is_spent() {
                    return;
                }
                let Some(winner) = self.solve(&next, nodes, |_| doing.clone(), true).winner else {
                    open.push((mv, next));
                    continue;
                };
                self.journal.note_result(&next.board(), winner == next.turn());
                left -= 1;
                if until_win && winner == position.turn() {
                    return;
                }
            }
            nodes = nodes.saturating_mul(ROUND_GROWTH);
        }
    }

    /// With `winner_only`, the counts of a separated position need not be exact.
    fn solve(
        &mut self,
        position: &Position,
        nodes: u64,
        doing: impl Fn(&Solution) -> String,
        winner_only: bool,
    ) -> Solution {
        let (left, account) = (self.account.left(), &mut self.account);
        let limits = Limits { nodes: Some(left.nodes.unwrap_or(u64::MAX).min(nodes)), ..left };
        let journal = account.saving.is_some().then(|| Arc::clone(&self.journal));
        let solution = self.engine.solve_and_note(position, limits, journal, |solution| {
            account.tick(&doing(solution), solution.nodes)?;
            if winner_only && solution.winner.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        account.nodes += solution.nodes;
        solution
    }

    /// The margin of a solution that has a winner. The solution's move becomes one that keeps its low bound.
    pub fn margin(&mut self, solution: &mut Solution) -> Margin {
        let (position, turn) = (self.position, self.position.turn());
        let mut bounds = solution.margin_bounds(turn);
        if let Some(count) = (!position.can_move() && !solution.separated).then(|| engine::count(&position)).flatten() {
            bounds = count.margin_bounds(turn);
        } else if !solution.separated && !self.account.is_spent() {
            let (account, journal) = (&mut self.account, &self.journal);
            let known = |mv| MarginBounds::of_result(journal.result(&position.board().play(mv))).across_move();
            let limits = account.left();
            let (found, best, nodes) =
                self.engine.solve_margin(&position, known, limits, |nodes| account.tick("narrowing the margin", nodes));
            (bounds, solution.best) = (bounds.and(found), solution.best.and(best));
            account.nodes += nodes;
        }
        let [least, most] = bounds.known().map(|bound| bound.map(i32::unsigned_abs));
        let (least, most) = if solution.winner == Some(turn) { (least, most) } else { (most, least) };
        Margin { least: least.unwrap_or(0), most }
    }

    /// Writes the certificate of a true claim, and gives the number of its lemmas.
    pub fn certify(&mut self, claim: Claim, mut output: impl Write) -> anyhow::Result<usize> {
        let (account, mut count, mut spent) = (&mut self.account, 0, 0);
        let mut written = writeln!(output, "{claim}");
        let is_finished = self.engine.find_strategy(claim, account.left(), |lemmas, nodes| {
            (count, spent) = (count + lemmas.len(), nodes);
            if written.is_ok() {
                written = lemmas.iter().try_for_each(|lemma| writeln!(output, "{lemma}"));
            }
            account.tick(&format!("writing the certificate's position {count}"), nodes)?;
            if written.is_ok() && count <= MAX_LEMMAS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        account.nodes += spent;
        written?;
        ensure!(count <= MAX_LEMMAS, "it would have more than {MAX_LEMMAS} positions");
        ensure!(is_finished, "the solve was stopped after {count} of its positions");
        Ok(output.flush().map(|()| count)?)
    }
}
