//! Adds a world from outside the crate, evolves its prey, and compares the champion with the presets.
//!
//!     cargo run --release --example burrow
//!
//! For the whole command line with this world in it, have `main` return `redqueen::command_line(&registry)`.

mod world;

use redqueen::{Comparison, Evaluator, Experiment, Registry, Run, Settings, Side, World};
use world::Burrow;

const EXPERIMENT: &str = r#"
world = "burrow"

[evolve]
side = "prey"
start = "timid"

[search]
generations = 20
"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let registry = Registry::default().with(&Burrow)?;
    let evaluator = Evaluator::new(None)?;
    let runs = tempfile::tempdir()?;
    Run::create(Experiment::parse(EXPERIMENT, &registry)?, &runs.path().join("evolved"))?
        .finish(&evaluator)?;

    // A run's folder stands for its champion.
    let (rabbits, foxes) = (Burrow.spec().role(Side::Prey), Burrow.spec().role(Side::Predator));
    let champion = rabbits.find("evolved", runs.path())?;
    println!("The champion forages at a distance of {:.2}. The best is 0.5.", champion.genes()[0]);

    let prey = rabbits.presets().chain([champion]).collect();
    let tournament =
        Comparison::new(Settings::new(&Burrow), prey, foxes.presets().collect()).run(&evaluator)?;
    for cell in &tournament.cells {
        if let Some([low, high]) = cell.metric("meal").and_then(|meal| meal.ci95) {
            println!("{:8} eats {low:.3} to {high:.3} a day (95% interval)", cell.prey);
        }
    }
    Ok(())
}
