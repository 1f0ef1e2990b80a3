//! Writing an experiment out in full, for its run's folder.

use super::Experiment;
use super::budget::{Budget, HALL_OF_FAME_KEYS};
use super::evolving_side::{EvolvingSide, Opponents};
use super::file::{DeclaredKeys, EvolveSection, ExperimentFile, SearchSection};
use super::read::WIDE;
use super::scoring::{AGGREGATES, SELECTIONS, Scoring};
use super::stages::Stages;
use crate::grouping::unique_by;
use crate::input::{Given, Names, Value, given};
use crate::policy::{HiddenLayers, NetworkOption, Policy, Side, Team};
use crate::world::{Objective, Settings, show_all};

impl Experiment {
    /// A file that reads back as this experiment.
    pub(crate) fn to_toml(&self) -> String {
        toml::to_string(&self.to_file()).expect("names, numbers and lists of them are all TOML")
    }

    /// How one of the [sets of settings](Self::settings_sets) differs from `[settings]`, as `key=value key=value`.
    pub(crate) fn set_name(&self, set: usize) -> String {
        let own = self.settings_sets()[set].shown();
        let base = self.settings.shown();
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
        let mut budget_and_options = show_all(Budget::TABLE, &self.budget);
        budget_and_options.extend(show_all(self.algorithm.options, &self.options));
        if self.sides[0].opponents == Opponents::League {
            budget_and_options.retain(|key, _| !HALL_OF_FAME_KEYS.contains(&key.as_str()));
        }
        let mut evolve = self.shared_keys();
        let mut search = SearchSection {
            algorithm: given(self.algorithm.name),
            record_genomes: switch(self.records_genomes.then_some(true)),
            budget_and_options,
            ..self.end.written()
        };
        for side in &self.sides {
            write_side(side, &mut evolve);
            search.descriptors =
                side.descriptors.first().and(given(Names::of(side.descriptors.iter().map(Objective::text))));
        }
        ExperimentFile {
            world: given(self.settings.world().spec().name),
            seed: given(Value::new(self.seed.cast_signed())),
            settings: self.settings.shown(),
            evolve,
            search,
        }
    }

    /// The keys of `[evolve]` that hold for every side. One on which two networks differ is left out, since each then has
    /// its own default.
    fn shared_keys(&self) -> EvolveSection {
        let neural =
            Vec::from_iter(self.sides.iter().filter_map(|side| Some((side, side.stages.network.as_ref()?))));
        let shared = |value: fn(&Stages) -> bool| {
            let values = unique_by(neural.iter().map(|(side, _)| value(&side.stages)), PartialEq::eq);
            switch(<[bool; 1]>::try_from(values).ok().map(|[only]| only))
        };
        let is_linear = |side: &EvolvingSide| side.start.shape().is_some_and(|own| own.hidden.is_empty());
        // `hidden` is for a new network, or else for the stage that follows a start's linear layer.
        let new_network = (neural.iter().find(|(side, _)| side.start.network().is_none()))
            .or_else(|| neural.iter().find(|(side, _)| side.stages.is_staged && is_linear(side)));
        let columns = Vec::from_iter(self.sides.iter().flat_map(EvolvingSide::columns));
        let constants = columns.iter().flat_map(Objective::constants);
        let opponents = self.sides[0].opponents;
        let changes = |set: &Settings| {
            Vec::from_iter(set.changes_from(&self.settings).iter().map(ToString::to_string)).join(" ")
        };
        EvolveSection {
            parent: self.parent.as_ref().and_then(|parent| given(&*parent.name)),
            keep_alike: switch(self.keeps_alike()),
            across: given(match self.wide_sets.is_empty() {
                true => Value::new(Vec::from_iter((0..self.across.len()).map(|set| self.set_name(set)))),
                false => Value::new(WIDE),
            }),
            // They are written out, so that the run does not change with the ranges of its world.
            wide_sets: self
                .wide_sets
                .first()
                .and(given(Value::new(Vec::from_iter(self.wide_sets.iter().map(changes))))),
            training: given(opponents.name()).filter(|_| opponents.are_drawn()),
            hidden: new_network.and_then(|(_, shape)| given(HiddenLayers(shape.hidden.clone()))),
            options: NetworkOption::written(&Vec::from_iter(
                neural.iter().map(|&(side, shape)| (side.role(), shape)),
            )),
            evolve_genes: shared(|stages| stages.evolves_genes),
            grow: shared(|stages| stages.grows),
            bounds: table(self.sides.iter().flat_map(bounds)),
            constants: table(constants.map(|(name, value)| (name.to_owned(), value.into()))),
            ..EvolveSection::default()
        }
    }
}

/// When both sides evolve, the plain keys are the prey's, and `against` is the predators' start.
fn write_side(side: &EvolvingSide, evolve: &mut EvolveSection) {
    evolve.side = given(side.label().map_or(side.side().name(), |_| "both"));
    match side.scoring {
        Scoring::Group => {}
        Scoring::WorstLead => evolve.aggregate = given(AGGREGATES[1]),
        Scoring::Individual(selection) => {
            evolve.selection = given(SELECTIONS[1]);
            evolve.relatedness = given(Value::new(selection.relatedness));
        }
    }
    if side.label() == Some(Side::Predator) {
        let is_the_preys =
            evolve.controller.as_ref().is_some_and(|name| &**name.get_ref() == side.controller());
        evolve.predator_controller = given(side.controller()).filter(|_| !is_the_preys);
        evolve.against = given(Names::of([side.start.name()]));
        evolve.predator_fitness = fitness(side);
        evolve.predator_frozen = frozen(side);
        return;
    }
    evolve.controller = given(side.controller());
    evolve.start = given(match &side.other_starts[..] {
        [] => Names::Text(side.start.name().to_owned()),
        others => Names::of(std::iter::once(&side.start).chain(others).map(Policy::name)),
    });
    evolve.against = given(Names::of(side.listed().into_iter().map(Team::name)));
    evolve.fitness = fitness(side);
    evolve.frozen = frozen(side);
}

fn switch(is_on: Option<bool>) -> Given<Value> {
    given(Value::new(is_on?))
}

fn fitness(side: &EvolvingSide) -> Given<Names> {
    match &side.objectives[..] {
        [only] => given(Names::Text(only.text())),
        several => given(Names::of(several.iter().map(Objective::text))),
    }
}

fn frozen(side: &EvolvingSide) -> Given<Names> {
    given(Names::of(
        side.frozen.iter().filter_map(|&place| Some(side.ancestor.all_genes().nth(place)?.0.name)),
    ))
}

/// Those that are not a gene's own. Every setting that evolves has some, and so has every gene under rules, which
/// is how the file says that it does.
fn bounds(side: &EvolvingSide) -> impl Iterator<Item = (String, serde_json::Value)> {
    side.free_traits().filter_map(move |(place, free)| {
        let prefix = match side.ancestor.all_genes().nth(place) {
            None => "settings.".to_owned(),
            Some((gene, _)) if gene.bounds() == free.bounds() && side.ancestor.rules().is_none() => {
                return None;
            }
            Some(_) if side.label().is_some() => format!("{}.", side.side()),
            Some(_) => String::new(),
        };
        Some((prefix + free.name, serde_json::json!([free.min, free.max])))
    })
}

fn table(keys: impl Iterator<Item = (String, serde_json::Value)>) -> Option<DeclaredKeys> {
    Some(DeclaredKeys::from_iter(keys)).filter(|table| !table.is_empty())
}
