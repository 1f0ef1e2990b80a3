//! Whether something is the paper's or ours.

/// Where a value, a gene or a preset comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// The paper, or its authors' program.
    Paper,
    /// Our choice.
    Ours,
    /// Chosen so that the world matches the paper's results.
    Fitted,
}

impl Origin {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Paper => "paper",
            Self::Ours => "ours",
            Self::Fitted => "fitted",
        }
    }
}
