//! The pixels of a GIF, as indices into one palette. Parts of it are drawn as SVG, and a frame is what has changed.

use std::collections::HashMap;

use maud::{Markup, html};

use crate::error::Result;
use crate::report::render::raster;
use crate::report::replay::marks::colours;

/// The shades of each colour on the way to white.
const SHADES: u16 = 20;
const WHITE: u8 = 0;
/// The index of a pixel that is as it was in the frame before.
const UNCHANGED: u8 = u8::MAX;

pub struct Screen {
    size: [usize; 2],
    palette: Palette,
    /// Each pixel's colour as it was drawn, and its index. Few change between frames, so few need the palette.
    pixels: Vec<([u8; 4], u8)>,
    /// The pixels that the next frame holds.
    changes: Vec<u8>,
    /// The SVG that was last drawn at each corner. Text is slow to draw, and seldom changes.
    drawn: HashMap<[usize; 2], String>,
}

impl Screen {
    pub fn new(size: [usize; 2]) -> Self {
        let count = size[0] * size[1];
        let (pixels, changes) = (vec![([u8::MAX; 4], WHITE); count], vec![WHITE; count]);
        Self { size, palette: Palette::new(), pixels, changes, drawn: HashMap::new() }
    }

    /// An encoder for this screen's frames, which repeats them for ever.
    pub fn encoder(&self) -> Result<gif::Encoder<Vec<u8>>, gif::EncodingError> {
        let [width, height] = self.size.map(|length| length as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, self.palette.colours.as_flattened())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(encoder)
    }

    /// Replaces the rectangle at `corner` with some SVG elements on white.
    pub fn draw(&mut self, corner: [usize; 2], [width, height]: [usize; 2], elements: &Markup) -> Result<()> {
        let svg =
            html! { svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) { (elements) } };
        if self.drawn.get(&corner) == Some(&svg.0) {
            return Ok(());
        }
        for (y, row) in (corner[1]..).zip(raster::pixels(&svg.0, 1.0)?.data().chunks(4 * width)) {
            for (place, &colour) in (y * self.size[0] + corner[0]..).zip(row.as_chunks::<4>().0) {
                if self.pixels[place].0 == colour {
                    continue;
                }
                let index = self.palette.nearest([colour[0], colour[1], colour[2]]);
                if std::mem::replace(&mut self.pixels[place], (colour, index)).1 != index {
                    self.changes[place] = index;
                }
            }
        }
        self.drawn.insert(corner, svg.0);
        Ok(())
    }

    /// The next frame of the GIF. It spans only the rows that have changed, so the legend is encoded once.
    pub fn take_changes(&mut self) -> gif::Frame<'static> {
        let (width, is_changed) = (self.size[0], |row: &[u8]| row.iter().any(|&index| index != UNCHANGED));
        let top = self.changes.chunks(width).position(is_changed).unwrap_or(0);
        let end = self.changes.chunks(width).rposition(is_changed).unwrap_or(0) + 1;
        let rows = self.changes[top * width..end * width].to_vec();
        self.changes.fill(UNCHANGED);
        let frame = gif::Frame::from_indexed_pixels(width as u16, (end - top) as u16, rows, Some(UNCHANGED));
        gif::Frame { top: top as u16, ..frame }
    }
}

/// One table for all frames, so that nothing flickers.
struct Palette {
    colours: Vec<[u8; 3]>,
    known: HashMap<[u8; 3], u8>,
}

impl Palette {
    fn new() -> Self {
        let shade = |channel: u8, share: u16| u8::MAX - (u16::from(u8::MAX - channel) * share / SHADES) as u8;
        let shades = colours().flat_map(|colour| {
            (1..=SHADES).map(move |share| [colour.0, colour.1, colour.2].map(|one| shade(one, share)))
        });
        let mut colours: Vec<_> = std::iter::once([u8::MAX; 3]).chain(shades).collect();
        assert!(colours.len() <= usize::from(UNCHANGED), "UNCHANGED needs an index of its own");
        colours.resize(usize::from(UNCHANGED) + 1, [u8::MAX; 3]);
        Self { colours, known: HashMap::new() }
    }

    fn nearest(&mut self, colour: [u8; 3]) -> u8 {
        let distance =
            |other: [u8; 3]| (0..3).map(|at| u32::from(colour[at].abs_diff(other[at])).pow(2)).sum::<u32>();
        let search = || {
            (0..UNCHANGED).min_by_key(|&index| distance(self.colours[usize::from(index)])).unwrap_or(WHITE)
        };
        *self.known.entry(colour).or_insert_with(search)
    }
}
