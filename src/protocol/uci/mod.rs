//! UCI as Fairy-Stockfish speaks it, and UGI, which differs in a few words and adds `query`.

mod go;
mod options;
mod session;
mod syntax;

pub use session::serve;
pub use syntax::write_move;
