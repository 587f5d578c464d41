//! `otrera completions`.

use std::io::{self, Write};

use clap_complete::Shell;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

const EXAMPLES: &str = "\
Examples:
  source <(otrera completions bash)
  otrera completions fish > ~/.config/fish/completions/otrera.fish";

pub fn run(args: &Args, mut command: clap::Command) -> anyhow::Result<()> {
    // The generator panics if its own output fails, as a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "otrera", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
