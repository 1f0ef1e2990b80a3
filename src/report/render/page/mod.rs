//! The frame of every HTML page: one file, which asks nothing of the network.

use maud::{DOCTYPE, Markup, PreEscaped, html};

const STYLES: &str = include_str!("page.css");

/// The browser itself then refuses any request, and any script that did not come in the file.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// A whole page. Maud escapes all text, so `PreEscaped` is only ever for what we wrote.
pub fn page(title: &str, reload_seconds: Option<u32>, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                @if let Some(seconds) = reload_seconds { meta http-equiv="refresh" content=(seconds); }
                title { (title) }
                link rel="icon" href="data:,";
                style { (PreEscaped(STYLES)) }
            }
            body { main { (body) } }
        }
    };
    page.into_string()
}
