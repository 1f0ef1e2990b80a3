//! A replay as a file, in the format that its name asks for.

use std::path::Path;

use super::format::Format;
use super::guard::Guard;
use crate::error::{Error, Result};
use crate::eval::Evaluator;
use crate::files;
use crate::report::render::chart::{Figure, Picture};
use crate::report::replay::{GIF_LIMIT, PAGE_LIMIT, Rows, TRACKS_LIMIT, gif, omissions, replay_page, tracks};
use crate::study::Replay;

/// A place that has passed the [`Guard`].
pub struct ReplayFile<'a> {
    replay: &'a Replay,
    pub path: &'a Path,
    format: Format,
}

impl<'a> ReplayFile<'a> {
    /// The file that the user has `typed`, or else `replay.html`.
    pub fn new(replay: &'a Replay, typed: Option<&'a Path>) -> Result<Self> {
        let path = typed.unwrap_or(Path::new("replay.html"));
        let Some(format) = Format::of_name(path) else {
            return Err(Error::input(format!(
                "cannot tell the format of {}; give a file name that ends in .html, .gif, .csv, .pdf, .svg or .png",
                path.display()
            )));
        };
        Guard::reading(&replay.lineup).typed_or_default(typed, format, &[path])?.check()?;
        Ok(Self { replay, path, format })
    }

    /// Plays the replay into the file. Gives a note on each thing that was left out to keep the file small.
    ///
    /// `style` has the last word on a still.
    pub fn write(&self, evaluator: &Evaluator, style: impl FnOnce(Figure) -> Figure) -> Result<Vec<String>> {
        let Self { replay, path, format } = *self;
        let limit = match format {
            Format::Csv => return self.write_rows(evaluator).map(|()| Vec::new()),
            Format::Gif => GIF_LIMIT,
            Format::Html => PAGE_LIMIT,
            _ => TRACKS_LIMIT,
        };
        let recordings = replay.recordings(limit, evaluator)?;
        match format {
            Format::Gif => files::write(path, gif(&recordings, &replay.conditions())?),
            Format::Html => files::write(path, replay_page(replay, &recordings)),
            _ => style(tracks(&recordings, &replay.conditions())).save(&Picture::at(path)?),
        }?;
        Ok(omissions(&recordings))
    }

    fn write_rows(&self, evaluator: &Evaluator) -> Result<()> {
        let Self { replay, path, .. } = *self;
        let mut rows = Rows::new(replay.lineup.pairs(), &replay.conditions());
        files::stream(path, &mut |file| {
            replay.stream(evaluator, &mut |pairing, scene_spec, frame| {
                rows.write(file, pairing, scene_spec, frame).map_err(|cause| Error::cannot_write(path, cause))
            })
        })
    }
}
