//! The `otrera` program.

fn main() -> std::process::ExitCode {
    otrera::cli::main()
}
