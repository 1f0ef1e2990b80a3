//! The settings and the policies of a study, and changing them by name.

use super::trial::Key;
use crate::error::{At, Result};
use crate::input::{Value, split_assignment};
use crate::policy::{Policy, Side};
use crate::world::{Assignment, Settings};

/// Who plays, and in which settings.
pub struct Lineup {
    pub settings: Settings,
    pub prey: Vec<Policy>,
    pub predators: Vec<Policy>,
    /// The genes that were changed in every policy of a side.
    pub genes: Vec<Assignment>,
    /// Every setting and gene that was assigned.
    pub assigned: Vec<Key>,
}

impl Lineup {
    /// Makes the changes that `--set` asks for. Of two for one key, the later wins.
    pub fn new(
        settings: Settings,
        prey: Vec<Policy>,
        predators: Vec<Policy>,
        set: &[String],
    ) -> Result<Self> {
        let mut lineup = Self { settings, prey, predators, genes: Vec::new(), assigned: Vec::new() };
        for assignment in set {
            lineup.assign(assignment).at(format_args!("--set {assignment}"))?;
        }
        Ok(lineup)
    }

    fn assign(&mut self, assignment: &str) -> Result<()> {
        let (key, value) = split_assignment(assignment)?;
        let (key, value) = (Key::parse(key, &self.settings)?, Value::typed(value));
        self.assigned.push(key);
        match key {
            Key::Setting(name) => self.settings.assign(name, &value),
            Key::Gene(side, name) => {
                let policies = if side == Side::Prey { &mut self.prey } else { &mut self.predators };
                policies.iter_mut().try_for_each(|policy| policy.assign(name, &value))?;
                let (key, value) = (key.to_string(), policies.first().and_then(|policy| policy.gene(name)));
                self.genes.retain(|earlier| earlier.key != key);
                self.genes.extend(value.map(|value| Assignment { key, value: value.to_string() }));
                Ok(())
            }
        }
    }
}
