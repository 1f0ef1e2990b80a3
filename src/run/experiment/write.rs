//! Writing an experiment out in full, for its run's folder.

use super::budget::{Budget, MAX_GENERATIONS};
use super::evolving_side::{Aggregate, EvolvingSide};
use super::file::{DeclaredKeys, EvolveSection, ExperimentFile, SearchSection};
use super::{Experiment, SELECTIONS};
use crate::input::{Given, Names, Value, given};
use crate::policy::{HiddenLayers, Policy, Team};
use crate::world::{Objective, show_all};

impl Experiment {
    /// A file that reads back as this experiment.
    pub(crate) fn to_toml(&self) -> String {
        toml::to_string(&self.to_file()).expect("names, numbers and lists of them are all TOML")
    }

    /// How one of the [sets of settings](Self::settings_sets) differs from `[settings]`, as `key=value key=value`.
    pub(crate) fn set_name(&self, set: usize) -> String {
        let (own, base) = (self.settings_sets()[set].shown(), self.settings.shown());
        let varies = |key: &String| self.across.iter().any(|other| other.shown().get(key) != base.get(key));
        let words = own.iter().filter(|(key, _)| varies(key)).map(|(key, value)| format!("{key}={value}"));
        words.collect::<Vec<_>>().join(" ").replace('"', "")
    }

    /// `None` if no two opponents are alike, so that the key makes no difference.
    fn keeps_alike(&self) -> Option<bool> {
        let has_alike = |side: &EvolvingSide| !side.alike_opponents(self.settings_sets()).is_empty();
        match self.sides.iter().any(|side| !side.left_out.is_empty()) {
            true => Some(false),
            false => self.sides.iter().any(has_alike).then_some(true),
        }
    }

    pub(super) fn to_file(&self) -> ExperimentFile {
        let (first, predators) = (&self.sides[0], self.sides.get(1));
        let against = match predators {
            Some(predators) => Names::of([predators.start.name()]),
            None => Names::of(first.against.iter().chain(&first.left_out).map(Team::name)),
        };
        let mut without_network = self.sides.iter().filter(|side| side.start.network().is_none());
        let new_network = without_network.find_map(|side| side.network.as_ref());
        // The last side's, since `targeting` is the predators'. Two sides' memories differ only if their starts' do.
        let plan = predators.unwrap_or(first).network.as_ref();
        let memory = plan
            .map(|plan| plan.shape.memory)
            .filter(|&memory| first.network.iter().all(|own| own.shape.memory == memory));
        let steerable = first.network.as_ref().filter(|_| first.role().species.can_steer);
        let switch = |is_on: Option<bool>| is_on.and_then(|is_on| given(Value::new(is_on)));
        let start = match &first.other_starts[..] {
            [] => Names::Text(first.start.name().to_owned()),
            others => Names::of(std::iter::once(&first.start).chain(others).map(Policy::name)),
        };
        let [max_episodes, target, patience] = self.stop.values();
        let across = Vec::from_iter((0..self.across.len()).map(|set| self.set_name(set)));
        let mut budget_and_options = show_all(Budget::TABLE, &self.budget);
        budget_and_options.extend(show_all(self.algorithm.options, &self.options));
        if !self.stop.is_empty() && self.budget().generations == u64::from(MAX_GENERATIONS) {
            budget_and_options.shift_remove("generations");
        }
        let columns = Vec::from_iter(self.sides.iter().flat_map(EvolvingSide::columns));
        let constants = columns.iter().flat_map(Objective::constants);
        ExperimentFile {
            world: given(first.role().world),
            seed: given(Value::new(self.seed.cast_signed())),
            settings: self.settings.shown(),
            evolve: EvolveSection {
                side: given(predators.map_or(first.side().name(), |_| "both")),
                controller: given(first.controller()),
                selection: first.individuals.and_then(|_| given(SELECTIONS[1])),
                relatedness: first.individuals.and_then(|selection| given(Value::new(selection.relatedness))),
                start: given(start),
                parent: self.parent.as_ref().and_then(|parent| given(&*parent.name)),
                against: given(against),
                keep_alike: switch(self.keeps_alike()),
                across: given(Value::new(across)),
                hidden: new_network.and_then(|plan| given(HiddenLayers(plan.shape.hidden.clone()))),
                memory: memory.and_then(|memory| given(Value::new(memory as u32))),
                targeting: switch(plan.map(|plan| plan.shape.targeting)),
                steering: switch(steerable.map(|plan| plan.shape.steering)),
                evolve_genes: switch(plan.map(|plan| plan.evolves_genes)),
                grow: switch(plan.map(|plan| plan.grows)),
                fitness: fitness(first),
                aggregate: given(Aggregate::NAMES[first.aggregate as usize])
                    .filter(|_| first.aggregate != Aggregate::Mean),
                free: None,
                frozen: frozen(first),
                predator_fitness: predators.and_then(fitness),
                predator_frozen: predators.and_then(frozen),
                bounds: table(self.sides.iter().flat_map(|side| bounds(side, self.is_coevolution()))),
                constants: table(constants.map(|(name, value)| (name.to_owned(), value.into()))),
            },
            search: SearchSection {
                algorithm: given(self.algorithm.name),
                descriptors: given(Names::of(first.descriptors.iter().map(Objective::text)))
                    .filter(|_| !first.descriptors.is_empty()),
                max_episodes,
                target,
                patience,
                record_genomes: switch(self.records_genomes.then_some(true)),
                budget_and_options,
            },
        }
    }
}

fn fitness(side: &EvolvingSide) -> Given<Names> {
    match &side.objectives[..] {
        [only] => given(Names::Text(only.text())),
        several => given(Names::of(several.iter().map(Objective::text))),
    }
}

fn frozen(side: &EvolvingSide) -> Given<Names> {
    given(Names::of(side.frozen.iter().filter_map(|&place| Some(side.role().species.genes.get(place)?.name))))
}

/// Those that are not a gene's own. Every setting that evolves has some, which is how the file says that it does.
fn bounds(side: &EvolvingSide, names_side: bool) -> impl Iterator<Item = (String, serde_json::Value)> {
    side.free_traits().filter_map(move |(place, free)| {
        let prefix = match side.role().species.genes.get(place) {
            None => "settings.".to_owned(),
            Some(gene) if gene.bounds() == free.bounds() => return None,
            Some(_) if names_side => format!("{}.", side.side()),
            Some(_) => String::new(),
        };
        Some((prefix + free.name, serde_json::json!([free.min, free.max])))
    })
}

fn table(keys: impl Iterator<Item = (String, serde_json::Value)>) -> Option<DeclaredKeys> {
    Some(DeclaredKeys::from_iter(keys)).filter(|table| !table.is_empty())
}
