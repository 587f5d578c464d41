//! The top-level modules import one another only as the table in `docs/architecture.md` allows.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Each module in the order of the table, with those that it may use.
fn table() -> Vec<(String, BTreeSet<String>)> {
    let text = fs::read_to_string("docs/architecture.md").unwrap();
    let rows = text.lines().skip_while(|line| !line.starts_with("| Module |")).skip(2);
    let names = |cell: &str| cell.split('`').skip(1).step_by(2).map(str::to_owned).collect::<BTreeSet<_>>();
    let row = |line: &str| {
        let cells: Vec<&str> = line.split('|').collect();
        (names(cells[1]).pop_first().unwrap(), names(cells[3]))
    };
    rows.take_while(|line| line.starts_with('|')).map(row).collect()
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// What follows each path from the crate's root, in a file that is `depth` modules below it. A group or a glob comes
/// out as an empty name, which no row allows.
fn imports(source: &str, mut depth: usize) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for line in source.lines() {
        depth += usize::from(line == "mod tests {");
        let code = line.split("//").next().unwrap();
        for root in ["crate::".to_owned(), "super::".repeat(depth)] {
            let name = |rest: &str| rest.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
            found.extend(code.split(&root).skip(1).map(name));
        }
    }
    found
}

#[test]
fn every_module_has_a_row_and_imports_just_what_it_lists() {
    let mut used = BTreeMap::<String, BTreeSet<String>>::new();
    for path in sources(Path::new("src")) {
        let parts: Vec<&str> = path.iter().skip(1).map(|part| part.to_str().unwrap()).collect();
        if !["lib.rs", "main.rs"].contains(&parts[0]) {
            let depth = parts.len() - usize::from(path.ends_with("mod.rs"));
            let others =
                imports(&fs::read_to_string(&path).unwrap(), depth).into_iter().filter(|name| name != parts[0]);
            used.entry(parts[0].to_owned()).or_default().extend(others);
        }
    }
    let listed = BTreeMap::from_iter(table());
    assert_eq!(Vec::from_iter(used.keys()), Vec::from_iter(listed.keys()));
    for (module, imports) in &used {
        assert_eq!(imports, &listed[module], "what {module} imports, and what docs/architecture.md lists");
    }
}

#[test]
fn the_table_has_no_cycle() {
    let mut earlier = BTreeSet::new();
    for (module, uses) in table() {
        assert!(uses.is_subset(&earlier), "{module} may use only modules above it");
        earlier.insert(module);
    }
}

#[test]
fn imports_are_found_however_they_are_written() {
    let source = "use crate::ui::web;\nlet x = super::super::cli::run(); // crate::tools\nuse super::sibling;\nuse crate::{a, b};";
    assert_eq!(Vec::from_iter(imports(source, 2)), ["", "cli", "ui"]);
}
