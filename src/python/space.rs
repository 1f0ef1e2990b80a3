//! The genomes of one side as rows of numbers, and their places on the search scale.

use std::ops::{Range, RangeInclusive};

use ndarray::{Array1, Array2, ArrayView1};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arguments::Whole;
use super::policy::Policy;
use crate::error::{At, Error, Result};
use crate::input::{Value, listing};
use crate::policy::{self, Gene, NetworkOption, OPTIONS, OptionKind, Role, Shape};
use crate::run::experiment::layout::Layout;
use crate::search;

/// A genome is the base's traits, its weights, or the one and then the other. Under rules, it may be their constants alone.
#[pyclass(module = "redqueen._core", frozen)]
pub struct Space {
    base: policy::Policy,
    /// The places of the traits that are axes.
    traits: Range<usize>,
    axes: Vec<Gene>,
    names: Vec<String>,
    scale: search::Space,
}

#[pymethods]
impl Space {
    #[new]
    fn new(
        base: Policy,
        hidden: Option<Vec<Whole>>,
        options: &Bound<'_, PyDict>,
        evolve_genes: bool,
    ) -> PyResult<Self> {
        let Policy(mut base) = base;
        base.require_single("a search space")?;
        let shape = read_options(options, base.role())?;
        if let Some(hidden) = hidden {
            let hidden = hidden
                .iter()
                .map(|units| units.count("hidden", 0..=u32::MAX.into()))
                .collect::<Result<_>>()?;
            base = fitted(base, &Shape { hidden, ..shape })?;
        } else if !shape.changed_options().is_empty() {
            let keys = listing(NetworkOption::keys());
            return Err(Error::input(format!("{keys} describes a network; give its `hidden` too")).into());
        }
        let genes = base.all_genes().count();
        let traits = match base.controller().corrects() && !evolve_genes {
            true => base.genes().len()..genes,
            false => 0..base.traits().count(),
        };
        let own = Vec::from_iter(base.traits().map(|(gene, value)| gene.searched_from(value)));
        let axes = [&own[traits.clone()], &base.controller().parameter_genes()].concat();
        let trait_name =
            |place: usize| format!("{}{}", if place < genes { "" } else { "settings." }, own[place].name);
        let names = traits.clone().map(trait_name).chain(base.controller().parameter_names()).collect();
        let scale = search::Space::new(&axes, &genome(&base, &traits), &[]);
        Ok(Self { base, traits, axes, names, scale })
    }

    #[getter]
    fn base(&self) -> Policy {
        Policy(self.base.clone())
    }

    #[getter]
    fn names(&self) -> Vec<String> {
        self.names.clone()
    }

    #[getter]
    fn bounds(&self) -> Vec<(f64, f64)> {
        self.axes.iter().map(|gene| (gene.min, gene.max)).collect()
    }

    /// A policy's point, and whether that point stands for a policy that plays just like it.
    fn encode<'py>(&self, py: Python<'py>, policy: Policy) -> PyResult<(Bound<'py, PyArray1<f64>>, bool)> {
        let Policy(mut policy) = policy;
        self.base.role().check_policies([&policy])?;
        if let Some(network) = self.base.network() {
            policy = fitted(policy, network.shape())?;
        }
        if !policy.has_formulas_of(&self.base) {
            let why = format!(
                "`{}` does not have the space's rules; make a space with it as `base`",
                policy.name()
            );
            return Err(Error::input(why).into());
        }
        let genome = genome(&policy.clone().with_traits_like(&self.base), &self.traits);
        let genome = &genome[..self.axes.len()];
        Ok((self.scale.point(genome).into_pyarray(py), self.policy(genome) == policy))
    }

    fn decode<'py>(
        &self,
        py: Python<'py>,
        points: PyReadonlyArray2<'_, f64>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let mut genomes = Array2::zeros((points.as_array().nrows(), self.axes.len()));
        for (row, point) in points.as_array().rows().into_iter().enumerate() {
            let point = self.checked(point, |_| 0.0..=1.0).at(format_args!("point {row}"))?;
            genomes.row_mut(row).assign(&Array1::from(self.scale.genome(ArrayView1::from(&point))));
        }
        Ok(genomes.into_pyarray(py))
    }

    fn policies(&self, genomes: PyReadonlyArray2<'_, f64>) -> PyResult<Vec<Policy>> {
        let policy = |(row, genome)| {
            let name = format!("genome {row}");
            Ok(Policy(self.policy(&self.checked(genome, Gene::bounds).at(&name)?).named(name)))
        };
        genomes.as_array().rows().into_iter().enumerate().map(policy).collect()
    }
}

impl Space {
    /// A `row` that has a number within `bounds` for each axis.
    fn checked(
        &self,
        row: ArrayView1<'_, f64>,
        bounds: fn(&Gene) -> RangeInclusive<f64>,
    ) -> Result<Vec<f64>> {
        if row.len() != self.axes.len() {
            return Err(Error::input(format!(
                "it has {} numbers; give {}, one for each of the space's `names`",
                row.len(),
                self.axes.len()
            )));
        }
        let check = |(axis, (&value, gene)): (usize, _)| match bounds(gene) {
            bounds if bounds.contains(&value) => Ok(value),
            bounds => Value::new(value).real(&self.names[axis], bounds),
        };
        row.iter().zip(&self.axes).enumerate().map(check).collect()
    }

    fn policy(&self, genome: &[f64]) -> policy::Policy {
        let (traits, weights) = genome.split_at(self.traits.len());
        let traits = [&self.base.trait_values()[..self.traits.start], traits].concat();
        self.base.clone().with_traits(&traits).with_weights(weights)
    }
}

/// A shape with these `options`, and as yet no hidden layers.
fn read_options(options: &Bound<'_, PyDict>, role: Role) -> PyResult<Shape> {
    let mut shape = Shape::plain(Vec::new());
    for option in OPTIONS {
        let Some(given) = options.get_item(option.name)? else { continue };
        let value = match option.kind {
            OptionKind::Switch => Value::new(given.extract::<bool>()?),
            OptionKind::Count { most } => {
                Value::word(given.extract::<Whole>()?.count(option.name, 0..=most as u64)?)
            }
        };
        option.assign(&mut shape, role, &value)?;
    }
    Ok(shape)
}

/// These `traits` of a policy, and then its weights.
fn genome(policy: &policy::Policy, traits: &Range<usize>) -> Vec<f64> {
    [&policy.trait_values()[traits.clone()], policy.weights()].concat()
}

/// A policy without a network gets one that corrects nothing.
fn fitted(policy: policy::Policy, shape: &Shape) -> Result<policy::Policy> {
    match policy.shape() {
        None if policy.rules().is_some() => Err(Error::input(format!(
            "`{}` has rules, so it can have no network; leave out `hidden`",
            policy.name()
        ))),
        None => Layout::of(policy.role()).reshaped(&policy, shape.clone()),
        Some(own) if own == shape => Ok(policy),
        Some(own) => Err(Error::input(format!(
            "the network of `{}` has {own}, and the space's has {shape}; make a space with it as `base`, and no `hidden`",
            policy.name()
        ))),
    }
}
