//! `otrera reduce`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::Serialize;

use super::input;
use crate::sys::store;
use crate::tools::reduction::{self, Formula, Kind, MAX_DRAWN_SIZE, Problem, Reduction};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A formula in DIMACS CNF; `-` is stdin
    #[arg(required_unless_present = "verify")]
    file: Option<PathBuf>,
    /// The question that the position is to ask
    #[arg(long, value_enum, ignore_case = true, required_unless_present = "verify")]
    kind: Option<Problem>,
    /// Print a JSON object instead of the bare FEN
    #[arg(long)]
    json: bool,
    /// Add a line of play that shows the answer
    #[arg(long)]
    witness: bool,
    /// Draw the position; with --verify, the gadgets
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Check every gadget's lemma exhaustively
    #[arg(long, conflicts_with_all = ["file", "kind", "json", "witness"])]
    verify: bool,
}

const EXAMPLES: &str = "\
Examples:
  otrera reduce --verify
  otrera reduce formula.cnf --kind sat --json --witness
  echo 'p cnf 3 2
        1 2 0 2 3 0' | otrera reduce - --kind game --svg game.svg";

#[derive(Serialize)]
struct Summary {
    kind: Problem,
    width: i32,
    height: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    satisfiable: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<&'static str>,
    position: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Vec<String>>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    args.svg.iter().try_for_each(|svg| check_picture_file(svg, args.file.as_deref()))?;
    let (Some(file), Some(problem)) = (&args.file, args.kind) else {
        draw(args, reduction::draw_gadgets)?;
        return verify();
    };
    let source = input::read(file, None)?;
    let reduction = compile(source.text(), problem, args).with_context(|| file.display().to_string())?;
    draw(args, || reduction::draw_position(&reduction))?;
    print(&report(&reduction, args.witness)?, args.json)
}

fn check_picture_file(svg: &Path, formula: Option<&Path>) -> anyhow::Result<()> {
    ensure!(svg != Path::new("-"), "--svg needs a file, since stdout has the text");
    input::protect(formula, [svg])?;
    store::check_writable(svg).with_context(|| cannot_write(svg))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn draw(args: &Args, picture: impl Fn() -> String) -> anyhow::Result<()> {
    args.svg.iter().try_for_each(|svg| store::save(svg, picture().as_bytes()).with_context(|| cannot_write(svg)))
}

fn compile(dimacs: &str, problem: Problem, args: &Args) -> anyhow::Result<Reduction> {
    let formula: Formula = dimacs.parse()?;
    ensure!(
        args.svg.is_none() || formula.size() <= MAX_DRAWN_SIZE,
        "with {formula}, it is too large to draw: variables times clauses may be {MAX_DRAWN_SIZE} at most"
    );
    if args.witness {
        reduction::check_witness_size(&formula, problem)?;
    }
    Ok(reduction::compile(formula, problem)?)
}

fn report(reduction: &Reduction, with_witness: bool) -> anyhow::Result<Summary> {
    let (grid, kind) = (&reduction.grid, reduction.problem);
    let witness = with_witness.then(|| reduction::witness(reduction)).transpose()?;
    let answer_if = |problem| witness.as_ref().filter(|_| kind == problem).map(|witness| witness.is_true);
    Ok(Summary {
        kind,
        width: grid.bounds().width(),
        height: grid.bounds().height(),
        target: reduction.target(),
        satisfiable: answer_if(Problem::Sat),
        winner: answer_if(Problem::Game).map(|is_true| if is_true { "white" } else { "black" }),
        position: grid.fen(),
        line: witness.map(|witness| witness.line.into_iter().map(|mv| grid.move_name(mv)).collect()),
    })
}

fn print(report: &Summary, is_json: bool) -> anyhow::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    if is_json {
        serde_json::to_writer(&mut output, report).map_err(io::Error::from)?;
        writeln!(output)?;
        return Ok(output.flush()?);
    }
    writeln!(output, "{}", report.position)?;
    report.line.iter().try_for_each(|line| writeln!(output, "{}", line.join(" ")))?;
    output.flush()?;

    // On stderr, so that stdout is a file that a FEN reader takes.
    let facts = [
        Some(format!("{}x{} squares", report.width, report.height)),
        report.target.map(|target| format!("the target is {target} moves")),
        report.satisfiable.map(|is_true| if is_true { "satisfiable" } else { "unsatisfiable" }.to_owned()),
        report.winner.map(|winner| format!("{winner} wins")),
    ];
    Ok(writeln!(io::stderr(), "{}", facts.into_iter().flatten().collect::<Vec<_>>().join("; "))?)
}

fn verify() -> anyhow::Result<()> {
    let row = |gadget: &str, explored: &str, claim: &str| writeln!(io::stdout(), "{gadget:<15}{explored:>18}  {claim}");
    row("Gadget", "Explored", "Its outputs can retreat")?;
    for kind in Kind::ALL {
        let positions = reduction::check_gadget(kind).with_context(|| format!("the {} fails", kind.name()))?;
        row(kind.name(), &format!("{positions} positions"), kind.claim())?;
    }
    let routings = reduction::check_crossover().context("the crossover fails")?;
    row("crossover", &format!("{routings} routings"), "Lemma 5: X exactly when A, and Y exactly when B")?;
    let verdict =
        "Every lemma holds. Between gadgets, no signal leaks backwards, and no port gives more than one square.";
    Ok(writeln!(io::stdout(), "\n{verdict}")?)
}
