//! Reading `controller`, and the keys that shape a network.

use crate::error::{Error, Result};
use crate::input::{Given, InputFile, Name, Value, choose};
use crate::policy::{NetworkOption, Policy, Role, Shape};
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::file::EvolveSection;
use crate::run::experiment::layout::Layout;
use crate::run::experiment::stages::Stages;
use crate::search::{Algorithm, Columns};

const CONTROLLERS: [&str; 4] = ["factors", "neural", "staged", "rules"];
const DEFAULT_HIDDEN: [usize; 1] = [16];

/// What is to evolve from `start`, by the key `controller`, or else by its `default`. `opponent` is the other side, if that evolves too.
pub fn stages(
    input: &InputFile<'_>,
    evolve: &EvolveSection,
    controller: &Given<Name>,
    default: &str,
    start: &Policy,
    opponent: Option<Role>,
) -> Result<Stages> {
    let role = start.role();
    let own = start.shape();
    let named =
        input.read(controller, |name| match CONTROLLERS[choose(name, CONTROLLERS, "controller", "")?] {
            "rules" if start.rules().is_some() => Ok("rules"),
            "rules" => Err(Error::input(format!(
                "`{}` has no rules; make the start a policy that has, as `redqueen init {}-{}-rules` writes",
                start.name(),
                role.world,
                role.side
            ))),
            other if start.rules().is_some() => Err(Error::input(format!(
                "`{}` has rules, so it cannot be `{other}`; use `rules`, which evolves their constants",
                start.name()
            ))),
            "factors" if own.is_some() => Err(Error::input(format!(
                "`{}` is neural, so its network must evolve; use `neural`",
                start.name()
            ))),
            "factors" => Ok("factors"),
            with_network => role.network_spec().map(|_| with_network),
        })?;
    let switch = |key, value: &Given<Value>| input.read(value, |value| value.switch(key));
    let evolves_genes = switch("evolve_genes", &evolve.evolve_genes)?;
    let is_staged = match named.unwrap_or(default) {
        "factors" => return Ok(Stages::default()),
        "rules" => return Ok(Stages { evolves_genes: evolves_genes.unwrap_or(false), ..Stages::default() }),
        with_network => with_network == "staged",
    };
    let hidden = evolve.hidden.as_ref().map_or(&DEFAULT_HIDDEN[..], |hidden| &hidden.get_ref().0).to_vec();
    let defaults = if is_staged { Shape::recommended(hidden) } else { Shape::plain(hidden) };
    let mut shape = defaults.read_options(input, "evolve", role, opponent, own)?;
    // A start's network keeps its layers, but a linear one still has the stage of hidden layers before it.
    let deeper = Shape { hidden: defaults.hidden, ..shape };
    if is_staged && shape.hidden.is_empty() && own.is_some() && !deeper.hidden.is_empty() {
        let actions = role.network_spec()?.actions.len();
        if deeper.can_hold_linear(actions) {
            shape = deeper;
        } else {
            let (name, outputs) = (start.name(), shape.outputs(actions));
            let why = format!(
                "`hidden` is {:?}, which cannot hold the linear layer of `{name}`; give each layer at least {outputs} units, or write []",
                deeper.hidden
            );
            input.refuse(&evolve.hidden, why)?;
        }
    }
    // A network that passes a limit is blamed on the first key that adds to it.
    if let Err(error) = Layout::of(role).reshaped(&start.base(), shape.clone()) {
        input.refuse(&evolve.hidden, error.to_string())?;
        NetworkOption::keys()
            .try_for_each(|key| input.refuse(&input.get::<Value>("evolve", key)?, error.to_string()))?;
    }
    Ok(Stages {
        network: Some(shape),
        is_staged,
        evolves_genes: evolves_genes.unwrap_or(is_staged),
        grows: switch("grow", &evolve.grow)?.unwrap_or(false),
    })
}

/// Refuses the keys of a network that none of the `sides` honours, and stages that the `algorithm` cannot have.
pub fn check_stages(
    input: &InputFile<'_>,
    evolve: &EvolveSection,
    algorithm: &Algorithm,
    sides: &[EvolvingSide],
) -> Result<()> {
    let shapes = Vec::from_iter(sides.iter().flat_map(|side| &side.stages.network));
    let Some(shape) = shapes.last() else {
        let has_rules = sides.iter().any(|side| side.start.rules().is_some());
        let keys = ["hidden", "evolve_genes", "grow"].into_iter().chain(NetworkOption::keys());
        return keys.filter(|&key| key != "evolve_genes" || !has_rules).try_for_each(|key| {
            let why = format!("`{key}` is for a network; set `controller = \"neural\"`, or remove it");
            input.refuse(&input.get::<Value>("evolve", key)?, why)
        });
    };
    // `hidden` shapes each new network, and a start that has a network keeps it.
    if evolve
        .hidden
        .as_ref()
        .is_some_and(|hidden| shapes.iter().all(|shape| shape.hidden != hidden.get_ref().0))
    {
        input.refuse(&evolve.hidden, format!("`hidden` must be {:?}, as in the start", shape.hidden))?;
    }
    let why = "needs an algorithm that seeks one best genome, such as `auto`, since a stage goes on from one champion";
    for EvolvingSide { stages, .. } in sides.iter().filter(|_| algorithm.columns != Columns::OneObjective) {
        if stages.is_staged {
            input.refuse(&evolve.controller, format!("`staged` {why}; use `factors` or `neural`"))?;
        } else if stages.grows {
            input.refuse(&evolve.grow, format!("`grow` {why}; remove it"))?;
        }
    }
    Ok(())
}
