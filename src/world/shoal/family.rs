//! The prey's family tree.

/// Ours. Kin who are further apart than this count as strangers, which bounds the search for their ancestor. A
/// uniform draw cannot tell their kinship from zero.
const MOST_LINKS: usize = 32;

/// A prey's number in the order of birth, which it keeps for life.
pub type PreyNumber = u32;

/// The parent of every prey that has lived, unless it is a founder.
pub struct Family(Vec<Option<PreyNumber>>);

impl Family {
    pub fn with_capacity(prey: usize) -> Self {
        Self(Vec::with_capacity(prey))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn add(&mut self, parent: Option<PreyNumber>) -> PreyNumber {
        self.0.push(parent);
        (self.0.len() - 1) as PreyNumber
    }

    pub fn parent(&self, child: PreyNumber) -> Option<PreyNumber> {
        self.0[child as usize]
    }

    /// A half for each link between parent and child on the way from one to the other, or 0 if there is no way.
    pub fn kinship(&self, mut one: PreyNumber, mut other: PreyNumber) -> f32 {
        let mut kinship = 1.0;
        for _ in 0..=MOST_LINKS {
            if one == other {
                return kinship;
            }
            // The later born cannot be the other's ancestor, so the way leads through its parent.
            let Some(parent) = self.0[one.max(other) as usize] else { break };
            (one, other, kinship) = (one.min(other), parent, kinship / 2.0);
        }
        0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kinship_halves_with_each_link_and_is_zero_between_lineages() {
        // Founder 0 has children 2 and 3, which have 5 and 6. Founder 1 has 4.
        let family = Family(vec![None, None, Some(0), Some(0), Some(1), Some(2), Some(3)]);
        let of_five = [0, 1, 2, 3, 4, 5, 6].map(|other| family.kinship(5, other));
        assert_eq!(of_five, [0.25, 0.0, 0.5, 0.125, 0.0, 1.0, 0.0625]);
    }
}
