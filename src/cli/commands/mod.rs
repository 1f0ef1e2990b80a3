//! The commands. Each parses its arguments, calls the library and prints.

mod audit;
mod compare;
mod completions;
mod distil;
mod evolve;
mod explain;
mod init;
mod invade;
mod list;
mod plot;
mod replay;
mod report;
mod reproduce;
mod resume;
mod status;
mod sweep;

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::Result;
use crate::world::Registry;

/// Evolve predator and prey strategies in published simulations, and compare them with the papers' own
#[derive(Parser)]
#[command(
    name = "redqueen",
    version,
    after_help = "To begin:\n  redqueen init\n  redqueen evolve savanna-prey.toml"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Init(init::InitArgs),
    Evolve(evolve::EvolveArgs),
    Resume(resume::ResumeArgs),
    Status(status::StatusArgs),
    Audit(audit::AuditArgs),
    Compare(compare::CompareArgs),
    Sweep(sweep::SweepArgs),
    Invade(invade::InvadeArgs),
    Explain(explain::ExplainArgs),
    Distil(distil::DistilArgs),
    Reproduce(reproduce::ReproduceArgs),
    Plot(plot::PlotArgs),
    Report(report::ReportArgs),
    Replay(replay::ReplayArgs),
    List(list::ListArgs),
    Completions(completions::CompletionsArgs),
}

impl Cli {
    pub fn plays_episodes(&self) -> bool {
        !matches!(
            self.command,
            Command::Init(_)
                | Command::Status(_)
                | Command::Plot(_)
                | Command::List(_)
                | Command::Completions(_)
        )
    }

    pub fn run(self, registry: &Registry) -> Result<()> {
        match self.command {
            Command::Init(args) => args.run(registry),
            Command::Evolve(args) => args.run(registry),
            Command::Resume(args) => args.run(registry),
            Command::Status(args) => args.run(registry),
            Command::Audit(args) => args.run(registry),
            Command::Compare(args) => args.run(registry),
            Command::Sweep(args) => args.run(registry),
            Command::Invade(args) => args.run(registry),
            Command::Explain(args) => args.run(registry),
            Command::Distil(args) => args.run(registry),
            Command::Reproduce(args) => args.run(registry),
            Command::Plot(args) => args.run(registry),
            Command::Report(args) => args.run(registry),
            Command::Replay(args) => args.run(registry),
            Command::List(args) => args.run(registry),
            Command::Completions(args) => args.run(Self::command(), registry),
        }
    }
}
