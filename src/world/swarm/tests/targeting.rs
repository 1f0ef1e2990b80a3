//! How predators split the prey into clusters.

use super::*;

#[test]
fn each_group_hunts_its_own_cluster_and_flocks_apart() {
    let situation = Situation {
        prey: &[still(50.0, 20.0), still(50.0, -20.0), still(52.0, -20.0), still(52.0, 20.0)],
        predators: &[still(41.0, 0.0), still(41.0, 1.0), still(41.0, 2.0)],
        genes: "predator.pursuit=0.01 predator.cohesion=0.1 predator.clusters=4.6",
        ..Situation::default()
    };
    let after = situation.after(1);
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
        let mut clustering = Clustering::new(simd, prey.len());
        clustering.split(simd, self.1, prey.into_iter());
        clustering.clusters.iter().map(|cluster| cluster.middle.x).collect()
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
