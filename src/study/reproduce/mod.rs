//! A paper's figures and claims, beside what our world gives.

mod checks;
mod paper;
mod plots;
mod results;
mod tolerance;
mod trials;

use std::collections::HashMap;

use serde::Serialize;

use self::paper::Paper;
pub use self::paper::Source;
use self::plots::PlotBuilder;
pub use self::plots::{Measured, PanelData, PlotData, ReferenceFigure};
pub use self::results::{ClaimResult, FigureResult, TableResult};
pub use self::trials::parse_trial;
use self::trials::{FailedTrial, Trials};
use super::partial::PartialResults;
use crate::error::{At, Result};
use crate::eval::Evaluator;
use crate::world::World;

/// A world's paper, checked and ready to be played.
#[derive(Serialize)]
pub struct Plan {
    /// The trials name the text that it was read from.
    #[serde(skip)]
    paper: Paper,
    trials: Trials,
}

impl Plan {
    /// `episodes` is for each trial, in place of the numbers that the world declares.
    pub fn new(world: &'static dyn World, episodes: Option<usize>, seed: u64) -> Result<Self> {
        let paper = Paper::of(world.spec())?;
        let trials = Trials::new(world, &paper, episodes, seed).at(world.spec().name)?;
        Ok(Self { paper, trials })
    }

    /// The names of its pictures, without extensions: the plots', and then the claims'.
    pub fn picture_stems(&self) -> Vec<String> {
        let world = self.trials.world.spec().name;
        let plots = self.paper.plots.iter().map(|plot| format!("{world}-{}", plot.name));
        plots.chain(self.paper.claims.iter().map(|claim| format!("{world}-claim-{}", claim.name))).collect()
    }

    /// Plays the trials that `partial` lacks.
    pub fn run(self, evaluator: &Evaluator, partial: &PartialResults) -> Result<Reproduction> {
        let stems = self.picture_stems();
        let Self { paper, mut trials } = self;
        trials.play(evaluator, partial)?;
        let tables = paper.tables.iter().map(|table| TableResult::new(table, &paper, &trials));
        let tables = tables.collect::<Result<Vec<_>>>()?;
        let claims =
            paper.claims.iter().map(|claim| ClaimResult::new(claim, &trials)).collect::<Result<Vec<_>>>()?;
        let mut builder =
            PlotBuilder { trials: &trials, tables: &tables, evaluator, partial, recordings: HashMap::new() };
        let mut plots = paper.plots.iter().map(|plot| builder.plot(plot)).collect::<Result<Vec<_>>>()?;
        for (claim, result) in paper.claims.iter().zip(&claims) {
            plots.push(builder.claim(claim, result)?);
        }
        let out_of_tolerance = tables.iter().flat_map(TableResult::verdicts).filter(|within| !within).count();
        Ok(Reproduction {
            world: trials.world.spec().name,
            source: paper.source,
            out_of_tolerance,
            tables,
            claims,
            failed: trials.failed(),
            plots: stems.into_iter().zip(plots).collect(),
        })
    }
}

/// The result of a [`Plan`].
#[derive(Serialize)]
pub struct Reproduction {
    pub world: &'static str,
    pub source: String,
    pub out_of_tolerance: usize,
    pub tables: Vec<TableResult>,
    pub claims: Vec<ClaimResult>,
    /// The trials that the world could not play.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub failed: Vec<FailedTrial>,
    /// Each with the stem of its files' names.
    #[serde(skip)]
    pub plots: Vec<(String, PlotData)>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::partial;
    use crate::world::{PaperFiles, Registry};

    fn reproduce(world: &str, toml: &'static str, figures_csv: &'static str) -> Reproduction {
        let paper = Paper::read(PaperFiles { toml, figures_csv }).unwrap();
        let trials = Trials::new(Registry::default().find(world).unwrap(), &paper, None, 1).unwrap();
        Plan { paper, trials }.run(&Evaluator::new(None).unwrap(), &partial::temporary().0).unwrap()
    }

    #[test]
    fn every_built_in_paper_names_only_what_its_world_has() {
        for world in Registry::default().worlds() {
            let Plan { paper, .. } = Plan::new(world, None, 1).unwrap_or_else(|error| panic!("{error}"));
            assert!(!paper.figures.is_empty() && !paper.claims.is_empty());
        }
    }

    #[test]
    fn a_figure_or_a_claim_that_the_world_contradicts_is_reported() {
        let toml = r#"
            source = ""
            episodes = 20
            table = [{ name = "t", title = "", origin = "paper", median = { kills = 0.1 } }]
            claim = [
                { name = "", says = "", checks = [{ metric = "lifespan", test = "falling", trials = ["steps=9", "steps=8"] }] },
                { name = "", says = "", checks = [{ metric = "lifespan", test = "rising", trials = ["steps=9", "steps=8"] }] },
            ]
        "#;
        // In one step no prey can be eaten, so each lives exactly that step.
        let figures_csv = "table,trial,metric,mean,se,tolerance
t,steps=1,lifespan,1.1,,10%
t,steps=1,lifespan,1.2,,10%
t,steps=1,kills,0.5,,
";
        let found = reproduce("savanna", toml, figures_csv);
        let verdicts: Vec<_> = found.tables[0].figures.iter().map(|figure| figure.within).collect();
        assert_eq!((verdicts, found.out_of_tolerance), (vec![Some(true), Some(false), None], 2));
        assert_eq!([0, 1].map(|claim| found.claims[claim].verdict()), ["holds", "NOT SHOWN"]);
    }

    #[test]
    fn a_trial_that_fails_gives_no_verdict_and_the_others_go_on() {
        let runaway = "prey=5 steps=30 prey_maturity=1 prey_interval=1 prey_births=1000";
        let metric = Registry::default().find("shoal").unwrap().spec().metrics[0].name;
        let toml = format!(
            "source = ''\nepisodes = 2\ntable = [{{ name = 't', title = '', origin = 'paper' }}]\n[[claim]]\n\
             name = ''\nsays = ''\nchecks = [{{ metric = '{metric}', test = 'falling', not = true, trials = ['{runaway}', 'steps=1'] }}]"
        );
        let figures = format!(
            "table,trial,metric,mean,se,tolerance\nt,{runaway},{metric},0,,1e9\nt,steps=1,{metric},0,,1e9"
        );
        let found = reproduce("shoal", toml.leak(), figures.leak());
        let figures: Vec<_> =
            found.tables[0].figures.iter().map(|figure| (figure.episodes, figure.within)).collect();
        assert_eq!((figures, found.claims[0].verdict()), (vec![(0, None), (2, Some(true))], "NOT TESTED"));
        assert!(found.failed[0].trial == runaway && found.failed[0].error.starts_with("episode 0: at step"));
    }
}
