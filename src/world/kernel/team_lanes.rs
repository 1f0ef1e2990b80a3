//! The team that decides for one side inside a kernel.

use std::borrow::Borrow;

use super::layout::Layout;
use crate::policy::{Inference, NetworkState, Policy, Signals};
use crate::simd::{F32, Lanes, Mask, Simd, U32, outlined};
use crate::world::spec::declare::Genes;

/// A side's team, in the form that its rules use: each agent's genes `G`, and perhaps its network.
///
/// An agent is known by the number that it was dealt its member by. At first the agents fill the lanes in that order.
pub struct TeamLanes<S: Simd, G: Genes> {
    members: Vec<Member<S, G>>,
    /// The place of each agent's member. It is empty unless the team is mixed.
    deal: Vec<usize>,
    /// It serves all blocks unless a team is mixed.
    uniform: Block<S, G>,
    /// One for each block of agents of a mixed team.
    blocks: Vec<Block<S, G>>,
    /// One for each shape of network.
    inferences: Vec<Inference<S>>,
}

struct Member<S: Simd, G: Genes> {
    genes: G,
    lanes: G::Lanes<S>,
    /// The place of its inference, and of its network in that.
    network: Option<(usize, usize)>,
}

struct Block<S: Simd, G: Genes> {
    agents: U32<S>,
    genes: G::Lanes<S>,
    /// The place of each lane's inference.
    inferences: U32<S>,
}

/// Stands for no agent, and for no inference.
const NONE: u32 = u32::MAX;

impl<S: Simd, G: Genes> TeamLanes<S, G> {
    #[inline(always)]
    pub fn new(simd: S, policies: &[Policy], deal: &[usize]) -> Self {
        let mut this = Self { deal: deal.to_vec(), ..Self::of_members(simd, policies) };
        for block in 0..deal.len().div_ceil(F32::<S>::WIDTH) {
            this.arrange(block, Layout::Agents.numbers(simd, block));
        }
        this
    }

    /// With the first in every lane, until others are given a [seat](Self::seat).
    #[inline(always)]
    pub fn of_members(simd: S, policies: &[impl Borrow<Policy>]) -> Self {
        let (members, first) = (Vec::with_capacity(policies.len()), policies[0].borrow());
        let genes = G::from_values(first.genes()).splat(simd, first.senses());
        let uniform = Block { agents: U32::splat(simd, NONE), genes, inferences: U32::zero(simd) };
        let mut this =
            Self { members, deal: Vec::new(), uniform, blocks: Vec::new(), inferences: Vec::new() };
        for policy in policies.iter().map(Borrow::borrow) {
            let (genes, network) = (G::from_values(policy.genes()), this.admit_network(simd, policy));
            let lanes =
                if this.members.is_empty() { this.uniform.genes } else { genes.splat(simd, policy.senses()) };
            this.members.push(Member { genes, lanes, network });
        }
        this
    }

    fn admit_network(&mut self, simd: S, policy: &Policy) -> Option<(usize, usize)> {
        let network = policy.network()?;
        let mut inferences = self.inferences.iter_mut().enumerate();
        inferences.find_map(|(place, inference)| Some((place, inference.admit(network)?))).or_else(|| {
            self.inferences.push(Inference::new(simd, network));
            Some((self.inferences.len() - 1, 0))
        })
    }

    /// Says which `agents` are in the lanes of a `block`. A world whose agents change lanes calls it before they decide.
    #[inline(always)]
    pub fn arrange(&mut self, block: usize, agents: U32<S>) {
        if self.deal.is_empty() {
            return;
        }
        let moved = !self.block(block).agents.eq(agents);
        if moved.any() {
            for lane in moved.lanes() {
                self.seat(Some(block), lane, self.member_of(agents.get(lane) as usize));
            }
            self.blocks[block].agents = agents;
        }
    }

    /// Gives a `lane` the genes and network of a `member`: in one `block`, or in all if none is ever named.
    pub fn seat(&mut self, block: Option<usize>, lane: usize, member: usize) {
        let simd = self.uniform.agents.simd();
        outlined(
            simd,
            #[inline(always)]
            || {
                while block.is_some_and(|block| self.blocks.len() <= block) {
                    self.blocks.push(Block { ..self.uniform });
                }
                let Member { lanes, network, .. } = &self.members[member];
                let seats = block.map_or(&mut self.uniform, |block| &mut self.blocks[block]);
                seats.genes = Mask::only(simd, lane).select(*lanes, seats.genes);
                seats.inferences.set(lane, network.map_or(NONE, |(inference, _)| inference as u32));
                if let &Some((inference, network)) = network {
                    self.inferences[inference].set_lane(block.unwrap_or(0), lane, network);
                }
            },
        );
    }

    /// A lane that holds no agent has the first member.
    #[inline(always)]
    fn member_of(&self, agent: usize) -> usize {
        self.deal.get(agent).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn block(&self, index: usize) -> &Block<S, G> {
        self.blocks.get(index).unwrap_or(&self.uniform)
    }

    /// Those of each agent of a `block`.
    #[inline(always)]
    pub fn genes(&self, block: usize) -> &G::Lanes<S> {
        &self.block(block).genes
    }

    /// Those of one agent, for a rule that takes them one at a time.
    #[inline(always)]
    pub fn genes_of(&self, agent: usize) -> &G {
        &self.members[self.member_of(agent)].genes
    }

    /// Those of each member.
    pub fn all_genes(&self) -> impl Iterator<Item = &G> {
        self.members.iter().map(|member| &member.genes)
    }

    /// Whether any member has one. If not, there is no need to observe.
    #[inline(always)]
    pub fn has_network(&self) -> bool {
        !self.inferences.is_empty()
    }

    /// The agents of a `block` whose network has `steering`.
    #[inline(always)]
    pub fn steering(&self, block: usize) -> Mask<S> {
        let places = self.block(block).inferences;
        let mut lanes = Mask::zero(places.simd());
        for (place, inference) in self.inferences.iter().enumerate() {
            if inference.steers() {
                lanes |= places.eq(place as u32);
            }
        }
        lanes
    }

    /// The actions of a `block` of agents, whose `state` it brings up to date. Those without a network get zero, which
    /// corrects nothing.
    #[inline(always)]
    pub fn act<A: Signals<S> + Lanes<S>>(
        &mut self,
        block: usize,
        observation: &impl Signals<S>,
        state: &mut NetworkState<S>,
    ) -> A {
        let (places, block) = (self.block(block).inferences, if self.blocks.is_empty() { 0 } else { block });
        let mut action = A::zero(places.simd());
        if let [only] = &mut self.inferences[..]
            && places.eq(0).all()
        {
            return only.run(block, observation, state);
        }
        for (place, inference) in self.inferences.iter_mut().enumerate() {
            let lanes = places.eq(place as u32);
            if lanes.any() {
                let mut next = *state;
                action = lanes.select(inference.run(block, observation, &mut next), action);
                *state = lanes.select(next, *state);
            }
        }
        action
    }

    /// What the agent in the first lane last observed.
    #[cfg(test)]
    pub fn observed(&self) -> Vec<f32> {
        self.inferences[0].inputs(0)
    }
}
