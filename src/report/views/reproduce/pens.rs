//! The pens of the trials in one panel.

use crate::policy::Side;
use crate::report::render::chart::Pen;
use crate::report::render::palette::Pens;
use crate::study::reproduce::parse_trial;
use crate::world::World;

/// For each trial, the pen of its prey, or of its predators if only they differ within the panel.
///
/// The `heading` and the label of each of the `trials` are written as in `paper.toml`.
pub fn policy_pens<T>(world: &'static dyn World, heading: &str, trials: &[(String, T)]) -> Vec<Pen> {
    let pair = |(label, _): &(String, T)| {
        // A trial that adds nothing to the heading has a label that is no trial.
        let trial =
            parse_trial(world, &format!("{heading} {label}")).or_else(|_| parse_trial(world, heading));
        trial.map(|trial| [trial.prey, trial.predator].map(|policy| policy.name().to_owned()))
    };
    let pairs: Vec<[String; 2]> = trials.iter().map(pair).map(Result::unwrap_or_default).collect();
    let differ = |side: usize| pairs.iter().any(|pair| pair[side] != pairs[0][side]);
    let side = usize::from(differ(1) && !differ(0));
    let pens = Pens::new(world.spec().role(Side::BOTH[side]), []);
    pairs.iter().map(|pair| pens.of(&pair[side])).collect()
}

/// The same for lines, which only their pens tell apart. Lines that share a policy get pens that no policy has.
pub fn line_pens<T>(world: &'static dyn World, heading: &str, lines: &[(String, T)]) -> Vec<Pen> {
    let pens = policy_pens(world, heading, lines);
    let repeats = pens.iter().enumerate().any(|(place, pen)| pens[..place].contains(pen));
    if repeats { (0..pens.len()).map(Pen::neutral).collect() } else { pens }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Registry;

    #[test]
    fn a_line_has_the_pen_of_the_policy_that_sets_it_apart() {
        let world = Registry::default().find("savanna").unwrap();
        let pens =
            |labels: [&str; 2]| line_pens(world, "ratio=2", &labels.map(|label| (label.to_owned(), ())));
        assert_eq!(pens(["unaware", "defaults"]), [Pen::preset(3, false), Pen::preset(0, false)]);
        assert_eq!(pens(["vs png", "vs chaser"]), [Pen::preset(2, true), Pen::preset(0, true)]);
        assert_eq!(pens(["mfi=9", "mfi=10"]), [Pen::neutral(0), Pen::neutral(1)]);
    }
}
