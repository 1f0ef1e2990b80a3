//! Running rules for a whole vector of agents at once, in single precision. NaN and infinity are missing values.

use std::f32::consts::TAU;
use std::sync::Arc;

use super::program::Instruction;
use super::{Code, Rules};
use crate::input::{Binary, Unary};
use crate::policy::network::{NetworkState, Preference, Signals};
use crate::random::{CounterRng, LaneKeys};
use crate::simd::{F32, Lanes, Mask, Simd, U32, Vec2, block, outlined};

/// A power of e above this is missing, since it nears the end of single precision.
const MOST_EXPONENT: f32 = 87.0;
/// So is the sine of more turns than this, since single precision can no longer tell the parts of a turn.
const MOST_TURNS: f32 = 1e6;

block! {
    /// What rules know of each agent beside its observations.
    pub struct Moment<S> {
        pub step: U32<S>,
        /// With the agent's number, it gives the step's noise.
        pub key: LaneKeys<S>,
        pub agent: U32<S>,
    }
}

/// Rules with one or more sets of constants, ready to run without allocating.
pub struct RuleLanes<S: Simd> {
    simd: S,
    code: Arc<Code>,
    /// Each set.
    constants: Vec<Vec<f64>>,
    /// With several sets: for each block of agents, the constants of each lane's own.
    blocks: Vec<Vec<F32<S>>>,
    registers: Vec<F32<S>>,
    outputs: Vec<F32<S>>,
}

impl<S: Simd> RuleLanes<S> {
    pub fn new(simd: S, Rules { code, constants }: &Rules) -> Self {
        let program = &code.program;
        let mut numbers = program.registers.clone();
        numbers[program.observations..]
            .iter_mut()
            .zip(constants)
            .for_each(|(number, &value)| *number = value as f32);
        Self {
            simd,
            code: Arc::clone(code),
            constants: vec![constants.clone()],
            blocks: Vec::new(),
            registers: numbers.into_iter().map(|number| F32::splat(simd, number)).collect(),
            outputs: vec![F32::zero(simd); program.outputs.len()],
        }
    }

    /// The place that the constants of some `rules` have, or now get, among its sets. `None` if their formulas are others.
    pub fn admit(&mut self, rules: &Rules) -> Option<usize> {
        (self.code == rules.code).then(|| {
            self.constants.iter().position(|known| *known == rules.constants).unwrap_or_else(|| {
                self.constants.push(rules.constants.clone());
                self.constants.len() - 1
            })
        })
    }

    #[inline(always)]
    pub fn steers(&self) -> bool {
        self.code.program.steers
    }

    pub fn is_direct(&self) -> bool {
        self.code.program.is_direct
    }

    /// If not, any [`Moment`] will do.
    pub fn reads_moment(&self) -> bool {
        self.code.program.step.is_some() || self.code.program.draws > 0
    }

    /// Gives a `lane` of a `block` the set of constants at `place`.
    #[inline(always)]
    pub fn set_lane(&mut self, block: usize, lane: usize, place: usize) {
        if self.constants.len() == 1 {
            return;
        }
        let constants = &self.constants[place];
        if self.blocks.len() <= block {
            self.blocks.resize(block + 1, vec![F32::zero(self.simd); constants.len()]);
        }
        for (lanes, &constant) in self.blocks[block].iter_mut().zip(constants) {
            lanes.set(lane, constant as f32);
        }
    }

    /// It begins with the room for the observations.
    #[inline(always)]
    pub fn inputs(&mut self) -> &mut [F32<S>] {
        &mut self.registers
    }

    /// The outputs in each lane of a `block`, from −1 to 1. They begin with so many `actions`.
    pub fn run(
        &mut self,
        block: usize,
        actions: usize,
        moment: &Moment<S>,
        state: &mut NetworkState<S>,
    ) -> &[F32<S>] {
        outlined(
            self.simd,
            #[inline(always)]
            || {
                let (program, registers) = (&self.code.program, &mut self.registers[..]);
                if let Some(constants) = self.blocks.get(block) {
                    registers[program.observations..][..constants.len()].copy_from_slice(constants);
                }
                if let Some(step) = program.step {
                    registers[step] = moment.step.to_real();
                }
                for (&[last, _], &value) in program.kept.iter().zip(&state.memory) {
                    registers[last] = value;
                }
                for &(instruction, result) in &program.instructions {
                    registers[result] = execute(instruction, registers, moment);
                }
                for (&[_, new], value) in program.kept.iter().zip(&mut state.memory) {
                    *value = registers[new];
                }
                for (output, &result) in self.outputs.iter_mut().zip(&program.outputs) {
                    *output = registers[result].clamp(-1.0, 1.0);
                }
                if self.outputs.len() > actions {
                    state.preference = Preference::read(&self.outputs[actions..]);
                }
            },
        );
        &self.outputs
    }
}

#[inline(always)]
fn execute<S: Simd>(instruction: Instruction, registers: &[F32<S>], moment: &Moment<S>) -> F32<S> {
    match instruction {
        Instruction::AddProduct([sum, a, b]) => registers[sum] + registers[a] * registers[b],
        Instruction::SubtractProduct([sum, a, b]) => registers[sum] - registers[a] * registers[b],
        Instruction::Unary(operation, x) => unary(operation, registers[x]),
        Instruction::Binary(operation, [a, b]) => binary(operation, registers[a], registers[b]),
        Instruction::If([condition, yes, no]) => {
            let condition = registers[condition];
            missing_with(condition, is_true(condition).select(registers[yes], registers[no]))
        }
        Instruction::OrZero(x) => registers[x].only(is_present(registers[x])) + 0.0,
        Instruction::Noise(draw) => CounterRng::numbered(moment.agent, draw).uniform(moment.key) * 2.0 - 1.0,
    }
}

#[inline(always)]
fn unary<S: Simd>(operation: Unary, x: F32<S>) -> F32<S> {
    match operation {
        Unary::Negate => -x,
        Unary::Abs => x.abs(),
        Unary::Sqrt => x.sqrt(),
        Unary::Not => missing_with(x, truth(!is_true(x))),
        Unary::Sign => missing_with(x, truth(x.gt(0.0)) - truth(x.lt(0.0))),
        Unary::Exp => {
            let has_value = is_present(x) & x.le(MOST_EXPONENT);
            has_value.pick(x.only(has_value).exp(), f32::NAN)
        }
        Unary::Ln => (is_present(x) & x.ge(f32::MIN_POSITIVE)).pick(x.ln(), f32::NAN),
        Unary::Sin | Unary::Cos => {
            let turns = x.abs() * (1.0 / TAU);
            let has_value = turns.le(MOST_TURNS);
            let Vec2 { x: cos, y: sin } = Vec2::at_turns(turns.only(has_value));
            has_value.pick(if operation == Unary::Cos { cos } else { x.lt(0.0).select(-sin, sin) }, f32::NAN)
        }
    }
}

#[inline(always)]
fn binary<S: Simd>(operation: Binary, a: F32<S>, b: F32<S>) -> F32<S> {
    let result = match operation {
        Binary::Add => return a + b,
        Binary::Subtract => return a - b,
        Binary::Multiply => return a * b,
        Binary::And => return missing_with(a, missing_with(b, truth(is_true(b))).only(is_true(a))),
        Binary::Or => return missing_with(a, is_true(a).pick(1.0, missing_with(b, truth(is_true(b))))),
        Binary::Divide => a / b,
        Binary::Power => {
            // It is rare, and a negative base has a power only at whole exponents.
            let mut power = a;
            for lane in 0..F32::<S>::WIDTH {
                power.set(lane, operation.apply(a.get(lane).into(), b.get(lane).into()) as f32);
            }
            power
        }
        Binary::Min => a.lt(b).select(a, b),
        Binary::Max => a.gt(b).select(a, b),
        Binary::Less => truth(a.lt(b)),
        Binary::AtMost => truth(a.le(b)),
        Binary::Greater => truth(a.gt(b)),
        Binary::AtLeast => truth(a.ge(b)),
        Binary::Equal => truth(a.le(b) & a.ge(b)),
        Binary::Unequal => truth(a.lt(b) | a.gt(b)),
    };
    missing_with(a, missing_with(b, result))
}

/// The `result`, which is missing wherever the `operand` is.
#[inline(always)]
fn missing_with<S: Simd>(operand: F32<S>, result: F32<S>) -> F32<S> {
    result + operand * 0.0
}

#[inline(always)]
fn is_present<S: Simd>(x: F32<S>) -> Mask<S> {
    x.abs().le(f32::MAX)
}

#[inline(always)]
fn is_true<S: Simd>(x: F32<S>) -> Mask<S> {
    x.abs().gt(0.0)
}

#[inline(always)]
fn truth<S: Simd>(holds: Mask<S>) -> F32<S> {
    holds.pick(1.0, 0.0)
}
