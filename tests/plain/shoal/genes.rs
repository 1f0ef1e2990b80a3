//! The genes of a founder, which its descendants have too.

use redqueen::Policy;

#[derive(Clone, Copy)]
pub struct PreyGenes {
    pub cohesion: f64,
    pub alignment: f64,
    pub separation: f64,
    pub flee: f64,
    pub flee_range: f64,
    pub altruism: f64,
    pub kin_weight: f64,
    pub min_age: f64,
    pub turn_range: f64,
}

impl PreyGenes {
    pub fn new(policy: &Policy) -> Self {
        let gene = |name| policy.gene(name).expect(name);
        Self {
            cohesion: gene("cohesion"),
            alignment: gene("alignment"),
            separation: gene("separation"),
            flee: gene("flee"),
            flee_range: gene("flee_range"),
            altruism: gene("altruism"),
            kin_weight: gene("kin_weight"),
            min_age: gene("min_age"),
            turn_range: gene("turn_range"),
        }
    }
}

#[derive(Clone, Copy)]
pub struct PredatorGenes {
    pub retarget: f64,
    pub hunt_wander: f64,
    pub lead: f64,
    pub youth_bias: f64,
    pub stalk: f64,
}

impl PredatorGenes {
    pub fn new(policy: &Policy) -> Self {
        let gene = |name| policy.gene(name).expect(name);
        Self {
            retarget: gene("retarget"),
            hunt_wander: gene("hunt_wander"),
            lead: gene("lead"),
            youth_bias: gene("youth_bias"),
            stalk: gene("stalk"),
        }
    }
}
