//! Turning the text of rules into a program.

use super::program::{Instruction, Program, Register};
use super::scope::{LAST, Scope, Variable};
use super::text::{RULES, RuleFault, RulesText, VALUES};
use crate::error::{At, Error};
use crate::input::{Binary, Expression, Part};
use crate::policy::network::MAX_MEMORY;
use crate::policy::role::Role;

/// The most names and numbers, over all formulas. It bounds the time of a step.
const MAX_OPERANDS: usize = 2000;

/// What a part of a formula has become. A product or a number waits, since the part above it may take it in.
#[derive(Clone, Copy)]
enum Compiled {
    In(Register),
    Number(f64),
    Product([Register; 2]),
}

struct Compiler<'a> {
    text: &'a RulesText,
    program: Program,
    /// The register of each value, once it is compiled.
    values: Vec<Option<Register>>,
    /// The place of each value that is kept, and the register of its last one.
    kept: Vec<(usize, Register)>,
}

/// The `text` has been checked.
pub(super) fn compile(role: Role, text: &RulesText) -> Result<Program, RuleFault> {
    let spec = role.network_spec().map_err(RuleFault::at("", RULES))?;
    let (scope, mut operands) = (Scope::new(spec, text), 0);
    let mut parse = |section, kind, (name, formula): &(String, String)| {
        let parsed = scope.parse(formula).and_then(|expression| {
            operands += expression.operands();
            let why =
                || format!("the formulas have more than {MAX_OPERANDS} names and numbers in all; use fewer");
            if operands > MAX_OPERANDS { Err(Error::input(why())) } else { Ok(expression) }
        });
        parsed.at(format_args!("the {kind} `{name}`")).map_err(RuleFault::at(section, name))
    };
    let values =
        text.values.iter().map(|value| parse(VALUES, "value", value)).collect::<Result<Vec<_>, _>>()?;
    let rules =
        text.rules.iter().map(|rule| parse(RULES, "rule for", rule)).collect::<Result<Vec<_>, _>>()?;

    let observations = spec.observations.len();
    let registers = vec![0.0; observations + text.constants.len()];
    let program = Program {
        observations,
        registers,
        is_direct: text.is_direct,
        steers: text.steers,
        ..Program::default()
    };
    let mut compiler = Compiler { text, program, values: vec![None; values.len()], kept: Vec::new() };
    for place in 0..values.len() {
        compiler.value(place, &values, &mut Vec::new())?;
    }
    let zero = compiler.register(0.0);
    for output in role.outputs() {
        let rule = text.rules.iter().position(|(action, _)| action == output.name);
        let result = rule.map_or(zero, |place| compiler.formula(&rules[place]));
        compiler.program.outputs.push(result);
    }
    if compiler.program.outputs[spec.actions.len()..].iter().all(|&preference| preference == zero) {
        compiler.program.outputs.truncate(spec.actions.len());
    }
    compiler.finish()
}

impl Compiler<'_> {
    /// Compiles the value at this `place`, after those that it reads. `readers` are the values that wait for it.
    fn value(
        &mut self,
        place: usize,
        all: &[Expression<Variable>],
        readers: &mut Vec<usize>,
    ) -> Result<(), RuleFault> {
        let name = &self.text.values[place].0;
        if readers.contains(&place) {
            let why =
                format!("the value `{name}` needs itself; write `{LAST}{name}` for what it was one step ago");
            return Err(RuleFault::at(VALUES, name)(Error::input(why)));
        }
        if self.values[place].is_none() {
            readers.push(place);
            for variable in all[place].variables() {
                if let &Variable::Value(other) = variable {
                    self.value(other, all, readers)?;
                }
            }
            readers.pop();
            self.values[place] = Some(self.formula(&all[place]));
        }
        Ok(())
    }

    /// The register of its result, which is never missing.
    fn formula(&mut self, expression: &Expression<Variable>) -> Register {
        let whole = expression.fold(|part| self.part(part));
        let result = self.load(whole);
        self.emit(Instruction::OrZero(result))
    }

    fn part(&mut self, part: Part<'_, Variable, Compiled>) -> Compiled {
        let instruction = match part {
            Part::Number(number) => return Compiled::Number(number),
            Part::Variable(&variable) => return Compiled::In(self.variable(variable)),
            Part::Binary(Binary::Multiply, factors) => {
                return Compiled::Product(factors.map(|it| self.load(it)));
            }
            Part::Binary(Binary::Power, [base, Compiled::Number(2.0)]) => {
                return Compiled::Product([self.load(base); 2]);
            }
            Part::Binary(Binary::Add, [sum, Compiled::Product([a, b])]) => {
                Instruction::AddProduct([self.load(sum), a, b])
            }
            Part::Binary(Binary::Subtract, [sum, Compiled::Product([a, b])]) => {
                Instruction::SubtractProduct([self.load(sum), a, b])
            }
            Part::Binary(operation, operands) => {
                Instruction::Binary(operation, operands.map(|it| self.load(it)))
            }
            Part::Unary(operation, operand) => Instruction::Unary(operation, self.load(operand)),
            Part::If(operands) => Instruction::If(operands.map(|it| self.load(it))),
        };
        Compiled::In(self.emit(instruction))
    }

    fn variable(&mut self, variable: Variable) -> Register {
        match variable {
            Variable::Observation(place) => match self.text.held.iter().find(|(held, _)| *held == place) {
                Some(&(_, value)) => self.register(value),
                None => place,
            },
            Variable::Constant(place) => self.program.observations + place,
            Variable::Value(place) => self.values[place].expect("a value is compiled before its readers"),
            Variable::Last(place) => {
                let known = self.kept.iter().find(|(kept, _)| *kept == place).map(|&(_, register)| register);
                known.unwrap_or_else(|| {
                    let register = self.register(0.0);
                    self.kept.push((place, register));
                    register
                })
            }
            Variable::Step => {
                let register = self.program.step.unwrap_or_else(|| self.register(0.0));
                *self.program.step.insert(register)
            }
            Variable::Noise => {
                self.program.draws += 1;
                self.emit(Instruction::Noise(self.program.draws))
            }
        }
    }

    fn load(&mut self, compiled: Compiled) -> Register {
        match compiled {
            Compiled::In(register) => register,
            Compiled::Number(number) => self.register(number),
            Compiled::Product(factors) => self.emit(Instruction::Binary(Binary::Multiply, factors)),
        }
    }

    fn emit(&mut self, instruction: Instruction) -> Register {
        let result = self.register(0.0);
        self.program.instructions.push((instruction, result));
        result
    }

    /// A new one, which holds this `number` at first.
    fn register(&mut self, number: f64) -> Register {
        self.program.registers.push(number as f32);
        self.program.registers.len() - 1
    }

    fn finish(self) -> Result<Program, RuleFault> {
        if let Some(&(place, _)) = self.kept.get(MAX_MEMORY) {
            let name = &self.text.values[place].0;
            let why = format!(
                "`{LAST}{name}` is one too many, since an agent keeps at most {MAX_MEMORY} values; use fewer"
            );
            return Err(RuleFault::at(VALUES, name)(Error::input(why)));
        }
        let kept = self.kept.iter().filter_map(|&(place, last)| Some([last, self.values[place]?])).collect();
        Ok(Program { kept, ..self.program })
    }
}
