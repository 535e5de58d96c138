//! The `evalmesh` command.

fn main() -> std::process::ExitCode {
    evalmesh_cli::run(std::env::args_os()).into()
}
