//! Files that survive a kill or a full disk, and the division of work between machines.

mod log;
mod save;
mod shard;

pub use log::Log;
pub use save::{check_writable, save, unused_path};
pub use shard::Shard;
