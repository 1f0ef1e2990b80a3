//! The commented policy file of rules that `init` writes for a side.

use std::fmt::Write;

use crate::policy::{Role, Signal, is_lateral};

/// What a side's template is called, if the side can have rules.
pub fn name(role: Role) -> Option<String> {
    role.species.network_spec.map(|_| format!("{}-{}-rules", role.world, role.side))
}

/// Its comments call the file by these words. Its rule begins at nothing, so it plays as its base until it is changed.
pub fn text(role: Role, file: &str) -> String {
    let (Role { world, side, species }, outputs) = (role, role.outputs());
    let observations = species.network_spec.map_or(&[][..], |spec| spec.observations);
    let quoted = |text: &str| toml::Value::from(text);
    let [world_value, side_value, base] = [world, side.name(), species.presets[0].name].map(quoted);
    let preset = species.presets[0].name;
    // It turns by where something lies, if the side has such signals.
    let lateral = |signals: &[Signal]| {
        signals.iter().find(|signal| is_lateral(signal.name)).unwrap_or(&signals[0]).name
    };
    let (action, observation) = (lateral(&outputs), lateral(observations));
    let [observed, actions] = [observations, &outputs].map(listed);
    format!(
        r#"# Rules for the {side} of {world}: a policy of your own. The manual's rules.md has the whole language.
#
#   redqueen compare --world {world} --{side} {preset},{file}
#   redqueen sweep --world {world} --{side} {file} --vary {side}.strength=-1..1:0.25
#
# To tune its constants, name this file as the `start` of an experiment.
world = {world_value}
side = {side_value}
base = {base}  # the preset whose senses and genes it has
# direct = true  # the rules steer alone, and do not correct the base

# Each rule gives one action, from -1 to 1. An action without a rule is 0, which leaves the base as it is.
{actions}#
# A formula can read these observations, your values and constants, `step`, and `noise` from -1 to 1.
{observed}#
# It has + - * / ^ < <= > >= == != and or not, and if(c, a, b), clamp(x, low, high), min, max, abs, sign, sqrt, exp, log, sin, cos.
[rules]
{action} = "strength * smoothed"

# Values are formulas with names. `last_NAME` is what one was in the agent's last step, and 0 at first.
[values]
smoothed = "0.5 * last_smoothed + 0.5 * {observation}"

# Constants are genes: they can be swept, and they evolve.
[constants]
strength = 0

[bounds]
strength = [-2, 2]
"#
    )
}

fn listed(signals: &[Signal]) -> String {
    let widest = signals.iter().map(|signal| signal.name.len()).max().unwrap_or(0);
    signals.iter().fold(String::new(), |mut lines, signal| {
        let _ = writeln!(lines, "#   {:widest$}  {}", signal.name, signal.about.replace('\n', " "));
        lines
    })
}
