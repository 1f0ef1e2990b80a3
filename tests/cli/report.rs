//! What `report` writes.
