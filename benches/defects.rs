//! Counts the defective territories with one amazon, and checks them against Müller and Tegos, "Experiments in
//! Computer Amazons" (2002). Run it with `cargo bench --bench defects`.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Instant;

use otrera::engine::{Engine, Limits, Options};
use otrera::game::Colour;

/// For each size: the shapes, and the placements of the amazon that lose one, two and three moves.
const PUBLISHED: [(usize, usize, [usize; 3]); 5] =
    [(3, 5, [2, 0, 0]), (4, 22, [2, 1, 0]), (5, 94, [37, 0, 0]), (6, 524, [236, 23, 0]), (7, 3031, [2238, 101, 5])];

/// Sorted squares as file, rank and whether the amazon is there.
type Shape = Vec<(i32, i32, bool)>;

/// The least of a shape's eight images, moved into the corner.
fn canonical(shape: &Shape) -> Shape {
    let image = |symmetry: u8| {
        let flip = |coordinate: i32, bit: u8| if symmetry & bit == 0 { coordinate } else { -coordinate };
        let turn = |(x, y)| if symmetry & 4 == 0 { (x, y) } else { (y, x) };
        let moved: Vec<_> = shape.iter().map(|&(x, y, amazon)| (turn((flip(x, 1), flip(y, 2))), amazon)).collect();
        let (left, bottom) = moved.iter().fold((i32::MAX, i32::MAX), |(l, b), &((x, y), _)| (l.min(x), b.min(y)));
        let sorted: BTreeSet<_> = moved.iter().map(|&((x, y), amazon)| (x - left, y - bottom, amazon)).collect();
        Shape::from_iter(sorted)
    };
    (0..8).map(image).min().unwrap()
}

fn with_one_more_square(shapes: &BTreeSet<Shape>) -> BTreeSet<Shape> {
    let mut larger = BTreeSet::new();
    for shape in shapes {
        let around = shape.iter().flat_map(|&(x, y, _)| (0..9).map(move |i| (x + i % 3 - 1, y + i / 3 - 1, false)));
        larger.extend(
            around.filter(|square| !shape.contains(square)).map(|square| canonical(&[&shape[..], &[square]].concat())),
        );
    }
    larger
}

fn placements(shape: &Shape) -> BTreeSet<Shape> {
    let place =
        |&at: &(i32, i32, bool)| canonical(&shape.iter().map(|&(x, y, _)| (x, y, (x, y, false) == at)).collect());
    shape.iter().map(place).collect()
}

fn fen(shape: &Shape) -> String {
    let side = shape.len() as i32;
    let symbol = |x, y| match shape.iter().find(|square| (square.0, square.1) == (x, y)) {
        Some((_, _, true)) => 'Q',
        Some(_) => '.',
        None => '*',
    };
    let ranks: Vec<String> = (0..side).map(|y| (0..side).map(|x| symbol(x, y)).collect()).collect();
    (1..=shape.len()).rev().fold(ranks.join("/"), |fen, run| fen.replace(&".".repeat(run), &run.to_string())) + " w"
}

fn main() {
    let mut options = Options::default();
    options.threads = 1;
    let mut engine = Engine::new(options).unwrap();
    let mut shapes = with_one_more_square(&BTreeSet::from([vec![(0, 0, false)]]));
    println!("size  shapes  lose 1  lose 2  lose 3  seconds");
    for published @ (size, ..) in PUBLISHED {
        shapes = with_one_more_square(&shapes);
        let (started, mut losing) = (Instant::now(), [0; 4]);
        for placement in shapes.iter().flat_map(placements) {
            let solution =
                engine.solve(&fen(&placement).parse().unwrap(), Limits::default(), |_| ControlFlow::Continue(()));
            losing[size - 1 - solution.moves_left(Colour::White).low as usize] += 1;
        }
        let [_, one, two, three] = losing;
        println!("{size:4}{:8}{one:8}{two:8}{three:8}{:9.2}", shapes.len(), started.elapsed().as_secs_f64());
        assert_eq!((size, shapes.len(), [one, two, three]), published);
    }
}
