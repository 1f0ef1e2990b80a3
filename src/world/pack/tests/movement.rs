//! Placing, moving, biting and measuring.

use super::*;
use crate::world::pack::settings::{Config, MAX_BETAS, MAX_OBSTACLES, MAX_PREY};

#[test]
fn the_wall_and_obstacles_push_and_turn_back_a_wanderer_that_is_close() {
    for (gap, pressure, wander) in [(0.3, 0.4, 1.0), (0.2, 0.6, -1.0)] {
        let by_obstacle =
            Situation { obstacles: vec![(0.45 + gap, 0.0)], ..situation(&[((0.0, 0.0), Wander)], &[]) };
        for situation in [situation(&[((4.9 - gap, 0.0), Wander)], &[]), by_obstacle] {
            let after = situation.play();
            assert_at(after.wolves[0].command, (1.0 - pressure, -pressure));
            assert_at(after.wolves[0].wander, (wander, 0.0));
        }
    }
}

#[test]
fn the_wall_holds_a_prey_in_and_an_obstacle_refuses_its_move() {
    let cornered = situation(&[((4.0, 0.0), Eat)], &[((4.88, 0.0), Wander)]).with("prey.wall_gain", 0.0);
    assert_at(cornered.play().prey[0].position, (4.9, 0.0));
    for (obstacle, x) in [(0.5, 0.0), (0.51, 0.055)] {
        let situation = Situation {
            obstacles: vec![(obstacle, 0.0)],
            ..situation(&[((-0.9, 0.0), Eat)], &[((0.0, 0.0), Wander)])
        };
        assert_at(situation.with("prey.swirl", 0.0).play().prey[0].position, (x, 0.0));
    }
}

#[test]
fn wolves_move_in_order_so_only_a_later_one_can_step_into_a_gap() {
    // Blind to each other, both wander along x, 0.22 apart.
    for (beta, moved, bump_rate) in [(-0.22, [0.05, -0.17], 0.0), (0.22, [0.0, 0.27], 0.5)] {
        let situation = situation(&[((0.0, 0.0), Wander), ((beta, 0.0), Wander)], &[]);
        let after = situation.with("wolf_sight", 0.1).with("predator.space_gain", 0.0).play();
        assert_at(after.wolves[0].position, (moved[0], 0.0));
        assert_at(after.wolves[1].position, (moved[1], 0.0));
        assert_eq!(after.metrics.bump_rate, bump_rate);
    }
}

#[test]
fn wolves_and_prey_block_each_other_but_prey_do_not() {
    let prey = [(-0.24, 0.0), (0.24, 0.0), (0.3, 0.0)].map(|spot| (spot, Wander));
    let blind = situation(&[((0.0, 0.0), Wander)], &prey).with("wolf_sight", 0.1).with("prey_sight", 0.1);
    let after = blind.with("bite", 0.0).play();
    assert_at(after.wolves[0].position, (0.0, 0.0));
    assert_at(after.prey[0].position, (-0.24, 0.0));
    assert_at(after.prey[1].position, (0.295, 0.0));
}

#[test]
fn a_wolf_kills_one_prey_within_its_bite_and_eats_for_eat_steps() {
    let still = |prey: [Spot; 2], steps| {
        let situation =
            Situation { steps, ..situation(&[((0.0, 0.0), Wander)], &prey.map(|spot| (spot, Wander))) };
        let blind = situation.with("wolf_sight", 0.1).with("prey_sight", 0.1).with("eat_steps", 3.0);
        blind.with("predator.wander_speed", 0.0).with("prey.forage_speed", 0.0).play()
    };
    assert_eq!(still([(0.261, 0.0), (3.0, 0.0)], 1).prey.len(), 2);
    let both = [(0.259, 0.0), (0.0, 0.21)];
    let eating = still(both, 4);
    assert_eq!((eating.wolves[0].state, eating.prey.len()), (Eat, 1));
    assert_at(eating.prey[0].position, both[1]);
    // The second dies in step 5. Of 10 steps, the two outlive 0 and 4.
    let Metrics { capture_rate, first_capture_time, survival, predator_fitness, prey_fitness, .. } =
        still(both, 10).metrics;
    assert_eq!(
        [capture_rate, first_capture_time, survival, predator_fitness, prey_fitness],
        [1.0, 0.1, 0.2, 0.9, 0.1].map(Some)
    );
}

#[test]
fn a_v_needs_every_beta_behind_the_alpha_and_one_on_each_side() {
    for (second, v_share) in [((-0.5, -0.6), 1.0), ((-1.5, 0.6), 0.0), ((0.5, -0.6), 0.0)] {
        let wolves = [(0.0, 0.0), (-0.5, 0.6), second].map(|spot| (spot, Wander));
        assert_eq!(situation(&wolves, &[]).play().metrics.v_share, Some(v_share), "{second:?}");
    }
}

#[test]
fn the_metrics_of_a_scattered_pack_match_a_hand_count() {
    // No wolf moves. Two hunt different prey, and the third sees neither prey nor the alpha.
    let wolves = [((0.0, 0.0), Hunt), ((2.0, 0.0), Hunt), (AFAR, Wander)];
    let situation = situation(&wolves, &[((0.0, 1.1), Wander), ((2.0, 1.1), Wander)]);
    let metrics = situation
        .with("predator.wander_speed", 0.0)
        .with("predator.far_gain", 0.0)
        .with("predator.hunt_ring", 0.0)
        .play()
        .metrics;
    assert_eq!([metrics.split_share, metrics.partial_sight, metrics.lost_share], [1.0, 1.0, 0.5].map(Some));
    assert!((metrics.formation_error.unwrap() - (1.2 + 3.2) / 2.0).abs() < 1e-6);
}

fn default_config() -> Config {
    Config::read(TestCase::new(&Pack).settings.values())
}

#[test]
fn most_layouts_succeed_at_the_limits() {
    for prey in [1, MAX_PREY] {
        let config = Config { betas: MAX_BETAS, obstacles: MAX_OBSTACLES, prey, ..default_config() };
        let mut stream = Stream::new(1);
        let placed = (0..200).filter_map(|_| Start::attempt(&config, &mut stream)).count();
        assert!(placed > 120, "{placed} with {prey} prey");
    }
}

#[test]
fn a_layout_that_cannot_fit_ends_in_an_error() {
    assert!(Start::draw(&Config { betas: 100, ..default_config() }, &mut Stream::new(1)).is_err());
}
