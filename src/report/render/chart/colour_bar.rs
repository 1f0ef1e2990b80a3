//! The bar that says which colour of a heat map is which value.

use plotters::prelude::{Color, PathElement, Ranged, Rectangle};

use super::axes::Axis;
use super::colour::Colour;
use super::pen::Pen;
use super::scale::Scale;
use super::svg::{Drawn, GAP, PX, SvgArea, width_of};
use super::text::{Anchor, Label, SMALL};

pub const THICKNESS: i32 = 16 * PX;
const SHADES: i32 = 64;

pub struct ColourBar<'a> {
    pub axis: &'a Axis,
    pub scale: &'a Scale,
    /// The colour at a share of the way up the scale.
    pub colour_at: &'a dyn Fn(f64) -> Colour,
}

impl ColourBar<'_> {
    /// What it takes at the right of cells of this `height`.
    pub fn width_beside(&self, height: i32) -> i32 {
        THICKNESS + self.scale.label_width() + self.axis.caption(height).height + 4 * GAP
    }

    pub fn draw_beside(&self, area: &SvgArea<'_>, height: i32) -> Drawn {
        let left = width_of(area) - self.width_beside(height) + 2 * GAP;
        let right = left + THICKNESS;
        let level = |shade| height - height * shade / SHADES;
        self.draw_shades(area, |shade| [(left, level(shade + 1)), (right, level(shade))])?;
        for (value, label) in &self.scale.ticks {
            let y = self.scale.map(value, (height, 0));
            area.draw(&PathElement::new([(right, y), (right + GAP / 2, y)], Pen::AXIS))?;
            Label::new(label, SMALL, i32::MAX, 1).draw(area, (right + GAP, y), Anchor::Start)?;
        }
        let caption = self.axis.caption(height);
        caption.draw(area, (width_of(area) - caption.height / 2, height / 2), Anchor::Upright)
    }

    /// Across the whole area. Gives the level at which it ends.
    pub fn draw_below(&self, area: &SvgArea<'_>, top: i32) -> Drawn<i32> {
        let left = self.scale.label_width() / 2 + GAP;
        let length = width_of(area) - 2 * left;
        let bottom = top + THICKNESS;
        let place = |shade| left + length * shade / SHADES;
        self.draw_shades(area, |shade| [(place(shade), top), (place(shade + 1), bottom)])?;
        let scale = Scale { range: self.scale.range(), ticks: Vec::new(), log: None }
            .uncrowded(self.axis.whole, length);
        for (value, label) in &scale.ticks {
            let x = scale.map(value, (left, left + length));
            area.draw(&PathElement::new([(x, bottom), (x, bottom + GAP / 2)], Pen::AXIS))?;
            Label::new(label, SMALL, i32::MAX, 1).draw(
                area,
                (x, bottom + GAP / 2 + SMALL * 2 / 3),
                Anchor::Middle,
            )?;
        }
        let caption = self.axis.caption(width_of(area));
        let top = bottom + GAP + SMALL;
        caption.draw(area, (width_of(area) / 2, top + caption.height / 2), Anchor::Middle)?;
        Ok(top + caption.height)
    }

    fn draw_shades(&self, area: &SvgArea<'_>, corners: impl Fn(i32) -> [(i32, i32); 2]) -> Drawn {
        (0..SHADES).try_for_each(|shade| {
            let colour = (self.colour_at)((f64::from(shade) + 0.5) / f64::from(SHADES));
            area.draw(&Rectangle::new(corners(shade), colour.filled()))
        })
    }
}
