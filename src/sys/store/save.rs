//! Replacing a file all at once.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Afterwards `path` holds either what it did before or all of `bytes`, whatever happens meanwhile.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut builder = tempfile::Builder::new();
    // A temporary file is private by default, but this one is to stay.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.tempfile_in(folder_of(path))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_data()?;
    file.persist(path)?;
    Ok(())
}

/// Whether [`save`] can make files where `path` is.
pub fn check_writable(path: &Path) -> io::Result<()> {
    tempfile::tempfile_in(folder_of(path)).map(drop).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
        kind => kind.into(),
    })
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
    real(first) == real(second)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
