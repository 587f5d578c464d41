//! The board page, and what answers it. `docs/web.md` is the manual.
//!
//! The page, in `page/`, knows no rules: it shows a [`view`] of a position, which lists the legal moves. Its requests
//! reach the [`routes`], which run on a [`host`]. One host is the HTTP server, and the other is a browser's worker.

mod daily;
mod ending;
mod error;
mod game_row;
mod game_tree;
mod host;
mod routes;
#[cfg(not(target_family = "wasm"))]
mod server;
mod stored_game;
mod view;
#[cfg(target_family = "wasm")]
mod worker;

#[cfg(not(target_family = "wasm"))]
pub use server::{Server, ServerConfig};
