//! A gadget's squares and ports, read from its diagram.

use super::geometry::{Point, at};
use super::grid::{BLACK, WHITE};
use crate::game::Content;

/// Some of a gadget's inputs, or of its outputs: bit 0 is A or X, and bit 1 is B or Y.
pub type Ports = u8;

/// The only two squares at which two gadgets touch: an amazon at the end of one, and a gap at the start of the next.
/// A signal has crossed when the first gadget's own moves leave both empty.
#[derive(Clone, Copy, Debug)]
pub struct Port {
    pub name: char,
    /// This gadget's square: the gap of an input, or the amazon of an output.
    pub inner: Point,
    /// The other gadget's square.
    pub outer: Point,
}

impl Port {
    /// The side of the gadget that the port is on.
    pub fn side(self) -> Point {
        self.outer - self.inner
    }
}

/// The origin is where the lines of its ports meet, so that gadgets in one row or column are in line.
#[derive(Clone, Debug)]
pub struct Gadget {
    /// All but the burnt ones.
    pub squares: Vec<(Point, Content)>,
    pub inputs: Vec<Port>,
    pub outputs: Vec<Port>,
    /// The ways into the victory gadget's rooms.
    pub doors: Vec<Port>,
}

impl Gadget {
    /// `Q` is White, `q` Black, `.` empty and `#` burnt. Other letters name ports, and stand on their outer squares:
    /// `A` and `B` are inputs, `X` and `Y` outputs, and `L` and `R` rooms.
    pub fn from_diagram(diagram: &str) -> Gadget {
        let ranks = diagram.lines().rev().zip(0..);
        let marks: Vec<(Point, &str)> = ranks
            .flat_map(|(rank, y)| rank.split_whitespace().zip(0..).map(move |(mark, x)| (at(x, y), mark)))
            .collect();
        let content =
            |mark| [("Q", WHITE), ("q", BLACK), (".", Content::Empty)].into_iter().find(|pair| pair.0 == mark);
        let squares: Vec<_> = marks.iter().filter_map(|&(point, mark)| Some((point, content(mark)?.1))).collect();

        let port = |name: char| {
            let &(outer, _) = marks.iter().find(|(_, mark)| mark.starts_with(name))?;
            let touching: Vec<_> = squares.iter().filter(|(point, _)| point.distance(outer) == 1).collect();
            assert_eq!(touching.len(), 1, "port {name} must touch one square of {diagram}");
            Some(Port { name, inner: touching[0].0, outer })
        };
        let [inputs, outputs, doors] = ["AB", "XY", "LR"].map(|names| names.chars().filter_map(port).collect());
        Gadget { squares, inputs, outputs, doors }.centred()
    }

    fn centred(mut self) -> Gadget {
        let ports: Vec<Port> = [&self.inputs[..], &self.outputs].concat();
        let on_line =
            |is_on: fn(Point) -> bool| ports.iter().find(|port| is_on(port.side())).unwrap_or(&ports[0]).inner;
        let centre = at(on_line(|side| side.x == 0).x, on_line(|side| side.y == 0).y);
        self.squares.iter_mut().for_each(|(point, _)| *point = *point - centre);
        for port in self.inputs.iter_mut().chain(&mut self.outputs).chain(&mut self.doors) {
            (port.inner, port.outer) = (port.inner - centre, port.outer - centre);
        }
        self
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + Clone {
        self.squares.iter().map(|&(point, _)| point)
    }

    pub fn empty_squares(&self) -> usize {
        self.squares.iter().filter(|&&(_, content)| content == Content::Empty).count()
    }
}

/// Every subset of `ports`, from the empty one.
pub fn subsets(ports: &[Port]) -> std::ops::Range<Ports> {
    0..1 << ports.len()
}

pub fn select(ports: &[Port], chosen: Ports) -> impl Iterator<Item = Port> + Clone {
    ports.iter().zip(0..).filter(move |&(_, place)| chosen >> place & 1 == 1).map(|(&port, _)| port)
}

/// Those of `ports` that pass `test`.
pub fn which(ports: &[Port], test: impl Fn(Port) -> bool) -> Ports {
    ports.iter().zip(0..).map(|(&port, place)| Ports::from(test(port)) << place).sum()
}
