//! Storing a value in JSON as the text that people read.

/// Implements serde's traits by `Display` and by a function that reads the text, which is `FromStr` by default.
macro_rules! stored_as_text {
    ($type:ty) => {
        crate::sys::stored_as_text!($type, str::parse::<$type>);
    };
    ($type:ty, $read:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<$type, D::Error> {
                $read(&<String as serde::Deserialize>::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use stored_as_text;
