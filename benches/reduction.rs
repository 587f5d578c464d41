//! How the reduction's board grows with random formulas of three literals a clause, at the hardest ratio for SAT.

use std::process::Command;
use std::time::Instant;
use std::{fs, io};

use rand::seq::index;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::Value;

/// Variables and clauses, as in SATLIB's uniform sets.
const SIZES: [(usize, usize); 5] = [(5, 23), (10, 46), (20, 91), (50, 218), (75, 325)];

fn formula(variables: usize, clauses: usize, negates: bool) -> String {
    let mut random = Pcg64::seed_from_u64(1);
    let mut text = format!("p cnf {variables} {clauses}\n");
    for _ in 0..clauses {
        for variable in index::sample(&mut random, variables, 3) {
            text += &format!("{}{} ", if random.random() && negates { "-" } else { "" }, variable + 1);
        }
        text += "0\n";
    }
    text
}

fn main() -> io::Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    println!("kind  variables  clauses          board   amazons  area/(variables*clauses)  seconds");
    for kind in ["game", "sat"] {
        for (variables, clauses) in SIZES {
            fs::write(&file, formula(variables, clauses, kind == "sat"))?;
            let started = Instant::now();
            let mut command = Command::new(env!("CARGO_BIN_EXE_otrera"));
            let output = command.args(["reduce", "--json", "--kind", kind]).arg(file.path()).output()?;
            let seconds = started.elapsed().as_secs_f64();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

            let report: Value = serde_json::from_slice(&output.stdout)?;
            let [width, height] = ["width", "height"].map(|side| report[side].as_u64().unwrap_or_default() as usize);
            let amazons = report["position"].as_str().unwrap_or_default().matches(['Q', 'q']).count();
            let (board, ratio) = (format!("{width}x{height}"), width * height / (variables * clauses));
            println!("{kind:4} {variables:10} {clauses:8} {board:>14} {amazons:9} {ratio:25} {seconds:8.2}");
        }
    }
    Ok(())
}
