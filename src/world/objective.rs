//! What is measured of an episode: one of the world's metrics, or an expression over metrics, genes and settings.

use std::fmt::{self, Display};
use std::sync::Arc;

use ndarray::ArrayView2;

use super::{Key, Metric, Settings, Spec};
use crate::error::{Error, Result};
use crate::input::{Expression, choose, naming_sign, nearest, position, shown};
use crate::policy::{Side, Team};
use crate::stats::Range;

const MAX_NAME_CHARACTERS: usize = 60;
/// Those beside the metrics in a table of episodes.
const COLUMNS: [&str; 5] = ["prey", "predator", "episode", "agent_steps", "conditions"];

/// Numbers that an experiment has named for its expressions.
pub type Constants = [(String, f64)];

/// A metric or an expression, and whether less of it is better.
#[derive(Clone, Debug)]
pub struct Objective {
    pub metric: Quantity,
    pub minimise: bool,
    pub source: Source,
}

/// What tables and axes need to know of a metric or an expression.
#[derive(Clone, Debug)]
pub struct Quantity {
    /// An expression's name is its text, unless it was given one.
    pub name: Arc<str>,
    /// An expression has no unit, and any range.
    pub unit: &'static str,
    pub range: Range,
}

impl From<&Metric> for Quantity {
    fn from(metric: &Metric) -> Self {
        Self { name: metric.name.into(), unit: metric.unit, range: metric.range }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A place among the world's metrics.
    Metric(usize),
    Formula(Arc<Formula>),
}

#[derive(Debug, PartialEq)]
pub struct Formula {
    /// As it was written, with any name and without the sign that minimises it.
    text: String,
    expression: Expression<Variable>,
}

#[derive(Clone, Debug, PartialEq)]
enum Variable {
    Metric(usize),
    Key(Key),
    Constant(String, f64),
}

impl Spec {
    /// The side's default fitness, which is a metric.
    pub(crate) fn fitness(&'static self, side: Side) -> Result<Objective> {
        self.plain_objective(self.role(side).species.fitness)
    }

    /// Reads `metric` or `-metric`.
    fn plain_objective(&self, text: &str) -> Result<Objective> {
        let (minimise, name) = split_sign(text);
        let place = self.metric_place(name)?;
        Ok(Objective {
            metric: Quantity::from(&self.metrics[place]),
            minimise,
            source: Source::Metric(place),
        })
    }

    /// Reads a metric, an expression or `NAME = EXPRESSION`. A minus before the whole minimises it.
    pub(crate) fn objective(&'static self, text: &str, constants: &Constants) -> Result<Objective> {
        let (text, plain) = (text.trim(), self.plain_objective(text));
        let (has_sign, unsigned) = split_sign(text);
        if plain.is_ok() || unsigned.is_empty() {
            return plain;
        }
        let name = naming_sign(unsigned).map(|end| self.checked_name(unsigned[..end].trim())).transpose()?;
        let start = naming_sign(text).map_or(0, |place| place + 1);
        // A lone word that is near no other name was meant for a metric, and is told so.
        let others = Vec::from_iter(
            constants
                .iter()
                .map(|(name, _)| name.as_str())
                .chain(Key::all(self).map(|key| key.name() as &str)),
        );
        if unsigned.chars().all(|c| c.is_alphabetic() || c == '_') && nearest(unsigned, &others).is_none() {
            return plain;
        }
        let mut expression = Expression::parse(text, start, |name| self.variable(name, constants))?;
        let minimise = has_sign && (name.is_some() || expression.remove_sign());
        let text = if minimise { unsigned } else { text }.to_owned();
        let metric = Quantity { name: name.unwrap_or(&text).into(), unit: "", range: Range::ANY };
        Ok(Objective { metric, minimise, source: Source::Formula(Arc::new(Formula { text, expression })) })
    }

    fn checked_name<'a>(&self, name: &'a str) -> Result<&'a str> {
        let fix = if name.is_empty()
            || name.chars().count() > MAX_NAME_CHARACTERS
            || name.contains(char::is_control)
        {
            format!("write 1 to {MAX_NAME_CHARACTERS} characters before the `=`, as in `net = a - b`")
        } else if self.metric_place(name).is_ok() || position(name, COLUMNS).is_some() {
            "a metric or a column has that name, so choose another".to_owned()
        } else {
            return Ok(name);
        };
        Err(Error::input(format!("`{}` cannot be the name of an expression; {fix}", shown(name))))
    }

    /// A metric wins over a setting of its name, and a setting over a gene.
    fn variable(&'static self, name: &str, constants: &Constants) -> Result<Variable> {
        let metrics = self.metrics.iter().map(|metric| metric.name);
        let named = constants.iter().map(|(name, _)| name.as_str());
        if let Some(place) = position(name, metrics.clone()) {
            return Ok(Variable::Metric(place));
        }
        if let Some(place) = position(name, named.clone()) {
            return Ok(Variable::Constant(constants[place].0.clone(), constants[place].1));
        }
        if !name.contains('.') {
            let keys = Vec::from_iter(Key::all(self).map(Key::name));
            choose(name, metrics.chain(named).chain(keys), "name", &format!("in {}", self.name))?;
        }
        Key::parse(name, self).map(Variable::Key)
    }
}

fn split_sign(text: &str) -> (bool, &str) {
    text.trim().strip_prefix(['-', '−']).map_or((false, text.trim()), |rest| (true, rest.trim()))
}

impl Objective {
    /// The fitness of this value. Higher is always better.
    pub fn fitness(&self, value: f64) -> f64 {
        // Not `-value`, which would turn 0 into -0.
        if self.minimise { 0.0 - value } else { value }
    }

    /// The fitnesses that an episode can give.
    pub fn range(&self) -> Range {
        if self.minimise { self.metric.range.negated() } else { self.metric.range }
    }

    /// Bounds on the fitness in these `sets` of settings, also of an expression. They need not be the tightest.
    pub fn bounds(&self, sets: &[Settings]) -> Range {
        let Source::Formula(formula) = &self.source else { return self.range() };
        let [min, max] = formula.expression.bounds(|variable| {
            let Range { min, max } = match *variable {
                Variable::Metric(place) => sets[0].world().spec().metrics[place].range,
                Variable::Key(key) => key.range(sets),
                Variable::Constant(_, value) => Range { min: value, max: value },
            };
            [min, max]
        });
        if self.minimise { Range { min, max }.negated() } else { Range { min, max } }
    }

    /// Its value in each episode of two `teams`, from the `metrics` and the `seed` by episode. NaN is a missing value.
    pub fn values(
        &self,
        settings: &Settings,
        teams: [&Team; 2],
        metrics: ArrayView2<'_, f64>,
        seed: impl Fn(usize) -> u64,
    ) -> Vec<f64> {
        let expression = match &self.source {
            Source::Metric(place) => return metrics.column(*place).to_vec(),
            Source::Formula(formula) => &formula.expression,
        };
        let in_episode = |episode: usize| {
            expression.evaluate(|variable| match *variable {
                Variable::Metric(place) => metrics[[episode, place]],
                Variable::Key(key) => key.value(settings, teams, seed(episode)).unwrap_or(f64::NAN),
                Variable::Constant(_, value) => value,
            })
        };
        (0..metrics.nrows()).map(in_episode).collect()
    }

    /// Whether both measure the same thing under the same name, whichever way is better.
    pub fn is_same(&self, other: &Self) -> bool {
        self.metric.name == other.metric.name && self.source == other.source
    }

    pub fn is_expression(&self) -> bool {
        matches!(self.source, Source::Formula(_))
    }

    fn variables(&self) -> impl Iterator<Item = &Variable> {
        let formula = if let Source::Formula(formula) = &self.source { Some(formula) } else { None };
        formula.into_iter().flat_map(|formula| formula.expression.variables())
    }

    pub fn reads(&self, key: Key) -> bool {
        self.variables().any(|variable| *variable == Variable::Key(key))
    }

    /// Those that it reads, with their values. One may come twice.
    pub fn constants(&self) -> impl Iterator<Item = (&str, f64)> {
        self.variables().filter_map(|variable| match variable {
            Variable::Constant(name, value) => Some((name.as_str(), *value)),
            _ => None,
        })
    }

    /// As an experiment has it.
    pub fn text(&self) -> String {
        match &self.source {
            Source::Metric(_) => self.to_string(),
            Source::Formula(formula) => format!("{}{}", if self.minimise { "-" } else { "" }, formula.text),
        }
    }

    /// What its name leaves out, as in `net = a - price * b, with price = 2`. `None` if the name says all.
    pub fn definition(&self) -> Option<String> {
        let mut constants = Vec::from_iter(self.constants().map(|(name, value)| format!("{name} = {value}")));
        constants.sort();
        constants.dedup();
        let with =
            if constants.is_empty() { String::new() } else { format!(", with {}", constants.join(", ")) };
        Some(self.text() + &with).filter(|definition| *definition != self.to_string())
    }
}

/// Its name, after a minus if it is minimised.
impl Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.minimise { "-" } else { "" }, self.metric.name)
    }
}
