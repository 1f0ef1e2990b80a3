//! The rules one by one, on small scenes whose outcomes are worked out by hand.

use super::Swarm;
use super::body::Boid;
use super::clusters::{Clustering, elbow};
use super::genes::{PredatorGenes, PreyGenes};
use super::metrics::Counts;
use super::network::{PREDATOR_NETWORK, PREY_NETWORK};
use super::obstacles::Obstacle;
use super::settings::Config;
use super::simulation::Simulation;
use super::start::Start;
use crate::policy::{Gene, Inference};
use crate::simd::{InstructionSet, Kernel, Point, Simd};
use crate::world::Settings;

type Genes<'a> = &'a [(&'a str, f64)];

/// A scene at the default settings. An agent is x, y and its velocity, an obstacle is x, y and its radius, and a
/// gene that is not named is zero.
#[derive(Clone, Copy, Default)]
struct Stage<'a> {
    prey: &'a [[f32; 4]],
    predators: &'a [[f32; 4]],
    obstacles: &'a [[f32; 3]],
    prey_genes: Genes<'a>,
    predator_genes: Genes<'a>,
    /// Whether both sides have a network that corrects nothing.
    probed: bool,
}

struct After {
    prey: Vec<Boid>,
    predators: Vec<Boid>,
    counts: Counts,
    /// The last inputs of the first prey's network, and of the first predator's.
    inputs: [Option<Vec<f32>>; 2],
}

fn boids(agents: &[[f32; 4]]) -> Vec<Boid> {
    let boid =
        |(number, &[x, y, u, v]): (u32, &[f32; 4])| Boid::new(number, Point::new(x, y), Point::new(u, v));
    (0..).zip(agents).map(boid).collect()
}

fn genome(table: &[Gene], genes: Genes<'_>) -> Vec<f64> {
    let value = |gene: &Gene| genes.iter().find(|named| named.0 == gene.name).map_or(0.0, |named| named.1);
    table.iter().map(value).collect()
}

impl Kernel for (Stage<'_>, u32) {
    type Output = After;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> After {
        let (stage, steps) = self;
        let config = Config::read(Settings::new(&Swarm).values());
        let obstacle =
            |&[x, y, radius]: &[f32; 3]| Obstacle::new(Point::new(x, y), radius, config.predator_sight);
        let obstacles = stage.obstacles.iter().map(obstacle).collect();
        let start = Start { prey: boids(stage.prey), predators: boids(stage.predators), obstacles };
        let genes = (
            PreyGenes::read(&genome(PreyGenes::TABLE, stage.prey_genes)),
            PredatorGenes::read(&genome(PredatorGenes::TABLE, stage.predator_genes)),
        );
        let mut swarm = Simulation::new(simd, start, &config, genes, 1);
        swarm.prey.network = stage.probed.then_some(Inference::probe(simd, PREY_NETWORK));
        swarm.predators.network = stage.probed.then_some(Inference::probe(simd, PREDATOR_NETWORK));
        for _ in 0..steps {
            swarm.step();
        }
        let inputs = [swarm.prey.network, swarm.predators.network].map(|network| Some(network?.inputs(0)));
        After {
            prey: swarm.prey.bodies.boids().collect(),
            predators: swarm.predators.bodies.boids().collect(),
            counts: swarm.counts,
            inputs,
        }
    }
}

impl Stage<'_> {
    fn after(self, steps: u32) -> After {
        InstructionSet::from_environment().unwrap().run((self, steps))
    }
}

#[track_caller]
fn assert_velocity(agent: Boid, x: f32, y: f32) {
    assert!((agent.velocity - Point::new(x, y)).length() < 1e-4, "{:?} is not ({x}, {y})", agent.velocity);
}

const fn still(x: f32, y: f32) -> [f32; 4] {
    [x, y, 0.0, 0.0]
}

#[test]
fn a_boid_coheres_and_aligns_with_those_in_sight_and_separates_from_those_within_3() {
    let prey = &[[50.0, 0.0, 0.1, 0.0], [52.0, 0.0, 0.0, 0.2], [50.0, 10.0, 0.0, 0.4], [81.0, 0.0, 1.0, 0.0]];
    let first = |prey_genes| Stage { prey, prey_genes, ..Stage::default() }.after(1).prey[0];
    assert_velocity(first(&[("cohesion", 0.1)]), 0.2, 0.5);
    assert_velocity(first(&[("alignment", 0.5)]), 0.05, 0.15);
    assert_velocity(first(&[("separation", 0.25)]), -0.4, 0.0);
}

#[test]
fn alignment_slows_a_boid_that_has_no_neighbour() {
    let prey_genes = &[("alignment", 0.25), ("cohesion", 0.1)];
    let after = Stage { prey: &[[50.0, 0.0, 0.8, 0.0]], prey_genes, ..Stage::default() }.after(1);
    assert_velocity(after.prey[0], 0.6, 0.0);
}

#[test]
fn the_pull_of_the_target_is_cut_to_the_top_speed() {
    let after =
        Stage { prey: &[still(40.0, 65.0)], prey_genes: &[("target", 1.0)], ..Stage::default() }.after(1);
    assert_velocity(after.prey[0], -0.6, -0.8);
}

#[test]
fn evasion_sums_over_the_predators_in_sight() {
    let predators = &[still(60.0, 0.0), still(50.0, 30.0), still(19.0, 0.0)];
    let stage =
        Stage { prey: &[still(50.0, 0.0)], predators, prey_genes: &[("evasive", 0.01)], ..Stage::default() };
    assert_velocity(stage.after(1).prey[0], -0.1, -0.3);
}

#[test]
fn an_explosion_starts_a_step_after_the_first_sighting_and_happens_once() {
    let stage = Stage {
        prey: &[still(50.0, 0.0), still(54.0, 0.0)],
        predators: &[still(50.0, 10.0)],
        prey_genes: &[("explode", 0.405), ("explode_steps", 1.0)],
        ..Stage::default()
    };
    for (steps, speed) in [(1, 0.0), (2, 0.2), (6, 0.2)] {
        assert_velocity(stage.after(steps).prey[1], speed, 0.0);
    }
}

#[test]
fn a_jump_goes_up_and_right_and_breaks_the_speed_limit_for_one_step() {
    let (prey, predators) = (&[still(50.0, 0.0)], &[still(60.0, 0.0)]);
    let stage = Stage { prey, predators, prey_genes: &[("jump", 3.0)], ..Stage::default() };
    let leap = stage.after(1).prey[0].velocity;
    assert!((leap.length() - 3.0).abs() < 1e-5 && leap.x > 0.0 && leap.y > 0.0);
    assert_velocity(stage.after(2).prey[0], leap.x / 3.0, leap.y / 3.0);
}

#[test]
fn a_split_flock_coheres_by_parity_and_prey_0_and_1_do_not_repel() {
    let prey = &[still(50.0, 0.0), still(55.0, 0.0), still(50.0, 4.0), still(40.0, 0.0)];
    let stage = Stage { prey, prey_genes: &[("split", 0.01), ("cohesion", 0.1)], ..Stage::default() };
    assert_velocity(stage.after(1).prey[0], 0.1, 0.4);
    let pushed_once = Stage { prey_genes: &[("split", 0.01)], ..stage };
    assert_velocity(pushed_once.after(3).prey[0], 0.1, 0.0);
}

#[test]
fn fields_reach_3_from_the_surface_and_a_directed_spiral_turns_back_before_the_obstacle() {
    let prey = &[still(54.0, 25.0), still(46.0, 25.0), still(50.0, 29.1)];
    let after =
        |prey_genes| Stage { prey, obstacles: &[[50.0, 25.0, 1.0]], prey_genes, ..Stage::default() }.after(1);
    assert_velocity(after(&[("outward", 2.0)]).prey[0], 0.5, 0.0);
    assert_velocity(after(&[("outward", 2.0)]).prey[2], 0.0, 0.0);
    assert_velocity(after(&[("spiral", 0.1)]).prey[0], 0.4, 0.4);
    let directed = after(&[("spiral", 0.1), ("directed", 0.5)]);
    assert_velocity(directed.prey[0], 0.4, -0.4);
    assert_velocity(directed.prey[1], -0.4, -0.4);
}

#[test]
fn a_prey_steers_away_once_from_obstacles_in_line_ahead_or_behind() {
    let after = |obstacles| {
        let prey_genes = &[("steer_away", 90.0)];
        Stage { prey: &[[50.0, 0.0, 1.0, 0.0]], obstacles, prey_genes, ..Stage::default() }.after(1).prey[0]
    };
    assert_velocity(after(&[[60.0, 1.4, 1.0], [70.0, 0.0, 1.0]]), 0.0, 1.0);
    assert_velocity(after(&[[19.5, 0.0, 1.0]]), 0.0, 1.0);
    assert_velocity(after(&[[60.0, 1.6, 1.0], [81.5, 0.0, 1.0]]), 1.0, 0.0);
}

#[test]
fn predators_pursue_the_middle_of_the_prey_after_they_have_moved() {
    let (prey, predators) = (&[[50.0, 0.0, 0.0, 1.0], [50.0, 4.0, 0.0, 1.0]], &[still(46.0, 0.0)]);
    let stage = Stage { prey, predators, predator_genes: &[("pursuit", 0.1)], ..Stage::default() };
    assert_velocity(stage.after(1).predators[0], 0.4, 0.3);
}

#[test]
fn a_signed_lead_is_a_collision_course_from_both_sides_and_an_unsigned_one_from_below_only() {
    let (prey, predators) = (&[[50.6, 25.0, -0.6, 0.0]], &[still(50.0, 15.0), still(50.0, 35.0)]);
    for (signed, from_above) in [(0.0, 0.6), (1.0, -0.6)] {
        let predator_genes = &[("navigation", 1.0), ("lead", 1.0), ("lead_signed", signed)];
        let after = Stage { prey, predators, predator_genes, ..Stage::default() }.after(1);
        assert_velocity(after.predators[0], -0.6, 0.8);
        assert_velocity(after.predators[1], from_above, -0.8);
    }
}

#[test]
fn a_predator_avoids_the_obstacles_whose_surface_it_sees() {
    let stage = Stage {
        prey: &[still(80.0, 0.0)],
        predators: &[still(50.0, 0.0)],
        obstacles: &[[44.0, 0.0, 2.0], [50.0, 6.1, 1.0]],
        predator_genes: &[("avoid", 0.1)],
        ..Stage::default()
    };
    assert_velocity(stage.after(1).predators[0], 0.8, 0.0);
}

#[test]
fn crashes_come_before_ramming_and_ramming_before_arrival() {
    let stage = Stage {
        // One crashes beside a predator, two touch one predator, one is rammed at home, one is home beside a
        // predator that the target destroys, and one is not yet home.
        prey: &[
            still(51.4, 0.0),
            still(70.0, 0.0),
            still(71.4, 0.0),
            still(13.4, 25.0),
            still(6.6, 25.0),
            still(10.0, 28.6),
        ],
        predators: &[
            still(52.0, 0.0),
            still(70.7, 0.0),
            still(14.1, 25.0),
            still(6.1, 25.0),
            still(48.8, 0.0),
        ],
        obstacles: &[[50.0, 0.0, 1.0]],
        ..Stage::default()
    };
    let After { prey, predators, counts, .. } = stage.after(1);
    assert_eq!(counts, Counts { home: 1, caught: 3, crashed: 1 });
    let numbers = |side: Vec<Boid>| side.iter().map(|agent| agent.number).collect::<Vec<_>>();
    assert_eq!([numbers(prey), numbers(predators)], [[5], [0]]);
}

#[test]
fn each_group_hunts_its_own_cluster_and_flocks_apart() {
    let stage = Stage {
        prey: &[still(50.0, 20.0), still(50.0, -20.0), still(52.0, -20.0), still(52.0, 20.0)],
        predators: &[still(41.0, 0.0), still(41.0, 1.0), still(41.0, 2.0)],
        predator_genes: &[("pursuit", 0.01), ("cohesion", 0.1), ("clusters", 4.6)],
        ..Stage::default()
    };
    let after = stage.after(1);
    assert_velocity(after.predators[0], 0.1, 0.4);
    assert_velocity(after.predators[1], 0.1, -0.21);
    assert_velocity(after.predators[2], 0.1, -0.02);
}

/// Gives the middles of the clusters of prey that stand on a line, for a greatest k.
struct Middles<'a>(&'a [f32], usize);

impl Kernel for Middles<'_> {
    type Output = Vec<f32>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Vec<f32> {
        let prey = boids(&self.0.iter().map(|&x| still(x, 0.0)).collect::<Vec<_>>());
        let mut clustering = Clustering::new(simd, self.1, prey.len());
        clustering.split(simd, prey.into_iter()).iter().map(|cluster| cluster.middle.x).collect()
    }
}

#[test]
fn k_means_finds_the_groups_in_the_order_of_their_first_prey() {
    for set in InstructionSet::available() {
        let middles = |line, most| set.run(Middles(line, most));
        // The seeds are 0 and 102, so the middle pair is parted, and stays so.
        assert_eq!(middles(&[0.0, 50.0, 98.0, 4.0, 52.0, 102.0], 3), [18.0, 84.0]);
        assert_eq!(middles(&[30.0, 0.0, 32.0, 2.0], 5), [31.0, 1.0]);
        // 9 starts nearer to the seed at 0, and changes sides in the second round.
        assert_eq!(middles(&[0.0, 9.0, 11.0, 12.0, 20.0, -1.0, -2.0, -3.0], 3), [-1.5, 13.0]);
        assert_eq!(middles(&[0.0, 40.0], 5), [0.0, 40.0]);
        assert_eq!(middles(&[0.0, 40.0], 2), [20.0]);
        assert_eq!(middles(&[7.0, 7.0], 5), [7.0]);
        assert_eq!(middles(&[7.0], 5), [7.0]);
    }
}

#[test]
fn the_elbow_is_the_point_farthest_below_the_line_between_the_ends() {
    assert_eq!(elbow(&[100.0, 10.0, 5.0, 2.0, 0.0]), 2);
    assert_eq!(elbow(&[100.0, 50.0, 5.0, 2.0, 0.0]), 3);
    assert_eq!(elbow(&[100.0, 70.0, 40.0, 2.0, 0.0]), 4);
    assert_eq!(elbow(&[100.0, 75.0, 50.0, 25.0, 0.0]), 1);
    assert_eq!(elbow(&[100.0, 90.0, 0.0]), 1);
}

#[test]
fn a_network_notices_just_what_its_senses_allow() {
    let inputs = |prey: &[_], predators: &[_]| {
        Stage { prey, predators, probed: true, ..Stage::default() }.after(1).inputs
    };
    let (me, at) = (still(50.0, 0.0), |gap: f32| still(50.0 + gap, 0.0));
    let prey_sees_predator = |gap| inputs(&[me], &[at(gap)])[0].clone();
    let prey_sees_mate = |gap| inputs(&[me, at(gap)], &[])[0].clone();
    let predator_sees_mate = |gap| inputs(&[at(-20.0)], &[me, at(gap)])[1].clone();
    let predator_sees_prey = |gap| inputs(&[at(gap)], &[me])[1].clone();
    assert_ne!(prey_sees_predator(28.0), prey_sees_predator(29.0));
    assert_eq!(prey_sees_predator(31.0), prey_sees_predator(32.0));
    assert_ne!(prey_sees_mate(28.0), prey_sees_mate(29.0));
    assert_eq!(prey_sees_mate(31.0), prey_sees_mate(32.0));
    assert_ne!(predator_sees_mate(3.0), predator_sees_mate(4.0));
    assert_eq!(predator_sees_mate(6.0), predator_sees_mate(7.0));
    assert_ne!(predator_sees_prey(100.0), predator_sees_prey(101.0));
}
