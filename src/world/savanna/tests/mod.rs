//! The rules one by one, on small scenes. The metrics and the stimuli have tests in their own files.

mod network;
