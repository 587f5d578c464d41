//! Files that survive a kill or a full disk, and the division of work between machines.

mod lock;
mod log;
mod save;
mod shard;

pub use lock::Lock;
pub use log::Log;
pub use save::{
    append, check_writable, is_numbered_from, is_same_file, is_stdout, refuse_stdin, save, save_with, unused_path,
};
pub use shard::Shard;
