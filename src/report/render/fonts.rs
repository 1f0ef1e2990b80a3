//! The fonts of PNG, PDF and GIF files: the built-in DejaVu Sans, and the system's for the characters that it lacks.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use resvg::usvg::fontdb::{Database, FaceInfo, ID, Language, Source, Stretch, Style, Weight};
use ttf_parser::Face;

pub static BUILT_IN: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the font is built in"));

/// It is read only when a character needs it, so all other pictures are the same on every machine.
static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});

#[derive(Clone, Copy, PartialEq)]
enum Font {
    BuiltIn,
    System(ID),
    Missing,
}

fn font_of(character: char) -> Font {
    static FOUND: LazyLock<Mutex<HashMap<char, Font>>> = LazyLock::new(Mutex::default);
    if character.is_ascii() || BUILT_IN.glyph_index(character).is_some() {
        return Font::BuiltIn;
    }
    let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
    *found.entry(character).or_insert_with(|| search(character))
}

/// The plainest font that can draw a character. Its name settles a tie, since a folder lists its files in any order.
fn search(character: char) -> Font {
    // A font of bitmaps, as for emoji, has no outline that we could draw.
    let draws = |bytes: &[u8], index| {
        let face = Face::parse(bytes, index).ok()?;
        let glyph = face.glyph_index(character).filter(|glyph| glyph.0 != 0)?;
        (character.is_whitespace() || face.glyph_bounding_box(glyph).is_some()).then_some(())
    };
    // The last resort of macOS has a box for every character.
    let mut faces =
        Vec::from_iter(SYSTEM.faces().filter(|face| !face.post_script_name.contains("LastResort")));
    faces.sort_by_key(|&face| {
        let boldness = face.weight.0.abs_diff(Weight::NORMAL.0);
        let name = &face.post_script_name;
        (face.style != Style::Normal, boldness, !name.contains("Sans"), name)
    });
    let face = faces.iter().find(|face| SYSTEM.with_face_data(face.id, draws).flatten().is_some());
    face.map_or(Font::Missing, |face| Font::System(face.id))
}

/// The first character of a text that no font can draw.
pub fn first_missing(text: &str) -> Option<char> {
    text.chars().find(|&character| font_of(character) == Font::Missing)
}

/// Such as `U+591C`.
pub fn code_point(character: char) -> String {
    format!("U+{:04X}", u32::from(character))
}

/// With each character that no font can draw as its number, as in `[U+591C]`. Empty boxes would all look alike.
pub fn spelled_out(text: &str) -> String {
    let spell = |character| match font_of(character) {
        Font::Missing => format!("[{}]", code_point(character)),
        _ => character.to_string(),
    };
    text.chars().map(spell).collect()
}

/// An SVG in which each stretch of text that needs a system font asks for it, and all the fonts that it asks for.
///
/// usvg can find such fonts by itself, but gives up on a line that has a ligature, such as the `fi` of `fitness`.
pub fn with_fonts(svg: &str) -> (String, Arc<Database>) {
    static ONLY_BUILT_IN: LazyLock<Arc<Database>> = LazyLock::new(|| {
        let mut fonts = Database::new();
        fonts.load_font_source(Source::Binary(Arc::new(dejavu::sans::regular())));
        // usvg falls back on the serif family when it lacks the one that a text asks for.
        fonts.set_serif_family("DejaVu Sans");
        Arc::new(fonts)
    });
    let mut fonts = ONLY_BUILT_IN.clone();
    let mut marked = String::with_capacity(svg.len());
    let mut used = Vec::new();
    let mut open = None;
    // Markup is ASCII, so any other character is part of a text.
    for character in svg.chars() {
        let face = match font_of(character) {
            Font::System(id) => SYSTEM.face(id),
            _ => None,
        };
        let id = face.map(|face| face.id);
        if id != open {
            marked.extend(open.map(|_| "</tspan>"));
            if let Some(face) = face {
                let family = format!("system-{}", used.iter().take_while(|&&id| id != face.id).count());
                marked += &format!(r#"<tspan font-family="{family}">"#);
                if !used.contains(&face.id) {
                    used.push(face.id);
                    Arc::make_mut(&mut fonts).push_face_info(renamed(face, family));
                }
            }
            open = id;
        }
        marked.push(character);
    }
    (marked, fonts)
}

/// As the regular face of a family of its own, so that asking for that family finds no other face.
fn renamed(face: &FaceInfo, family: String) -> FaceInfo {
    FaceInfo {
        families: vec![(family, Language::English_UnitedStates)],
        style: Style::Normal,
        weight: Weight::NORMAL,
        stretch: Stretch::Normal,
        ..face.clone()
    }
}
