//! The arguments that several calls share.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use pyo3::prelude::*;

use super::policy::Policy;
use crate::error::{At, Result};
use crate::eval::{MAX_EPISODES, MAX_SEED};
use crate::input::{self, Value};
use crate::policy::{Side, Team};
use crate::study::Lineup;
use crate::world::{Registry, Settings};

/// A whole number, wide enough that one out of bounds gets our own message.
#[derive(Clone, Copy)]
pub struct Whole(i128);

/// Not derived, since that would put the name of this type in place of Python's own message.
impl FromPyObject<'_, '_> for Whole {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        object.extract().map(Self)
    }
}

impl Whole {
    pub fn count(self, name: &str, bounds: RangeInclusive<u64>) -> Result<usize> {
        Ok(Value::word(self.0).whole(name, bounds)? as usize)
    }

    pub fn episodes(self) -> Result<usize> {
        self.count("episodes", 1..=MAX_EPISODES)
    }

    /// The number of one episode.
    pub fn episode(self) -> Result<usize> {
        self.count("episode", 0..=u32::MAX.into())
    }

    pub fn seed(self) -> Result<u64> {
        Value::word(self.0).whole("seed", 0..=MAX_SEED)
    }
}

/// The name of a team, and each member with its share.
pub type FoundTeam = (String, Vec<(Policy, f64)>);

/// The teams of each side, in a form that needs no file.
pub fn found_teams(lineup: &Lineup) -> [Vec<FoundTeam>; 2] {
    [&lineup.prey, &lineup.predators].map(|teams| teams.iter().map(found_team).collect())
}

pub fn found_team(team: &Team) -> FoundTeam {
    let members = team.members().iter().cloned().map(Policy);
    (team.name().to_owned(), members.zip(team.shares().iter().copied()).collect())
}

/// Where a path leads, as the program reads it: `~` is the home folder.
#[pyfunction]
pub fn locate(path: PathBuf) -> PathBuf {
    path.to_str().map(|text| input::locate(text, Path::new(""))).unwrap_or(path)
}

#[derive(FromPyObject)]
enum Player {
    Policy(Policy),
    /// As the command line names a policy or a team.
    Name(String),
    Team(FoundTeam),
}

/// The Python class `Lineup`: who plays, and in which settings.
#[derive(FromPyObject)]
pub struct Players {
    world: String,
    /// `None` stands for the side's default.
    prey: Option<Vec<Player>>,
    predator: Option<Vec<Player>>,
    settings: Vec<(String, String)>,
}

impl Players {
    /// A side that was left out gets the first `most` of its presets.
    pub fn read(self, most: usize) -> Result<Lineup> {
        let world = Registry::default().find(&self.world)?;
        let teams = |side, players: Option<Vec<Player>>| {
            let role = world.spec().role(side);
            let team = |player| match player {
                Player::Policy(Policy(policy)) => Ok(policy.into()),
                Player::Name(name) => role.find_team(&name, Path::new("")),
                Player::Team((name, members)) => {
                    Ok(Team::new(members.into_iter().map(|(Policy(policy), share)| (policy, share)))?
                        .named(name))
                }
            };
            let presets = || Ok(role.presets().take(most).map(Team::from).collect());
            players
                .map_or_else(presets, |players| players.into_iter().map(team).collect::<Result<_>>().at(side))
        };
        let (prey, predators) = (teams(Side::Prey, self.prey)?, teams(Side::Predator, self.predator)?);
        let mut lineup = Lineup::new(Settings::new(world), prey, predators);
        self.settings.iter().try_for_each(|(key, value)| lineup.assign(key, value)).at("settings")?;
        lineup.check_teams()?;
        Ok(lineup)
    }
}
