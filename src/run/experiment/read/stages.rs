//! Reading `controller`, and the keys that shape a network.

use crate::error::{Error, Result};
use crate::input::{Given, InputFile, Value, choose};
use crate::policy::{Policy, Role, Shape};
use crate::run::experiment::file::EvolveSection;
use crate::run::experiment::stages::NetworkPlan;

const CONTROLLERS: [&str; 3] = ["factors", "neural", "staged"];
const DEFAULT_HIDDEN: [usize; 1] = [16];

/// What a network has, where the experiment does not say.
struct Defaults {
    shape: fn(Vec<usize>) -> Shape,
    evolves_genes: bool,
    grows: bool,
}

const NEURAL: Defaults = Defaults { shape: Shape::plain, evolves_genes: false, grows: false };
/// `docs/neural.md` says what is known of each option's worth.
const STAGED: Defaults = Defaults { shape: Shape::recommended, evolves_genes: true, ..NEURAL };

/// The network that is to evolve from `start`, if any. `opponent` is the other side, if that evolves too.
pub fn network_plan(
    input: &InputFile<'_>,
    evolve: &EvolveSection,
    start: &Policy,
    opponent: Option<Role>,
) -> Result<Option<NetworkPlan>> {
    let (role, own) = (start.role(), start.network().map(|network| network.shape()));
    let controller = input.read(&evolve.controller, |name| {
        match CONTROLLERS[choose(name, CONTROLLERS, "controller", "")?] {
            "factors" if own.is_some() => Err(Error::input(format!(
                "`{}` is neural, so its network must evolve; use `neural`",
                start.name()
            ))),
            "factors" => Ok("factors"),
            with_network => role.network_spec().map(|_| with_network),
        }
    })?;
    let controller = controller.unwrap_or(start.controller().name());
    if controller == "factors" {
        return Ok(None);
    }
    let defaults = if controller == "staged" { STAGED } else { NEURAL };
    let switch = |key, value: &Given<Value>| input.read(value, |value| value.switch(key));
    let hidden = evolve.hidden.as_ref().map_or(&DEFAULT_HIDDEN[..], |hidden| &hidden.get_ref().0);
    let shape = (defaults.shape)(hidden.to_vec());
    let plan = NetworkPlan {
        shape: shape.read_options(input, "evolve", role, opponent, own)?,
        is_staged: controller == "staged",
        evolves_genes: switch("evolve_genes", &evolve.evolve_genes)?.unwrap_or(defaults.evolves_genes),
        grows: switch("grow", &evolve.grow)?.unwrap_or(defaults.grows),
    };
    // The limits on a network's size.
    input.read(&evolve.hidden, |_| plan.fitted_to(start))?;
    input.read(&evolve.memory, |_| plan.fitted_to(start))?;
    input.read(&evolve.targeting, |_| plan.fitted_to(start))?;
    Ok(Some(plan))
}

/// Refuses the keys of a network that none of the `plans` honours.
pub fn refuse_unused_keys(
    input: &InputFile<'_>,
    evolve: &EvolveSection,
    plans: &[&NetworkPlan],
) -> Result<()> {
    let why = |key| format!("`{key}` is for a network; set `controller = \"neural\"`, or remove it");
    let Some(first) = plans.first() else {
        input.refuse(&evolve.hidden, why("hidden"))?;
        let keys = [
            ("memory", &evolve.memory),
            ("targeting", &evolve.targeting),
            ("steering", &evolve.steering),
            ("evolve_genes", &evolve.evolve_genes),
            ("grow", &evolve.grow),
        ];
        return keys.into_iter().try_for_each(|(key, value)| input.refuse(value, why(key)));
    };
    // `hidden` shapes each new network, and a start that has a network keeps it.
    let is_honoured = |hidden: &[usize]| plans.iter().any(|plan| plan.shape.hidden == hidden);
    if evolve.hidden.as_ref().is_some_and(|hidden| !is_honoured(&hidden.get_ref().0)) {
        input
            .refuse(&evolve.hidden, format!("`hidden` must be {:?}, as in the start", first.shape.hidden))?;
    }
    Ok(())
}
