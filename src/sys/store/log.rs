//! A file of JSON lines that only grows.

use std::fs::File;
use std::io::{self, BufReader, Seek, SeekFrom, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::lock::open_as_only_writer;
use crate::sys::line::{LINE_TOO_LONG, LineEnd, MAX_LINE_BYTES, lines};

#[derive(Debug, thiserror::Error)]
pub enum LogError {
    #[error("{}: {error}", path.display())]
    Io { path: PathBuf, error: io::Error },
    #[error("{} is in use by another run", .0.display())]
    Locked(PathBuf),
    #[error("{}: line {line} is damaged: {error}", path.display())]
    Damaged { path: PathBuf, line: usize, error: serde_json::Error },
}

/// The one writer of a log. A write that is cut short can spoil only the last line, which the next writer removes.
pub struct Log<T> {
    path: PathBuf,
    file: File,
    /// The bytes of the whole lines.
    length: u64,
    entries: PhantomData<T>,
}

impl<T: Serialize + DeserializeOwned> Log<T> {
    /// Opens or creates a log, and returns what it holds. It is locked until it is dropped.
    pub fn resume(path: &Path) -> Result<(Log<T>, Vec<T>), LogError> {
        let mut entries = Vec::new();
        Ok((Log::resume_with(path, |_, entry| entries.push(entry))?, entries))
    }

    /// For a log that is too large to hold. `visit` is shown each entry, with its place for [`Log::entry_at`].
    pub fn resume_with(path: &Path, visit: impl FnMut(u64, T)) -> Result<Log<T>, LogError> {
        super::refuse_stdin(path).map_err(at(path))?;
        let file = open_as_only_writer(path).map_err(at(path))?.ok_or_else(|| LogError::Locked(path.to_owned()))?;
        let length = read_whole_lines(path, &file, visit)?;
        file.set_len(length).map_err(at(path))?;
        Ok(Log { path: path.to_owned(), file, length, entries: PhantomData })
    }

    /// What a log holds, even while it is being written.
    pub fn read(path: &Path) -> Result<Vec<T>, LogError> {
        let mut entries = Vec::new();
        Log::read_with(path, |entry| entries.push(entry))?;
        Ok(entries)
    }

    pub fn read_with(path: &Path, mut visit: impl FnMut(T)) -> Result<(), LogError> {
        read_whole_lines(path, &File::open(path).map_err(at(path))?, |_, entry| visit(entry)).map(drop)
    }

    pub fn entry_at(&mut self, place: u64) -> Result<T, LogError> {
        let mut read = || {
            self.file.seek(SeekFrom::Start(place))?;
            Ok(T::deserialize(&mut serde_json::Deserializer::from_reader(BufReader::new(&self.file)))?)
        };
        read().map_err(at(&self.path))
    }

    /// Returns once the entries are on disk. After an error, the next call writes over what this one left.
    pub fn append<'a>(&mut self, entries: impl IntoIterator<Item = &'a T>) -> Result<(), LogError>
    where
        T: 'a,
    {
        let write = || {
            let mut lines = Vec::new();
            for entry in entries {
                serde_json::to_writer(&mut lines, entry)?;
                lines.push(b'\n');
            }
            self.file.set_len(self.length)?;
            self.file.seek(SeekFrom::End(0))?;
            self.file.write_all(&lines)?;
            self.file.sync_data().map(|()| lines.len() as u64)
        };
        self.length += write().map_err(at(&self.path))?;
        Ok(())
    }
}

fn at(path: &Path) -> impl Fn(io::Error) -> LogError {
    move |error| LogError::Io { path: path.to_owned(), error }
}

/// Returns the bytes that the entries take. Only the last line may be torn; any other is an error.
fn read_whole_lines<T: DeserializeOwned>(
    path: &Path,
    file: &File,
    mut visit: impl FnMut(u64, T),
) -> Result<u64, LogError> {
    let mut length = 0;
    for (line, number) in lines(BufReader::new(file), MAX_LINE_BYTES).zip(1..) {
        let line = line.map_err(at(path))?;
        let damaged = |error| LogError::Damaged { path: path.to_owned(), line: number, error };
        match line.end {
            LineEnd::EndOfInput => break,
            LineEnd::TooLong => return Err(damaged(serde::de::Error::custom(LINE_TOO_LONG))),
            LineEnd::LineFeed if line.bytes.trim_ascii().is_empty() => {}
            LineEnd::LineFeed => visit(length, serde_json::from_slice(&line.bytes).map_err(damaged)?),
        }
        length += line.bytes.len() as u64 + 1;
    }
    Ok(length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_torn_last_line_is_dropped_but_damage_above_it_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        std::fs::write(&path, "1\r\n\n2\n33").unwrap();
        let (mut log, entries) = Log::<u32>::resume(&path).unwrap();
        assert_eq!(entries, [1, 2]);
        assert!(matches!(Log::<u32>::resume(&path), Err(LogError::Locked(_))));
        log.append(&[4]).unwrap();
        assert_eq!(Log::<u32>::read(&path).unwrap(), [1, 2, 4]);

        drop(log);
        std::fs::write(&path, "1\nx\n3\n").unwrap();
        assert!(matches!(Log::<u32>::read(&path), Err(LogError::Damaged { line: 2, .. })));
    }
}
