//! What only the command line can ask of a world from outside the crate: a replay, and its paper.

#[path = "../../examples/meadow/world.rs"]
mod meadow;

use super::reproduce::Plan;
use super::{Lineup, Recording, Replay, SizeLimit, partial};
use crate::{Arena, Episode, Evaluator, Outcome, Result, Settings, Side, Snapshot, Spec, Team, World};
use meadow::Meadow;

fn record(world: &'static dyn World) -> Result<Recording> {
    let [hares, fox] = Side::BOTH.map(|side| world.spec().role(side));
    let prey = Team::from(hares.preset("careless")?);
    let lineup =
        Lineup::new(Settings::new(world).with("steps", 400)?, vec![prey], vec![fox.first_preset().into()]);
    let replay = Replay { lineup, seed: 1, episode: 0, window: 0..=u32::MAX };
    Ok(replay.recordings(SizeLimit { frames: 1000, items: 100_000 }, &Evaluator::new(Some(1))?)?.remove(0))
}

#[test]
fn a_replay_shows_each_hare_until_the_step_in_which_it_is_eaten() {
    let recording = record(&Meadow).unwrap();
    let (first, last) = (&recording.frames[0], &recording.frames[400]);
    assert_eq!([first.count(Side::Prey), last.count(Side::Prey), last.count(Side::Predator)], [6, 0, 1]);
    // A careless hare grazes in every step of its life.
    let lives: u32 = recording.removals.iter().map(|removal| removal.step).sum();
    assert!((recording.outcome.metrics[0].unwrap() - f64::from(lives) / 2400.0).abs() < 1e-12);
    assert_eq!(last.fate_counts[0], [6, 0, 0]);
}

#[test]
fn a_faulty_snapshot_is_refused_with_the_reason() {
    struct Faulty([f32; 2], fn(&mut Snapshot<'_>));

    impl World for Faulty {
        fn spec(&self) -> &'static Spec {
            Meadow.spec()
        }

        fn play(&self, episode: &mut Episode<'_>) -> Result<Outcome> {
            episode.draw(&Arena::new(self.0, "", 1.0), self.1).map(|()| Outcome::new([None], 0))
        }
    }

    static CASES: [(Faulty, &str); 4] = [
        (Faulty([0.0, 1.0], |_| {}), "lengths above zero"),
        (Faulty([11.0, 1.0], |_| {}), "over 10 times"),
        (Faulty([1.0; 2], |shown| shown.food([f32::NAN; 2])), "must be finite"),
        (
            Faulty([1.0; 2], |shown| (0..2).for_each(|_| shown.prey(3, [0.0; 2], [0.0; 2], false))),
            "prey 3 is there twice",
        ),
    ];
    for (world, words) in &CASES {
        let error = record(world).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn its_paper_is_reproduced() {
    let plan = Plan::new(&Meadow, None, 1).unwrap();
    let found = plan.run(&Evaluator::new(Some(1)).unwrap(), &partial::temporary().0).unwrap();
    assert!(found.tables[0].figures.iter().map(|figure| figure.within).eq([Some(true); 2]));
    assert_eq!(found.claims[0].verdict(), "holds");
}
