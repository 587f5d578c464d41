//! Replacing a file all at once.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;

/// Windows will not replace a file that is open, and virus scanners and indexers open each new one for a moment.
const RETRIES: usize = if cfg!(windows) { 10 } else { 0 };
const RETRY_INTERVAL: Duration = Duration::from_millis(10);

/// Afterwards `path` holds either what it did before or all of `bytes`, whatever happens meanwhile.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    save_with(path, |file| file.write_all(bytes))
}

/// The same for what is too large to hold. If `write` fails, `path` is left as it was.
pub fn save_with<T, E: From<io::Error>>(path: &Path, write: impl FnOnce(&mut File) -> Result<T, E>) -> Result<T, E> {
    refuse_stdin(path)?;
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut builder = tempfile::Builder::new();
    // A temporary file is private by default, but this one is to stay.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.tempfile_in(folder_of(path)).map_err(without_path)?;
    let written = write(file.as_file_mut())?;
    file.as_file().sync_data()?;
    for interval in [RETRY_INTERVAL; RETRIES] {
        let Err(refused) = file.persist(path) else { return Ok(written) };
        file = refused.file;
        std::thread::sleep(interval);
    }
    file.persist(path).map_err(|refused| refused.error)?;
    Ok(written)
}

/// Adds to the end of a file that [`save`] has made.
pub fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    File::options().append(true).open(path)?.write_all(bytes)
}

/// Whether [`save`] can make files where `path` is.
pub fn check_writable(path: &Path) -> io::Result<()> {
    refuse_stdin(path)?;
    tempfile::tempfile_in(folder_of(path)).map(drop).map_err(without_path)
}

/// The name of a temporary file would mean nothing to the reader.
fn without_path(error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
        kind => kind.into(),
    }
}

/// Every command may have its stdin redirected from a file, so whatever writes one asks here first.
pub fn refuse_stdin(path: &Path) -> io::Result<()> {
    match handle(path).is_some_and(|file| Handle::stdin().is_ok_and(|stdin| stdin == file)) {
        true => Err(io::Error::other("it is the input, on stdin, and would be overwritten")),
        false => Ok(()),
    }
}

/// Whether stdout is redirected to the file that is read: `input`, or else the one on stdin.
pub fn is_stdout(input: Option<&Path>) -> bool {
    let input = input.map_or_else(|| Handle::stdin().ok(), handle);
    let is_plain = |input: &Handle| input.as_file().metadata().is_ok_and(|about| about.is_file());
    input.filter(is_plain).is_some_and(|input| Handle::stdout().is_ok_and(|stdout| stdout == input))
}

/// Only of a plain file, since to open a pipe could block.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// The first of `game.sgf`, `game-2.sgf`, `game-3.sgf` and so on that is free.
pub fn unused_path(path: &Path) -> PathBuf {
    (1..=u32::MAX).map(|number| numbered(path, number)).find(|path| !path.exists()).unwrap_or_default()
}

/// Whether [`unused_path`] could have given `found` for `wanted`.
pub fn is_numbered_from(found: &Path, wanted: &Path) -> bool {
    let number = || found.file_stem()?.to_string_lossy().rsplit_once('-')?.1.parse().ok();
    found == wanted || number().is_some_and(|number| numbered(wanted, number) == found)
}

fn numbered(path: &Path, number: u32) -> PathBuf {
    if number < 2 {
        return path.to_owned();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.extension().into_iter().for_each(|extension| name.extend([".".as_ref(), extension]));
    path.with_file_name(name)
}

/// Whether two paths, which need not exist, lead to one file.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    let real = |file: &Path| file.canonicalize().or_else(|_| std::path::absolute(file)).ok();
    real(first) == real(second) || handle(first).is_some_and(|first| Some(first) == handle(second))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
