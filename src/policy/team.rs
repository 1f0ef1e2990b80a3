//! What plays one side of an episode: one policy, or several that share its agents.

use std::borrow::Cow;

use super::policy::Policy;
use super::role::Role;
use super::species::Preset;
use crate::error::{Error, Result};
use crate::input::Value;
use crate::random::{Stream, mix};

/// The least and the greatest share. Sums of shares then keep enough digits to count agents by.
pub(super) const SHARES: std::ops::RangeInclusive<f64> = 1e-6..=1e6;
/// More could not be read in a table.
pub(super) const MAX_MEMBERS: usize = 100;

/// The policies of one side's agents. A [`Policy`] converts into the team in which every agent follows it.
///
/// A *mixed* team has several members. They are dealt to the agents anew in each episode, from its seed.
#[derive(Clone, Debug)]
pub struct Team {
    name: String,
    /// At least one, and all of one role.
    members: Vec<Policy>,
    /// For each member, in proportion to its agents.
    shares: Vec<f64>,
}

impl From<Policy> for Team {
    fn from(policy: Policy) -> Self {
        Self { name: policy.name().to_owned(), members: vec![policy], shares: vec![1.0] }
    }
}

impl Team {
    /// Each member with its share. Only their ratio matters: 1 and 4 give the first member 4 of 20 agents.
    pub fn new(members: impl IntoIterator<Item = (Policy, f64)>) -> Result<Self> {
        let (members, shares): (Vec<_>, Vec<_>) = members.into_iter().unzip();
        let first = members.first().ok_or_else(|| Error::input("a team has no member; give one or more"))?;
        first.role().check_policies(&members)?;
        if let Some((member, share)) = members.iter().zip(&shares).find(|(_, share)| !SHARES.contains(share))
        {
            return Err(Error::input(format!(
                "the share of `{}` is {share}; give a number from {} to {}, or leave that member out",
                member.name(),
                SHARES.start(),
                SHARES.end()
            )));
        }
        Ok(Self::with_shares(members, shares))
    }

    /// Of one or more members that have the same role, in equal numbers.
    pub(crate) fn even(members: Vec<Policy>) -> Self {
        let shares = vec![1.0; members.len()];
        Self::with_shares(members, shares)
    }

    fn with_shares(members: Vec<Policy>, shares: Vec<f64>) -> Self {
        Self { name: name_of(&members, &shares), members, shares }
    }

    /// What tables call it, such as `evolved:4+intention:16`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its policies.
    pub fn members(&self) -> &[Policy] {
        &self.members
    }

    pub(crate) fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    pub(crate) fn shares(&self) -> &[f64] {
        &self.shares
    }

    pub(crate) fn role(&self) -> Role {
        self.members[0].role()
    }

    pub(crate) fn is_mixed(&self) -> bool {
        self.members.len() > 1
    }

    /// Every policy that one of its agents may follow.
    pub(crate) fn alternatives(&self) -> impl Iterator<Item = &Policy> {
        self.members.iter().flat_map(Policy::alternatives).map(|(policy, _)| policy)
    }

    pub(crate) fn has_mixture(&self) -> bool {
        self.members.iter().any(Policy::is_mixture)
    }

    /// The team that plays the episode with this `seed`, in which each mixture has become one of its members.
    pub(crate) fn drawn(&self, seed: u64) -> Cow<'_, Self> {
        if !self.has_mixture() {
            return Cow::Borrowed(self);
        }
        let members = self.members.iter().map(|member| member.drawn(seed).clone()).collect();
        Cow::Owned(Self { name: self.name.clone(), members, shares: self.shares.clone() })
    }

    /// The preset that this is, if it is one policy and no gene was changed.
    pub(crate) fn as_preset(&self) -> Option<&'static Preset> {
        self.members[0].as_preset().filter(|_| !self.is_mixed())
    }

    /// Changes a gene in every member that has it.
    pub(crate) fn assign(&mut self, gene: &str, value: &Value) -> Result<()> {
        self.members.iter_mut().try_for_each(|member| member.assign_if_present(gene, value))
    }

    /// Gives each member the name that `rename` has for it, and the team the name that follows.
    pub(crate) fn rename_members(&mut self, mut rename: impl FnMut(&Policy) -> Result<String>) -> Result<()> {
        for member in &mut self.members {
            member.name = rename(member)?;
        }
        self.name = name_of(&self.members, &self.shares);
        Ok(())
    }

    /// Each member's mean number among so many `agents`.
    pub(crate) fn numbers(&self, agents: usize) -> impl Iterator<Item = f64> {
        let total: f64 = self.shares.iter().sum();
        self.shares.iter().map(move |share| {
            let number = share * agents as f64 / total;
            // Shares such as 0.1 and 0.7 are not exact.
            if (number - number.round()).abs() < 1e-9 { number.round() } else { number }
        })
    }

    /// The place of each agent's member, in the episode with this `seed`.
    ///
    /// A number that is not whole is rounded up or down by systematic sampling, so that it holds on average.
    pub(crate) fn deal(&self, agents: usize, seed: u64) -> Vec<usize> {
        // No world's stream has so large a part.
        let mut stream = Stream::new(mix(seed, u64::MAX - self.role().side as u64));
        let (mut reached, mut deal) = (f64::from(stream.uniform()), Vec::with_capacity(agents));
        for (member, number) in self.numbers(agents).enumerate() {
            reached += number;
            deal.resize(reached as usize, member);
        }
        deal.resize(agents, self.members.len() - 1);
        stream.shuffle(&mut deal);
        deal
    }
}

fn name_of(members: &[Policy], shares: &[f64]) -> String {
    let is_even = members.len() == 1 || shares.iter().all(|&share| share == 1.0);
    let part = |(member, share): (&Policy, _)| {
        if is_even { member.name().to_owned() } else { format!("{}:{share}", member.name()) }
    };
    members.iter().zip(shares).map(part).collect::<Vec<_>>().join("+")
}

/// Teams are equal if they behave alike, whatever they are called.
impl PartialEq for Team {
    fn eq(&self, other: &Self) -> bool {
        self.members == other.members && self.numbers(1).eq(other.numbers(1))
    }
}

impl PartialEq<Policy> for Team {
    fn eq(&self, policy: &Policy) -> bool {
        self.members == std::slice::from_ref(policy)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::policy::{Side, Species};

    const EPISODES: u64 = 4000;

    fn deals(shares: &[f64], agents: usize) -> Vec<Vec<usize>> {
        static SPECIES: Species = Species::new(&[], &[Preset::new("only", &[])], "");
        let policy = Role { world: "test", side: Side::Prey, species: &SPECIES }.first_preset();
        let team = Team::new(shares.iter().map(|&share| (policy.clone(), share))).unwrap();
        (0..EPISODES).map(|seed| team.deal(agents, seed)).collect()
    }

    fn count(deal: &[usize], member: usize) -> usize {
        deal.iter().filter(|&&dealt| dealt == member).count()
    }

    #[test]
    fn whole_numbers_hold_in_every_episode_and_every_agent_has_the_same_chances() {
        let deals = deals(&[0.1, 0.2, 0.7], 10);
        assert!(deals.iter().all(|deal| [0, 1, 2].map(|member| count(deal, member)) == [1, 2, 7]));
        for agent in 0..10 {
            // Binomial, with a mean of 400 and a standard deviation of 19.
            assert!(deals.iter().filter(|deal| deal[agent] == 0).count().abs_diff(400) < 76, "{agent}");
        }
    }

    #[test]
    fn half_of_five_is_two_or_three_equally_often() {
        let counts = Vec::from_iter(deals(&[1.0, 1.0], 5).iter().map(|deal| count(deal, 0)));
        assert_eq!(count(&counts, 2) + count(&counts, 3), EPISODES as usize);
        // The standard deviation is 32.
        assert!(count(&counts, 2).abs_diff(2000) < 128);
    }
}
