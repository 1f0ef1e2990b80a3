//! Where each fish wants to go.

use super::sea::Sea;
use crate::plain::vector::Vector;

fn unit(vector: Vector) -> Vector {
    vector.unit().unwrap_or_default()
}

impl Sea {
    pub fn prey_steering(&mut self, id: usize) -> Vector {
        self.distraction(id).unwrap_or_else(|| self.flocking(id))
    }

    fn distraction(&mut self, id: usize) -> Option<Vector> {
        for &predator in &self.predators.living {
            let predator = &mut self.predators.fish[predator];
            if let Some(hunt) = predator.hunt.as_mut().filter(|hunt| hunt.distractor == Some(id)) {
                let offset = predator.position - self.prey.fish[id].position;
                hunt.distractor_turned |=
                    offset.length() < self.prey_genes[self.prey.fish[id].founder].turn_range;
                return (!hunt.distractor_turned).then(|| unit(offset));
            }
        }
        None
    }

    fn flocking(&self, id: usize) -> Vector {
        let (here, rules) = (self.prey.fish[id].position, &self.rules);
        let genes = &self.prey_genes[self.prey.fish[id].founder];
        let [mut toward, mut along, mut apart] = [Vector::default(); 3];
        for (other, mate) in self.prey.alive() {
            if other != id && mate.position.is_within(rules.vision, here) {
                toward = toward + (mate.position - here);
                along = along + mate.velocity;
                if mate.position.is_within(15.0, here) {
                    apart = apart + (here - mate.position);
                }
            }
        }
        let away = (self.predators.alive())
            .filter(|(_, predator)| predator.position.is_within(genes.flee_range, here))
            .map(|(_, predator)| unit(here - predator.position))
            .sum();
        unit(toward) * genes.cohesion
            + unit(along) * genes.alignment
            + unit(apart) * genes.separation
            + unit(away) * genes.flee
    }

    pub fn predator_steering(&mut self, id: usize) -> Vector {
        let (rules, speed) = (self.rules, self.predators.top_speed);
        self.predators.fish[id].wander_angle += 0.3 * rules.pace.sqrt() * (2.0 * self.chance.uniform() - 1.0);
        let predator = &self.predators.fish[id];
        let genes = &self.predator_genes[predator.founder];
        let wander = Vector::at_angle(predator.wander_angle);
        match predator.hunt {
            Some(hunt) => {
                let target = &self.prey.fish[hunt.target];
                let offset = target.position - predator.position;
                let want = unit(offset + target.velocity * (genes.lead * offset.length() / speed)) * speed;
                unit(want - predator.velocity) + wander * genes.hunt_wander
            }
            None if genes.stalk == 0.0 => wander,
            None => {
                let nearest = &self.prey.fish[self.lowest_score(predator.position, 0.0).0];
                wander + unit(nearest.position - predator.position) * genes.stalk
            }
        }
    }
}
