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

/// Our own parsers read these flags, so the generator cannot know their values.
fn with_choices(flag: clap::Arg) -> clap::Arg {
    match flag.get_long() {
        Some("level") => flag.value_parser(["easy", "medium", "hard", "max"]),
        Some("computer") => flag.value_parser(["white", "black", "both", "none"]),
        Some("first") => flag.value_parser(["white", "black"]),
        _ => flag,
    }
}

pub fn run(args: &Args, command: clap::Command) -> anyhow::Result<()> {
    let mut command = command.mut_args(with_choices).mut_subcommands(|command| command.mut_args(with_choices));
    // The generator panics if its own output fails, as a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "otrera", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
