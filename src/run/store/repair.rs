//! What opening a run may have to mend.

/// A fault in a run's folder that cost at most the generations since a checkpoint.
pub enum Repair {
    /// The newest checkpoint had this fault, so the run goes on from the previous one.
    PreviousCheckpoint(String),
    /// `generations.csv` had changed, and was written again. What was there is kept under this name.
    Rewritten(Option<String>),
    /// A table that cannot be written again had changed, so it is `kept` under another name and begins anew.
    SetAside { table: &'static str, kept: String },
}
