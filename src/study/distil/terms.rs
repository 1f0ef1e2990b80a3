//! Rules as sums of terms.

use serde::Serialize;

use crate::error::Result;
use crate::policy::{Constant, Policy, Role, Rules, RulesText, Signal};
use crate::study::states::States;

/// The text of an offset's feature.
const OFFSET: &str = "1";

/// What a term's weight multiplies. Each number is the place of an observation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feature {
    /// An action's offset, which does not count as a term.
    One,
    Plain(usize),
    Product(usize, usize),
    /// 1 while the observation is above this threshold, and otherwise 0.
    Above(usize, f64),
}

#[derive(Clone, Copy, Debug)]
pub struct Term {
    /// A place among the role's outputs.
    pub output: usize,
    pub feature: Feature,
    pub weight: f64,
}

/// A term by the names of its signals.
#[derive(Clone, Serialize)]
pub struct NamedTerm {
    pub action: &'static str,
    /// As a rule has it, such as `threat * food_left`. It is `1` for an offset.
    pub term: String,
    pub weight: f64,
}

impl Feature {
    /// In each of the `states`.
    pub fn values(self, states: &States) -> ndarray::Array1<f64> {
        let observed = |place| states.observations.row(place);
        match self {
            Self::One => ndarray::Array1::ones(states.count()),
            Self::Plain(place) => observed(place).to_owned(),
            Self::Product(one, other) => &observed(one) * &observed(other),
            Self::Above(place, threshold) => {
                observed(place).mapv(|value| f64::from(value as f32 > threshold as f32))
            }
        }
    }

    fn text(self, observations: &[Signal]) -> String {
        match self {
            Self::One => OFFSET.to_owned(),
            Self::Plain(place) => observations[place].name.to_owned(),
            Self::Product(one, other) => format!("{} * {}", observations[one].name, observations[other].name),
            Self::Above(place, threshold) => format!("({} > {threshold})", observations[place].name),
        }
    }
}

impl NamedTerm {
    pub fn is_offset(&self) -> bool {
        self.term == OFFSET
    }
}

impl Term {
    pub fn is_offset(&self) -> bool {
        self.feature == Feature::One
    }

    pub fn named(&self, role: Role) -> NamedTerm {
        let observations = role.species.network_spec.map_or(&[][..], |spec| spec.observations);
        NamedTerm {
            action: role.outputs()[self.output].name,
            term: self.feature.text(observations),
            weight: self.weight,
        }
    }
}

/// Rules that stand in for the controller of a policy.
#[derive(Clone)]
pub struct Student {
    /// It has the genes, the senses and the body, and says how actions steer.
    pub teacher: Policy,
    /// Action by action, with each offset first.
    pub terms: Vec<Term>,
}

impl Student {
    /// Its terms that are no offsets.
    pub fn size(&self) -> usize {
        self.terms.iter().filter(|term| !term.is_offset()).count()
    }

    pub fn with_terms(&self, terms: Vec<Term>) -> Self {
        Self { teacher: self.teacher.clone(), terms }
    }

    /// The constant of each term. It is called after its action, and an offset has the number 0.
    pub fn constant_names(&self) -> Vec<String> {
        let outputs = self.teacher.role().outputs();
        let name = |(place, term): (usize, &Term)| {
            let so_far =
                self.terms[..=place].iter().filter(|own| own.output == term.output && !own.is_offset());
            format!("{}_{}", outputs[term.output].name, so_far.count())
        };
        self.terms.iter().enumerate().map(name).collect()
    }

    pub fn policy(&self) -> Result<Policy> {
        let (role, own) = (self.teacher.role(), self.teacher.rules().map(Rules::text));
        let mut text = RulesText {
            is_direct: own.as_ref().is_some_and(|own| own.is_direct),
            steers: own.is_some_and(|own| own.steers)
                || self.teacher.shape().is_some_and(|shape| shape.steering),
            ..RulesText::default()
        };
        for (term, name) in self.terms.iter().zip(self.constant_names()) {
            let NamedTerm { action, term: feature, weight } = term.named(role);
            let product = if term.is_offset() { name.clone() } else { format!("{name} * {feature}") };
            match text.rules.last_mut().filter(|(last, _)| last == action) {
                Some((_, formula)) => *formula += &format!(" + {product}"),
                None => text.rules.push((action.to_owned(), product)),
            }
            text.constants.push(Constant { name, value: weight, bounds: None });
        }
        Ok(self
            .teacher
            .clone()
            .with_rules(Rules::new(role, text)?)
            .named(format!("rules of {} terms", self.size())))
    }
}
