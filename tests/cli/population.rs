//! What a run records of its population.

use std::collections::HashSet;

use crate::support::{Desk, column, numbers};

#[test]
fn the_record_of_genomes_agrees_with_the_other_logs_and_names_earlier_genomes_as_parents() {
    for (algorithm, is_bred) in
        [("ga", true), ("cmaes", false), ("map-elites --set search.descriptors=meals,kills", true)]
    {
        let desk = Desk::new();
        let evolve =
            format!("evolve small.toml --set search.algorithm={algorithm} --set search.record_genomes=true");
        desk.run(&format!("{evolve} --out run"));
        let [genomes, population, curves] =
            ["genomes", "population", "generations"].map(|name| desk.read(&format!("run/{name}.csv")));
        assert_eq!(numbers(&genomes, "generation"), [[1.0; 6], [2.0; 6], [3.0; 6], [4.0; 6]].concat());

        let sorted = |name| {
            Vec::from_iter(numbers(&genomes, name).chunks_mut(6).map(|six| {
                six.sort_by(f64::total_cmp);
                six.to_vec()
            }))
        };
        assert_eq!(numbers(&curves, "best"), Vec::from_iter(sorted("fitness").iter().map(|six| six[5])));
        for (median, six) in numbers(&population, "food_median").into_iter().zip(sorted("food")) {
            assert!((median - six[2].midpoint(six[3])).abs() <= 1e-6 * median, "{algorithm}");
        }

        let (ids, parents) = (column(&genomes, "genome"), column(&genomes, "parent"));
        for (row, parent) in parents.iter().enumerate() {
            let earlier: HashSet<_> = ids[..row / 6 * 6].iter().collect();
            assert!(
                if is_bred && row >= 6 { earlier.contains(parent) } else { parent.is_empty() },
                "{algorithm} {row}"
            );
        }
        let stated = desk.json(&format!("{evolve} --dry-run"))["genomes_bytes"].as_f64().unwrap();
        assert!((0.4..1.2).contains(&(genomes.len() as f64 / stated)), "{} of {stated}", genomes.len());
    }
}

#[test]
fn each_side_has_a_picture_of_its_genes_and_genomes_are_kept_only_on_request() {
    let desk = Desk::new();
    desk.run("evolve small.toml --set evolve.side=both --set evolve.frozen=appetite --out run");
    let [prey, predators] =
        ["population", "population-predator"].map(|name| desk.read(&format!("run/{name}.svg")));
    assert!(prey.contains("diversity") && prey.contains("food (") && !prey.contains("appetite"));
    assert!(predators.contains("lead (") && !desk.path("run/genomes.csv").exists());
}

#[test]
fn a_table_that_was_changed_is_set_aside_and_the_run_goes_on() {
    let desk = Desk::new();
    desk.run("evolve small.toml --out run");
    let saved = desk.read("run/population.csv").replace(',', ";");
    desk.write("run/population.csv", &saved);
    desk.run("report run");
    assert!(
        desk.read("run/report.html").contains("is not drawn")
            && desk.notes("plot run").contains("no picture")
    );
    assert!(desk.notes("resume run --generations 6").contains("population.changed.csv"));
    assert_eq!(desk.read("run/population.changed.csv"), saved);
    assert_eq!(numbers(&desk.read("run/population.csv"), "generation"), [5.0, 6.0]);
}

#[test]
fn a_staged_runs_trail_has_each_generation_and_its_page_has_no_backticks() {
    let desk = Desk::new();
    desk.write("staged.toml", crate::support::STAGED);
    desk.run("evolve staged.toml --generations 150 --out run");
    let page = desk.read("run/report.html");
    let genes = page.split_once("<section id=\"genes\">").unwrap().1.split_once("</section>").unwrap().0;
    let trail = genes.split_once("<polyline points=\"").unwrap().1.split_once('"').unwrap().0;
    assert_eq!(trail.split_whitespace().count(), 1 + 150);
    assert!(genes.contains("a network of") && !genes.contains('`'));
}
