//! The rows of `population.csv`: how each generation's genomes were spread.

use std::io::BufReader;
use std::path::Path;

use super::generations::Row;
use crate::digits::exact;
use crate::error::Result;
use crate::eval::Evaluator;
use crate::files::limited_read::{self, damaged};
use crate::policy::{Gene, Policy, WEIGHT};
use crate::run::experiment::Sizes;
use crate::run::experiment::evolving_side::EvolvingSide;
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
    /// For the two or more `policies` of the generation with this `row`.
    pub fn new(
        row: &Row,
        sizes: Sizes,
        noise: Option<f64>,
        policies: &[Policy],
        evolving: &EvolvingSide,
        evaluator: &Evaluator,
    ) -> Result<Self> {
        let traits = Vec::from_iter(policies.iter().map(Policy::trait_values));
        let spread = |values: Vec<f64>, gene: &Gene| {
            standard_deviation(&Vec::from_iter(values.into_iter().map(|value| gene.to_unit(value))))
        };
        let of_trait = |place: usize| Vec::from_iter(traits.iter().map(|values| values[place]));
        let of_weight = |place: usize| policies.iter().map(|policy| policy.weights()[place]).collect();
        let free = logged_traits(evolving).filter(|(place, _)| !evolving.frozen.contains(place));
        let weights = evolving.layout.weight_places(&evolving.ancestor);
        let weight_spreads =
            evaluator.map(weights.len(), |place| Ok(spread(of_weight(weights[place]), &WEIGHT)))?;
        Ok(Self {
            generation: row.generation,
            episodes: row.episodes,
            population: sizes.population,
            episodes_each: sizes.episodes,
            noise,
            diversity: [
                mean(free.filter_map(|(place, gene)| spread(of_trait(place), gene))),
                mean(weight_spreads.into_iter().flatten()),
            ],
            genes: logged_traits(evolving)
                .filter_map(|(place, gene)| quantiles(of_trait(place), gene))
                .collect(),
        })
    }

    pub fn header(evolving: &EvolvingSide) -> String {
        let genes =
            logged_traits(evolving).flat_map(|(_, gene)| QUANTILES.map(|end| format!("{}_{end}", gene.name)));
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

    /// Some hundreds of rows from the first to the last, with every trait of the `evolving` side. There are none if the run
    /// has no such file.
    pub fn sample(path: &Path, evolving: &EvolvingSide) -> Result<Vec<Self>> {
        if !path.exists() {
            return Ok(Vec::new());
        }
        let table = limited_read::open(path)
            .and_then(|file| limited_read::read_rows(&mut BufReader::new(file), MOST_ROWS))
            .map_err(|cause| damaged(path, cause))?;
        let places = evolving.layout.trait_places(&evolving.ancestor);
        type Fields = (u64, u64, usize, usize, Option<f64>, [Option<f64>; 2], Vec<f64>);
        let row = |record: csv::Result<csv::StringRecord>| {
            let fields: csv::Result<Fields> = record.and_then(|record| record.deserialize(None));
            let (generation, episodes, population, episodes_each, noise, diversity, quantiles) =
                fields.map_err(|cause| damaged(path, cause))?;
            if quantiles.len() != places.len() * QUANTILES.len() {
                return Err(damaged(path, "its columns are not those of the side's genes"));
            }
            // A gene that the run lacks has stayed at the start's value.
            let mut genes = Vec::from_iter(evolving.ancestor.traits().map(|(_, value)| [value; 5]));
            places.iter().zip(quantiles.as_chunks().0).for_each(|(&place, &five)| genes[place] = five);
            Ok(Self { generation, episodes, population, episodes_each, noise, diversity, genes })
        };
        csv::Reader::from_reader(&table[..]).records().map(row).collect()
    }
}

/// The [`QUANTILES`] of the numbers that were played for these `values` of a gene.
fn quantiles(values: Vec<f64>, gene: &Gene) -> Option<[f64; 5]> {
    let played = Vec::from_iter(values.into_iter().map(|value| gene.played(value)));
    let [min, max] = extremes(played.iter().copied())?;
    // A quartile can lie between two genomes, and a whole gene was never played there.
    let at_most =
        |quartile: f64| played.iter().copied().filter(|&value| value <= quartile).fold(min, f64::max);
    let between = quartiles(played.clone())?;
    let [q1, median, q3] = if gene.is_whole { between.map(at_most) } else { between };
    Some([min, q1, median, q3, max])
}

/// The traits that a run's tables have columns for, each with its place among the side's.
pub(super) fn logged_traits(evolving: &EvolvingSide) -> impl Iterator<Item = (usize, &Gene)> {
    evolving.layout.trait_places(&evolving.ancestor).into_iter().map(|place| (place, &evolving.traits[place]))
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
    use crate::{Experiment, Registry};

    #[test]
    fn a_row_has_each_genes_quantiles_and_the_mean_deviation_of_the_free_ones() {
        let text = "world = 'reef'\nevolve.free = ['cruise_speed', 'dodge']";
        let experiment = Experiment::parse(text, &Registry::default()).unwrap();
        let (evolving, evaluator) = (&experiment.sides[0], Evaluator::new(Some(2)).unwrap());
        let policies =
            [0.0, 2.0, 4.0].map(|speed| evolving.start.clone().with_gene("cruise_speed", speed).unwrap());
        let row = PopulationRow::new(
            &Row::default(),
            experiment.first_sizes(),
            None,
            &policies,
            evolving,
            &evaluator,
        )
        .unwrap();
        // The speed spans 0 to 5, so the deviations are 0.4 and 0.
        assert!((row.diversity[0].unwrap() - 0.2).abs() < 1e-12 && row.diversity[1].is_none());
        assert_eq!(row.genes[..2], [[0.0, 1.0, 2.0, 3.0, 4.0], [0.0; 5]]);
    }
}
