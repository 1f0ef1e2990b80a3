//! What every report has around its sections.

use maud::{Markup, html};

use crate::report::render::page::page;

const RELOAD_SECONDS: u32 = 30;
pub const RELOADING: &str =
    "This page reloads itself twice a minute, and the run writes its folder's report anew now and then.";

pub struct Frame {
    pub title: String,
    /// Whether the page reloads itself.
    pub is_going: bool,
    /// What stands above the links to the sections.
    pub lead: Markup,
    /// Each with its id and its heading. One without a body is left out.
    pub sections: Vec<(&'static str, &'static str, Option<Markup>)>,
}

impl Frame {
    pub fn page(&self) -> String {
        let Self { title, lead, .. } = self;
        let sections =
            || self.sections.iter().filter_map(|(id, heading, body)| Some((id, heading, body.as_ref()?)));
        let body = html! {
            header {
                p.kicker { "redqueen report" }
                h1 { (title) }
            }
            section #verdict { (lead) }
            nav { @for (id, heading, _) in sections() { a href={ "#" (id) } { (heading) } " " } }
            @for (id, heading, body) in sections() {
                section id=(id) { h2 { (heading) } (body) }
            }
        };
        page(&format!("{title}: redqueen report"), self.is_going.then_some(RELOAD_SECONDS), &body)
    }
}
