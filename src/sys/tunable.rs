//! Constants that a build with the feature `tune` can set from the environment.

#![cfg_attr(not(feature = "tune"), allow(dead_code))]

use std::collections::HashMap;
use std::ops::RangeInclusive;

const VARIABLE: &str = "OTRERA_TUNE";

/// Defines a function for each constant, from lines of the form `name = value, least..=most;`.
///
/// With `tune`, `OTRERA_TUNE=name=value,name=value` overrules the values, and `TUNABLES` lists them.
macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $value:literal, $range:expr;)*) => {
        $(
            $(#[$doc])*
            #[inline(always)]
            pub fn $name() -> i32 {
                #[cfg(feature = "tune")]
                {
                    static VALUE: std::sync::LazyLock<i32> = std::sync::LazyLock::new(|| {
                        let given = crate::sys::tunable::from_environment(TUNABLES).unwrap_or_default();
                        given.get(stringify!($name)).copied().unwrap_or($value)
                    });
                    *VALUE
                }
                #[cfg(not(feature = "tune"))]
                $value
            }
        )*

        #[cfg(feature = "tune")]
        pub const TUNABLES: &[crate::sys::tunable::Tunable] =
            &[$(crate::sys::tunable::Tunable { name: stringify!($name), value: $value, range: $range }),*];
    };
}
pub(crate) use tunables;

pub struct Tunable {
    pub name: &'static str,
    pub value: i32,
    pub range: RangeInclusive<i32>,
}

/// The values that the environment gives, or why one of them is refused.
pub fn from_environment(tunables: &[Tunable]) -> Result<HashMap<&'static str, i32>, String> {
    read(tunables, &std::env::var_os(VARIABLE).unwrap_or_default().to_string_lossy())
}

fn read(tunables: &[Tunable], text: &str) -> Result<HashMap<&'static str, i32>, String> {
    let read_one = |setting: &str| {
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        let tunable = tunables.iter().find(|tunable| tunable.name == name.trim());
        let Tunable { name, range, .. } = tunable.ok_or(format!("{VARIABLE}: there is no parameter {name:?}"))?;
        let value = value.trim().parse().ok().filter(|value| range.contains(value));
        Ok((*name, value.ok_or(format!("{VARIABLE}: {name} must be from {} to {}", range.start(), range.end()))?))
    };
    text.split(',').filter(|setting| !setting.trim().is_empty()).map(read_one).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_known_names_with_values_in_range_are_read() {
        let read = |text| read(&[Tunable { name: "gap", value: 0, range: -5..=5 }], text);
        assert_eq!(read(" gap = -5,"), Ok(HashMap::from([("gap", -5)])));
        assert_eq!(read("gap=6"), Err("OTRERA_TUNE: gap must be from -5 to 5".to_owned()));
        assert_eq!(read("gpa=1"), Err("OTRERA_TUNE: there is no parameter \"gpa\"".to_owned()));
    }
}
