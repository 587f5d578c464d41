//! Front ends for people: a board at the terminal, and one in the browser.

#[cfg(not(target_family = "wasm"))]
pub mod console;
#[cfg(any(feature = "web", target_family = "wasm"))]
pub mod web;
