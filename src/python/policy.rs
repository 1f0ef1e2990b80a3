//! A policy as a Python object.

use std::path::{Path, PathBuf};

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use super::path::locate;
use crate::error::{Error, Result};
use crate::files;
use crate::policy::{PolicyFile, PolicySource, Role, Side};
use crate::report::output::{Format, Guard};
use crate::study::with_evolved_settings;
use crate::world::Registry;

/// How one side behaves: the senses of a preset, a value for each gene, and perhaps a network.
#[pyclass(module = "redqueen", frozen, eq, from_py_object)]
#[derive(Clone, PartialEq)]
pub struct Policy(pub crate::policy::Policy);

impl Policy {
    /// One that has just been read. It may outlive its run's folder, so it takes the run's settings with it.
    pub fn found(policy: crate::policy::Policy) -> Result<Self> {
        with_evolved_settings(policy, &Registry::default()).map(Self)
    }
}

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

    /// The value of each gene, and of each constant of any rules, by name.
    #[getter]
    fn genes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.require_single("`genes`")?;
        self.0.all_genes().map(|(gene, value)| (gene.name, value)).into_py_dict(py)
    }

    /// For each unit of its network in turn, the bias and then a weight for each unit of the layer before.
    #[getter]
    fn weights<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        PyArray1::from_slice(py, self.0.weights())
    }

    /// The units of each hidden layer, or `None` without a network.
    #[getter]
    fn hidden(&self) -> Option<Vec<usize>> {
        self.0.shape().map(|shape| shape.hidden.clone())
    }

    /// The preset whose senses it has.
    #[getter]
    fn base(&self) -> Self {
        Self(self.0.base())
    }

    /// If a folder of replicates was named, which of them this is, as in `replicate-02, the median of 3`.
    #[getter]
    fn replicate(&self) -> Option<&str> {
        self.0.source()?.replicate.as_deref()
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
        Ok(files::write(&path, PolicyFile::text_at(&path, &self.0))?)
    }

    fn __repr__(&self) -> String {
        let role = self.0.role();
        let replicate = self.replicate().map(|replicate| format!(" ({replicate})")).unwrap_or_default();
        format!("<Policy {:?}{replicate} for the {} of {}>", self.0.name(), role.side, role.world)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let (role, name) = (self.0.role(), self.0.name().to_owned());
        let restore = py.import("redqueen._core")?.getattr("restore")?;
        // The paths only guard files in this process, and may hold bytes that JSON cannot.
        let source = self.0.source().map(|source| PolicySource {
            path: PathBuf::new(),
            file: PathBuf::new(),
            ..source.clone()
        });
        let source = source.map(|source| serde_json::json!(source).to_string());
        Ok((restore, (role.world, role.side.name(), name, PolicyFile::text(&self.0), source)))
    }
}

/// The arguments of [`restore`].
type Pickled = (&'static str, &'static str, String, String, Option<String>);

/// A policy that was pickled.
#[pyfunction]
#[pyo3(signature = (world, side, name, text, source = None))]
pub fn restore(world: &str, side: &str, name: &str, text: &str, source: Option<&str>) -> PyResult<Policy> {
    let policy = role(world, side)?.policy_from_text(Path::new("policy"), text)?.named(name);
    let source = source.map(serde_json::from_str).transpose();
    let source =
        source.map_err(|cause| Error::input(format!("the pickle is damaged: {cause}; make it again")))?;
    Ok(Policy(source.into_iter().fold(policy, crate::policy::Policy::with_source)))
}

/// The preset, built-in champion, policy file or run folder of this name, or else the side's first preset.
#[pyfunction]
pub fn find(world: &str, side: &str, name: Option<&str>) -> PyResult<Policy> {
    let role = role(world, side)?;
    Ok(Policy::found(name.map_or_else(|| Ok(role.first_preset()), |name| role.find(name, Path::new("")))?)?)
}

/// Whether all presets of a side have the same senses, so that genes alone say how a policy plays.
#[pyfunction]
pub fn has_one_kind_of_senses(world: &str, side: &str) -> PyResult<bool> {
    let role = role(world, side)?;
    Ok(role.presets().all(|preset| preset.has_senses_of(&role.first_preset())))
}

fn role(world: &str, side: &str) -> Result<Role> {
    Ok(Registry::default().find(world)?.spec().role(Side::named(side)?))
}
