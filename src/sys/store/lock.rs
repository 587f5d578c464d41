//! Keeping other processes from a file that is replaced whole, and so cannot be locked itself.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

/// Held until it is dropped or the process ends, however that happens.
pub struct Lock {
    _file: File,
    path: PathBuf,
}

impl Lock {
    pub fn take(guarded: &Path) -> io::Result<Lock> {
        let mut path = guarded.to_owned();
        path.as_mut_os_string().push(".lock");
        let file = File::options().create(true).append(true).open(&path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(io::Error::new(io::ErrorKind::WouldBlock, "it is in use")),
            _ => Ok(Lock { _file: file, path }),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}
