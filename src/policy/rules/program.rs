//! Compiled rules: a list of instructions over numbered registers.

use crate::input::{Binary, Unary};

pub(super) type Register = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Instruction {
    Unary(Unary, Register),
    Binary(Binary, [Register; 2]),
    /// The first plus the product of the others. Most rules are sums of products, which this makes half as long.
    AddProduct([Register; 3]),
    SubtractProduct([Register; 3]),
    If([Register; 3]),
    /// Zero in place of a missing number.
    OrZero(Register),
    /// The step's draw of this number.
    Noise(u32),
}

/// The first registers hold the observations, and the next ones the constants.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Program {
    pub observations: usize,
    /// What each register holds at first. Those of plain numbers keep that.
    pub registers: Vec<f32>,
    /// Each with the register of its result.
    pub instructions: Vec<(Instruction, Register)>,
    /// That of the step's number, if it is read.
    pub step: Option<Register>,
    pub draws: u32,
    /// For each value that an agent keeps: where its last one is read, and where its new one ends up.
    pub kept: Vec<[Register; 2]>,
    /// The results of the actions, and then of any preference among prey.
    pub outputs: Vec<Register>,
    pub is_direct: bool,
    pub steers: bool,
}
