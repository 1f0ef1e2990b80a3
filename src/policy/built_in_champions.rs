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
    ($folder:literal $(, $name:literal: $about:literal)*) => {
        champions!(@list $folder,
            "evolved": "Factors tuned against the paper's opponents",
            "evolved-neural": "A network on top of `evolved`",
            "evolved-staged": "Factors and then a network, by `staged` and `auto`"
            $(, $name: $about)*
        )
    };
    (@list $folder:literal $(, $name:literal: $about:literal)*) => {
        &[$($crate::policy::BuiltInChampion {
            name: $name,
            about: $about,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/results/champions/", $folder, "/", $name, ".json")),
        }),*]
    };
}
pub(crate) use champions;
