//! Front ends for people: a board at the terminal, and one in the browser.

pub mod console;
#[cfg(feature = "web")]
pub mod web;
