//! When a game on the page is over, and what it scores.

use serde::{Deserialize, Serialize};

use crate::engine;
use crate::game::{Colour, GameResult, Position, Victory};

const WIN_SCORE: u32 = 100;

/// It is stored with its game, so that a later solver changes no old result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub winner: Colour,
    pub result: GameResult,
    pub margin: u32,
    pub regions: Vec<Region>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region {
    pub owner: Colour,
    /// The empty ones.
    pub squares: Vec<String>,
    /// The longest run of moves; a low bound if the result has no margin.
    pub moves: u32,
}

impl Ending {
    /// The side to move is stuck, or the position is separated and counted exactly.
    pub fn of(position: &Position) -> Option<Ending> {
        let solution = engine::count(position)?;
        let result =
            solution.result().filter(|result| matches!(result.victory, Victory::Margin(_)) || !position.can_move())?;
        let regions = solution.counts.iter().filter(|count| !count.squares.is_empty()).map(|count| Region {
            owner: count.owner,
            squares: count.squares.iter().map(ToString::to_string).collect(),
            moves: count.moves.low,
        });
        Some(Ending { winner: result.winner, result, margin: result.margin(), regions: regions.collect() })
    }

    pub fn score(&self, colour: Colour) -> u32 {
        match colour == self.winner {
            true => WIN_SCORE + self.margin,
            false => self.regions.iter().filter(|region| region.owner == colour).map(|region| region.moves).sum(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scores(fen: &str) -> Option<[u32; 2]> {
        Ending::of(&fen.parse().unwrap()).map(|ending| [Colour::White, Colour::Black].map(|side| ending.score(side)))
    }

    #[test]
    fn a_win_scores_100_and_the_margin_and_a_loss_the_moves_left() {
        assert_eq!(scores("Q5*2q w"), Some([103, 2]));
        assert_eq!(scores("Q3*7q w"), Some([3, 104]));
    }

    #[test]
    fn with_equal_counts_the_side_to_move_loses() {
        assert_eq!(scores("Q2*2q w"), Some([2, 100]));
        assert_eq!(scores("Q2*2q b"), Some([100, 2]));
    }

    #[test]
    fn a_defective_region_scores_its_moves_and_not_its_squares() {
        // * Q * * q      White has two squares, but either step loses the other.
        // . * . * .
        assert_eq!(scores("*Q**q/1*1*1 w"), Some([1, 100]));
    }

    #[test]
    fn a_stuck_side_has_lost_even_before_separation() {
        assert_eq!(scores("Qq3 w"), Some([0, 103]));
        assert_eq!(scores("Qq3 b"), None);
    }

    #[test]
    fn play_goes_on_while_a_count_is_open() {
        // Dead ends all over White's territory leave its count open, though White has clearly won.
        let comb = ["*1*1*1*1*1*1*1*1*1*1*1*1*", "25", "1*1*1*1*1*1*1*1*1*1*1*1*1", "*1***1***1***1***1***1***"];
        let fen = format!("Q24/{}/{}/q1{} w", [comb.join("/").as_str(); 5].join("/"), "*".repeat(25), "*".repeat(23));
        let outcome = engine::adjudicate(&fen.parse().unwrap());
        assert!(outcome.is_some_and(|outcome| !matches!(outcome.victory, Victory::Margin(_))), "{outcome:?}");
        assert_eq!(scores(&fen), None);
    }
}
