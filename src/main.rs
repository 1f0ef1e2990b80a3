//! The `redqueen` program.

fn main() -> std::process::ExitCode {
    redqueen::command_line(&redqueen::Registry::default())
}
