//! The program, run as a user runs it.

mod bad_input;
mod compare;
mod evolve;
mod explain;
mod list;
#[cfg(unix)]
mod overnight;
mod plot;
mod replay;
mod report;
mod reproduce;
mod same_bytes;
mod saved_files;
mod scenarios;
mod search;
mod support;
mod sweep;
