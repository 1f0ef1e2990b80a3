//! Splitting the prey into clusters: k-means, with k at the elbow of the inertia curve.
//!
//! Here a lane holds a value of k, not an agent, so that every k is tried at once.

use super::body::Boid;
use super::genes::MAX_CLUSTERS;
use crate::world::prelude::*;

/// Ours. Lloyd's algorithm stops after this many rounds, even if the centres still move.
const MAX_ROUNDS: usize = 20;
/// Where a lane keeps the centres beyond its k, so that no prey is nearest to them.
const NOWHERE: Point = Point::new(f32::INFINITY, f32::INFINITY);

#[derive(Clone, Copy)]
pub struct Cluster {
    pub middle: Point,
    pub velocity: Point,
}

impl Cluster {
    #[inline(always)]
    fn mean(positions: Point, velocities: Point, count: u32) -> Self {
        let share = 1.0 / count as f32;
        Self { middle: positions * share, velocity: velocities * share }
    }
}

/// Has its full capacity from the start, so splitting allocates nothing.
pub struct Clustering<S: Simd> {
    /// A compact copy, since k-means reads them many times.
    prey: Vec<Boid>,
    /// Each prey's squared distance from the nearest seed.
    gaps: Vec<f32>,
    /// Each prey's centre. One row of prey serves as many values of k as a vector has lanes.
    labels: Vec<U32<S>>,
    /// In the order of their first members.
    pub clusters: Vec<Cluster>,
}

impl<S: Simd> Clustering<S> {
    #[inline(always)]
    pub fn new(simd: S, prey: usize) -> Self {
        Self {
            prey: Vec::with_capacity(prey),
            gaps: vec![0.0; prey],
            labels: vec![U32::zero(simd); prey * MAX_CLUSTERS.div_ceil(F32::<S>::WIDTH)],
            clusters: Vec::with_capacity(MAX_CLUSTERS),
        }
    }

    /// Finds the `clusters` of one or more prey, trying each k up to the `most`.
    #[inline(always)]
    pub fn split(&mut self, simd: S, most: usize, boids: impl Iterator<Item = Boid>) {
        self.clusters.clear();
        self.prey.clear();
        for boid in boids {
            self.prey.push(boid);
        }
        let place = elbow(&self.inertias(simd, most)[..most]) - 1;
        self.gather(place / F32::<S>::WIDTH, place % F32::<S>::WIDTH);
    }

    /// Labels the prey for each k from 1, and returns the inertia curve.
    #[inline(always)]
    fn inertias(&mut self, simd: S, most: usize) -> [f32; MAX_CLUSTERS] {
        let prey = &self.prey;
        let seeds = farthest_first(prey, &mut self.gaps);
        let mut inertias = [0.0; MAX_CLUSTERS];
        let rows = inertias[..most].chunks_mut(F32::<S>::WIDTH).zip(self.labels.chunks_mut(prey.len()));
        for (row, (inertias, labels)) in rows.enumerate() {
            let k = U32::lane_numbers(simd) + (row * F32::<S>::WIDTH + 1) as u32;
            let mut centres = [Vec2::splat(simd, NOWHERE); MAX_CLUSTERS];
            for (place, (centre, seed)) in (0..).zip(centres.iter_mut().zip(seeds)) {
                *centre = U32::splat(simd, place).lt(k).select(Vec2::splat(simd, seed), *centre);
            }
            let inertia = k_means(simd, prey, centres, labels);
            for (lane, slot) in inertias.iter_mut().enumerate() {
                *slot = inertia.get(lane);
            }
        }
        inertias
    }

    /// Makes the clusters that one lane of one row of the labels describes.
    #[inline(always)]
    fn gather(&mut self, row: usize, lane: usize) {
        let prey = &self.prey;
        let labels = self.labels[row * prey.len()..].iter().map(|label| label.get(lane) as usize);
        let mut sums = [(Point::ZERO, Point::ZERO, 0_u32); MAX_CLUSTERS];
        for (prey, label) in prey.iter().zip(labels.clone()) {
            let (positions, velocities, count) = sums[label];
            sums[label] = (positions + prey.position, velocities + prey.velocity, count + 1);
        }
        for label in labels.take(prey.len()) {
            let (positions, velocities, count) = std::mem::take(&mut sums[label]);
            if count > 0 {
                self.clusters.push(Cluster::mean(positions, velocities, count));
            }
        }
    }
}

/// The first prey's position, and then each time that of the prey farthest from those already taken.
#[inline(always)]
fn farthest_first(prey: &[Boid], gaps: &mut [f32]) -> [Point; MAX_CLUSTERS] {
    let mut seeds = [prey[0].position; MAX_CLUSTERS];
    gaps.fill(f32::INFINITY);
    for taken in 1..MAX_CLUSTERS {
        let (mut farthest, mut widest) = (0, 0.0);
        for (place, (prey, gap)) in prey.iter().zip(&mut *gaps).enumerate() {
            let square = (prey.position - seeds[taken - 1]).length_squared();
            *gap = if square < *gap { square } else { *gap };
            (farthest, widest) = if *gap > widest { (place, *gap) } else { (farthest, widest) };
        }
        seeds[taken] = prey[farthest].position;
    }
    seeds
}

/// Lloyd's algorithm. It labels the prey, and returns the sum of their squared distances from their centres.
///
/// A lane that has settled stays as it is while the others go on.
#[inline(always)]
fn k_means<S: Simd>(
    simd: S,
    prey: &[Boid],
    mut centres: [Vec2<S>; MAX_CLUSTERS],
    labels: &mut [U32<S>],
) -> F32<S> {
    let mut inertia = F32::zero(simd);
    for round in 0..MAX_ROUNDS {
        let mut changed = Mask::splat(simd, round == 0);
        inertia = F32::zero(simd);
        for (prey, label) in prey.iter().zip(&mut *labels) {
            let (place, square) = nearest(simd, &centres, prey.position);
            changed |= !std::mem::replace(label, place).eq(place);
            inertia += square;
        }
        if !changed.any() {
            break;
        }
        recentre(simd, &mut centres, prey, labels);
    }
    inertia
}

/// The place of the first of the `centres` that are nearest to `point`, and its squared distance.
#[inline(always)]
fn nearest<S: Simd>(simd: S, centres: &[Vec2<S>; MAX_CLUSTERS], point: Point) -> (U32<S>, F32<S>) {
    let (mut nearest, mut least) = (U32::zero(simd), centres[0].to(point).length_squared());
    for (place, centre) in (1..).zip(&centres[1..]) {
        let square = centre.to(point).length_squared();
        nearest = square.lt(least).select(U32::splat(simd, place), nearest);
        least = least.min(square);
    }
    (nearest, least)
}

/// Moves each centre that has prey to their middle.
#[inline(always)]
fn recentre<S: Simd>(simd: S, centres: &mut [Vec2<S>; MAX_CLUSTERS], prey: &[Boid], labels: &[U32<S>]) {
    let mut sums = [(Vec2::zero(simd), F32::zero(simd)); MAX_CLUSTERS];
    for (prey, label) in prey.iter().zip(labels) {
        for (place, (sum, count)) in (0..).zip(&mut sums) {
            let belongs = label.eq(place);
            sum.add_where(belongs, Vec2::splat(simd, prey.position));
            count.add_where(belongs, 1.0);
        }
    }
    for (centre, (sum, count)) in centres.iter_mut().zip(sums) {
        *centre = count.gt(0.0).select(sum * (1.0 / count), *centre);
    }
}

/// The k, from 1, whose inertia lies farthest below the line between the curve's ends, or 1 if none lies below.
///
/// Scaling the axes would not change which that is.
#[inline(always)]
pub fn elbow(inertias: &[f32]) -> usize {
    let last = inertias.len() - 1;
    let slope = (inertias[last] - inertias[0]) / last as f32;
    let depths = (1..last).map(|place| (place + 1, inertias[0] + slope * place as f32 - inertias[place]));
    depths.fold((1, 0.0), |best, next| if next.1 > best.1 { next } else { best }).0
}
