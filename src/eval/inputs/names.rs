//! The names by which a weights file asks for inputs.
//!
//! A count is `SET`, `SET&MASK` or `SET-MASK`, where `rival_` before the mask means the opponent's.

use serde::de::value::StrDeserializer;
use serde::de::{DeserializeOwned, value};

use super::places::Place;
use super::sets::{AmazonSet, Set};

/// The name of each input in weights format 1, and what it counts.
pub const FORMAT_1_BOARD: [(&str, &str); 21] = [
    ("queen_lead1", "reach-rival_reach"),
    ("queen_lead2", "range-rival_range"),
    ("queen_lead3", "horizon-rival_horizon"),
    ("king_lead1", "liberties-rival_liberties"),
    ("king_lead2", "area-rival_area"),
    ("king_lead3", "wide_area-rival_wide_area"),
    ("queen_territory", "territory"),
    ("king_territory", "king_territory"),
    ("firm_territory", "territory&king_territory"),
    ("contested1", "reach&rival_reach"),
    ("contested2", "contested_range"),
    ("ahead", "reach-rival_range"),
    ("king_ahead", "king_ahead"),
    ("under_fire", "area&rival_reach"),
    ("contested_nearer", "contested_range&king_territory"),
    ("contested_twice", "shared_range&rival_range"),
    ("cramped1", "territory-open2"),
    ("cramped2", "territory-open3"),
    ("behind_doors", "past_foes&rival_territory"),
    ("empty", "empty"),
    ("parity", "parity"),
];
pub const FORMAT_1_AMAZON: [(&str, &str); 20] = [
    ("liberties", "liberties"),
    ("safe_liberties", "liberties-rival_reach"),
    ("private_liberties", "liberties-rival_horizon"),
    ("area", "area"),
    ("yard", "area-rival_range"),
    ("shared_area", "area&shared_area"),
    ("contested_area", "area&rival_area"),
    ("cramped_area", "area-open3"),
    ("wide_area", "wide_area"),
    ("friends", "nearby&amazons"),
    ("foes", "nearby&rival_amazons"),
    ("reach", "reach"),
    ("mobility", "reach&rival_horizon"),
    ("safe_reach", "reach-rival_range"),
    ("roomy_range", "range&roomy"),
    ("near_range", "range&king_territory"),
    ("sole_range", "sole_range"),
    ("sole_territory", "sole_range&territory"),
    ("foe_distance", "foe_distance"),
    ("moved", "moved"),
];

/// Which squares of a set are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mask {
    pub set: Set,
    pub is_rival: bool,
    /// Whether the squares outside the mask are the ones to count.
    pub is_inverted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardInput {
    Count(Set, Mask),
    /// By how much the count is above the opponent's, or 0. On a large board this fits a byte where the count does not.
    Lead(Set, Mask),
    /// 1 if an odd number of squares can still be reached. Without defects, the margin has the same parity.
    Parity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AmazonInput {
    Count(AmazonSet, Mask),
    Place(Place),
}

impl Mask {
    pub const ALL: Mask = Mask { set: Set::Nothing, is_rival: false, is_inverted: true };
}

impl BoardInput {
    pub fn parse(name: &str) -> Option<BoardInput> {
        if name == "parity" {
            return Some(BoardInput::Parity);
        }
        let lead = name.strip_prefix("lead:");
        let (set, mask) = count(lead.unwrap_or(name), &FORMAT_1_BOARD)?;
        let is_mask_only = matches!(set, Set::Open2 | Set::Open3 | Set::Open4 | Set::Open5);
        (!is_mask_only).then_some(if lead.is_some() {
            BoardInput::Lead(set, mask)
        } else {
            BoardInput::Count(set, mask)
        })
    }
}

impl AmazonInput {
    pub fn parse(name: &str) -> Option<AmazonInput> {
        count(name, &FORMAT_1_AMAZON)
            .map(|(set, mask)| AmazonInput::Count(set, mask))
            .or(variant(name).map(AmazonInput::Place))
    }
}

fn count<T: DeserializeOwned>(name: &str, aliases: &[(&str, &str)]) -> Option<(T, Mask)> {
    let name = aliases.iter().find(|alias| alias.0 == name).map_or(name, |alias| alias.1);
    let Some((set, mask)) = name.split_once(['&', '-']) else { return Some((variant(name)?, Mask::ALL)) };
    let rival = mask.strip_prefix("rival_");
    let mask =
        Mask { set: variant(rival.unwrap_or(mask))?, is_rival: rival.is_some(), is_inverted: name.contains('-') };
    Some((variant(set)?, mask))
}

fn variant<T: DeserializeOwned>(name: &str) -> Option<T> {
    T::deserialize(StrDeserializer::<value::Error>::new(name)).ok()
}
