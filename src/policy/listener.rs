//! Hearing what the agents of a policy observe.

use std::fmt::Debug;
use std::sync::Arc;

use super::policy::Policy;

/// Is told each living agent's observation in each step, if its policy has a network or rules.
pub trait Listener: Debug + Send + Sync {
    fn hear(&self, step: u32, agent: u32, observation: &[f32]);
}

impl Policy {
    /// It plays just as before. Play it as a team of its own, and one episode at a time.
    pub(crate) fn heard_by(self, listener: Arc<dyn Listener>) -> Self {
        Self { listener: Some(listener), ..self }
    }

    pub(crate) fn listener(&self) -> Option<Arc<dyn Listener>> {
        self.listener.clone()
    }
}
