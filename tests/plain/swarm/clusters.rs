//! k-means and the elbow.

use super::boid::{Boid, mean};
use crate::plain::vector::Vector;

/// The clusters at the elbow, for k from 1 to `most`, in the order of their first prey.
pub fn split(prey: &[Boid], most: usize) -> Vec<Vec<Boid>> {
    if most == 1 {
        return vec![prey.to_vec()];
    }
    let mut splits: Vec<_> = (1..=most).map(|k| k_means(prey, k)).collect();
    let inertias: Vec<f64> =
        splits.iter().map(|split| split.iter().map(|cluster| inertia(cluster)).sum()).collect();
    let (top, bottom) = (inertias[0], inertias[most - 1]);
    let (mut elbow, mut deepest) = (0, 0.0);
    for (place, inertia) in inertias.iter().enumerate() {
        let depth = 1.0 - place as f64 / (most - 1) as f64 - (inertia - bottom) / (top - bottom);
        if depth > deepest {
            (elbow, deepest) = (place, depth);
        }
    }
    let mut clusters = splits.swap_remove(elbow);
    clusters.sort_by_key(|cluster| cluster[0].number);
    clusters
}

fn k_means(prey: &[Boid], k: usize) -> Vec<Vec<Boid>> {
    let mut centres = vec![prey[0].position];
    while centres.len() < k.min(prey.len()) {
        let gap = |boid: &Boid| (boid.position - centres[nearest(&centres, boid)]).length();
        centres.push(prey.iter().max_by(|one, other| gap(one).total_cmp(&gap(other))).unwrap().position);
    }
    loop {
        let mut clusters = vec![Vec::new(); centres.len()];
        for boid in prey {
            clusters[nearest(&centres, boid)].push(*boid);
        }
        clusters.retain(|cluster| !cluster.is_empty());
        let middles: Vec<_> = clusters.iter().map(|cluster| middle(cluster)).collect();
        if middles.iter().zip(&centres).all(|(middle, &centre)| middle.is_within(1e-9, centre)) {
            return clusters;
        }
        centres = middles;
    }
}

fn nearest(centres: &[Vector], boid: &Boid) -> usize {
    let distance = |&place: &usize| (centres[place] - boid.position).length();
    (0..centres.len()).min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap()
}

fn middle(cluster: &[Boid]) -> Vector {
    mean(cluster.iter().map(|boid| boid.position))
}

fn inertia(cluster: &[Boid]) -> f64 {
    let middle = middle(cluster);
    cluster.iter().map(|boid| (boid.position - middle).dot(boid.position - middle)).sum()
}
