//! A small world. Each day a rabbit forages at some distance from its burrow, and a fox may chase it home.
//!
//! A day's meal is as large as the distance `d`, and is lost with chance `danger × patrol × d`. So the mean meal is
//! `d (1 − danger × patrol × d)`, and the best distance is `1 / (2 × danger × patrol)`.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use redqueen::{Episode, Gene, Metric, Outcome, Preset, Result, Setting, Spec, Species, World};

const SETTINGS: &[Setting] = &[
    Setting::whole("days", 200, 1, 1_000_000).about("Length of an episode"),
    Setting::real("danger", 1.0, 0.0, 1.0).about("Chance that a fox on patrol sees a rabbit at distance 1"),
];

const RABBIT: Species = Species::new(
    &[Gene::linear("distance", 0.1, 0.0, 1.0).about("How far from the burrow it forages")],
    &[Preset::new("timid", &[]), Preset::new("bold", &[("distance", 0.8)])],
    "meal",
);

const FOX: Species = Species::new(
    &[Gene::linear("patrol", 1.0, 0.0, 1.0).about("Share of the days on which it hunts")],
    &[Preset::new("tireless", &[])],
    "-meal",
);

const METRICS: &[Metric] = &[
    Metric::new("meal", "").range(0.0, 1.0).about("Mean food eaten in a day"),
    Metric::new("first_chase", "days").about("Day of the first chase, if there was one"),
];

static SPEC: Spec =
    Spec::new("burrow", SETTINGS, RABBIT, FOX, METRICS).about("A rabbit weighs food against safety");

pub struct Burrow;

impl World for Burrow {
    fn spec(&self) -> &'static Spec {
        &SPEC
    }

    fn play(&self, episode: &mut Episode<'_>) -> Result<Outcome> {
        let &[days, danger] = episode.settings().values() else { unreachable!("as in SETTINGS") };
        let (distance, patrol) = (episode.prey().genes()[0], episode.predator().genes()[0]);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(episode.seed());
        let (mut food, mut first_chase) = (0.0, None);
        for day in 1..=days as u32 {
            episode.keep_going()?;
            if random.random::<f64>() < danger * patrol * distance {
                first_chase.get_or_insert(f64::from(day));
            } else {
                food += distance;
            }
        }
        Ok(Outcome::new([Some(food / days), first_chase], 2 * days as u64))
    }
}
