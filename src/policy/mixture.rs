//! Mixtures: several policies, of which one is drawn for each episode.

use std::sync::Arc;

use super::policy::Policy;
use crate::error::{Error, Result};
use crate::random::{Stream, mix};

impl Policy {
    /// In each episode it plays as one of the `members`, which is drawn in proportion to its share. There is at least
    /// one, all are of one role, and none is a mixture.
    pub(crate) fn mixture(members: Vec<(Self, f64)>) -> Self {
        let plain = members[0].0.base().named("mixture");
        Self { mixture: Some(Arc::new(members)), ..plain }
    }

    /// Whether it draws one of several policies for each episode. Its own genes are then never played.
    pub fn is_mixture(&self) -> bool {
        self.mixture.is_some()
    }

    /// Each policy that it may play as, with its share.
    pub(crate) fn alternatives(&self) -> impl Iterator<Item = (&Self, f64)> {
        let members = self.mixture.iter().flat_map(|members| members.iter());
        members.map(|(member, share)| (member, *share)).chain((!self.is_mixture()).then_some((self, 1.0)))
    }

    /// The one that it plays as in the episode with this `seed`.
    pub(crate) fn drawn(&self, seed: u64) -> &Self {
        // No world's stream has so large a part, and the deals of mixed teams have the two above these.
        let mut stream = Stream::new(mix(seed, u64::MAX - 2 - self.role.side as u64));
        let mut left = f64::from(stream.uniform()) * self.alternatives().map(|(_, share)| share).sum::<f64>();
        let is_reached = |(_, share): &(&Self, f64)| {
            left -= share;
            left < 0.0
        };
        self.alternatives().find(is_reached).or(self.alternatives().last()).map_or(self, |(member, _)| member)
    }

    /// Refuses a mixture, for something that `needs` one genome.
    pub(crate) fn require_single(&self, needs: &str) -> Result<()> {
        let why =
            format!("`{}` is a mixture, and {needs} needs one genome; name one of its members", self.name);
        if self.is_mixture() { Err(Error::input(why)) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::policy::PolicyFile;
    use crate::{Registry, Side};

    #[test]
    fn members_are_drawn_by_their_shares_and_read_back_as_they_were() {
        let role = Registry::default().find("reef").unwrap().spec().role(Side::Prey);
        let [rare, common] = ["sneaker", "evolved-staged"].map(|name| role.built_in(name).unwrap());
        let mixture = Policy::mixture(vec![(rare.clone(), 0.5), (common, 1.5)]);
        // Binomial, with a mean of 1000 and a standard deviation of 27.
        assert!((0..4000).filter(|&seed| *mixture.drawn(seed) == rare).count().abs_diff(1000) < 100);
        assert_eq!(role.policy_from_text(Path::new(""), &PolicyFile::text(&mixture)).unwrap(), mixture);
    }
}
