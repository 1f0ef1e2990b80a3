//! `redqueen init`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::destination::RUNS;
use crate::cli::output::{Output, save, shell_word, tell};
use crate::error::{At, Error, Result};
use crate::files::Route;
use crate::input::{nearest, shown};
use crate::report::output::Guard;
use crate::report::render::presentation::Presentable;
use crate::run::experiment::templates::{Template, Templates};
use crate::world::Registry;

/// Write a commented experiment to start from
#[derive(Args)]
#[command(after_help = "Examples:
  redqueen init
  redqueen init swarm-coevolution --out night.toml
  redqueen init --list")]
pub struct InitArgs {
    /// A built-in experiment, or a world for one that evolves its prey
    #[arg(value_name = "NAME", default_value = Template::DEFAULT)]
    name: String,
    /// The file to write, which must not exist [default: NAME.toml]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Show the built-in experiments, and write nothing
    #[arg(long, conflicts_with_all = ["name", "out"])]
    list: bool,
    #[command(flatten)]
    output: Output,
}

impl InitArgs {
    pub fn run(self, registry: &Registry) -> Result<()> {
        if self.list {
            return self.output.print(&Templates::all());
        }
        let template =
            template_at(Path::new(&self.name), registry).ok_or_else(|| unknown(&self.name, registry))?;
        let path = self.out.unwrap_or_else(|| format!("{}.toml", template.name).into());
        refuse_taken(&path)?;
        Guard::default().by_default(&[&path]).and_then(Guard::check).at("--out")?;

        let run = Path::new(RUNS).join(path.file_stem().unwrap_or_default());
        // A line break in a path would end the comment that it stands in.
        let [file, run] = [&path, &run].map(|path| shell_word(path).replace(char::is_control, "?"));
        let text = (template.text.replace(&format!("runs/{}", template.name), &run))
            .replace(&format!("experiments/{}.toml", template.name), &file);
        save(&path, text)?;
        let file = shell_word(&path);
        tell(&format!("Its comments say what to change. To run it:\n  redqueen evolve {file}"));
        Ok(())
    }
}

/// Refuses a missing experiment that `init` could write, and says how.
pub fn refuse_unwritten(path: &Path, registry: &Registry) -> Result<()> {
    match template_at(path, registry).filter(|_| path.try_exists().is_ok_and(|exists| !exists)) {
        None => Ok(()),
        Some(Template { name, .. }) => Err(Error::input(format!(
            "no such file; `redqueen init {name}` writes the built-in experiment of that name, as {name}.toml"
        ))
        .at(path.display())),
    }
}

/// The experiment that `NAME`, `NAME.toml` or `experiments/NAME.toml` stands for.
fn template_at(path: &Path, registry: &Registry) -> Option<Template> {
    [path.as_os_str(), path.file_stem()?]
        .into_iter()
        .find_map(|name| Template::find(name.to_str()?, registry))
}

fn unknown(name: &str, registry: &Registry) -> Error {
    let templates = Templates::all();
    let worlds = registry.worlds().map(|world| world.spec().name);
    let names: Vec<&str> = templates.experiments.iter().map(|template| template.name).chain(worlds).collect();
    let guess =
        nearest(name, &names).map_or_else(|| "use".to_owned(), |near| format!("did you mean `{near}`? Use"));
    let (name, table) = (shown(name), templates.document().to_text());
    Error::input(format!("unknown experiment `{name}`; {guess} one of these:\n\n{}", table.trim_end()))
}

fn refuse_taken(path: &Path) -> Result<()> {
    let why = match Route::of(path).and_then(|route| route.end.metadata()) {
        Err(_) => return Ok(()),
        Ok(found) if found.is_dir() => "this is a folder; give --out the name of a new file",
        Ok(_) => "this file exists, and `init` writes over none; move it, or choose another place with --out",
    };
    Err(Error::input(why).at(path.display()))
}
