//! The `redqueen` program with two worlds of standard test functions, for `compare.py` beside this file.

use std::process::ExitCode;
use std::sync::LazyLock;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use redqueen::{Episode, Gene, Metric, Outcome, Preset, Registry, Result, Setting, Spec, Species, World};

const SETTINGS: &[Setting] = &[
    Setting::choice("function", &["sphere", "ellipsoid", "rosenbrock"]),
    Setting::real("noise", 1.0, 0.0, 1e6).about("Standard deviation of what is added to the cost"),
];
const METRICS: &[Metric] = &[Metric::new("cost", "")];
const START: &[Preset] = &[Preset::new("start", &[])];

static WORLDS: LazyLock<[Functions; 2]> = LazyLock::new(|| [10, 100].map(Functions::new));

/// The prey's genes are the function's arguments.
struct Functions(&'static Spec);

impl Functions {
    fn new(genes: usize) -> Self {
        let gene = |place| Gene::linear(format!("x{place}").leak(), 3.0, -5.0, 5.0);
        let prey = Species::new(Vec::from_iter((0..genes).map(gene)).leak(), START, "-cost");
        let name = format!("functions{genes}").leak();
        Self(Box::leak(Box::new(Spec::new(name, SETTINGS, prey, Species::new(&[], START, "cost"), METRICS))))
    }
}

impl World for Functions {
    fn spec(&self) -> &'static Spec {
        self.0
    }

    fn play(&self, episode: &mut Episode<'_>) -> Result<Outcome> {
        let &[function, noise] = episode.settings().values() else { unreachable!("as in SETTINGS") };
        let (x, square) = (episode.prey().genes(), |value: f64| value * value);
        let weight = |place: usize| libm::exp10(6.0 * place as f64 / (x.len() - 1) as f64);
        let cost: f64 = match function as usize {
            0 => x.iter().copied().map(square).sum(),
            1 => x.iter().enumerate().map(|(place, &x)| weight(place) * square(x)).sum(),
            _ => x.windows(2).map(|x| 100.0 * square(x[1] - square(x[0])) + square(1.0 - x[0])).sum(),
        };
        // All genomes of a generation share their seeds. Were the noise the seed's alone, it would change no rank.
        let mixed = |seed: u64, gene: &f64| {
            (seed ^ gene.to_bits()).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32)
        };
        let mut random = Xoshiro256PlusPlus::seed_from_u64(x.iter().fold(episode.seed(), mixed));
        let (radius, angle) = (1.0 - random.random::<f64>(), std::f64::consts::TAU * random.random::<f64>());
        let normal = (-2.0 * libm::log(radius)).sqrt() * libm::cos(angle);
        Ok(Outcome::new([Some(cost + noise * normal)], 1))
    }
}

fn main() -> Result<ExitCode> {
    // A plain `cargo bench` gives only this flag.
    if std::env::args().skip(1).eq(["--bench"]) {
        println!("noisy: run it with `python3 benches/noisy/compare.py`");
        return Ok(ExitCode::SUCCESS);
    }
    let registry = WORLDS.iter().try_fold(Registry::default(), |registry, world| registry.with(world))?;
    Ok(redqueen::command_line(&registry))
}
