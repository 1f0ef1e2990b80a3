//! The rows of `population.csv`: how each generation's genomes were spread.

use std::io::BufReader;
use std::path::Path;

use crate::digits::exact;
use crate::error::Result;
use crate::files::limited_read::{self, damaged};
use crate::policy::{Gene, Policy, WEIGHT};
use crate::stats::{extremes, mean, quartiles, standard_deviation};

const COLUMNS: [&str; 7] =
    ["generation", "episodes", "population", "episodes_each", "noise", "gene_diversity", "weight_diversity"];
/// What ends the names of each gene's columns.
const QUANTILES: [&str; 5] = ["min", "q1", "median", "q3", "max"];
/// A plot has no room for more generations.
const MOST_ROWS: usize = 500;

#[derive(Clone, Debug)]
pub struct PopulationRow {
    pub generation: u64,
    /// Training episodes so far.
    pub episodes: u64,
    pub population: usize,
    /// For each genome, opponent and set of settings.
    pub episodes_each: usize,
    /// The share of the variance between the genomes' fitnesses that is noise.
    pub noise: Option<f64>,
    /// The mean standard deviation of the genes, and of the weights, each on its scale from 0 to 1.
    pub diversity: [Option<f64>; 2],
    /// The [`QUANTILES`] of each trait.
    pub genes: Vec<[f64; 5]>,
}

impl PopulationRow {
    /// The diversity and the quantiles of two or more `policies` of one shape, which have these `traits`. The `frozen`
    /// ones do not count toward the diversity.
    pub fn spread_of(
        policies: &[Policy],
        traits: &[Gene],
        frozen: &[usize],
    ) -> ([Option<f64>; 2], Vec<[f64; 5]>) {
        let genomes = Vec::from_iter(policies.iter().map(Policy::trait_values));
        let values = |place: usize| genomes.iter().map(move |genome| genome[place]);
        let spread = |values: Vec<f64>, gene: &Gene| {
            standard_deviation(&Vec::from_iter(values.into_iter().map(|value| gene.to_unit(value))))
        };
        let free = traits.iter().enumerate().filter(|(place, _)| !frozen.contains(place));
        let weights = |place: usize| policies.iter().map(|policy| policy.weights()[place]).collect();
        let diversity = [
            mean(free.filter_map(|(place, gene)| spread(values(place).collect(), gene))),
            mean((0..policies[0].weights().len()).filter_map(|place| spread(weights(place), &WEIGHT))),
        ];
        let quantiles = |(place, gene): (usize, &Gene)| {
            let played = Vec::from_iter(values(place).map(|value| gene.played(value)));
            let [min, max] = extremes(played.iter().copied())?;
            // A quartile can lie between two genomes, and a whole gene was never played there.
            let at_most =
                |quartile: f64| played.iter().copied().filter(|&value| value <= quartile).fold(min, f64::max);
            let between = quartiles(played.clone())?;
            let [q1, median, q3] = if gene.is_whole { between.map(at_most) } else { between };
            Some([min, q1, median, q3, max])
        };
        (diversity, traits.iter().enumerate().filter_map(quantiles).collect())
    }

    /// For policies like this one.
    pub fn header(policy: &Policy) -> String {
        let genes = policy.traits().flat_map(|(gene, _)| QUANTILES.map(|end| format!("{}_{end}", gene.name)));
        header_line(COLUMNS.map(str::to_owned).into_iter().chain(genes))
    }

    /// Reals are in single precision, which halves the file.
    pub fn line(&self) -> String {
        let reals = [self.noise]
            .into_iter()
            .chain(self.diversity)
            .chain(self.genes.iter().flatten().copied().map(Some));
        let reals =
            reals.map(|real| real.map_or_else(|| ",".to_owned(), |real| format!(",{}", exact(real as f32))));
        let Self { generation, episodes, population, episodes_each, .. } = self;
        std::iter::once(format!("{generation},{episodes},{population},{episodes_each}"))
            .chain(reals)
            .collect()
    }

    /// Some hundreds of rows from the first to the last, for a side of so many `genes`. There are none if the run
    /// is older than this file.
    pub fn sample(path: &Path, genes: usize) -> Result<Vec<Self>> {
        if !path.exists() {
            return Ok(Vec::new());
        }
        let table = limited_read::open(path)
            .and_then(|file| limited_read::read_rows(&mut BufReader::new(file), MOST_ROWS))
            .map_err(|cause| damaged(path, cause))?;
        type Fields = (u64, u64, usize, usize, Option<f64>, [Option<f64>; 2], Vec<f64>);
        let row = |record: csv::Result<csv::StringRecord>| {
            let fields: csv::Result<Fields> = record.and_then(|record| record.deserialize(None));
            let (generation, episodes, population, episodes_each, noise, diversity, quantiles) =
                fields.map_err(|cause| damaged(path, cause))?;
            if quantiles.len() != genes * QUANTILES.len() {
                return Err(damaged(path, "its columns are not those of the side's genes"));
            }
            let genes = quantiles.as_chunks().0.to_vec();
            Ok(Self { generation, episodes, population, episodes_each, noise, diversity, genes })
        };
        csv::Reader::from_reader(&table[..]).records().map(row).collect()
    }
}

/// The names as a line of CSV, without its end. A world's genes may have any names.
pub(super) fn header_line(names: impl IntoIterator<Item = String>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let bytes = writer.write_record(names).ok().and_then(|()| writer.into_inner().ok()).unwrap_or_default();
    String::from_utf8_lossy(&bytes).trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::policy::{Preset, Role, Side, Species};

    #[test]
    fn a_spread_has_each_genes_quantiles_and_the_mean_deviation_of_the_free_ones() {
        static SPECIES: Species = Species::new(
            &[
                Gene::linear("a", 0.0, 0.0, 10.0),
                Gene::linear("b", 0.0, 0.0, 1.0),
                Gene::linear("c", 0.0, 0.0, 1.0),
            ],
            &[Preset::new("", &[])],
            "",
        );
        let start = Role { world: "", side: Side::Prey, species: &SPECIES }.first_preset();
        let policies = [0.0, 4.0, 8.0].map(|a| start.clone().with_traits(&[a, 0.5, 0.5]));
        let ([genes, weights], quantiles) = PopulationRow::spread_of(&policies, SPECIES.genes, &[2]);
        // The deviations are 0.4 and 0.
        assert!((genes.unwrap() - 0.2).abs() < 1e-12 && weights.is_none());
        assert_eq!(quantiles[..2], [[0.0, 2.0, 4.0, 6.0, 8.0], [0.5; 5]]);
    }
}
