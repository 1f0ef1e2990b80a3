//! One moment of an episode as pixels, drawn as a GIF's panes are.

use maud::html;
use ndarray::Array3;

use super::painter::Painter;
use super::{PANE_WIDTH, gif_marks};
use crate::error::Result;
use crate::report::render::raster;
use crate::report::replay::plan::Up;
use crate::report::replay::viewport::Viewport;
use crate::study::Recording;

/// The view from above, by row, column and colour. Its size is the same at every moment.
pub fn still(mut recording: Recording) -> Result<Array3<u8>> {
    // A viewport that saw the agents would follow them.
    let agents = std::mem::take(&mut recording.frames[0].scene.agents);
    let viewport = Viewport::of(std::slice::from_ref(&recording));
    recording.frames[0].scene.agents = agents;
    let marks = gif_marks(std::slice::from_ref(&recording), &viewport);
    let painter = Painter::new(&marks, &viewport, Up::Y, PANE_WIDTH);
    let ([width, height], elements) = (painter.size, painter.paint(&recording.frames, &recording));
    let svg = html! { svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) { (elements) } };
    let pixels = raster::pixels(&svg.0, 1.0)?;
    Ok(Array3::from_shape_fn((height, width, 3), |(y, x, colour)| {
        pixels.data()[4 * (y * width + x) + colour]
    }))
}
