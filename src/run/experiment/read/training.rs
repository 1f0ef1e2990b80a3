//! Reading `training`, and the words `all` and `wide` that imply it.

use super::across::{WIDE, settings_sets};
use crate::error::{Error, Result};
use crate::input::{InputFile, Value, choose, position, same_name};
use crate::policy::{Role, Side};
use crate::run::experiment::budget::HALL_OF_FAME_KEYS;
use crate::run::experiment::evolving_side::{EvolvingSide, Opponents};
use crate::run::experiment::file::EvolveSection;
use crate::search::{Algorithm, Columns};
use crate::world::{Settings, Spec};

/// In `against`, it stands for every preset.
const ALL: &str = "all";

/// Whether a name in `against` stands for every preset of this `role`.
pub fn is_all(name: &str, role: Role) -> bool {
    same_name(name, ALL) && position(name, role.preset_names()).is_none()
}

pub fn is_wide(evolve: &EvolveSection) -> bool {
    let items = evolve.across.as_ref().and_then(|across| across.get_ref().items().ok()).unwrap_or_default();
    matches!(&items[..], [only] if only.0.as_str().is_some_and(|word| same_name(word, WIDE)))
}

/// The kind that is named, or else the one that the other keys imply for these evolving `sides`.
pub fn opponents(
    input: &InputFile<'_>,
    evolve: &EvolveSection,
    spec: &'static Spec,
    algorithm: &Algorithm,
    sides: &[Side],
) -> Result<Opponents> {
    let against =
        evolve.against.iter().flat_map(|names| names.get_ref().paths(input.folder(&evolve.against)));
    let has_all = against.into_iter().any(|name| is_all(name, spec.role(sides[0].other())));
    let hall_key = HALL_OF_FAME_KEYS.into_iter().find(|key| input.entry("search", key).is_some());
    let seeks_one_genome = algorithm.columns == Columns::OneObjective;
    let implied = match sides {
        [_] if is_wide(evolve) || has_all && seeks_one_genome => Opponents::Wide,
        [_] => Opponents::Fixed,
        _ if hall_key.is_some() => Opponents::HallOfFame,
        _ => Opponents::League,
    };
    let named = input.read(&evolve.training, |name| {
        match Opponents::ALL[choose(name, Opponents::ALL.map(Opponents::name), "training", "")?] {
            named if named.evolve() == implied.evolve() => Ok(named),
            named => Err(Error::input(format!(
                "`training` is `{}`, and `side` is {}; change `side`, or use {}",
                named.name(),
                if implied.evolve() { "`both`" } else { "one side" },
                if implied.evolve() { "`league` or `hall-of-fame`" } else { "`fixed` or `wide`" }
            ))),
        }
    })?;
    let opponents = named.unwrap_or(implied);
    if let Some(key) = hall_key.filter(|_| opponents == Opponents::League) {
        let why = format!("`{key}` is for the hall of fame, and `training` is `league`; remove one of them");
        input.refuse(&input.get::<Value>("search", key)?, why)?;
    }
    if opponents == Opponents::Wide && !seeks_one_genome {
        let why = format!(
            "`{}` cannot train widely, since the scores that it keeps would be of other cases; list the sets in `across`, \
             or use `auto`",
            algorithm.name
        );
        input.refuse(&evolve.training, &why)?;
        input.refuse(&evolve.across, why)?;
    }
    if is_wide(evolve) && !opponents.are_drawn() {
        let why = format!(
            "`across` is `{WIDE}`, which draws its cases, and the training is `{}`, which does not; list the sets, or remove `{}`",
            opponents.name(),
            hall_key.filter(|_| named.is_none()).unwrap_or("training")
        );
        input.refuse(&evolve.across, why)?;
    }
    Ok(opponents)
}

/// The sets that `wide` stands for: those of the key `wide_sets`, or else the world's.
pub fn wide_sets(
    input: &InputFile<'_>,
    evolve: &EvolveSection,
    base: &Settings,
    sides: &[EvolvingSide],
) -> Result<Vec<Settings>> {
    if !is_wide(evolve) {
        input.refuse(
            &evolve.wide_sets,
            format!("`wide_sets` is for `across = \"{WIDE}\"`; set that, or remove it"),
        )?;
        return Ok(Vec::new());
    }
    let own = input.read(&evolve.wide_sets, |sets| settings_sets("wide_sets", sets, base))?;
    let mut sets =
        own.unwrap_or_else(|| base.moved(&Vec::from_iter(sides.iter().map(|side| &side.ancestor))));
    let has_room = |set: &Settings, side: &EvolvingSide| {
        side.scoring.individuals().is_none() || set.several_agents(side.side()).is_ok()
    };
    sets.retain(|set| set != base && sides.iter().all(|side| has_room(set, side)));
    Ok(sets)
}
