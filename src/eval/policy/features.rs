//! What the arrow policy sees of a move. A feature is a few small numbers, which together pick one entry of its table.

use super::survey::{Lines, Surroundings, Survey};
use crate::game::{Board, Move, SquareSet, Step};

/// Defines `FEATURES` and `Shot::entries` from lines of the form `"name" = [field < count, ...];`. A field that is too
/// large counts as the largest. A weights file knows a feature by its name, so a name keeps its meaning for ever.
macro_rules! features {
    ($($name:literal = [$($($field:ident).+ < $count:literal),*];)*) => {
        /// Each feature's name, and the length of its table.
        pub const FEATURES: [(&str, usize); [$($name),*].len()] = [$(($name, 1 $(* $count)*)),*];

        impl Shot {
            #[inline(always)]
            fn entries(&self) -> Entries {
                [$({
                    let entry = 0;
                    $(let entry = entry * $count + usize::from(u8::from(self.$($field).+).min(($count - 1) as u8));)*
                    entry
                }),*]
            }
        }
    };
}

features! {
    "rival_mobility" = [target.rival.mobility < 24, target.rival.cut_off < 6, target.rival.distance < 4];
    "rival_room" = [target.rival.room < 24, target.exits < 9, target.rival.distance < 3];
    "shape_by_enemy" = [target.shape < 256, target.enemy_distance < 4];
    "shape_by_flight" = [target.shape < 256, direction < 8, passed < 2];
    "liberties" = [target.rival.liberties < 10, landing.rival.liberties < 10, passed < 3, is_back < 2];
    "own_mobility" = [half_mobility < 12, beyond < 6, passed < 3, is_attacked < 2];
    "distances" =
        [target.enemy_distance < 4, target.own_distance < 4, landing.enemy_distance < 4, passed < 3, is_attacked < 2];
}

/// An entry in each feature's table.
pub type Entries = [usize; FEATURES.len()];

/// An arrow, after its step.
struct Shot {
    target: Surroundings,
    landing: Surroundings,
    direction: u8,
    /// The squares that it flies over, and those that it could have flown on.
    passed: u8,
    beyond: u8,
    /// Half the number of the step's arrows.
    half_mobility: u8,
    /// Whether it lands where the amazon stood.
    is_back: bool,
    /// Whether an enemy can step to its square.
    is_attacked: bool,
}

/// Calls `each` with every move that begins with `step`. The survey must be of this board.
#[inline(always)]
pub fn for_each_arrow<S: SquareSet>(
    board: &Board<S>,
    survey: &Survey,
    step: Step,
    mut each: impl FnMut(Move, Entries),
) {
    let (from, to) = (step.from(), step.to());
    let (arrows, empty) = (board.step(from, to).arrows, board.after_step(from, to).empty);
    let mut attacked = S::EMPTY;
    for amazon in board.enemy.iter() {
        attacked = attacked | empty.reach(amazon);
    }
    let (landing, lines) = (survey.at::<S>(to), Lines::new(to, arrows));
    for arrow in arrows.iter() {
        let (direction, distance, beyond) = lines.to(arrow);
        let shot = Shot {
            target: survey.at::<S>(arrow),
            landing,
            direction,
            passed: distance - 1,
            beyond,
            half_mobility: arrows.len() as u8 / 2,
            is_back: arrow == from,
            is_attacked: attacked.contains(arrow),
        };
        each(Move::new(from, to, arrow), shot.entries());
    }
}
