//! The flags that say who plays in which world, which `compare`, `sweep`, `invade` and `replay` share.

use std::path::Path;

use clap::{Args, ValueHint};

use super::output::{shell_word, tell};
use crate::error::{At, Error, Result};
use crate::input::{locate, split_paths};
use crate::policy::{Role, Side, Team};
use crate::run::experiment::Experiment;
use crate::run::job::lookup::{enclosing_run, experiment_of};
use crate::study::Lineup;
use crate::world::Key;
use crate::world::{Assignment, Conditions, Registry, Settings};

#[derive(Args)]
pub struct LineupFlags {
    #[command(flatten)]
    pub world: WorldFlags,
    /// Prey: presets, built-in champions, policy files or run folders, or mixed teams of them such as A+B or A:4+B:16
    /// [default: every preset]
    #[arg(long, value_name = "A,B", num_args = 1..)]
    prey: Vec<String>,
    /// Predators, likewise [default: every preset]
    #[arg(long, value_name = "X,Y", num_args = 1.., alias = "predators")]
    predator: Vec<String>,
}

impl LineupFlags {
    /// A side that was left out gets the opponents of `--like` if they are of that side, and otherwise its presets:
    /// in either case, the first `most` of them.
    pub fn read(&self, most: usize, registry: &Registry) -> Result<Lineup> {
        let (settings, like) = self.world.read(registry)?;
        let [prey, predators] = Side::BOTH.map(|side| {
            let role = settings.world().spec().role(side);
            let (lists, _) = side.arrange(&self.prey, &self.predator);
            if !lists.is_empty() {
                return find_teams(role, lists).at(format_args!("--{side}"));
            }
            let evolving = like.as_ref().and_then(|experiment| experiment.evolving(side.other()));
            let mut teams =
                evolving.map_or_else(|| role.presets().map(Team::from).collect(), |it| it.against.clone());
            teams.truncate(most);
            Ok(teams)
        });
        self.world.change(Lineup::new(settings, prey?, predators?), like.as_ref())
    }
}

#[derive(Args)]
pub struct WorldFlags {
    /// The world to play; `redqueen list` names them
    #[arg(long, value_name = "WORLD", required_unless_present = "like")]
    world: Option<String>,
    /// Take the world, the settings and the opponents from this run; the other flags change them
    #[arg(long, value_name = "RUN", value_hint = ValueHint::AnyPath)]
    like: Option<String>,
    /// Change a setting of the world, or prey.GENE or predator.GENE in every policy of that side; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl WorldFlags {
    /// The settings before `--set`, and the experiment of `--like`.
    pub fn read(&self, registry: &Registry) -> Result<(Settings, Option<Experiment>)> {
        let like = self.like.as_ref().map(|run| experiment_of(&locate(run, Path::new("")), registry));
        let like = like.transpose().at("--like")?;
        Ok((self.settings(like.as_ref(), registry).at("--world")?, like))
    }

    /// Makes the changes of `--set`.
    pub fn change(&self, lineup: Lineup, like: Option<&Experiment>) -> Result<Lineup> {
        let mut lineup = lineup.with_changes(&self.set)?;
        lineup.known =
            like.iter().flat_map(|experiment| &experiment.sides).flat_map(|side| side.columns()).collect();
        if let Some(experiment) = like.filter(|experiment| experiment.settings_sets().len() > 1) {
            tell(&format!(
                "note: the run of --like evolved in {}, and this plays only {}. --set chooses another set.",
                experiment.conditions(),
                Conditions::of(&lineup.settings)
            ));
        }
        Ok(lineup)
    }

    fn settings(&self, like: Option<&Experiment>, registry: &Registry) -> Result<Settings> {
        let Some(experiment) = like else {
            return Ok(Settings::new(registry.find(self.world.as_deref().unwrap_or_default())?));
        };
        let own = experiment.settings.world().spec().name;
        match self.world.as_ref().map(|name| registry.find(name)).transpose()? {
            Some(world) if world.spec().name != own => Err(Error::input(format!(
                "the run of --like is in `{own}`, not `{}`; leave out --world or --like",
                world.spec().name
            ))),
            _ => Ok(experiment.settings_sets()[0].clone()),
        }
    }

    /// Says which of the policies evolved in other settings than those of the `lineup`, apart from the `varied` keys.
    pub fn note_other_settings(&self, lineup: &Lineup, varied: &[Key], registry: &Registry) {
        for (name, note) in other_settings(lineup, varied, registry) {
            let like = shell_word(Path::new(name));
            let offer = format!(" `--like {like}` takes all of the run's settings and its opponents.");
            tell(&(note + if self.like.is_none() { &offer } else { "" }));
        }
        for policy in lineup.policies() {
            let is_carried =
                |key: &&Key| policy.own_settings().any(|(setting, _)| key.is_setting(setting.name));
            for key in varied.iter().chain(&lineup.assigned).filter(is_carried) {
                tell(&format!(
                    "note: `{}` carries its own `{key}`, so no flag changes that for it",
                    policy.name()
                ));
            }
        }
    }
}

/// The teams that lists such as `A,B+C` name.
pub fn find_teams(role: Role, lists: &[String]) -> Result<Vec<Team>> {
    let names = lists.iter().flat_map(|list| split_paths(list, Path::new("")));
    names.map(|name| role.find_team(name, Path::new(""))).collect()
}

/// A note for each run that evolved in other settings than the `lineup` has, with the name of its first policy.
pub fn other_settings<'a>(lineup: &'a Lineup, varied: &[Key], registry: &Registry) -> Vec<(&'a str, String)> {
    let (mut seen, mut notes) = (Vec::new(), Vec::new());
    for policy in lineup.policies() {
        let (name, Some(path)) = (policy.name(), policy.source()) else { continue };
        let run = enclosing_run(&path).and_then(|run| run.canonicalize().ok());
        let Some(run) = run.filter(|run| !seen.contains(run)) else { continue };
        seen.push(run);
        match experiment_of(&path, registry) {
            Ok(experiment) => {
                let carried = policy.own_settings().map(|(setting, _)| Key::Setting(setting.name));
                let difference = difference(
                    &experiment,
                    &lineup.settings,
                    &Vec::from_iter(carried.chain(varied.iter().copied())),
                );
                notes.extend(difference.map(|words| (name, format!("note: `{name}` {words}"))));
            }
            Err(error) => tell(&format!("note: cannot tell in which settings `{name}` evolved: {error}")),
        }
    }
    notes
}

/// How `played` differs from the nearest set of settings in which the experiment evolved.
fn difference(experiment: &Experiment, played: &Settings, varied: &[Key]) -> Option<String> {
    let sets =
        experiment.settings_sets().iter().filter(|set| set.world().spec().name == played.world().spec().name);
    let changes = sets.map(|set| {
        let mut changes = set.changes_from(played);
        changes.retain(|change| !varied.iter().any(|key| key.is_setting(&change.key)));
        changes
    });
    let changes = changes.min_by_key(Vec::len).filter(|changes| !changes.is_empty())?;
    let now = changes.iter().filter_map(|change| Some(played.assignment(played.place(&change.key).ok()?)));
    let words = |before: &str, all: &[Assignment]| {
        all.iter().map(|assignment| format!("{before}{assignment}")).collect::<Vec<_>>().join(" ")
    };
    Some(format!(
        "evolved with {}{}, but plays here with {}. To match it, add `{}`.",
        words("", &changes),
        if experiment.settings_sets().len() > 1 { " in the nearest of its sets of settings" } else { "" },
        words("", &now.collect::<Vec<_>>()),
        words("--set ", &changes),
    ))
}
