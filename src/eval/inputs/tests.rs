use proptest::prelude::*;

use super::*;
use crate::eval::Evaluator;
use crate::game::{Board, Direction, MAX_SIDE, Move, Position, Square, SquareSet, Wide, arbitrary, on_board};
use crate::sys::Simd;

/// The squares within 1, 2, ... steps, until nothing more is reached.
fn spread(amazons: Wide, step: impl Fn(Wide) -> Wide) -> impl Fn(usize) -> Wide {
    let more = |&set: &Wide| Some(set | step(set)).filter(|&next| next != set);
    let within: Vec<Wide> = std::iter::successors(Some(step(amazons)), more).collect();
    move |distance| within[(distance - 1).min(within.len() - 1)]
}

fn by_queen(board: &Board<Wide>, amazons: Wide) -> impl Fn(usize) -> Wide {
    spread(amazons, |set| board.empty.reach_of_all(set))
}

fn by_king(board: &Board<Wide>, amazons: Wide) -> impl Fn(usize) -> Wide {
    spread(amazons, |set| set.grow() & board.empty)
}

fn groups(board: &Board<Wide>, landing: (Square, Square)) -> [Wide; GROUPS] {
    // Groups are formed before the move.
    let (from, to) = landing;
    let earlier = if board.own.contains(to) { (board.own - Wide::of(to)) | Wide::of(from) } else { board.own };
    let later = |square| if square == from && board.own.contains(to) { to } else { square };
    std::array::from_fn(|group| Wide::from_squares(earlier.iter().skip(group).step_by(GROUPS).map(later)))
}

/// Each set of the side to move, worked out square by square.
fn side_sets(board: &Board<Wide>, groups: [Wide; GROUPS]) -> Vec<(&'static str, Wide)> {
    let (queen, rival_queen) = (by_queen(board, board.own), by_queen(board, board.enemy));
    let (king, rival_king) = (by_king(board, board.own), by_king(board, board.enemy));
    let any = |set: &dyn Fn(usize) -> Wide, most| (1..=most).fold(Wide::EMPTY, |all, distance| all | set(distance));
    let king_territory = any(&|d| king(d) - rival_king(d), MAX_SIDE * MAX_SIDE);
    let territory = any(&|d| queen(d) - rival_queen(d), 3) | (king_territory - rival_queen(3));
    let shared = |set: &dyn Fn(Wide) -> Wide| {
        let each = groups.map(set);
        Wide::from_squares(board.empty.iter().filter(|&at| each.iter().filter(|set| set.contains(at)).count() > 1))
    };
    let open = board.empty | board.own;
    let around = |at: Square| Wide::from_squares(Direction::ALL.into_iter().filter_map(|way| at.next(way))) & open;
    let open_where = |holds: &dyn Fn(Square) -> bool| Wide::from_squares(open.iter().filter(|&at| holds(at)));
    let is_roomy = |at: Square| {
        let diagonal = around(at).iter().filter(|next| next.file() != at.file() && next.rank() != at.rank());
        diagonal
            .map(|next| [Square::at(at.file(), next.rank()), Square::at(next.file(), at.rank())])
            .any(|corners| corners.iter().all(|&corner| open.contains(corner)))
    };
    let past_foes = board.empty | board.enemy;
    vec![
        ("empty", board.empty),
        ("amazons", board.own),
        ("liberties", king(1)),
        ("area", king(2)),
        ("wide_area", king(3)),
        ("reach", queen(1)),
        ("range", queen(2)),
        ("horizon", queen(3)),
        ("territory", territory),
        ("king_territory", king_territory),
        ("king_ahead", any(&|d| king(d) - rival_king(d + 1), MAX_SIDE * MAX_SIDE)),
        ("claimed", board.reachable() | board.pass().reachable()),
        ("shared_area", shared(&|group| by_king(board, group)(2))),
        ("shared_reach", shared(&|group| by_queen(board, group)(1))),
        ("shared_range", shared(&|group| by_queen(board, group)(2))),
        ("roomy", open_where(&is_roomy)),
        ("chokepoints", open_where(&|at| around(at).lowest().flood(around(at)) != around(at))),
        ("contested_reach", queen(1) & rival_queen(1)),
        ("contested_range", queen(2) & rival_queen(2)),
        ("past_foes", ((board.own.grow() & past_foes).grow() & past_foes).grow() & board.empty),
        ("border", territory.grow() & board.empty),
        ("entries", (queen(1) - rival_queen(1)).grow() & board.empty),
        ("empty&open2", board.empty & open_where(&|at| around(at).len() >= 2)),
        ("empty&open3", board.empty & open_where(&|at| around(at).len() >= 3)),
        ("empty&open4", board.empty & open_where(&|at| around(at).len() >= 4)),
        ("empty-open5", board.empty - open_where(&|at| around(at).len() >= 5)),
        ("reach-rival_range", queen(1) - rival_queen(2)),
        ("area&rival_reach", king(2) & rival_queen(1)),
    ]
}

fn group_sets(board: &Board<Wide>, group: Wide) -> Vec<(&'static str, Wide)> {
    let (queen, king, amazons) = (by_queen(board, group), by_king(board, group), board.own | board.enemy);
    vec![
        ("liberties", king(1)),
        ("area", king(2)),
        ("wide_area", king(3)),
        ("reach", queen(1)),
        ("range", queen(2)),
        ("square", group),
        ("adjacent", group.grow() & amazons),
        ("nearby&rival_amazons", king(3).grow() & board.enemy),
        ("sole_range", queen(2) - by_queen(board, board.own - group)(2)),
    ]
}

fn measured(simd: Simd, position: &Position, mv: Move, board: &[&str], amazon: &[&str]) -> Vec<u16> {
    let evaluator = Evaluator { side: position.width().max(position.height()), ..Evaluator::from(simd) };
    on_board!(position, |on| evaluator.measure(&Inputs::new(board, amazon).unwrap(), &on, &[mv])).remove(0)
}

proptest! {
    #![proptest_config(arbitrary::seeded(60))]

    #[test]
    fn every_path_agrees_with_plain_sets(
        position in prop_oneof![arbitrary::position(10), arbitrary::position(15), arbitrary::position(MAX_SIDE)],
        pick: prop::sample::Index,
    ) {
        let moves = position.legal_moves();
        prop_assume!(!moves.is_empty());
        let mv = *pick.get(&moves);
        let child = position.board().play(mv);
        let sides = [child, child.pass()].map(|board| (board, groups(&board, (mv.from(), mv.to()))));
        let [replier, mover] = sides.map(|(board, groups)| side_sets(&board, groups));
        let each: Vec<_> = sides.iter().flat_map(|(board, groups)| groups.map(|one| group_sets(board, one))).collect();
        let board = replier.iter().zip(&mover).flat_map(|(first, second)| [first, second]);
        let expected: Vec<u16> = board.chain(each.iter().flatten()).map(|(_, set)| set.len() as u16).collect();
        let names = |sets: &[(&'static str, Wide)]| sets.iter().map(|set| set.0).collect::<Vec<_>>();
        for simd in Simd::supported() {
            prop_assert_eq!(&measured(simd, &position, mv, &names(&mover), &names(&each[0])), &expected, "{}", simd);
        }
    }
}

#[test]
fn leads_parity_and_places_are_measured() {
    // White ends on a1, b2, d1 and h1 with six squares to itself. Black, on a4 to d4, has four.
    let position: Position = "qqqq4/********/1Q1*1***/Q1Q3*Q w".parse().unwrap();
    let places = ["foe_distance", "friend_distance", "centre_distance", "moved"];
    let row = measured(Simd::active(), &position, "c1-d1/c1".parse().unwrap(), &["lead:territory", "parity"], &places);
    let white = &row[4 + 4 * GROUPS..];
    assert_eq!(row[..4], [0, 2, 0, 0]);
    assert_eq!(white, [6, 3, 23, 0, 6, 5, 3, 1, 11, 8, 35, 0, 4, 3, 17, 0]);
}

#[test]
fn unknown_names_are_refused() {
    for name in ["nothing", "open2", "reach&", "reach&rival_", "rival_reach", "reach&area&range", "square", "moved"] {
        assert!(Inputs::new(&[name], &["reach"]).unwrap_err().contains(name), "{name}");
    }
}
