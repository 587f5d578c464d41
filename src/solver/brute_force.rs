//! Small positions, and their truth, for tests.

use std::collections::HashMap;

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use crate::game::{Board, Colour, Content, Narrow, Position, Square, SquareSet};

/// Tries every move, and knows nothing of regions.
#[derive(Default)]
pub struct BruteForce {
    wins: HashMap<(Board<Narrow>, i32), bool>,
    runs: HashMap<(Board<Narrow>, Narrow), u32>,
    margins: HashMap<Board<Narrow>, i32>,
}

impl BruteForce {
    /// Whether the side to move wins, if it has `lead` more moves off the board than its opponent.
    pub fn wins(&mut self, board: Board<Narrow>, lead: i32) -> bool {
        if let Some(&wins) = self.wins.get(&(board, lead)) {
            return wins;
        }
        let wins = board.moves().any(|mv| !self.wins(board.play(mv), -lead))
            || (lead > 0 && !self.wins(board.pass(), 1 - lead));
        self.wins.insert((board, lead), wins);
        wins
    }

    /// The moves of the side to move less its opponent's, when both play for that.
    pub fn margin(&mut self, board: Board<Narrow>) -> i32 {
        if let Some(&margin) = self.margins.get(&board) {
            return margin;
        }
        let best = board.moves().map(|mv| 1 - self.margin(board.play(mv))).max();
        let margin = best.unwrap_or_else(|| -(self.run(board.pass(), Narrow::EMPTY) as i32));
        self.margins.insert(board, margin);
        margin
    }

    /// The most moves in a row of the side to move, whose `blockers` must shoot back.
    pub fn run(&mut self, board: Board<Narrow>, blockers: Narrow) -> u32 {
        if let Some(&run) = self.runs.get(&(board, blockers)) {
            return run;
        }
        let mut run = 0;
        for mv in board.moves().filter(|mv| mv.arrow() == mv.from() || !blockers.contains(mv.from())) {
            if run < board.empty.len() {
                run = run.max(1 + self.run(board.play(mv).pass(), blockers - Narrow::of(mv.from())));
            }
        }
        self.runs.insert((board, blockers), run);
        run
    }
}

/// A few squares that mostly hang together, which is where dead ends, blockers and zugzwang are.
pub fn random_position(rng: &mut Pcg64, most_empty: usize) -> Position {
    let (width, height) = (rng.random_range(2..=7), rng.random_range(2..=6));
    let mut contents = vec![Content::Empty; rng.random_range(1..=most_empty)];
    for colour in [Colour::White, Colour::Black] {
        contents.extend(vec![Content::Amazon(colour); [0, 1, 1, 1, 2, 2, 3][rng.random_range(0..7)]]);
    }
    contents.shuffle(rng);
    let mut squares: HashMap<Square, Content> = HashMap::new();
    for content in contents {
        for attempt in 0..40 {
            let square = Square::at(rng.random_range(0..width), rng.random_range(0..height));
            let touching = (Narrow::of(square).grow() & Narrow::from_squares(squares.keys().copied())).len();
            if !squares.contains_key(&square) && (touching == 1 || rng.random_range(0..40) < attempt) {
                squares.insert(square, content);
                break;
            }
        }
    }
    let turn = if rng.random() { Colour::White } else { Colour::Black };
    Position::from_fn(width, height, turn, |square| squares.get(&square).copied().unwrap_or(Content::Burnt))
}
