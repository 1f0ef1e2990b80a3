//! The crate's one error type.

use std::fmt::{self, Display};
use std::path::Path;

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something did not finish. It decides the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The user asked for something that cannot be done. Exit status 2.
    Input,
    /// A signal asked the work to stop. Exit status 130.
    Interrupted,
    /// Anything else, such as a full disk. Exit status 1.
    Failure,
}

/// A message for the user that names the place, the value and the fix.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    /// An error in what the user gave.
    pub fn input(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Input, message: message.into() }
    }

    /// An error that is not the user's doing.
    pub fn failure(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Failure, message: message.into() }
    }

    pub(crate) fn interrupted(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Interrupted, message: message.into() }
    }

    pub(crate) fn cannot_write(path: &Path, cause: impl Display) -> Self {
        Self::failure(format!(
            "cannot write {}: {cause}; check the folder's permissions and the free space",
            path.display()
        ))
    }

    /// Puts the place, such as `night.toml:12`, before the message.
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// Why the work did not finish.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// [`Error::at`] for a result.
pub(crate) trait At {
    fn at(self, place: impl Display) -> Self;
}

impl<T> At for Result<T> {
    fn at(self, place: impl Display) -> Self {
        self.map_err(|error| error.at(place))
    }
}
