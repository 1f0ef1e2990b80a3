//! What an evolved genome owes to each of its genes.

use serde::Serialize;

use super::lineup::Lineup;
use crate::error::{Error, Result};
use crate::eval::Evaluator;
use crate::policy::{Gene, Policy, Side, Team};
use crate::stats::{Difference, Estimate, holm, mean};
use crate::world::{Conditions, Objective};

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

/// A gene or an own setting in which the policy differs from its base.
struct Change {
    gene: &'static str,
    evolved: f64,
    base: f64,
}

impl Ablation {
    pub fn check(&self) -> Result<()> {
        self.variants()?.check(self.episodes)
    }

    pub fn run(&self, evaluator: &Evaluator) -> Result<Explanation> {
        let (changed, scores, range) = (self.changed(), self.play(evaluator)?, self.objective.range());
        let loss = |variant: &[f64]| Loss {
            fitness: Estimate::within(variant.iter().copied(), range),
            lost: Difference::paired_within(scores[0].iter().copied(), variant.iter().copied(), range),
        };
        let gene = |(&Change { gene, evolved, base }, variant): (&Change, &Vec<f64>)| GeneLoss {
            gene,
            evolved,
            base,
            loss: loss(variant),
        };
        let mut all = loss(&scores[1]);
        let mut genes: Vec<_> = changed.iter().zip(&scores[2..]).map(gene).collect();
        holm(genes.iter_mut().map(|gene| &mut gene.loss.lost).chain([&mut all.lost]));
        let lost = |gene: &GeneLoss| gene.loss.lost.estimate.mean.unwrap_or(f64::NEG_INFINITY);
        genes.sort_by(|a, b| lost(b).total_cmp(&lost(a)));
        let unchanged = self
            .policy()
            .traits()
            .map(|(gene, _)| gene.name)
            .filter(|name| changed.iter().all(|change| change.gene != *name));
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
            settings: self.lineup.shown_settings(),
            intact: Estimate::within(scores[0].iter().copied(), range),
            genes,
            all,
            unchanged: unchanged.collect(),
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

    /// A setting that the policy carries goes back to the value that its base plays with.
    fn changed(&self) -> Vec<Change> {
        let base = self.base().as_played();
        let change = |(gene, value): (&'static Gene, f64)| {
            let base = base.gene(gene.name).or(self.lineup.settings.get(gene.name))?;
            Some(Change { gene: gene.name, evolved: gene.played(value), base })
                .filter(|change| change.evolved != base)
        };
        self.policy().traits().filter_map(change).collect()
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
        let put = |policy: Policy, change: &Change| {
            let values = policy
                .traits()
                .map(|(gene, value)| if gene.name == change.gene { change.base } else { value });
            let values = Vec::from_iter(values);
            policy.with_traits(&values)
        };
        let variant = |changes: &[Change]| {
            // An error in one of its episodes calls it by this name.
            let name = match changes {
                [] => name.to_owned(),
                [change] => format!("{name} with {} put back", change.gene),
                _ => format!("{name} with all genes put back"),
            };
            Team::from(changes.iter().fold(self.policy().clone().named(name), put))
        };
        let variants = [&[][..], &changed].into_iter().chain(changed.chunks(1)).map(variant);
        let (prey, predators) = self.side.arrange(variants.collect(), self.opponents().to_vec());
        Ok(self.lineup.with_teams(prey, predators))
    }

    /// Each variant's fitness on each seed: the mean over the opponents and the sets of settings that gave one, as in a run.
    fn play(&self, evaluator: &Evaluator) -> Result<Vec<Vec<f64>>> {
        let variants = self.variants()?;
        let played = variants.play("explaining", self.episodes, self.seed, evaluator)?;
        let values = variants.values(&played, &self.objective);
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
