//! What a study's files are called, and writing them.

use std::path::{Path, PathBuf};

use super::figure_flags::FigureFlags;
use super::output::{save, wrote};
use crate::error::Result;
use crate::report::render::chart::{Figure, Picture};

/// Each of a study's files begins with the name of its command. If `--out` names a picture, its stem takes that name's place
/// in the pictures. It comes before that name in the tables, so that `best.pdf` leaves a policy `best.json` alone.
pub struct Naming {
    /// That picture's stem and extension.
    picture: Option<[String; 2]>,
    has_one_picture: bool,
    figures: FigureFlags,
}

impl Naming {
    /// The folder that `out` stands for, and the naming within it, for a study with so many `pictures`.
    pub fn of(
        out: Option<PathBuf>,
        figures: Option<FigureFlags>,
        pictures: usize,
    ) -> (Option<PathBuf>, Self) {
        let picture = out.as_deref().filter(|_| figures.is_some()).filter(|path| {
            !path.is_dir()
                && !path.to_string_lossy().ends_with(std::path::is_separator)
                && Picture::at(path).is_ok()
        });
        let folder = picture
            .and_then(Path::parent)
            .map(|folder| if folder == "" { Path::new(".") } else { folder }.to_owned());
        let picture = picture.map(|path| {
            [path.file_stem(), path.extension()]
                .map(|part| part.unwrap_or_default().to_string_lossy().into_owned())
        });
        (
            folder.or(out),
            Self { picture, has_one_picture: pictures == 1, figures: figures.unwrap_or_default() },
        )
    }

    /// Whether this is the very name that `--out` gave, and not one that was made from it.
    pub fn is_typed(&self, name: &str) -> bool {
        self.picture.as_ref().is_some_and(|parts| parts.join(".") == name)
    }

    pub fn table(&self, name: &str) -> String {
        self.picture.as_ref().map_or_else(|| name.to_owned(), |[stem, _]| format!("{stem}-{name}"))
    }

    /// One for each format of the picture with this `stem`.
    pub fn pictures(&self, stem: &str) -> Vec<String> {
        match &self.picture {
            Some([own, extension]) if self.has_one_picture => vec![format!("{own}.{extension}")],
            Some([own, extension]) => {
                vec![format!("{own}{}.{extension}", stem.trim_start_matches(char::is_alphabetic))]
            }
            None => {
                let extensions =
                    ["svg", "png"].into_iter().chain(self.figures.is_for_paper().then_some("pdf"));
                extensions.map(|extension| format!("{stem}.{extension}")).collect()
            }
        }
    }
}

/// A folder that has been checked.
pub struct Outputs {
    pub folder: PathBuf,
    pub naming: Naming,
}

impl Outputs {
    pub fn save_table(&self, name: &str, text: String) -> Result<()> {
        save(&self.folder.join(self.naming.table(name)), text)
    }

    pub fn save_figure(&self, stem: &str, figure: Figure) -> Result<()> {
        let figure = self.naming.figures.apply(figure);
        for path in self.naming.pictures(stem).iter().map(|name| self.folder.join(name)) {
            figure.save(&Picture::at(&path)?)?;
            wrote(&path);
        }
        Ok(())
    }
}
