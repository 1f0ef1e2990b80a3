use std::collections::HashMap;

use super::*;
use crate::error::ErrorKind;
use crate::policy::Side;
use crate::report::render::chart::{Chart, Pen, Rule, Series, Weight};
use crate::run::store::history::History;
use crate::run::store::logs::generations::{Row, StageName};
use crate::run::store::references::{Reference, References};
use crate::stats::Range;
use crate::world::Settings;

/// A noisy rise with the savanna's figures.
fn history(generations: u64, seed: u64) -> History {
    let noise = |index: u64| libm::sin((index * 7 + seed * 1_000_003) as f64 * 12.9898) * 43_758.5 % 1.0;
    let row = |generation: u64| {
        let rise = 1.0 - libm::exp(-4.0 * (generation - 1) as f64 / generations as f64);
        let level = 4000.0 + (2300.0 - 70.0 * seed as f64) * rise;
        let validation = level + 200.0 * noise(3 * generation);
        Row {
            generation,
            episodes: 128 * generation,
            validation: Some(validation),
            best: Some(level + 200.0 + 300.0 * noise(3 * generation + 1)),
            mean: Some(2000.0 + 3000.0 * rise + 250.0 * noise(3 * generation + 2)),
            sd: Some(1300.0 - 600.0 * rise),
            ..Row::default()
        }
    };
    let policies = [("intention", 4080.0), ("cautious", 810.0), ("proximity", 630.0), ("unaware", 385.0)];
    let references = References {
        lead: None,
        fresh_seeds: Some(16),
        world: "savanna".to_owned(),
        side: Side::Prey,
        fitness: "lifespan".to_owned(),
        unit: "steps".to_owned(),
        exact_curve: true,
        policies: policies
            .map(|(name, fitness)| Reference { name: name.to_owned(), fitness: Some(fitness) })
            .into(),
    };
    History { test: None, references, rows: (1..=generations).map(row).collect() }
}

/// A run for each of `lengths`.
pub fn replicates(name: &str, side: Side, lengths: &[u64]) -> Group {
    let mut runs: Vec<_> = lengths.iter().zip(0..).map(|(&length, seed)| history(length, seed)).collect();
    runs.iter_mut().for_each(|run| run.references.side = side);
    group(name, runs)
}

fn group(name: &str, runs: Vec<History>) -> Group {
    let settings = vec![Settings::new(Registry::default().find("savanna").unwrap())];
    Group {
        name: name.to_owned(),
        planned: runs.len(),
        runs,
        settings,
        opponents: Vec::new(),
        start: None,
        definition: None,
        labels: Vec::new(),
        is_training_approximate: false,
        has_challengers: false,
        is_minimised: false,
        range: Range::ANY,
    }
}

pub fn run(name: &str, generations: u64, seed: u64) -> Group {
    group(name, vec![history(generations, seed)])
}

fn chart_of(folders: &[Vec<Group>], x: Option<XAxis>) -> Result<Chart> {
    Ok(Curves::new(folders, x)?.panels(&Registry::default())[0][0].evolved())
}

pub fn fitness_chart(runs: &[Group]) -> Result<Chart> {
    chart_of(&runs.iter().map(|run| vec![run.clone()]).collect::<Vec<_>>(), None)
}

#[test]
fn one_run_has_its_validation_interval_on_top_of_a_band_of_one_sd() {
    let mut night = run("night", 7, 0);
    for (row, score) in night.runs[0].rows.iter_mut().zip([0.0, 0.0, 0.0, 1.0, 3.0, 3.0, 5.0]) {
        row.validation = Some(score);
    }
    let chart = fitness_chart(std::slice::from_ref(&night)).unwrap();
    let [population, validation] = &chart.series[..] else { panic!("there are not two curves") };
    let (centre, sd) = night.runs[0].rows[2].mean.zip(night.runs[0].rows[2].sd).unwrap();
    assert_eq!(population.samples[2].band, Some([centre - sd, centre + sd]));
    // The last four have a mean of 3 and a standard error of √(2/3), and Student's t is 3.182.
    let [low, high] = validation.samples[6].band.unwrap();
    assert!(
        (low - 0.4016).abs() < 1e-3 && (high - 5.5984).abs() < 1e-3 && validation.samples[5].band.is_none()
    );
    assert_eq!((validation.samples[6].y, validation.pen.weight), (Some(3.0), Weight::Bold));
    let keys = Vec::from_iter(chart.legend.iter().map(|key| key.label.split([' ', ':']).next().unwrap()));
    assert_eq!(keys, ["validation", "fixed", "population"]);
}

#[test]
fn a_long_runs_population_is_pooled_and_a_minimised_share_appears_as_itself_within_its_range() {
    let mut night =
        Group { is_minimised: true, range: Range { min: -1.0, max: 0.0 }, ..run("night", 6000, 0) };
    let History { references, rows, .. } = &mut night.runs[0];
    (references.fitness, references.unit) = ("-success".to_owned(), String::new());
    references.policies.iter_mut().for_each(|policy| policy.fitness = Some(-0.75));
    for row in rows {
        // Two generations differ from their mean by 0.125, and each has that deviation within it too.
        let mean = if row.generation % 2 == 0 { -0.25 } else { 0.0 };
        (row.mean, row.sd, row.validation) = (Some(mean), Some(0.125), Some(-0.0625));
    }
    let chart = fitness_chart(&[night]).unwrap();
    let [population, validation] = &chart.series[..] else { panic!("there are not two curves") };
    assert!(population.samples.len() < 70 && validation.samples.len() < 600);
    assert_eq!(population.samples[30].band, Some([0.0, 0.125 + 0.125 * 2.0_f64.sqrt()]));
    assert_eq!(
        (validation.samples[99].y, chart.rules[0].y, &*chart.y.label),
        (Some(0.0625), 0.75, "success")
    );
}

#[test]
fn a_staged_run_has_marks_and_a_running_mean_that_begins_anew_in_each_stage() {
    let mut night = run("night", 6, 0);
    for (row, score) in night.runs[0].rows.iter_mut().zip([3.0, 9.0, 6.0, 0.0, 20.0, 10.0]) {
        let stage = if row.generation < 5 { StageName::Factors } else { StageName::Network { units: 0 } };
        (row.episodes, row.validation, row.stage) =
            (4_u64.pow(row.generation as u32), Some(score), Some(stage));
    }
    let chart = fitness_chart(&[night]).unwrap();
    let [_, steady] = &chart.series[..] else { panic!("there are not two curves") };
    assert_eq!(Vec::from_iter(steady.samples.iter().filter_map(|at| at.y)), [3.0, 9.0, 7.5, 3.0, 20.0, 15.0]);
    assert_eq!(chart.marks, [(1024.0, "linear".to_owned())]);
    assert!(chart.x.log);
}

#[test]
fn equal_references_are_drawn_once_and_unequal_ones_as_a_range() {
    let mut runs = [run("a", 3, 0), run("b", 3, 1)];
    runs[1].runs[0].references.policies[0].fitness = Some(4000.0);
    runs.iter_mut().for_each(|run| run.runs[0].references.policies[3].fitness = None);
    let rules = fitness_chart(&runs).unwrap().rules;
    let rule = |label: &str, preset, y, band| Rule {
        label: label.to_owned(),
        colour: Pen::preset(preset, false).colour,
        y,
        band,
    };
    assert_eq!(rules.len(), 3);
    assert_eq!(rules[0], rule("intention", 0, 4040.0, Some([4000.0, 4080.0])));
    assert_eq!(rules[1], rule("cautious", 1, 810.0, None));
}

#[test]
fn replicates_that_tie_with_a_fixed_policy_lie_on_its_line() {
    let tied = |level: f64| {
        let mut run = climbing(&[level], 10);
        run.references.policies[0].fitness = Some(level);
        run
    };
    let chart = fitness_chart(&[group("ties", [1.0, 8.0, 9.0].map(tied).into())]).unwrap();
    assert_eq!((chart.series[0].samples[0].y, chart.rules[0].y), (Some(8.0), 8.0));
}

#[test]
fn runs_in_other_settings_have_a_panel_and_reference_lines_of_their_own() {
    let mut folders = [run("a", 3, 0), run("b", 3, 1), run("c", 3, 2)].map(|group| vec![group]);
    folders[1][0].settings[0] = folders[1][0].settings[0].clone().with("ratio", 2).unwrap();
    folders[1][0].runs[0].references.policies[0].fitness = Some(3000.0);
    let panels = Curves::new(&folders, None).unwrap().panels(&Registry::default());
    let [usual, other] = [0, 1].map(|place| panels[place][0].among_others());
    assert_eq!([&usual.title, &other.title], ["prey in savanna", "prey in savanna (ratio=2)"]);
    assert_eq!([&usual, &other].map(|it| (it.series.len(), it.rules[0].y)), [(2, 4080.0), (1, 3000.0)]);
    assert!(usual.series.iter().all(|series| series.pen != other.series[0].pen));
}

#[test]
fn twelve_runs_have_twelve_pens() {
    let chart = fitness_chart(&vec![run("a", 3, 0); 12]).unwrap();
    assert_eq!(chart.series.len(), 12);
    for (index, series) in chart.series.iter().enumerate() {
        assert_eq!(chart.legend[index].pen, series.pen);
        assert!(chart.series[..index].iter().all(|other| other.pen != series.pen));
    }
}

#[test]
fn runs_and_references_keep_their_colours_in_any_order() {
    let mut runs = [run("a", 3, 0), run("b", 3, 1)];
    let colours = |runs: &[Group]| {
        let Chart { legend, rules, .. } = fitness_chart(runs).unwrap();
        let keys = legend.into_iter().map(|key| (key.label, key.pen.colour));
        keys.chain(rules.into_iter().map(|rule| (rule.label, rule.colour))).collect::<HashMap<_, _>>()
    };
    let before = colours(&runs);
    runs.reverse();
    runs[0].runs[0].references.policies.reverse();
    assert_eq!(colours(&runs), before);
    assert_ne!(before["a"], before["b"]);
}

#[test]
fn runs_that_measure_different_things_are_refused_by_name() {
    for (world, fitness) in [("swarm", "lifespan"), ("savanna", "-eaten")] {
        let mut other = run("day", 3, 0);
        let references = &mut other.runs[0].references;
        (references.world, references.fitness) = (world.to_owned(), fitness.to_owned());
        let error = fitness_chart(&[run("night", 3, 0), other]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        let named = format!("`night` (lifespan of savanna prey) with `day` ({fitness} of {world} prey)");
        assert!(error.to_string().contains(&named), "{error}");
    }
    assert_eq!(fitness_chart(&[]).unwrap_err().kind(), ErrorKind::Input);
}

/// A run whose validation has these values, at this cost a generation.
fn climbing(values: &[f64], episodes: u64) -> History {
    let mut run = history(values.len() as u64, 0);
    for (row, &value) in run.rows.iter_mut().zip(values) {
        (row.episodes, row.validation) = (row.generation * episodes, Some(value));
    }
    run
}

#[test]
fn replicates_are_a_median_with_quartiles_until_the_first_of_them_ends() {
    let runs =
        vec![climbing(&[1.0, 2.0, 3.0], 10), climbing(&[3.0, 4.0, 5.0], 10), climbing(&[9.0, 10.0], 10)];
    let chart = chart_of(&[vec![group("ga", runs)]], None).unwrap();
    let [all, fewer] = &chart.series[..] else { panic!("there are not two lines") };
    let points = |series: &Series| series.samples.iter().map(|at| (at.x, at.y, at.band)).collect::<Vec<_>>();
    assert_eq!(points(all), [(10.0, Some(3.0), Some([2.0, 6.0])), (20.0, Some(4.0), Some([3.0, 7.0]))]);
    // The third running mean is of the last two scores.
    assert_eq!(points(fewer), [(20.0, Some(4.0), None), (30.0, Some(3.5), None)]);
}

#[test]
fn a_replicate_with_dearer_generations_holds_its_value_between_them() {
    let runs = [climbing(&[1.0, 2.0, 3.0, 4.0], 10), climbing(&[10.0, 20.0], 20)];
    let median = lines::median(&runs, XAxis::Episodes, |row| row.validation, Pen::RULE);
    let values: Vec<_> = median[0].samples.iter().filter_map(|sample| sample.y).collect();
    assert_eq!((median.len(), values), (1, vec![1.0, 6.0, 6.5, 12.0]));
}

#[test]
fn the_x_axis_counts_episodes_when_generations_would_be_unfair() {
    let label = |folders: &[Vec<Group>], x| chart_of(folders, x).unwrap().x.label;
    let [short, long, dear] = [(2, 10), (3, 10), (3, 20)]
        .map(|(rows, cost)| vec![group("a", vec![climbing(&vec![1.0; rows], cost)])]);
    assert_eq!(label(&[short.clone(), long], None), "generation");
    assert_eq!(label(&[short.clone(), dear.clone()], None), "training episodes");
    assert_eq!(label(&[short, dear], Some(XAxis::Generations)), "generation");
    assert_eq!(label(&[vec![replicates("a", Side::Prey, &[2, 2])]], None), "training episodes");
}

fn coevolved(name: &str, lengths: &[u64]) -> Vec<Group> {
    Side::BOTH.map(|side| replicates(name, side, lengths)).into()
}

#[test]
fn coevolution_keeps_scores_against_moving_opponents_apart_from_the_fixed_policies() {
    let folders = [coevolved("race", &[5])];
    let sides = Curves::new(&folders, None).unwrap().panels(&Registry::default()).remove(0);
    let [fixed, moving] = &sides[1].coevolved()[..] else { panic!("there are not two charts") };
    let row = folders[0][1].runs[0].rows[4];
    let running_mean = folders[0][1].runs[0].smoothed().rows[4].validation;
    let last = |chart: &Chart| chart.series.iter().map(|series| series.samples[4].y).collect::<Vec<_>>();
    assert!((last(fixed)[0].unwrap() - running_mean.unwrap()).abs() < 1e-9 && fixed.rules.len() == 4);
    assert_eq!((last(moving), moving.rules.len()), (vec![row.mean], 0));
    assert!(fixed.title.starts_with("predator") && sides.len() == 2);
}

#[test]
fn coevolution_is_not_drawn_with_a_run_of_one_side() {
    let error = chart_of(&[coevolved("race", &[2]), vec![run("night", 2, 0)]], None).unwrap_err();
    assert!(error.to_string().contains("coevolved with"), "{error}");
}
