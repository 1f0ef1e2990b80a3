//! A replay as a file, in the format that its name asks for.

use std::path::Path;

use super::format::Format;
use super::guard::Guard;
use crate::error::{Error, Result};
use crate::eval::Evaluator;
use crate::files;
use crate::report::replay::{GIF_LIMIT, PAGE_LIMIT, Rows, gif, omissions, replay_page};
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
        let Some(format @ (Format::Html | Format::Gif | Format::Csv)) = Format::of_name(path) else {
            return Err(Error::input(format!(
                "cannot tell the format of {}; give a file name that ends in .html, .gif or .csv",
                path.display()
            )));
        };
        Guard::reading(&replay.lineup).typed_or_default(typed, format, &[path])?.check()?;
        Ok(Self { replay, path, format })
    }

    /// Plays the replay into the file. Gives a note on each thing that was left out to keep the file small.
    pub fn write(&self, evaluator: &Evaluator) -> Result<Vec<String>> {
        let Self { replay, path, format } = *self;
        if format == Format::Csv {
            return self.write_rows(evaluator).map(|()| Vec::new());
        }
        let is_gif = format == Format::Gif;
        let recordings = replay.recordings(if is_gif { GIF_LIMIT } else { PAGE_LIMIT }, evaluator)?;
        let bytes = if is_gif {
            gif(&recordings, &replay.conditions())?
        } else {
            replay_page(replay, &recordings).into()
        };
        files::write(path, bytes).map(|()| omissions(&recordings))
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
