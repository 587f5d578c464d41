//! A Botzone bot on 8x8, in simple or JSON mode. The site's Black moves first, and is our White.

mod session;
mod syntax;

pub use session::serve;
pub use syntax::{Coordinates, KEEP_RUNNING, SIDE};
