//! The worlds that can be chosen by name.

use super::{World, pack, reef, savanna, shoal, swarm};
use crate::error::{At, Error, Result};
use crate::input::{choose, position};
use crate::policy::Side;

const BUILT_IN: &[&dyn World] = &[&savanna::Savanna, &swarm::Swarm, &shoal::Shoal, &reef::Reef, &pack::Pack];

/// How to begin an episode of each of those that is stepped from outside.
#[cfg(feature = "python")]
pub(crate) fn stepped(world: &str) -> Option<super::kernel::stepper::Begin> {
    use super::kernel::stepper::{Begin, begin};

    let all: [Begin; BUILT_IN.len()] = [
        begin::<savanna::Savanna>,
        begin::<swarm::Swarm>,
        begin::<shoal::Shoal>,
        begin::<reef::Reef>,
        begin::<pack::Pack>,
    ];
    BUILT_IN.iter().position(|known| known.spec().name == world).map(|place| all[place])
}

/// A set of worlds. The default one holds those that are built in.
#[derive(Clone)]
pub struct Registry(Vec<&'static dyn World>);

impl Default for Registry {
    fn default() -> Self {
        Self(BUILT_IN.to_vec())
    }
}

impl Registry {
    /// Adds a world, after checking what it declares.
    pub fn with(mut self, world: &'static dyn World) -> Result<Self> {
        let spec = world.spec();
        if position(spec.name, self.names()).is_some() {
            return Err(Error::input(format!("there is a world `{}` already; use another name", spec.name)));
        }
        spec.check()?;
        spec.check_bodies().at(spec.name)?;
        Side::BOTH.into_iter().try_for_each(|side| spec.fitness(side).map(drop))?;
        self.0.push(world);
        Ok(self)
    }

    /// The built-in worlds and this one, which has been checked already.
    pub(crate) fn including(world: &'static dyn World) -> Self {
        Self::default().with(world).unwrap_or_default()
    }

    /// The world of this name.
    pub fn find(&self, name: &str) -> Result<&'static dyn World> {
        Ok(self.0[choose(name, self.names(), "world", "")?])
    }

    /// Every world.
    pub fn worlds(&self) -> impl Iterator<Item = &'static dyn World> {
        self.0.iter().copied()
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        self.worlds().map(|world| world.spec().name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn built_in_worlds_pass_the_checks_made_of_added_ones() {
        let added = BUILT_IN.iter().try_fold(Registry(Vec::new()), |registry, world| registry.with(*world));
        assert_eq!(added.unwrap().0.len(), BUILT_IN.len());
    }
}
