//! How much of a clock one move may use.

use std::time::Duration;

use super::params;
use crate::game::{Clock, Position, SquareSet};
use crate::sys::TimeBudget;

/// A twentieth of the time is never planned for, up to this, in case the system stalls the engine.
const MAX_RESERVE: Duration = Duration::from_secs(2);

/// The opening is over once one square in this many is burnt.
const OPENING_SHARE: u32 = 6;

/// The best move is stable once so many iterations in a row have kept it.
const STABLE_ITERATIONS: u32 = 4;

/// The share of an iteration's nodes that its best move usually takes, in percent.
const USUAL_EFFORT: i32 = 35;

/// How many more moves the side to move may have to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MovesToGo {
    /// At the very most. Each costs the overhead, however easy it is.
    pub moves: u32,
    /// About so many before the board is shared out. These are the ones that need thought.
    pub contested_moves: u32,
    /// From 0 on an empty board to 100 in the middle game.
    pub opening_done: u32,
}

impl MovesToGo {
    pub fn of(position: &Position) -> MovesToGo {
        let board = position.board();
        let contested = board.contested().len();
        // A 10x10 game starts with 92 contested squares and is decided in about 25 moves a side.
        let squares = position.area() as u32;
        let opening_done = (100 * OPENING_SHARE * (squares - board.unburnt().len()) / squares).min(100);
        MovesToGo { moves: board.empty.len().div_ceil(2), contested_moves: (contested * 2).div_ceil(9), opening_done }
    }
}

/// The time for one move. Pure, so it is tested without sleeping.
pub fn allocate_time(clock: &Clock, to_go: MovesToGo, overhead: Duration) -> TimeBudget {
    let control = clock.control();
    // No move takes more than an even share of a period. That is safe wherever the periods really begin, which our
    // own clock cannot know for sure.
    let even_share = control.overtime.map(|overtime| overtime.period / overtime.moves);
    if clock.moves_due() > 0 {
        let (left, moves) = (clock.left(), clock.moves_due());
        let share = match even_share {
            Some(even_share) => (left / moves).min(even_share),
            // The increments of all these moves but the last can be spent, though only once they have come.
            None => (left.saturating_add(control.increment.saturating_mul(moves - 1)) / moves).min(left / moves.min(2)),
        };
        return TimeBudget::exactly(less_reserve(share).saturating_sub(overhead));
    }

    let overtime = less_reserve(even_share.unwrap_or_default());
    let unpaid_overhead = overhead.saturating_sub(control.increment + overtime);
    let at_hand = (less_reserve(clock.left()) + overtime).saturating_sub(overhead);
    let spare = less_reserve(clock.left()).saturating_sub(unpaid_overhead * to_go.moves);
    let income = (control.increment + overtime).saturating_sub(overhead);
    let shares = match to_go.contested_moves {
        0 => 4 * to_go.moves + 4,
        contested => contested + 3,
    };
    // Thought gains about twice as much in the middle game as in the opening.
    let (early, later) = (params::opening_time() as u32, params::middle_time() as u32);
    let share = spare / shares * (early * (100 - to_go.opening_done) + later * to_go.opening_done) / 10_000;
    // An iteration takes about as long as all before it, so one begun at the soft limit ends near the share.
    let soft = (share + income) * 2 / 3;
    let hard = (share * params::hard_time() as u32 / 100).min(spare / 2) + income;
    TimeBudget { soft, hard }.min(TimeBudget::exactly(hard.min(at_hand)))
}

/// How sure the search is of its best move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Confidence {
    /// The iterations since the best move last changed.
    pub stable_iterations: u32,
    /// The best move's share of the last iteration's nodes, in percent. Rivals that are hard to refute make it small.
    pub effort: u32,
}

impl Confidence {
    /// The time after which no deeper search is begun. A fixed time for a move is used in full.
    pub fn soft_limit(self, budget: TimeBudget) -> Duration {
        if budget.soft == budget.hard {
            return budget.hard;
        }
        let (stable, steps) = (self.stable_iterations.min(STABLE_ITERATIONS), STABLE_ITERATIONS);
        let by_stability =
            (params::unstable_time() as u32 * (steps - stable) + params::stable_time() as u32 * stable) / steps;
        let by_effort = 100 + params::time_by_effort() * (USUAL_EFFORT - self.effort.min(100) as i32) / 100;
        (budget.soft.saturating_mul(by_stability * by_effort as u32) / 10_000).min(budget.hard)
    }
}

fn less_reserve(time: Duration) -> Duration {
    time - (time / 20).min(MAX_RESERVE)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::{Overtime, TimeControl, arbitrary};

    const OVERHEAD_MS: i64 = 10;

    fn millis(count: i64) -> Duration {
        Duration::from_millis(count as u64)
    }

    /// The referee's clock in milliseconds, which shares no code with ours.
    #[derive(Clone, Copy, Debug)]
    struct Referee {
        left: i64,
        increment: i64,
        period: i64,
        period_moves: u32,
        moves_due: u32,
    }

    impl Referee {
        /// Whether the move was in time.
        fn charge(&mut self, spent: i64) -> bool {
            self.left -= spent;
            if self.moves_due == 0 && self.left <= 0 && self.period > 0 {
                (self.left, self.moves_due) = (self.left + self.period, self.period_moves);
            }
            let in_time = self.left >= 0;
            match self.moves_due {
                0 => self.left += self.increment,
                1 => (self.left, self.moves_due) = (self.period, self.period_moves),
                _ => self.moves_due -= 1,
            }
            in_time
        }

        fn control(&self) -> TimeControl {
            let overtime =
                (self.period > 0).then(|| Overtime { period: millis(self.period), moves: self.period_moves });
            TimeControl { main: millis(self.left), increment: millis(self.increment), overtime }
        }
    }

    /// From a second to two hours, as often short as long.
    fn span() -> impl Strategy<Value = i64> {
        (0..13u32, 1000..2000i64).prop_map(|(doublings, base)| (base << doublings).min(7_200_000))
    }

    fn referee() -> impl Strategy<Value = Referee> {
        let new =
            |left, increment, period, period_moves| Referee { left, increment, period, period_moves, moves_due: 0 };
        prop_oneof![
            span().prop_map(move |main| new(main, 0, 0, 0)),
            (span(), prop_oneof![1..50i64, span()]).prop_map(move |(main, increment)| new(main, increment, 0, 0)),
            (prop_oneof![Just(0), span()], span(), prop_oneof![Just(1), 1..30u32])
                .prop_map(move |(main, period, moves)| new(main, 0, period, moves)),
        ]
    }

    #[derive(Clone, Copy, Debug)]
    enum Told {
        Nothing,
        Exactly,
        Rounded,
        Truncated,
    }

    proptest! {
        #![proptest_config(arbitrary::seeded(5000))]

        /// A whole 10x10 game, in which the contest may end at any point or never.
        #[test]
        fn no_time_control_is_overstepped(
            mut referee in referee(),
            told in prop::sample::select(vec![Told::Nothing, Told::Exactly, Told::Rounded, Told::Truncated]),
            moves in prop::collection::vec((0..=OVERHEAD_MS, prop::bool::weighted(0.8)), 46),
            contested_moves in 0..60u32,
        ) {
            let mut clock = Clock::start(referee.control());
            for (played, (lag, uses_hard_limit)) in (0..).zip(moves) {
                match told {
                    Told::Nothing => {}
                    _ if referee.left == 0 => {}
                    Told::Exactly => clock.correct(millis(referee.left), referee.moves_due),
                    Told::Rounded => clock.correct(millis((referee.left + 500) / 1000 * 1000), referee.moves_due),
                    Told::Truncated => clock.correct(millis(referee.left / 1000 * 1000), referee.moves_due),
                }
                let (contested_moves, opening_done) = (contested_moves.saturating_sub(played), (12 * played).min(100));
                let to_go = MovesToGo { moves: 46 - played, contested_moves, opening_done };
                let budget = allocate_time(&clock, to_go, millis(OVERHEAD_MS));
                prop_assert!(budget.soft <= budget.hard);
                let thought = if uses_hard_limit { budget.hard } else { budget.soft / 2 }.as_millis() as i64;
                prop_assert!(referee.charge(thought + lag), "overstepped on move {}", played + 1);
                clock.charge(millis(thought + OVERHEAD_MS));
            }
        }
    }

    #[test]
    fn a_number_of_moves_to_go_keeps_the_increment() {
        let hard = |left, moves| {
            let clock = Clock::new(millis(left), millis(1000)).for_moves(moves);
            allocate_time(&clock, MovesToGo::of(&Position::default()), Duration::ZERO).hard.as_millis()
        };
        assert_eq!([hard(3000, 40), hard(200, 40), hard(3000, 1)], [997, 95, 2850]);
    }

    #[test]
    fn doubt_buys_time_unless_the_time_is_fixed() {
        let (sure, unsure) =
            (Confidence { stable_iterations: 9, effort: 80 }, Confidence { stable_iterations: 0, effort: 10 });
        let budget = TimeBudget { soft: millis(100), hard: millis(150) };
        assert!(sure.soft_limit(budget) < budget.soft && unsure.soft_limit(budget) == budget.hard);
        assert_eq!(sure.soft_limit(TimeBudget::exactly(millis(100))), millis(100));
    }

    #[test]
    fn the_middle_game_gets_more_than_the_opening() {
        let clock = Clock::new(Duration::from_secs(60), Duration::ZERO);
        let soft = |opening_done| {
            allocate_time(&clock, MovesToGo { moves: 40, contested_moves: 18, opening_done }, Duration::ZERO).soft
        };
        assert!(soft(100) > 2 * soft(0));
        assert_eq!(MovesToGo::of(&Position::default()).opening_done, 0);
        assert_eq!(MovesToGo::of(&"Q4*/5q w".parse().unwrap()).opening_done, 50);
    }

    #[test]
    fn time_goes_to_the_contest() {
        let clock = Clock::new(Duration::from_secs(60), Duration::ZERO);
        let soft = |fen: &str| allocate_time(&clock, MovesToGo::of(&fen.parse().unwrap()), Duration::ZERO).soft;
        assert!(soft("Q9/10/********2/9q w") > 4 * soft("Q9/10/**********/9q w"));
    }
}
