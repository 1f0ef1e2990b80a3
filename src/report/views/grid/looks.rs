//! What each cell of a grid is called and how it is drawn, which is the same in every figure.

use super::labels::{number, short};
use crate::error::{Error, Result};
use crate::grouping::unique_by;
use crate::report::render::chart::Pen;
use crate::run::experiment::plan::Cell;
use crate::run::job::record::JobRecord;

/// One of the things in which cells differ.
#[derive(Clone, Copy, PartialEq)]
enum Factor {
    Case,
    /// By its place among the keys.
    Key(usize),
}

pub struct Looks<'a> {
    record: &'a JobRecord,
    /// The key on the x axis, if there is one.
    pub over: Option<usize>,
    /// What colours stand for. `None` if cells differ only along the x axis.
    coloured: Option<Factor>,
    /// The values of that factor, the [shared lines](Self::shared_line) and the [lines](Self::line), each in the order of the cells.
    kinds: [Vec<String>; 3],
}

impl<'a> Looks<'a> {
    /// Over the key at this place, or else the last one whose values are all numbers.
    pub fn new(record: &'a JobRecord, over: Option<usize>) -> Result<Self> {
        let JobRecord { keys, cells, .. } = record;
        let cells = || cells.iter().map(|own| &own.cell);
        let is_numeric = |&key: &usize| cells().all(|cell| number(&cell.values[key]).is_some());
        let varies = |&key: &usize| cells().any(|cell| cell.values[key] != record.cells[0].cell.values[key]);
        if let Some(key) = over.filter(|key| !is_numeric(key)) {
            let why =
                format!("the values of `{}` are not all numbers; name a key whose values are", keys[key]);
            return Err(Error::input(why));
        }
        let over = over.or_else(|| (0..keys.len()).rfind(|key| is_numeric(key) && varies(key)));
        let others = || (0..keys.len()).filter(|key| Some(*key) != over && varies(key));
        let has_cases = cells().any(|cell| cell.case != record.cells[0].cell.case);
        // Words come first, since they keep their colours whichever key is on the x axis.
        let coloured = (others().find(|key| !is_numeric(key)).map(Factor::Key))
            .or(has_cases.then_some(Factor::Case))
            .or(others().next().map(Factor::Key));
        let mut this = Self { record, over, coloured, kinds: Default::default() };
        this.kinds = [Self::colour_name, Self::shared_line, Self::line]
            .map(|name| unique_by(cells().map(|cell| name(&this, cell)), PartialEq::eq));
        Ok(this)
    }

    fn label(&self, cell: &Cell, is_named: impl Fn(Factor) -> bool) -> String {
        let values = self.record.keys.iter().zip(&cell.values).enumerate();
        let values = values.filter(|&(place, _)| is_named(Factor::Key(place)));
        let values = values.map(|(_, (key, value))| format!("{}={value}", short(key)));
        Vec::from_iter(cell.case.clone().filter(|_| is_named(Factor::Case)).into_iter().chain(values))
            .join(", ")
    }

    /// Such as `fast, algorithm=ga, ratio=2`.
    pub fn name(&self, cell: &Cell) -> String {
        self.label(cell, |_| true)
    }

    /// What the cells of one line along the x axis share.
    pub fn line(&self, cell: &Cell) -> String {
        self.label(cell, |factor| Some(factor) != self.over.map(Factor::Key))
    }

    /// What the lines share that differ only in colour.
    pub fn shared_line(&self, cell: &Cell) -> String {
        self.label(cell, |factor| Some(factor) != self.over.map(Factor::Key) && Some(factor) != self.coloured)
    }

    /// What the cells share that differ only in colour, and so can share a figure of curves.
    pub fn block(&self, cell: &Cell) -> String {
        self.label(cell, |factor| self.coloured.is_some_and(|coloured| coloured != factor))
    }

    /// The value that a cell's colour stands for.
    pub fn colour_name(&self, cell: &Cell) -> String {
        self.label(cell, |factor| Some(factor) == self.coloured)
    }

    /// What tells a cell from the others of its [block](Self::block).
    pub fn curve_name(&self, cell: &Cell) -> String {
        if self.coloured.is_some() { self.colour_name(cell) } else { self.name(cell) }
    }

    /// A value has one colour. Lines that share it differ in their dashes, or in colour if there are too many for that.
    pub fn pen(&self, cell: &Cell) -> Pen {
        let names = [self.colour_name(cell), self.shared_line(cell), self.line(cell)];
        let [colour, dashes, line] =
            [0, 1, 2].map(|kind| self.kinds[kind].iter().position(|name| *name == names[kind]).unwrap_or(0));
        if self.over.is_none() {
            return Pen::evolved(colour);
        }
        Pen::evolved_by([colour, dashes], [self.kinds[0].len(), self.kinds[1].len()])
            .unwrap_or(Pen::evolved(line))
    }

    /// The same, unless cells differ only along the x axis. Their curves then need a colour each.
    pub fn curve_pen(&self, cell: &Cell) -> Pen {
        let place = || self.record.cells.iter().position(|own| own.cell.name == cell.name).unwrap_or(0);
        if self.coloured.is_some() { self.pen(cell) } else { Pen::evolved(place()) }
    }
}
