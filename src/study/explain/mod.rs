//! What a policy owes to each of its genes, observations and actions.

mod responses;
mod signals;
mod whereabouts;

use serde::Serialize;

pub use self::responses::Response;
pub use self::signals::SignalGroup;
pub use self::whereabouts::{Places, Whereabouts};
use super::lineup::Lineup;
use super::states::{Sampling, States};
use crate::error::{Error, Result};
use crate::eval::{Evaluator, Goal, Purpose, Seeds};
use crate::policy::{Gene, Policy, Side};
use crate::stats::{Difference, Estimate, holm};
use crate::world::{Conditions, Key, Objective};

/// The means and the responses rest on about so many states, from at most so many episodes.
const STATES: usize = 20_000;
const SAMPLED_EPISODES: usize = 200;

/// A policy whose parts are to be taken away, one at a time.
pub struct Ablation {
    /// On `side` it has the policy, and then the base whose values the genes go back to. The senses stay the policy's.
    pub lineup: Lineup,
    pub side: Side,
    /// That of the policy's run. The constants of rules go back to their values in it, or else as near to zero as they can.
    pub start: Option<Policy>,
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
    /// With every gene put back at once, unless none differs.
    pub all: Option<Loss>,
    pub unchanged: Vec<&'static str>,
    /// `seed` in decimal digits, for readers that round large numbers.
    pub seed_text: String,
    pub conditions: Conditions,
    /// Each held at its mean, the greatest loss first. This and the next two are empty without a network or rules.
    pub observations: Vec<SignalLoss>,
    /// Each kept at zero, likewise.
    pub actions: Vec<SignalLoss>,
    pub responses: Vec<Response>,
    /// Those of its `genes` that are constants of rules.
    #[serde(skip)]
    pub constants: Vec<&'static str>,
}

#[derive(Serialize)]
pub struct SignalLoss {
    #[serde(flatten)]
    pub signal: SignalGroup,
    #[serde(flatten)]
    pub loss: Loss,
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
    /// Without the part.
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

impl Loss {
    /// A missing one is the least.
    fn mean(&self) -> f64 {
        self.lost.estimate.mean.unwrap_or(f64::NEG_INFINITY)
    }
}

impl Ablation {
    pub fn check(&self) -> Result<()> {
        let (policy, base) = (self.policy(), self.base().name());
        if self.changed().is_empty() && !policy.controller().corrects() {
            return Err(Error::input(format!(
                "every gene of `{}` is as in `{base}`, so none can be put back; give another policy or --base",
                policy.name()
            )));
        }
        self.lineup.with_side(self.side, vec![policy.clone(); self.variant_count()]).check(self.episodes)
    }

    /// About how many policies it plays.
    pub fn variant_count(&self) -> usize {
        2 + self.changed().len() + SignalGroup::of(self.policy()).iter().map(Vec::len).sum::<usize>()
    }

    pub fn run(&self, evaluator: &Evaluator) -> Result<Explanation> {
        let (policy, changed, range) = (self.policy(), self.changed(), self.objective.range());
        let [observations, actions] = SignalGroup::of(policy);
        let states = policy.controller().corrects().then(|| self.states(evaluator)).transpose()?;
        let all_changed = Some(&changed[..]).filter(|all| !all.is_empty());
        let mut variants = vec![policy.clone()];
        variants.extend(changed.chunks(1).chain(all_changed).map(|changes| self.put_back(changes)));
        variants.extend(
            states.iter().flat_map(|states| observations.iter().map(|group| group.held(policy, states))),
        );
        variants.extend(actions.iter().map(|group| group.silenced(policy)));

        let episodes = variants.len() * self.lineup.cases(self.side).len() * self.episodes;
        evaluator.progress().begin("explaining", Goal::Episodes(episodes as u64));
        let variants = self.lineup.with_side(self.side, variants);
        let scores = variants.fitnesses((self.side, &self.objective), self.episodes, self.seed, evaluator)?;
        let loss = |variant: &Vec<f64>| Loss {
            fitness: Estimate::within(variant.iter().copied(), range),
            lost: Difference::paired_within(scores[0].iter().copied(), variant.iter().copied(), range),
        };
        let mut losses = Vec::from_iter(scores[1..].iter().map(loss));
        holm(losses.iter_mut().map(|loss| &mut loss.lost));

        let mut losses = losses.into_iter();
        let gene = |(&Change { gene, evolved, base }, loss)| GeneLoss { gene, evolved, base, loss };
        let mut genes = Vec::from_iter(changed.iter().zip(&mut losses).map(gene));
        genes.sort_by(|a, b| b.loss.mean().total_cmp(&a.loss.mean()));
        let all = all_changed.and_then(|_| losses.next());
        let [observations, actions] = [observations, actions].map(|groups| {
            let each = groups.into_iter().zip(&mut losses).map(|(signal, loss)| SignalLoss { signal, loss });
            let mut ranked = Vec::from_iter(each);
            ranked.sort_by(|a, b| b.loss.mean().total_cmp(&a.loss.mean()));
            ranked
        });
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
            against: self.lineup.opponent_names(self.side),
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
            responses: states.map_or(Vec::new(), |states| Response::main(&observations, &actions, &states)),
            observations,
            actions,
            constants: policy.constants().map(|(constant, _)| constant.name).collect(),
        })
    }

    fn policy(&self) -> &Policy {
        &self.lineup.of_side(self.side)[0].members()[0]
    }

    fn base(&self) -> &Policy {
        &self.lineup.of_side(self.side)[1].members()[0]
    }

    fn states(&self, evaluator: &Evaluator) -> Result<States> {
        let seeds = Seeds::new(self.seed, Purpose::Probe, 0, self.episodes.min(SAMPLED_EPISODES));
        let sampling = Sampling { cases: &self.lineup.cases(self.side), seeds, states: STATES, evaluator };
        sampling.sample(self.policy(), self.policy())
    }

    /// A setting that the policy carries goes back to the value that its base plays with.
    fn changed(&self) -> Vec<Change> {
        let (policy, base) = (self.policy(), self.base().as_played());
        let change = |(gene, value): (&Gene, f64)| {
            let value_in = |other: &Policy| Some(other.traits().find(|(own, _)| own.name == gene.name)?.1);
            let base = if policy.constants().any(|(constant, _)| constant.name == gene.name) {
                self.start.as_ref().and_then(value_in).unwrap_or(0.0_f64.clamp(gene.min, gene.max))
            } else {
                value_in(&base).or(self.lineup.settings.get(gene.name))?
            };
            Some(Change { gene: gene.name, evolved: gene.played(value), base })
                .filter(|change| change.evolved != base)
        };
        let is_set = |gene: &Gene| self.lineup.assigned.contains(&Key::Gene(self.side, gene.name));
        policy.traits().filter(|(gene, _)| !is_set(gene)).filter_map(change).collect()
    }

    /// An error in one of its episodes calls it by its name.
    fn put_back(&self, changes: &[Change]) -> Policy {
        let policy = self.policy();
        let value = |(gene, own): (&Gene, f64)| {
            changes.iter().find(|change| change.gene == gene.name).map_or(own, |change| change.base)
        };
        let what = if let [only] = changes { only.gene } else { "all genes" };
        let values = Vec::from_iter(policy.traits().map(value));
        policy.clone().with_traits(&values).named(format!("{} with {what} put back", policy.name()))
    }
}
