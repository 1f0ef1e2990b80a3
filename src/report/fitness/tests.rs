use super::*;
use crate::error::ErrorKind;
use crate::run::Reference;

/// A noisy rise with the savanna's figures.
pub fn run(name: &str, generations: u64, seed: u64) -> History {
    let noise = |index: u64| libm::sin((index * 7 + seed * 1_000_003) as f64 * 12.9898) * 43_758.5 % 1.0;
    let mut record = f64::MIN;
    let row = |generation: u64| {
        let rise = 1.0 - libm::exp(-4.0 * (generation - 1) as f64 / generations as f64);
        let level = 4000.0 + (2300.0 - 70.0 * seed as f64) * rise;
        record = record.max(level + 200.0 * noise(3 * generation));
        Row {
            generation,
            best: Some(level + 200.0 + 300.0 * noise(3 * generation + 1)),
            mean: Some(2000.0 + 3000.0 * rise + 250.0 * noise(3 * generation + 2)),
            sd: Some(1300.0 - 600.0 * rise),
            best_so_far: Some(record),
            ..Row::default()
        }
    };
    let policies = [("intention", 4080.0), ("cautious", 810.0), ("proximity", 630.0), ("unaware", 385.0)];
    let references = References {
        world: "savanna".to_owned(),
        side: crate::policy::Side::Prey,
        fitness: "lifespan".to_owned(),
        unit: "steps".to_owned(),
        policies: policies
            .map(|(name, fitness)| Reference { name: name.to_owned(), fitness: Some(fitness) })
            .into(),
    };
    History { test: None, name: name.to_owned(), references, rows: (1..=generations).map(row).collect() }
}

#[test]
fn one_run_has_the_steady_curve_on_top_and_a_band_of_one_sd() {
    let history = run("night", 5, 0);
    let chart = fitness_chart(std::slice::from_ref(&history)).unwrap();
    let [mean, best, steady] = &chart.series[..] else { panic!("there are not three curves") };
    let row = history.rows[2];
    let (centre, sd) = (row.mean.unwrap(), row.sd.unwrap());
    assert_eq!(mean.samples[2].band, Some([centre - sd, centre + sd]));
    assert_eq!((best.samples[2].x, best.samples[2].y), (3.0, row.best));
    assert_eq!(
        (steady.samples[2].y, steady.style, steady.pen.weight),
        (row.best_so_far, Style::Steps, Weight::Bold)
    );
}

#[test]
fn equal_references_are_drawn_once_and_unequal_ones_as_a_range() {
    let mut runs = [run("a", 3, 0), run("b", 3, 1)];
    runs[1].references.policies[0].fitness = Some(4000.0);
    runs.iter_mut().for_each(|run| run.references.policies[3].fitness = None);
    let rules = fitness_chart(&runs).unwrap().rules;
    assert_eq!(rules.len(), 3);
    assert_eq!(rules[0], Rule { label: "intention".to_owned(), y: 4040.0, band: Some([4000.0, 4080.0]) });
    assert_eq!(rules[1], Rule { label: "cautious".to_owned(), y: 810.0, band: None });
}

#[test]
fn equal_names_are_told_apart() {
    let names = |names: [&str; 3]| distinct_names(&names.map(|name| run(name, 1, 0)));
    assert_eq!(names(["a", "b", "a"]), ["a (run 1)", "b", "a (run 3)"]);
    assert_eq!(names(["a", "a (run 1)", "a"]), ["a (run 1)", "a (run 1) (run 2)", "a (run 3)"]);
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
fn runs_that_measure_different_things_are_refused_by_name() {
    for (world, fitness) in [("swarm", "lifespan"), ("savanna", "-eaten")] {
        let mut other = run("day", 3, 0);
        (other.references.world, other.references.fitness) = (world.to_owned(), fitness.to_owned());
        let error = fitness_chart(&[run("night", 3, 0), other]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        let named = format!("`night` (lifespan of savanna prey) with `day` ({fitness} of {world} prey)");
        assert!(error.to_string().contains(&named), "{error}");
    }
    assert_eq!(fitness_chart(&[]).unwrap_err().kind(), ErrorKind::Input);
}
