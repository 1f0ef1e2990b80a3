//! What an evolved genome owes to each of its genes.

mod subject;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::eval::{Evaluator, Goal, MAX_BATCH, Pairing, Purpose, Seeds};
use crate::policy::{Policy, Side};
use crate::stats::{Difference, Estimate, holm, mean};
use crate::world::{Assignment, Conditions, Objective, Settings};
pub use subject::Subject;

/// A policy whose genes are to be put back, one at a time.
pub struct Ablation {
    pub settings: Settings,
    /// The genes that were changed in every policy of a side, the base included.
    pub genes: Vec<Assignment>,
    pub policy: Policy,
    /// Gives the values that genes go back to. The senses stay the policy's.
    pub base: Policy,
    pub against: Vec<Policy>,
    pub objective: Objective,
    pub episodes: usize,
    pub seed: u64,
}

/// What an [`Ablation`] found. It serialises as `explain --format json` prints it.
#[derive(Serialize)]
pub struct Explanation {
    pub world: &'static str,
    pub side: Side,
    pub policy: String,
    pub base: String,
    pub against: Vec<String>,
    pub fitness: String,
    pub unit: &'static str,
    pub seed: u64,
    pub episodes: usize,
    pub settings: serde_json::Map<String, serde_json::Value>,
    /// The policy's fitness with nothing put back.
    pub intact: Estimate,
    /// Those that differ from the base's, the greatest loss first.
    pub genes: Vec<GeneLoss>,
    /// With every gene put back at once.
    pub all: Loss,
    pub unchanged: Vec<&'static str>,
    /// `seed` in decimal digits, for readers that round large numbers.
    pub seed_text: String,
    pub conditions: Conditions,
}

#[derive(Serialize)]
pub struct GeneLoss {
    pub gene: &'static str,
    pub evolved: f64,
    pub base: f64,
    #[serde(flatten)]
    pub loss: Loss,
}

#[derive(Serialize)]
pub struct Loss {
    /// After putting back.
    pub fitness: Estimate,
    /// The intact policy's fitness less that.
    pub lost: Difference,
}

impl Ablation {
    pub fn check(&self) -> Result<()> {
        self.settings.check()?;
        self.settings.world().spec().role(self.side().other()).check_policies(&self.against)?;
        let changed = self.changed().len();
        if changed == 0 {
            return Err(Error::input(format!(
                "every gene of `{}` is as in `{}`, so none can be put back; give another policy or --base",
                self.policy.name(),
                self.base.name()
            )));
        }
        // The intact policy, and the one with every gene put back, play too.
        let pairs = (changed + 2) * self.against.len();
        if (pairs as u64).saturating_mul(self.episodes as u64) > MAX_BATCH {
            return Err(Error::input(format!(
                "{pairs} pairs × {} episodes is above the limit of {MAX_BATCH}; ask for fewer episodes or opponents",
                self.episodes
            )));
        }
        Ok(())
    }

    pub fn run(&self, evaluator: &Evaluator) -> Result<Explanation> {
        self.check()?;
        let (changed, declared) = (self.changed(), self.policy.role().species.genes);
        let put_back = [&[][..], &changed].into_iter().chain(changed.chunks(1));
        let variants = put_back.map(|places| self.put_back(places)).collect::<Result<Vec<_>>>()?;
        let (scores, range) = (self.play(&variants, evaluator)?, self.objective.range());
        let loss = |variant: &[f64]| Loss {
            fitness: Estimate::within(variant.iter().copied(), range),
            lost: Difference::paired_within(scores[0].iter().copied(), variant.iter().copied(), range),
        };
        let gene = |(&place, variant): (&usize, &Vec<f64>)| GeneLoss {
            gene: declared[place].name,
            evolved: self.policy.genes()[place],
            base: self.base.genes()[place],
            loss: loss(variant),
        };
        let (mut all, mut genes) =
            (loss(&scores[1]), changed.iter().zip(&scores[2..]).map(gene).collect::<Vec<_>>());
        holm(genes.iter_mut().map(|gene| &mut gene.loss.lost).chain([&mut all.lost]));
        let lost = |gene: &GeneLoss| gene.loss.lost.estimate.mean.unwrap_or(f64::NEG_INFINITY);
        genes.sort_by(|a, b| lost(b).total_cmp(&lost(a)));
        let unchanged = (0..declared.len()).filter(|place| !changed.contains(place));
        Ok(Explanation {
            world: self.settings.world().spec().name,
            side: self.side(),
            policy: self.policy.name().to_owned(),
            base: self.base.name().to_owned(),
            against: self.against.iter().map(|opponent| opponent.name().to_owned()).collect(),
            fitness: self.objective.to_string(),
            unit: self.objective.metric.unit,
            seed: self.seed,
            episodes: self.episodes,
            settings: self.settings.shown(),
            intact: Estimate::within(scores[0].iter().copied(), range),
            genes,
            all,
            unchanged: unchanged.map(|place| declared[place].name).collect(),
            seed_text: self.seed.to_string(),
            conditions: Conditions::of(&self.settings).with_genes(&self.genes),
        })
    }

    fn side(&self) -> Side {
        self.policy.role().side
    }

    /// The places of the genes that differ from the base's.
    fn changed(&self) -> Vec<usize> {
        let (evolved, base) = (self.policy.genes(), self.base.genes());
        (0..base.len()).filter(|&place| evolved[place] != base[place]).collect()
    }

    fn put_back(&self, places: &[usize]) -> Result<Policy> {
        let declared = self.policy.role().species.genes;
        let put =
            |policy: Policy, &place: &usize| policy.with_gene(declared[place].name, self.base.genes()[place]);
        // An error in one of its episodes calls it by this name.
        let name = match places {
            [] => self.policy.name().to_owned(),
            [place] => format!("{} with {} put back", self.policy.name(), declared[*place].name),
            _ => format!("{} with all genes put back", self.policy.name()),
        };
        places.iter().try_fold(self.policy.clone().named(name), put)
    }

    /// Each variant's fitness on each seed: the mean over the opponents that gave one, as in a run.
    fn play(&self, variants: &[Policy], evaluator: &Evaluator) -> Result<Vec<Vec<f64>>> {
        let mut pairings = Vec::new();
        for variant in variants {
            let sides = self.against.iter().map(|opponent| self.side().arrange(variant, opponent));
            pairings.extend(sides.map(|(prey, predator)| Pairing::new(&self.settings, prey, predator)));
        }
        evaluator.progress().begin("explaining", Goal::Episodes((pairings.len() * self.episodes) as u64));
        let seeds = Seeds::new(self.seed, Purpose::Study, 0, self.episodes);
        let played =
            evaluator.try_play(&pairings, seeds, None)?.map_err(|failure| failure.among(&pairings))?;
        let fitness = |variant: usize, episode: usize| {
            let own = variant * self.against.len()..(variant + 1) * self.against.len();
            let values = own.map(|pairing| played.series(pairing, self.objective.place)[episode]);
            mean(values).map_or(f64::NAN, |value| self.objective.fitness(value))
        };
        let by_seed = |variant| (0..self.episodes).map(|episode| fitness(variant, episode)).collect();
        Ok((0..variants.len()).map(by_seed).collect())
    }
}
