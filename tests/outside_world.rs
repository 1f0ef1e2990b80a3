//! A world from outside the crate, through the public API alone.

#[path = "../examples/burrow/world.rs"]
mod world;

use redqueen::{
    Comparison, Episode, ErrorKind, Evaluator, Experiment, Gene, Metric, Outcome, Policy, Preset, Registry,
    Result, Run, Setting, Settings, Side, Spec, Species, Summary, Tournament, World,
};
use world::Burrow;

/// Evolves rabbits from `timid`, with more lines for the experiment file.
fn evolve(lines: &str) -> (Policy, Summary) {
    let registry = Registry::default().with(&Burrow).unwrap();
    let text = format!("world = 'burrow'\nsearch.generations = 12\n{lines}");
    let runs = tempfile::tempdir().unwrap();
    let run =
        Run::create(Experiment::parse(&text, &registry).unwrap(), &runs.path().join("evolved")).unwrap();
    let summary = run.finish(&Evaluator::new(Some(2)).unwrap()).unwrap();
    (Burrow.spec().role(Side::Prey).find("evolved", runs.path()).unwrap(), summary)
}

fn compare(days: u32, distances: [f64; 2]) -> Tournament {
    let timid = Burrow.spec().role(Side::Prey).preset("timid").unwrap();
    let prey = distances.map(|distance| timid.clone().with_gene("distance", distance).unwrap());
    let foxes = Burrow.spec().role(Side::Predator).presets().collect();
    let comparison =
        Comparison::new(Settings::new(&Burrow).with("days", days).unwrap(), prey.to_vec(), foxes);
    comparison.episodes(400).run(&Evaluator::new(Some(2)).unwrap()).unwrap()
}

#[test]
fn evolution_finds_the_known_optimum() {
    for (danger, distance, meal) in [(1.0, 0.5, 0.25), (0.625, 0.8, 0.4)] {
        let (champion, summary) = evolve(&format!("settings.danger = {danger}"));
        assert!((champion.gene("distance").unwrap() - distance).abs() < 0.05, "{champion:?}");
        assert!((summary.test[0].fitness.mean.unwrap() - meal).abs() < 0.01, "{summary:?}");
    }
}

#[test]
fn a_comparison_finds_the_known_difference() {
    // 0.5 × 0.5 − 0.1 × 0.9
    let difference = compare(200, [0.1, 0.5]).differences[0].difference;
    assert!(
        difference.significant && (difference.estimate.mean.unwrap() - 0.16).abs() < 0.003,
        "{difference:?}"
    );
}

#[test]
fn a_metric_is_averaged_over_the_episodes_that_have_it() {
    // In one day, a rabbit is chased on day 1 or never, and eats only if it is not.
    let tournament = compare(1, [0.5, 0.0]);
    let [meal, chase] = ["meal", "first_chase"].map(|name| tournament.cells[0].metric(name).unwrap());
    let fed = (meal.mean.unwrap() * 400.0 / 0.5).round() as usize;
    assert!((150..250).contains(&fed));
    assert_eq!((meal.n, chase.n, chase.mean), (400, 400 - fed, Some(1.0)));

    let never = &serde_json::to_value(&tournament).unwrap()["cells"][1]["metrics"]["first_chase"];
    assert_eq!(*never, serde_json::json!({"mean": null, "se": null, "ci95": null, "n": 0}));
}

#[test]
fn a_missing_fitness_never_ranks_above_a_real_one() {
    // Every real fitness is −1 or less, so a rabbit that is never chased would win if its fitness counted as 0.
    let (champion, summary) = evolve("settings.days = 10\nevolve.fitness = '-first_chase'");
    assert!(champion.gene("distance").unwrap() > 0.9, "{champion:?}");
    assert_eq!(summary.test[0].fitness.n, 400);
}

#[test]
fn a_run_whose_fitness_is_always_missing_ends_with_no_figure() {
    let (_, summary) = evolve("settings.danger = 0\nevolve.fitness = 'first_chase'");
    assert_eq!((summary.test[0].fitness.mean, summary.test[0].fitness.n), (None, 0));
}

/// A world that is only ever declared.
struct Declared(&'static Spec);

impl World for Declared {
    fn spec(&self) -> &'static Spec {
        self.0
    }

    fn play(&self, _: &mut Episode<'_>) -> Result<Outcome> {
        unreachable!("no test plays it")
    }
}

#[test]
fn a_faulty_declaration_is_refused_with_its_fault() {
    const GENE: Gene = Gene::linear("pace", 0.5, 0.0, 1.0);
    const PRESET: Preset = Preset::new("plain", &[]);
    const SOUND: Species = Species::new(&[GENE], &[PRESET], "score");
    const SCORE: Metric = Metric::new("score", "");
    const SIZE: Setting = Setting::whole("size", 1, 1, 9);
    const fn with_prey(prey: Species) -> Spec {
        Spec::new("new", &[SIZE], prey, SOUND, &[SCORE])
    }
    const FAULTS: [(Spec, &str); 11] = [
        (Spec::new("Savanna", &[], SOUND, SOUND, &[SCORE]), "`Savanna` already"),
        (Spec::new("new", &[Setting::whole("size", 0, 1, 9)], SOUND, SOUND, &[SCORE]), "`size` is `0`"),
        (Spec::new("new", &[SIZE, SIZE], SOUND, SOUND, &[SCORE]), "two settings"),
        (Spec::new("new", &[], SOUND, SOUND, &[SCORE, Metric::new("Score", "")]), "two metrics"),
        (with_prey(Species::new(&[GENE, GENE], &[PRESET], "score")), "two prey genes"),
        (with_prey(Species::new(&[GENE], &[PRESET, PRESET], "score")), "two prey presets"),
        (with_prey(Species::new(&[GENE], &[], "score")), "no preset"),
        (with_prey(Species::new(&[GENE], &[PRESET], "scores")), "unknown metric `scores`"),
        (with_prey(Species::new(&[Gene::linear("pace", 2.0, 0.0, 1.0)], &[PRESET], "score")), "gene `pace`"),
        (with_prey(Species::new(&[GENE], &[Preset::new("odd", &[("pace", 2.0)])], "score")), "`pace` to 2"),
        (with_prey(Species::new(&[GENE], &[Preset::new("odd", &[("race", 1.0)])], "score")), "sets `race`"),
    ];
    let add = |spec| Registry::default().with(Box::leak(Box::new(Declared(Box::leak(Box::new(spec))))));
    assert!(add(with_prey(SOUND)).is_ok());
    for (spec, fault) in FAULTS {
        let error = add(spec).err().expect(fault);
        assert!(error.kind() == ErrorKind::Input && error.to_string().contains(fault), "{fault}: {error}");
    }
}

#[test]
fn a_setting_of_any_name_reads_back_and_a_side_without_genes_cannot_evolve() {
    const PRESETS: &[Preset] = &[Preset::new("plain", &[])];
    static SPEC: Spec = Spec::new(
        "odd",
        &[Setting::whole("größte Höhe", 1, 1, 9)],
        Species::new(&[Gene::linear("pace", 0.5, 0.0, 1.0)], PRESETS, "score"),
        Species::new(&[], PRESETS, "score"),
        &[Metric::new("score", "")],
    );
    static ODD: Declared = Declared(&SPEC);
    let (registry, folder) = (Registry::default().with(&ODD).unwrap(), tempfile::tempdir().unwrap());
    let parse = |text| Experiment::parse(text, &registry);
    drop(Run::create(parse("world = 'odd'\nsettings.'größte Höhe' = 7").unwrap(), folder.path()).unwrap());
    let stored = Experiment::read(&folder.path().join("experiment.toml"), &registry).unwrap();
    assert!(format!("{stored:?}").contains("größte Höhe"), "{stored:?}");

    let error = parse("world = 'odd'\nevolve.side = 'predator'").unwrap_err();
    assert!(error.to_string().contains("the predator of odd has no genes"), "{error}");
}
