//! A policy as a Python object.

use std::path::{Path, PathBuf};

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use super::arguments::locate;
use crate::error::Result;
use crate::files;
use crate::policy::{PolicyFile, Role, Side};
use crate::report::output::{Format, Guard};
use crate::world::Registry;

/// How one side behaves: the senses of a preset, a value for each gene, and perhaps a network.
#[pyclass(module = "redqueen", frozen, eq, from_py_object)]
#[derive(Clone, PartialEq)]
pub struct Policy(pub crate::policy::Policy);

#[pymethods]
impl Policy {
    /// What tables call it.
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// The name of its world.
    #[getter]
    fn world(&self) -> &'static str {
        self.0.role().world
    }

    /// `prey` or `predator`.
    #[getter]
    fn side(&self) -> &'static str {
        self.0.role().side.name()
    }

    /// The value of each gene, by name.
    #[getter]
    fn genes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.role().species.genes.iter().map(|gene| gene.name).zip(self.0.genes()).into_py_dict(py)
    }

    /// For each unit of its network in turn, the bias and then a weight for each unit of the layer before.
    #[getter]
    fn weights<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        PyArray1::from_slice(py, self.0.weights())
    }

    /// The units of each hidden layer, or `None` without a network.
    #[getter]
    fn hidden(&self) -> Option<Vec<usize>> {
        self.0.network().map(|network| network.shape().hidden.clone())
    }

    /// The preset whose senses it has.
    #[getter]
    fn base(&self) -> Self {
        Self(self.0.base())
    }

    /// The same policy under another name.
    fn named(&self, name: &str) -> Self {
        Self(self.0.clone().named(name))
    }

    /// The same policy with one gene changed.
    fn with_gene(&self, name: &str, value: f64) -> PyResult<Self> {
        Ok(Self(self.0.clone().with_gene(name, value)?))
    }

    /// Writes it as a policy file.
    fn save(&self, path: PathBuf) -> PyResult<()> {
        let path = locate(path);
        Guard::default().typed(Some(&path), Format::Policy)?.check()?;
        Ok(files::write(&path, PolicyFile::text(&self.0))?)
    }

    fn __repr__(&self) -> String {
        let role = self.0.role();
        format!("<Policy {:?} for the {} of {}>", self.0.name(), role.side, role.world)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let (role, name) = (self.0.role(), self.0.name().to_owned());
        let restore = py.import("redqueen._core")?.getattr("restore")?;
        Ok((restore, (role.world, role.side.name(), name, PolicyFile::text(&self.0))))
    }
}

/// The arguments of [`restore`].
type Pickled = (&'static str, &'static str, String, String);

/// A policy that was pickled.
#[pyfunction]
pub fn restore(world: &str, side: &str, name: &str, text: &str) -> PyResult<Policy> {
    Ok(Policy(PolicyFile::from_text(role(world, side)?, text)?.named(name)))
}

/// The preset, built-in champion, policy file or run folder of this name, or else the side's first preset.
#[pyfunction]
pub fn find(world: &str, side: &str, name: Option<&str>) -> PyResult<Policy> {
    let role = role(world, side)?;
    Ok(Policy(name.map_or_else(|| Ok(role.first_preset()), |name| role.find(name, Path::new("")))?))
}

fn role(world: &str, side: &str) -> Result<Role> {
    Ok(Registry::default().find(world)?.spec().role(Side::named(side)?))
}
