//! An error in a form that one rank can send to another.

use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind};

#[derive(Serialize, Deserialize)]
pub enum Fault {
    Input(String),
    Failure(String),
    Interrupted,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::Input => Self::Input(error.to_string()),
            ErrorKind::Failure => Self::Failure(error.to_string()),
            ErrorKind::Interrupted => Self::Interrupted,
        }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Input(message) => Self::input(message),
            Fault::Failure(message) => Self::failure(message),
            Fault::Interrupted => Self::interrupted("interrupted"),
        }
    }
}
