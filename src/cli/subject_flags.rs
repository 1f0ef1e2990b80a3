//! The flags of a study about one policy: its opponents, its fitness and its settings.

use clap::Args;

use super::lineup_flags::{find_teams, lineup_of};
use crate::error::{At, Result};
use crate::policy::{Side, Team};
use crate::study::{Lineup, Subject, SubjectReader};
use crate::world::{Objective, Registry};

// The flags of `explain` and `distil`.
#[derive(Args)]
pub struct SubjectFlags {
    /// Opponents: presets, built-in champions, policy files or run folders [default: the run's, or the other side's first preset]
    #[arg(long, value_name = "X,Y")]
    against: Vec<String>,
    /// The fitness: a metric or an expression, after a minus if less is better [default: the run's, or the side's]
    #[arg(long, value_name = "METRIC", allow_hyphen_values = true)]
    metric: Option<String>,
    /// Change a setting from the run's or the world's default, or prey.GENE or predator.GENE in every policy of that
    /// side; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The world, for a built-in champion or a file that names none
    #[arg(long, value_name = "WORLD")]
    world: Option<String>,
    /// The side, for a built-in champion, a file that names none, or a folder in which both evolved
    #[arg(long, value_name = "prey|predator", value_parser = Side::named)]
    side: Option<Side>,
}

impl SubjectFlags {
    pub fn reader<'a>(&'a self, registry: &'a Registry) -> SubjectReader<'a> {
        SubjectReader { world: self.world.as_deref(), side: self.side, registry }
    }

    /// These teams of the subject's `own` side in its conditions, with the flags in their place.
    pub fn lineup(
        &self,
        subject: &Subject,
        own: Vec<Team>,
        registry: &Registry,
    ) -> Result<(Lineup, Objective)> {
        let side = subject.policy.role().side;
        let against = match &self.against[..] {
            [] => subject.against.clone(),
            named => find_teams(subject.world.spec().role(side.other()), named).at("--against")?,
        };
        let lineup = lineup_of(subject, own, against, &self.set, registry)?;
        let objective = match &self.metric {
            Some(metric) => lineup.objective(Some(metric), side).at("--metric")?,
            None => subject.objective.clone(),
        };
        Ok((lineup, objective))
    }
}
