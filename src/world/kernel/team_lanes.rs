//! The team that decides for one side inside a kernel.

use std::borrow::Borrow;
use std::sync::Arc;

use super::layout::Layout;
use crate::policy::{ControllerLanes, Listener, Moment, NetworkState, Policy, Signals};
use crate::random::StreamId;
use crate::simd::{F32, Lanes, Mask, Simd, TrueLanes, U32, outlined};
use crate::world::spec::declare::Genes;

/// A side's team, in the form that its rules use: each agent's genes `G`, and perhaps its controller.
///
/// An agent is known by the number that it was dealt its member by. At first the agents fill the lanes in that order.
pub struct TeamLanes<S: Simd, G: Genes> {
    members: Vec<Member<S, G>>,
    /// The place of each agent's member. It is empty unless the team is mixed.
    deal: Vec<usize>,
    /// One for each block of agents of a mixed team, and then one that serves all other blocks.
    blocks: Vec<Block<S, G>>,
    /// One for each shape of network, and for each set of formulas.
    controllers: Vec<ControllerLanes<S>>,
    listener: Option<Arc<dyn Listener>>,
    /// `None` unless a controller or the listener reads the [`Moment`].
    noise_stream: Option<StreamId>,
}

struct Member<S: Simd, G: Genes> {
    genes: G,
    lanes: G::Lanes<S>,
    /// A place among the team's controllers, and that of its own weights or constants there.
    controller: Option<(usize, usize)>,
}

struct Block<S: Simd, G: Genes> {
    agents: U32<S>,
    genes: G::Lanes<S>,
    /// The place of each lane's controller.
    controllers: U32<S>,
    /// The lanes whose controller steers alone.
    direct: Mask<S>,
}

/// Stands for no agent, and for no controller.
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
        let uniform = Block {
            agents: U32::splat(simd, NONE),
            genes,
            controllers: U32::zero(simd),
            direct: Mask::zero(simd),
        };
        let mut this = Self {
            members,
            deal: Vec::new(),
            blocks: vec![uniform],
            controllers: Vec::new(),
            listener: first.listener(),
            noise_stream: None,
        };
        for policy in policies.iter().map(Borrow::borrow) {
            let (genes, controller) = (G::from_values(policy.genes()), this.admit_controller(simd, policy));
            let lanes = if this.members.is_empty() {
                this.blocks[0].genes
            } else {
                genes.splat(simd, policy.senses())
            };
            this.members.push(Member { genes, lanes, controller });
        }
        this.blocks[0].direct = Mask::splat(simd, this.is_direct(0));
        if this.listener.is_some() || this.controllers.iter().any(ControllerLanes::reads_moment) {
            this.noise_stream = Some(first.role().side.noise_stream());
        }
        this
    }

    fn admit_controller(&mut self, simd: S, policy: &Policy) -> Option<(usize, usize)> {
        let mut known = self.controllers.iter_mut().enumerate();
        known.find_map(|(place, lanes)| Some((place, lanes.admit(policy.controller())?))).or_else(|| {
            self.controllers.push(ControllerLanes::new(simd, policy.controller())?);
            Some((self.controllers.len() - 1, 0))
        })
    }

    fn is_direct(&self, member: usize) -> bool {
        self.members[member].controller.is_some_and(|(place, _)| self.controllers[place].is_direct())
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

    /// Gives a `lane` the genes and controller of a `member`: in one `block`, or in all if none is ever named.
    pub fn seat(&mut self, block: Option<usize>, lane: usize, member: usize) {
        let simd = self.blocks[0].agents.simd();
        outlined(
            simd,
            #[inline(always)]
            || {
                while block.is_some_and(|block| self.blocks.len() - 1 <= block) {
                    self.blocks.push(Block { ..*self.block(usize::MAX) });
                }
                let (Member { lanes, controller, .. }, is_direct) =
                    (&self.members[member], self.is_direct(member));
                let seats = &mut self.blocks[block.unwrap_or(0)];
                seats.genes = Mask::only(simd, lane).select(*lanes, seats.genes);
                seats.direct.set(lane, is_direct);
                seats.controllers.set(lane, controller.map_or(NONE, |(place, _)| place as u32));
                if let &Some((place, own)) = controller {
                    self.controllers[place].set_lane(block.unwrap_or(0), lane, own);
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
        &self.blocks[index.min(self.blocks.len() - 1)]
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
    pub fn has_controller(&self) -> bool {
        !self.controllers.is_empty()
    }

    /// That of the side, if anything reads the [`Moment`].
    #[inline(always)]
    pub fn noise_stream(&self) -> Option<StreamId> {
        self.noise_stream
    }

    /// The agents of a `block` whose controller steers alone.
    #[inline(always)]
    pub fn direct(&self, block: usize) -> Mask<S> {
        self.block(block).direct
    }

    /// The agents of a `block` whose controller has `steering`.
    #[inline(always)]
    pub fn steering(&self, block: usize) -> Mask<S> {
        let places = self.block(block).controllers;
        let mut lanes = Mask::zero(places.simd());
        for (place, controller) in self.controllers.iter().enumerate() {
            if controller.steers() {
                lanes |= places.eq(place as u32);
            }
        }
        lanes
    }

    /// The actions of a `block` of agents, whose `state` it brings up to date. Those without a controller get zero, which
    /// corrects nothing.
    #[inline(always)]
    pub fn act<A: Signals<S> + Lanes<S>>(
        &mut self,
        block: usize,
        observation: &impl Signals<S>,
        moment: &Moment<S>,
        state: &mut NetworkState<S>,
    ) -> A {
        let (places, block) = (self.block(block).controllers, if self.blocks.len() == 1 { 0 } else { block });
        let mut action = A::zero(places.simd());
        if let [only] = &mut self.controllers[..]
            && places.eq(0).all()
        {
            observation.write(only.inputs());
            return A::read(only.run(block, A::COUNT, moment, state));
        }
        for (place, controller) in self.controllers.iter_mut().enumerate() {
            let lanes = places.eq(place as u32);
            if lanes.any() {
                let mut next = *state;
                observation.write(controller.inputs());
                action = lanes.select(A::read(controller.run(block, A::COUNT, moment, &mut next)), action);
                *state = lanes.select(next, *state);
            }
        }
        action
    }

    /// Tells any listener what the agents in these `lanes` observe.
    #[inline(always)]
    pub fn tell_listener<O: Signals<S>>(&mut self, lanes: Mask<S>, moment: &Moment<S>, observation: &O) {
        if let (Some(listener), Some(controller)) = (&self.listener, self.controllers.first_mut()) {
            observation.write(controller.inputs());
            tell(&**listener, lanes.lanes(), moment, &controller.inputs()[..O::COUNT]);
        }
    }

    /// What the agent in the first lane last observed. It outlasts a run only if there is no hidden layer.
    #[cfg(test)]
    pub fn observed(&mut self) -> Vec<f32> {
        let inputs = Vec::from_iter(self.controllers[0].inputs().iter().map(|unit| unit.get(0)));
        assert!(inputs.iter().all(|input| input.is_finite()), "{inputs:?}");
        inputs
    }
}

#[inline(never)]
fn tell<S: Simd>(listener: &dyn Listener, lanes: TrueLanes, moment: &Moment<S>, observation: &[F32<S>]) {
    let mut own = Vec::with_capacity(observation.len());
    for lane in lanes {
        own.clear();
        own.extend(observation.iter().map(|signal| signal.get(lane)));
        listener.hear(moment.step.get(lane), moment.agent.get(lane), &own);
    }
}
