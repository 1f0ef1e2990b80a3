//! Prey or predator.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::input::choose;

/// One of a world's two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The hunted.
    Prey,
    /// The hunters.
    Predator,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Prey, Self::Predator];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Prey => "prey",
            Self::Predator => "predator",
        }
    }

    pub(crate) fn named(typed: &str) -> Result<Self> {
        Ok(Self::BOTH[choose(typed, Self::BOTH.map(Self::name), "side", "")?])
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Prey => Self::Predator,
            Self::Predator => Self::Prey,
        }
    }

    /// Puts a thing of this side and a thing of the other in the order (prey, predator).
    pub(crate) fn arrange<T>(self, own: T, other: T) -> (T, T) {
        match self {
            Self::Prey => (own, other),
            Self::Predator => (other, own),
        }
    }
}

impl Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
