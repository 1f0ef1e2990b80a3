//! `redqueen completions`

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, Command, ValueHint};
use clap_complete::Shell;

use crate::cli::output::print_text;
use crate::error::Result;
use crate::run::experiment::templates::Templates;
use crate::world::Registry;

/// Print a script that lets a shell complete commands, flags, worlds and paths
#[derive(Args)]
#[command(after_help = "Examples:
  redqueen completions fish > ~/.config/fish/completions/redqueen.fish
  source <(redqueen completions bash)")]
pub struct CompletionsArgs {
    /// The shell
    #[arg(value_name = "SHELL", ignore_case = true)]
    shell: Shell,
}

impl CompletionsArgs {
    pub fn run(self, program: Command, registry: &Registry) -> Result<()> {
        let worlds: Vec<_> = registry.worlds().map(|world| world.spec().name).collect();
        let mut program = program.mut_subcommands(|command| command.mut_args(|arg| hinted(arg, &worlds)));
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "redqueen", &mut script);
        print_text(&String::from_utf8_lossy(&script))
    }
}

/// Says what an argument takes, by what its help calls the value. The parser itself is told no such words, since it
/// would then refuse their other spellings.
fn hinted(arg: Arg, worlds: &[&'static str]) -> Arg {
    let Some([value, ..]) = arg.get_value_names() else { return arg };
    let words = match value.as_str() {
        "WORLD" => worlds.to_vec(),
        "WORLD|all" => [worlds, &["all"]].concat(),
        "NAME" => {
            Templates::all().experiments.iter().map(|template| template.name).chain(worlds.to_vec()).collect()
        }
        "prey|predator" => vec!["prey", "predator"],
        "DIR" => return arg.value_hint(ValueHint::DirPath),
        "A,B" | "X,Y" | "POLICY" => return arg.value_hint(ValueHint::FilePath),
        file if file.starts_with("FILE") || file.contains('.') => return arg.value_hint(ValueHint::FilePath),
        _ if arg.get_action().takes_values() => return arg.value_hint(ValueHint::Other),
        _ => return arg,
    };
    arg.value_parser(PossibleValuesParser::new(words))
}
