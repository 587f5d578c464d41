//! Positions, moves and colours in our JSON files, each as the text that people read.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Colour, Move, Position};

macro_rules! stored_as_text {
    ($type:ty, $read:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<$type, D::Error> {
                $read(&String::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

stored_as_text!(Position, str::parse::<Position>);
stored_as_text!(Move, str::parse::<Move>);
stored_as_text!(Colour, |name: &str| Colour::from_name(name).ok_or("a colour is white or black"));
