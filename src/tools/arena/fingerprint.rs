//! Telling whether an engine's program has changed between two runs of a match.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::engine_spec::EngineSpec;

/// An argument with such an ending is the engine, and the command only its interpreter.
const SCRIPT_ENDINGS: [&str; 9] = ["py", "sh", "js", "mjs", "jar", "rb", "lua", "dll", "exe"];

/// A checksum of each program or script that the command names. Other files, such as its log, may change freely.
pub fn of(spec: &EngineSpec) -> u32 {
    let dir = std::path::absolute(spec.dir.as_deref().unwrap_or(Path::new("."))).unwrap_or_default();
    let find = |word: &String| {
        let is_script =
            word.rsplit_once('.').is_some_and(|(_, ending)| SCRIPT_ENDINGS.contains(&&*ending.to_lowercase()));
        let script = is_script.then(|| dir.join(word)).filter(|script: &PathBuf| script.is_file());
        script.or_else(|| which::which_in(word, std::env::var_os("PATH"), &dir).ok())
    };
    let mut checksum = crc32fast::Hasher::new();
    // One that cannot be read may still run, and that is no reason to stop the match.
    spec.command.iter().filter_map(find).for_each(|path| _ = add(&mut checksum, &path));
    checksum.finalize()
}

fn add(checksum: &mut crc32fast::Hasher, path: &Path) -> io::Result<()> {
    let mut file = BufReader::new(File::open(path)?);
    while let bytes @ [_, ..] = file.fill_buf()? {
        let length = bytes.len();
        checksum.update(bytes);
        file.consume(length);
    }
    Ok(())
}
