//! The settings and the policies of a study: changing them by name, checking them, and playing every pair.

use crate::error::{At, Error, Result};
use crate::eval::{Evaluator, Goal, MAX_BATCH, Pairing, Played, Purpose, Seeds};
use crate::input::{Value, same_name, split_assignment};
use crate::policy::{Policy, Side, Team};
use crate::world::Key;
use crate::world::{Assignment, Conditions, Objective, Settings, Spec};

/// Each label that the user has given to a team, with that team's name.
#[derive(Clone, Debug, Default)]
pub struct Labels(Vec<(String, String)>);

impl Labels {
    /// The name of the team that is called so.
    pub fn name<'a>(&'a self, label: &'a str) -> &'a str {
        self.0.iter().find(|(own, _)| own == label).map_or(label, |(_, name)| name)
    }
}

/// Who plays, and in which settings.
#[derive(Clone, Debug)]
pub struct Lineup {
    pub settings: Settings,
    pub prey: Vec<Team>,
    pub predators: Vec<Team>,
    /// The genes that were changed in every policy of a side.
    pub genes: Vec<Assignment>,
    /// Every setting and gene that was assigned.
    pub assigned: Vec<Key>,
    pub labels: Labels,
    /// A run's objectives, whose names and constants a metric may use.
    pub known: Vec<Objective>,
}

impl Lineup {
    pub fn new(settings: Settings, prey: Vec<Team>, predators: Vec<Team>) -> Self {
        Self {
            settings,
            prey,
            predators,
            genes: Vec::new(),
            assigned: Vec::new(),
            labels: Labels::default(),
            known: Vec::new(),
        }
    }

    /// Makes the changes that `--set` asks for. Of two for one key, the later wins.
    pub fn with_changes(mut self, set: &[String]) -> Result<Self> {
        for assignment in set {
            let assigned = split_assignment(assignment).and_then(|(key, value)| self.assign(key, value));
            assigned.at(format_args!("--set {assignment}"))?;
        }
        Ok(self)
    }

    /// Changes a setting, or a gene such as `prey.food` in every policy of its side.
    pub fn assign(&mut self, key: &str, value: &str) -> Result<()> {
        let (key, value) = (Key::parse(key, self.settings.world().spec())?, Value::typed(value));
        self.assigned.push(key);
        match key {
            Key::Setting(name) => self.settings.assign(name, &value),
            Key::Gene(side, name) => {
                let teams = if side == Side::Prey { &mut self.prey } else { &mut self.predators };
                teams.iter_mut().try_for_each(|team| team.assign(name, &value))?;
                let (key, value) =
                    (key.to_string(), teams.first().and_then(|team| team.members()[0].gene(name)));
                self.genes.retain(|earlier| earlier.key != key);
                self.genes.extend(value.map(|value| Assignment { key, value: value.to_string() }));
                Ok(())
            }
        }
    }

    /// Renames the [policies](Self::policies), in their order.
    pub fn relabel(&mut self, labels: Vec<String>) -> Result<()> {
        let mut labels = labels.into_iter();
        for team in self.prey.iter_mut().chain(&mut self.predators) {
            let (name, own) =
                (team.name().to_owned(), Vec::from_iter(labels.by_ref().take(team.members().len())));
            if !team.members().iter().map(Policy::name).eq(&own) {
                let mut own = own.into_iter();
                team.rename_members(|_| Ok(own.next().unwrap_or_default()))?;
                self.labels.0.push((team.name().to_owned(), name));
            }
        }
        Ok(())
    }

    pub fn spec(&self) -> &'static Spec {
        self.settings.world().spec()
    }

    pub fn conditions(&self) -> Conditions {
        Conditions::of(&self.settings).with_genes(&self.genes).with_bodies(self.policies())
    }

    pub fn teams(&self) -> impl Iterator<Item = &Team> {
        self.prey.iter().chain(&self.predators)
    }

    /// The members of every team.
    pub fn policies(&self) -> impl Iterator<Item = &Policy> {
        self.teams().flat_map(Team::members)
    }

    pub(super) fn of_side(&self, side: Side) -> &[Team] {
        side.arrange(&self.prey, &self.predators).0
    }

    pub fn pairs(&self) -> usize {
        self.prey.len() * self.predators.len()
    }

    /// The first prey against each predator, then the second, and so on.
    pub fn pairings(&self) -> impl Iterator<Item = Pairing<'_>> {
        let pairs = self.prey.iter().flat_map(|prey| self.predators.iter().map(move |other| (prey, other)));
        pairs.map(|(prey, predator)| Pairing::new(&self.settings, prey, predator))
    }

    /// The place among the [pairings](Self::pairings) in which a policy of `side` meets an opponent.
    pub(super) fn pair(&self, side: Side, policy: usize, opponent: usize) -> usize {
        let (prey, predator) = side.arrange(policy, opponent);
        prey * self.predators.len() + predator
    }

    /// The `metric` that was asked for, or else the side's default fitness.
    pub fn objective(&self, metric: Option<&str>, side: Side) -> Result<Objective> {
        let Some(metric) = metric else { return self.spec().fitness(side) };
        let constants = Vec::from_iter(
            self.known.iter().flat_map(Objective::constants).map(|(name, value)| (name.to_owned(), value)),
        );
        let named =
            self.known.iter().find(|known| known.is_expression() && same_name(known.metric.name, metric));
        named.map_or_else(|| self.spec().objective(metric, &constants), |&named| Ok(named))
    }

    pub(super) fn check_policies(&self) -> Result<()> {
        Side::BOTH.into_iter().try_for_each(|side| {
            self.spec().role(side).check_policies(self.of_side(side).iter().flat_map(Team::members))
        })
    }

    /// Refuses what the world cannot play.
    pub fn check_teams(&self) -> Result<()> {
        self.settings.check()?;
        self.check_policies()?;
        self.teams().try_for_each(|team| self.settings.check_team(team))
    }

    /// The same, and more episodes of each pair than can be held at once.
    pub(super) fn check(&self, episodes: usize) -> Result<()> {
        self.check_teams()?;
        // The members' outcomes take room beside the metrics.
        let (pairs, metrics) = (self.pairs(), self.spec().metrics.len().max(1));
        let most =
            MAX_BATCH / self.pairings().map(|pairing| pairing.width() / metrics).fold(1, usize::max) as u64;
        if (pairs as u64).saturating_mul(episodes as u64) > most {
            return Err(Error::input(format!(
                "{pairs} pairs × {episodes} episodes is above the limit of {most}; ask for fewer of either"
            )));
        }
        Ok(())
    }

    /// Plays every pair on the same seeds. The progress bar shows `task`.
    pub(super) fn play(
        &self,
        task: &str,
        episodes: usize,
        seed: u64,
        evaluator: &Evaluator,
    ) -> Result<Played> {
        let (pairings, seeds) =
            (Vec::from_iter(self.pairings()), Seeds::new(seed, Purpose::Study, 0, episodes));
        evaluator.progress().begin(task, Goal::Episodes((pairings.len() * episodes) as u64));
        evaluator.try_play(&pairings, seeds, None)?.map_err(|failure| failure.among(&pairings))
    }
}
