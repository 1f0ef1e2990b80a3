//! What an evolved genome owes to each of its genes.

mod subject;

use serde::Serialize;

use super::lineup::Lineup;
use crate::error::{Error, Result};
use crate::eval::Evaluator;
use crate::policy::{Policy, Side, Team};
use crate::stats::{Difference, Estimate, holm, mean};
use crate::world::{Conditions, Objective};
pub use subject::Subject;

/// A policy whose genes are to be put back, one at a time.
pub struct Ablation {
    /// On `side` it has the policy, and then the base whose values the genes go back to. The senses stay the policy's.
    pub lineup: Lineup,
    pub side: Side,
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
        self.variants()?.check(self.episodes)
    }

    pub fn run(&self, evaluator: &Evaluator) -> Result<Explanation> {
        let (changed, declared) = (self.changed(), self.policy().role().species.genes);
        let (scores, range) = (self.play(evaluator)?, self.objective.range());
        let loss = |variant: &[f64]| Loss {
            fitness: Estimate::within(variant.iter().copied(), range),
            lost: Difference::paired_within(scores[0].iter().copied(), variant.iter().copied(), range),
        };
        let gene = |(&place, variant): (&usize, &Vec<f64>)| GeneLoss {
            gene: declared[place].name,
            evolved: declared[place].played(self.policy().genes()[place]),
            base: self.base().genes()[place],
            loss: loss(variant),
        };
        let mut all = loss(&scores[1]);
        let mut genes: Vec<_> = changed.iter().zip(&scores[2..]).map(gene).collect();
        holm(genes.iter_mut().map(|gene| &mut gene.loss.lost).chain([&mut all.lost]));
        let lost = |gene: &GeneLoss| gene.loss.lost.estimate.mean.unwrap_or(f64::NEG_INFINITY);
        genes.sort_by(|a, b| lost(b).total_cmp(&lost(a)));
        let unchanged = (0..declared.len()).filter(|place| !changed.contains(place));
        Ok(Explanation {
            world: self.lineup.spec().name,
            side: self.side,
            policy: self.policy().name().to_owned(),
            base: self.base().name().to_owned(),
            against: self.opponents().iter().map(|opponent| opponent.name().to_owned()).collect(),
            fitness: self.objective.to_string(),
            unit: self.objective.metric.unit,
            seed: self.seed,
            episodes: self.episodes,
            settings: self.lineup.settings.shown(),
            intact: Estimate::within(scores[0].iter().copied(), range),
            genes,
            all,
            unchanged: unchanged.map(|place| declared[place].name).collect(),
            seed_text: self.seed.to_string(),
            conditions: self.lineup.conditions(),
        })
    }

    fn policy(&self) -> &Policy {
        &self.lineup.of_side(self.side)[0].members()[0]
    }

    fn base(&self) -> &Policy {
        &self.lineup.of_side(self.side)[1].members()[0]
    }

    fn opponents(&self) -> &[Team] {
        self.lineup.of_side(self.side.other())
    }

    /// The places of the genes that differ from the base's.
    fn changed(&self) -> Vec<usize> {
        let [evolved, base] = [self.policy(), self.base()].map(Policy::as_played);
        (0..base.genes().len()).filter(|&place| evolved.genes()[place] != base.genes()[place]).collect()
    }

    /// The policy intact, then with all genes put back, and then with each changed gene put back alone.
    fn variants(&self) -> Result<Lineup> {
        let (changed, name, base) = (self.changed(), self.policy().name(), self.base());
        if changed.is_empty() {
            return Err(Error::input(format!(
                "every gene of `{name}` is as in `{}`, so none can be put back; give another policy or --base",
                base.name()
            )));
        }
        let declared = base.role().species.genes;
        let put =
            |policy: Policy, &place: &usize| policy.with_gene(declared[place].name, base.genes()[place]);
        let variant = |places: &[usize]| {
            // An error in one of its episodes calls it by this name.
            let name = match places {
                [] => name.to_owned(),
                [place] => format!("{name} with {} put back", declared[*place].name),
                _ => format!("{name} with all genes put back"),
            };
            places.iter().try_fold(self.policy().clone().named(name), put).map(Team::from)
        };
        let variants = [&[][..], &changed].into_iter().chain(changed.chunks(1)).map(variant);
        let (prey, predators) =
            self.side.arrange(variants.collect::<Result<_>>()?, self.opponents().to_vec());
        Ok(Lineup::new(self.lineup.settings.clone(), prey, predators))
    }

    /// Each variant's fitness on each seed: the mean over the opponents that gave one, as in a run.
    fn play(&self, evaluator: &Evaluator) -> Result<Vec<Vec<f64>>> {
        let variants = self.variants()?;
        let played = variants.play("explaining", self.episodes, self.seed, evaluator)?;
        let values = Vec::from_iter(
            variants
                .pairings()
                .enumerate()
                .map(|(pair, pairing)| played.values(pair, &pairing, &self.objective)),
        );
        let fitness = |variant: usize, episode: usize| {
            let pairs =
                (0..self.opponents().len()).map(|opponent| variants.pair(self.side, variant, opponent));
            mean(pairs.map(|pair| values[pair][episode]))
                .map_or(f64::NAN, |value| self.objective.fitness(value))
        };
        let by_seed = |variant| (0..self.episodes).map(|episode| fitness(variant, episode)).collect();
        Ok((0..variants.of_side(self.side).len()).map(by_seed).collect())
    }
}
