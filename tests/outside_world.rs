//! A world from outside the crate, through the public API alone.

#[path = "../examples/commons/world.rs"]
mod commons;
#[path = "../examples/meadow/world.rs"]
mod meadow;
#[path = "../examples/burrow/world.rs"]
mod world;

use commons::Commons;
use meadow::Meadow;
use redqueen::{
    Agents, Comparison, Episode, ErrorKind, Evaluator, Experiment, Gene, Metric, Outcome, Policy, Preset,
    Registry, Result, Run, Setting, Settings, Side, Spec, Species, Summary, Team, Tournament, World,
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

/// With a price `c` on distance, the mean fitness is `d (1 − d) − c d`, which is greatest at `(1 − c) / 2`.
#[test]
fn evolution_finds_the_known_optimum_of_a_cost_or_else_the_nearer_bound() {
    for (bounds, distance, tolerance) in
        [("[0, 1]", 0.3, 0.05), ("[0.5, 0.9]", 0.5, 0.02), ("[0, 0.08]", 0.08, 0.005)]
    {
        let (champion, summary) =
            evolve(&format!("evolve.fitness = 'meal - 0.4 * distance'\nevolve.bounds.distance = {bounds}"));
        assert!((champion.gene("distance").unwrap() - distance).abs() < tolerance, "{champion:?}");
        assert!(
            (summary.test[0].fitness.mean.unwrap() - distance * (0.6 - distance)).abs() < 0.005,
            "{summary:?}"
        );
    }
}

/// `bold` is the paper's best in both sets. The leads over it are `d − 0.8` without danger and `d (1 − d) − 0.16` with it.
/// The least is greatest at 0.8, and their mean at 1.
#[test]
fn the_worst_lead_and_the_mean_have_their_own_known_optima() {
    for (aggregate, distance) in [("worst-lead", 0.8), ("mean", 1.0)] {
        let (champion, _) = evolve(&format!(
            "evolve.across = [{{ danger = 0 }}, {{ danger = 1 }}]\nevolve.aggregate = '{aggregate}'"
        ));
        assert!((champion.gene("distance").unwrap() - distance).abs() < 0.1, "{champion:?}");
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

/// The mean help of the last generation of a public-goods game with a cost of 1. It began at a half.
fn evolved_help(relatedness: f64, benefit: f64) -> f64 {
    let text = format!(
        "world = 'commons'\nsettings.benefit = {benefit}\nevolve = {{ selection = 'individual', relatedness = {relatedness} }}\n\
         search = {{ population = 300, generations = 60, episodes = 2, test_episodes = 2, curve_episodes = 1 }}"
    );
    let (registry, folder) = (Registry::default().with(&Commons).unwrap(), tempfile::tempdir().unwrap());
    let run = Run::create(Experiment::parse(&text, &registry).unwrap(), &folder.path().join("run")).unwrap();
    run.finish(&Evaluator::new(Some(1)).unwrap()).unwrap();
    let generations = std::fs::read_to_string(folder.path().join("run/generations.csv")).unwrap();
    let mean_payoff: f64 = generations.lines().last().unwrap().split(',').nth(3).unwrap().parse().unwrap();
    mean_payoff / (benefit - 1.0)
}

/// Hamilton's rule.
#[test]
fn helping_spreads_if_relatedness_is_above_cost_over_benefit_and_dies_out_below_it() {
    for (benefit, below, above) in [(2.0, 0.4, 0.6), (5.0, 0.1, 0.3), (1.5, 0.0, 1.0)] {
        let [below, above] = [below, above].map(|relatedness| evolved_help(relatedness, benefit));
        assert!(below < 0.15 && above > 0.85, "{below} and {above} with a benefit of {benefit}");
    }
}

/// The error of one episode of a team of the world's first prey, twice over.
fn refusal_of_twins(world: &'static dyn World) -> redqueen::Error {
    let [prey, predator] =
        [Side::Prey, Side::Predator].map(|side| world.spec().role(side).presets().next().unwrap());
    let twins = Team::new([(prey.clone(), 1.0), (prey, 1.0)]).unwrap();
    let comparison = Comparison::of_teams(Settings::new(world), vec![twins], vec![predator.into()]);
    comparison.episodes(1).run(&Evaluator::new(Some(1)).unwrap()).err().unwrap()
}

#[test]
fn a_world_that_has_not_opted_in_refuses_mixed_teams_and_individual_selection() {
    let text = "world = 'burrow'\nevolve.selection = 'individual'";
    let individual = Experiment::parse(text, &Registry::default().with(&Burrow).unwrap()).unwrap_err();
    for error in [refusal_of_twins(&Burrow), individual] {
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.to_string().contains("the prey of burrow cannot play as a mixed team"), "{error}");
    }
}

#[test]
fn a_world_that_opts_in_and_gives_too_few_outcomes_fails_with_the_reason() {
    struct Forgetful;

    impl World for Forgetful {
        fn spec(&self) -> &'static Spec {
            const SIDE: Species = Species::new(&[], &[Preset::new("plain", &[])], "score");
            const SCORE: Metric = Metric::new("score", "");
            static SPEC: Spec = Spec::new("forgetful", &[], SIDE, SIDE, &[SCORE])
                .agents(Side::Prey, Agents::new(SCORE, |_| 3));
            &SPEC
        }

        fn play(&self, _: &mut Episode<'_>) -> Result<Outcome> {
            Ok(Outcome::new([Some(1.0)], 3).with_agents(Side::Prey, [1.0, 1.0]))
        }
    }

    assert!(refusal_of_twins(&Forgetful).to_string().ends_with("must give 3, each finite"));
}

#[test]
fn a_team_refuses_a_member_of_another_world() {
    let members =
        [Burrow.spec(), Commons.spec()].map(|spec| (spec.role(Side::Prey).presets().next().unwrap(), 1.0));
    assert!(Team::new(members).unwrap_err().to_string().contains("`half` is for the prey of commons"));
}

#[test]
fn an_agents_network_matches_a_hand_calculation_and_remembers() {
    // `alarm` is 0.25 + `fox` ÷ 2. `swerve` is the memory, which moves a quarter of the way to `middle_left` in a step.
    let file = r#"{"network": {"observations": ["fox", "middle_ahead", "middle_left"], "actions": ["alarm", "swerve"],
        "hidden": [], "memory": 1, "weights": [0.25, 0.5, 0, 0, 0,  0, 0, 0, 0, 1,  0, 0, 0, 1, 0]}}"#;
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hare.json"), file).unwrap();
    let hare = Meadow.spec().role(Side::Prey).find("hare.json", folder.path()).unwrap();
    let mut network = hare.agent_network().unwrap();
    assert_eq!(network.act(&[1.0, 0.0, 1.0]).unwrap(), [0.75, 0.0]);
    assert_eq!(network.act(&[4.0, 0.0, 0.0]).unwrap(), [1.0, 0.25]);
    assert_eq!(network.preference([1.0, 0.0], 1.0), 1.0);
    for observation in [&[0.0; 2][..], &[0.0, f32::NAN, 0.0]] {
        assert!(
            network.act(observation).unwrap_err().to_string().ends_with("must give 3 numbers, each finite")
        );
    }
}

#[test]
fn a_network_evolves_in_an_outside_world_and_beats_its_start() {
    let (registry, runs) = (Registry::default().with(&Meadow).unwrap(), tempfile::tempdir().unwrap());
    let experiment = Experiment::parse(include_str!("../examples/meadow/neural.toml"), &registry).unwrap();
    let evaluator = Evaluator::new(Some(2)).unwrap();
    Run::create(experiment, &runs.path().join("run")).unwrap().finish(&evaluator).unwrap();
    let [hares, fox] = [Side::Prey, Side::Predator].map(|side| Meadow.spec().role(side));
    let prey = vec![hares.preset("wary").unwrap(), hares.find("run", runs.path()).unwrap()];
    let tournament =
        Comparison::new(Settings::new(&Meadow), prey, fox.presets().collect()).run(&evaluator).unwrap();
    let gain = &tournament.differences[0].difference;
    assert!(gain.significant && gain.estimate.mean > Some(0.0), "{gain:?}");
}

#[test]
fn rules_play_in_an_outside_world_with_noise_that_follows_the_seed() {
    let folder = tempfile::tempdir().unwrap();
    let play = |text: &str, threads| {
        std::fs::write(folder.path().join("hare.toml"), text).unwrap();
        let [hares, fox] = [Side::Prey, Side::Predator].map(|side| Meadow.spec().role(side));
        let prey = vec![hares.find("hare.toml", folder.path()).unwrap()];
        let comparison = Comparison::new(Settings::new(&Meadow), prey, fox.presets().collect()).episodes(20);
        comparison.run(&Evaluator::new(Some(threads)).unwrap()).map(|all| serde_json::json!(all.cells))
    };
    let linear =
        "[network]\nobservations = ['fox']\nactions = ['swerve']\nhidden = []\nweights = [0.25, 0.5]";
    assert_eq!(play("rules.swerve = '0.25 + 0.5 * fox'", 1).unwrap(), play(linear, 1).unwrap());
    let noisy = play("rules.swerve = 'noise'", 1).unwrap();
    assert_eq!(play("rules.swerve = 'noise'", 3).unwrap(), noisy);
    assert_ne!(play("rules.swerve = '0'", 1).unwrap(), noisy);
    assert!(play("direct = true\nrules.swerve = 1", 1).unwrap_err().to_string().contains("remove `direct`"));
}
