//! A paper's figures and claims, beside what our world gives.

mod checks;
mod drawings;
mod findings;
mod paper;
mod tolerance;
mod trials;

use serde::Serialize;

use self::drawings::Drawings;
pub use self::drawings::{Data, Drawing, Reading, Reference};
pub use self::findings::{Finding, Findings, Judgement};
use self::paper::Paper;
pub use self::paper::Source;
use self::trials::Trials;
pub use self::trials::parse_trial;
use crate::error::{At, Result};
use crate::eval::Evaluator;
use crate::world::World;

/// A world's paper, checked and ready to be played.
pub struct Plan {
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

    pub fn run(self, evaluator: &Evaluator) -> Result<Reproduction> {
        let stems = self.picture_stems();
        let Self { paper, mut trials } = self;
        trials.play(evaluator)?;
        let tables = paper.tables.iter().map(|table| Findings::new(table, &paper, &trials));
        let tables = tables.collect::<Result<Vec<_>>>()?;
        let claims =
            paper.claims.iter().map(|claim| Judgement::new(claim, &trials)).collect::<Result<Vec<_>>>()?;
        let mut gathered = Drawings { trials: &trials, tables: &tables, evaluator, recordings: Vec::new() };
        let mut drawings = paper.plots.iter().map(|plot| gathered.plot(plot)).collect::<Result<Vec<_>>>()?;
        for (claim, judgement) in paper.claims.iter().zip(&claims) {
            drawings.push(gathered.claim(claim, judgement)?);
        }
        let out_of_tolerance = tables.iter().flat_map(Findings::verdicts).filter(|within| !within).count();
        Ok(Reproduction {
            world: trials.world.spec().name,
            source: paper.source,
            out_of_tolerance,
            tables,
            claims,
            drawings: stems.into_iter().zip(drawings).collect(),
        })
    }
}

/// What came of a [`Plan`].
#[derive(Serialize)]
pub struct Reproduction {
    pub world: &'static str,
    pub source: String,
    pub out_of_tolerance: usize,
    pub tables: Vec<Findings>,
    pub claims: Vec<Judgement>,
    /// Each with the stem of its files' names.
    #[serde(skip)]
    pub drawings: Vec<(String, Drawing)>,
}

/// What tables and plots call a trial.
fn label(trial: &str) -> String {
    if trial.is_empty() { "defaults".to_owned() } else { trial.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{PaperFiles, Registry};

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
        let world = Registry::default().find("savanna").unwrap();
        let paper = Paper::read(PaperFiles { toml, figures_csv }).unwrap();
        let plan = Plan { trials: Trials::new(world, &paper, None, 1).unwrap(), paper };
        let found = plan.run(&Evaluator::new(None).unwrap()).unwrap();
        let verdicts: Vec<_> = found.tables[0].figures.iter().map(|figure| figure.within).collect();
        assert_eq!((verdicts, found.out_of_tolerance), (vec![Some(true), Some(false), None], 2));
        assert_eq!([0, 1].map(|claim| found.claims[claim].verdict()), ["holds", "NOT SHOWN"]);
    }
}
