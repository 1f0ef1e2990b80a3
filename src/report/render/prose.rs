//! Running text, in which some names are set as code.

use maud::{Markup, Render, html};

use super::text::visible;

/// A string converts to one as our own words: backticks mark code, and a line break holds only in a terminal. So a
/// user's text must come in by [`Prose::code`] or [`Prose::verbatim`], or be made [`plain`] first.
#[derive(Default)]
pub struct Prose(Vec<Span>);

struct Span {
    text: String,
    is_code: bool,
}

impl Prose {
    /// Adds words of our own.
    pub fn words(mut self, words: &str) -> Self {
        let spans = words.split('`').enumerate();
        self.0.extend(spans.map(|(place, text)| Span { text: text.to_owned(), is_code: place % 2 == 1 }));
        self
    }

    /// Adds any text, as code.
    pub fn code(mut self, text: &str) -> Self {
        self.0.push(Span { text: visible(text), is_code: true });
        self
    }

    /// Adds any text.
    pub fn verbatim(mut self, text: &str) -> Self {
        self.0.push(Span { text: visible(text), is_code: false });
        self
    }

    /// Adds a message of ours that may quote a user's text. Backticks mark code if they come in pairs.
    pub fn message(self, message: &str) -> Self {
        let is_paired = message.matches('`').count().is_multiple_of(2);
        if is_paired { self.words(&visible(message)) } else { self.verbatim(message) }
    }

    pub(super) fn to_text(&self) -> String {
        let span = |Span { text, is_code }: &Span| if *is_code { format!("`{text}`") } else { text.clone() };
        self.0.iter().map(span).collect::<String>().trim_end().to_owned() + "\n"
    }

    /// On one line, with each span as one of the two functions sets it.
    pub(super) fn set(&self, words: fn(&str) -> String, code: fn(&str) -> String) -> String {
        let span =
            |Span { text, is_code }: &Span| (if *is_code { code } else { words })(&text.replace('\n', " "));
        self.0.iter().map(span).collect::<String>().trim_end().to_owned()
    }
}

/// A user's text as it can stand between backticks.
pub fn plain(text: &str) -> String {
    text.replace('`', "'")
}

impl From<&str> for Prose {
    fn from(words: &str) -> Self {
        Self::default().words(words)
    }
}

impl From<String> for Prose {
    fn from(words: String) -> Self {
        Self::default().words(&words)
    }
}

impl Render for Prose {
    fn render(&self) -> Markup {
        html! { @for Span { text, is_code } in &self.0 { @if *is_code { code { (text) } } @else { (text) } } }
    }
}
