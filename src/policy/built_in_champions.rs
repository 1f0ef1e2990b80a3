//! The champions that are built into the program.

/// A policy file of `results/champions/`. Unlike a preset, it plays only where it is named.
#[derive(Clone, Copy, Debug)]
pub struct BuiltInChampion {
    pub name: &'static str,
    pub about: &'static str,
    pub text: &'static str,
}

/// The three champions that every side has, and any others, from its folder in `results/champions/`.
macro_rules! champions {
    ($folder:literal $(, $name:tt)*) => {
        champions!(@list $folder, "evolved", "evolved-neural", "evolved-staged" $(, $name)*)
    };
    (@list $folder:literal $(, $name:tt)*) => {
        &[$($crate::policy::BuiltInChampion {
            name: $name,
            about: champions!(@about $name),
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/results/champions/", $folder, "/", $name, ".json")),
        }),*]
    };
    (@about "evolved") => { "Factors tuned against the paper's opponents" };
    (@about "evolved-neural") => { "A network on top of `evolved`" };
    (@about "evolved-neural-16") => { "A larger network on top of `evolved`, trained for longer" };
    (@about "evolved-staged") => { "Factors and then a network, by `staged` and `auto`" };
    (@about "evolved-proximity") => { "Tuned like `evolved`, with the senses of `proximity`" };
    (@about "evolved-individual") => { "The best invader from a selection among individuals" };
    (@about "evolved-generalist") => { "Scored by its worst lead over several prey" };
    (@about "evolved-league") => { "The champion of a league, in which both sides evolved" };
    (@about "evolved-rules") => { "A few rules, distilled from a network that trained against the paper's opponents" };
}
pub(crate) use champions;
