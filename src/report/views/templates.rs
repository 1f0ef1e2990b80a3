//! The table of `init --list`.

use crate::report::render::document::Document;
use crate::report::render::presentation::Presentable;
use crate::report::render::table::{Table, row};
use crate::run::experiment::templates::Templates;

impl Presentable for Templates {
    const NAME: &str = "templates";

    fn document(&self) -> Document {
        Document::default()
            .table(self.tidy().ending_in_prose())
            .paragraph("`redqueen init NAME` writes one of these. A world's name gives one for its prey.\nA name such as `swarm-prey-rules` gives a policy of rules, for any world and side.")
    }

    fn tidy(&self) -> Table {
        let rows = self.experiments.iter().map(|template| row![template.name, &template.about]);
        Table::new(["name", "about"], rows)
    }
}
