//! The streams of random numbers.

/// Each fish draws from a stream of its own, so it starts alike however many others there are.
pub enum Source {
    Prey,
    Predators,
    CounterRng,
}
