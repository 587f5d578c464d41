//! Every gadget: its diagram, and what it is claimed to do. The layouts are reconstructions, not Hearn's figures.
//!
//! An amazon *retreats* when it leaves its square without burning it, towards the input. That takes two free squares,
//! one to land on and one to shoot at, and a wire has only one until the amazon before has retreated.

use std::sync::LazyLock;

use super::gadget::{Gadget, Ports};

/// One period of a wire.
const WIRE: &str = "A . Q X";

/// Three squares long, so that a wire can have any length. Its last amazon lands on the square that the first has left,
/// and shoots into the pocket.
const PARITY_SHIFT: &str = "
    # # . # #
    # # Q # #
    A . # Q X";

/// An amazon cannot pass a bend, so it retreats one square however much room there is.
const FLOW_LIMITER: &str = "
    # # Q . # #
    A . # # Q X";

/// Backwards, the bend gives one square. The first amazon can land on it, but can then shoot only at its own.
const TURN: &str = "
    # # # X #
    # # # Q #
    # . # # .
    # # Q Q #
    A . # # #";

/// Once the long diagonal is clear, its lowest amazon steps back and shoots up it, over two squares that had amazons.
/// So one retreat frees both, and each leads to an output.
const SPLIT: &str = "
    # # # # # # Y # # # #
    # # # # . # Q # # # #
    # # # # Q # # . # # #
    # # Q . # . Q # # # #
    A . # # # # Q # . Q X
    # # # # # # . Q # # #
    # # # # # # # # . # #";

/// Whoever moves first takes both gaps.
const VARIABLE: &str = "q . . Q X";

/// A variable without its Black amazon.
const SOURCE: &str = ". . Q X";

/// The middle amazon has no gap behind it: it lands on one input's amazon's square, and shoots at the other's.
const AND: &str = "
    # # # # . # #
    A . Q Q # Q X
    # # # Q # # #
    # # # . # # #
    # # # B # # #";

/// Two one-ways share the output's gap.
const OR: &str = "
    # . # # # # #
    # # Q Q # # #
    A . # # . Q X
    # # # Q # # #
    # # # Q # # #
    # # . # . # #
    # # B # # # #";

/// A one-way leads from each input to an output. Across the middle gap, either way can take over the other's signal.
const HALF_CROSSOVER: &str = "
    # # # # # # Y # # # #
    # # # # # # Q # # # #
    # # . # # . # # # # #
    # # Q # # Q # # # # #
    A . # Q . # . # # Q X
    # # # # # # # Q . # #
    # # # # # # . # # # #
    # # # # # # Q # # # #
    # # # # # # # Q . # #
    # # # # # # . # # # #
    # # # # # # B # # # #";

/// The top amazon guards a hall with a room at each end. Its first arrow cuts the hall, unless the amazon behind it has
/// retreated. Below them is a one-way.
const VICTORY: &str = "
    # # . # . . #
    L . # Q # # R
    # # # # Q # #
    # # # # . # #
    # # # Q # # #
    # # # Q # # #
    # # . # . # #
    # # # # A # #";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Wire,
    ParityShift,
    FlowLimiter,
    Turn,
    Split,
    Variable,
    Source,
    And,
    Or,
    HalfCrossover,
    Victory,
}

impl Kind {
    pub const ALL: [Kind; 11] = {
        use Kind::*;
        [Wire, ParityShift, FlowLimiter, Turn, Split, Variable, Source, And, Or, HalfCrossover, Victory]
    };

    fn entry(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Kind::Wire => (WIRE, "wire", "X exactly when A"),
            Kind::ParityShift => (PARITY_SHIFT, "parity shift", "X exactly when A"),
            Kind::FlowLimiter => (FLOW_LIMITER, "flow limiter", "X exactly when A; one square, though A gives more"),
            Kind::Turn => (TURN, "turn", "X exactly when A; nothing back, though X gives more"),
            Kind::Split => (SPLIT, "split", "Lemma 1: X and Y exactly when A"),
            Kind::Variable => (VARIABLE, "variable", "X if White moves first; Black, moving first, can stop it"),
            Kind::Source => (SOURCE, "source", "X always"),
            Kind::And => (AND, "AND", "Lemma 2: X exactly when A and B"),
            Kind::Or => (OR, "OR", "Lemma 3: X exactly when A or B"),
            Kind::HalfCrossover => (HALF_CROSSOVER, "half crossover", "Lemma 4: any outputs, as many as the inputs"),
            Kind::Victory => (VICTORY, "victory", "Lemma 6: both rooms exactly when A; otherwise either one"),
        }
    }

    pub fn gadget(self) -> &'static Gadget {
        static GADGETS: LazyLock<[Gadget; Kind::ALL.len()]> =
            LazyLock::new(|| Kind::ALL.map(|kind| Gadget::from_diagram(kind.entry().0)));
        &GADGETS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.entry().1
    }

    /// When its outputs can retreat, in words.
    pub fn claim(self) -> &'static str {
        self.entry().2
    }

    /// The outputs that `inputs` release, if a half crossover sends each straight on.
    pub fn outputs(self, inputs: Ports) -> Ports {
        match self {
            Kind::Wire | Kind::ParityShift | Kind::FlowLimiter | Kind::Turn | Kind::HalfCrossover => inputs,
            Kind::Split => 0b11 * inputs,
            Kind::Variable | Kind::Source => 1,
            Kind::And => Ports::from(inputs == 0b11),
            Kind::Or => Ports::from(inputs != 0),
            Kind::Victory => 0,
        }
    }

    /// Whether the lemma lets all of `outputs` retreat in one game.
    pub fn allows(self, inputs: Ports, outputs: Ports) -> bool {
        match self {
            Kind::HalfCrossover => outputs.count_ones() <= inputs.count_ones(),
            _ => outputs & !self.outputs(inputs) == 0,
        }
    }
}
