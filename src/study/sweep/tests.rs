use serde_json::json;

use super::*;
use crate::study::{Comparison, partial};
use crate::world::Registry;

fn sweep(vary: &[&str]) -> Sweep {
    let world = Registry::default().find("savanna").unwrap();
    let settings = Settings::new(world).with("steps", 100).unwrap();
    let [prey, predators] =
        Side::BOTH.map(|side| world.spec().role(side).presets().take(2).map(Into::into).collect());
    let variations = vary.iter().map(|text| Variation::parse(text, &settings, &[]).unwrap()).collect();
    Sweep {
        lineup: Lineup::new(settings, prey, predators),
        variations,
        episodes: 2,
        seed: 7,
        metric: None,
        keeps_episodes: false,
    }
}

#[test]
fn every_point_equals_a_comparison_there_across_batches() {
    let (sweep, evaluator) = (sweep(&["ratio=1..3", "prey.food=0,2,50"]), Evaluator::new(Some(1)).unwrap());
    let result = sweep.run(&evaluator, &partial::temporary().0).unwrap();
    assert!(result.points.len() > POINTS_PER_THREAD);
    let places = [1, 2, 3].into_iter().flat_map(|ratio| [0.0, 2.0, 50.0].map(|food| (ratio, food)));
    for (index, (ratio, food)) in places.enumerate() {
        let Lineup { settings, prey, predators, .. } = sweep.lineup.clone();
        let prey = prey
            .into_iter()
            .map(|prey| prey.members()[0].clone().with_gene("food", food).unwrap().into())
            .collect();
        let comparison = Comparison::of_teams(settings.with("ratio", ratio).unwrap(), prey, predators);
        let cells = comparison.episodes(2).seed(7).run(&evaluator).unwrap().cells;
        let swept: Vec<_> = result.pairs().map(|pair| &pair[index].cell).collect();
        assert_eq!(serde_json::to_value(swept).unwrap(), serde_json::to_value(cells).unwrap());
        let at = Level::from(result.points[index].at.clone());
        assert_eq!(at, json!({"ratio": ratio, "prey.food": food}));
    }
}

#[test]
fn the_sweep_is_about_the_predators_only_if_nothing_but_their_genes_varies() {
    let genes = sweep(&[]).lineup.predators[0].role().species.genes;
    let theirs = format!("predator.{}={}", genes[0].name, genes[0].default);
    assert_eq!(sweep(&[&theirs]).subject(), Side::Predator);
    assert_eq!(sweep(&[&theirs, "ratio=1"]).subject(), Side::Prey);
}

#[test]
fn settings_that_the_world_refuses_are_no_fault_if_no_point_has_them() {
    let mut sweep = sweep(&["predators=1,2"]);
    sweep.lineup.settings = sweep.lineup.settings.with("ratio", 500).unwrap();
    assert!(sweep.lineup.settings.check().is_err() && sweep.check().is_ok());
}
