//! What word processors, spreadsheets and other languages' habits do to text, and how to fix each.

/// The most characters of the user's text that an error repeats.
const MOST_SHOWN: usize = 80;
/// What may stand between the digits of a number, in one country or another.
const DIGIT_MARKS: [char; 7] = [',', '.', ' ', '\'', '’', '\u{A0}', '\u{202F}'];

pub const NUMBER_FIX: &str =
    "write a number with a point for decimals, and with no comma or other mark between the thousands";
pub const BACKSLASH_FIX: &str =
    "a backslash in \"double quotes\" begins an escape, so write a path with / or in 'single quotes'";

/// The user's text for an error: cut short, and with what cannot be seen spelled out.
pub fn shown(text: &str) -> String {
    let spell = |c: char| if is_invisible(c) { c.escape_default().to_string() } else { c.to_string() };
    let mut characters = text.trim().chars();
    let start: String = characters.by_ref().take(MOST_SHOWN).map(spell).collect();
    start + characters.next().map_or("", |_| "...")
}

/// The fix for a character that only looks like the one that was meant, if `text` has one.
pub fn look_alike(text: &str) -> Option<&'static str> {
    text.chars().find_map(|character| match character {
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
            Some("replace the curly quotes with straight ones")
        }
        '\u{A0}' | '\u{202F}' => Some("replace the no-break space with a plain one"),
        '‐'..='―' => Some("replace the typeset dash with a plain -"),
        '！'..='～' | '\u{3000}' => Some("replace the full-width characters with plain ones"),
        other if is_invisible(other) => Some("delete the invisible character"),
        _ => None,
    })
}

/// The fix for a line that a parser has refused, if the cause is one that any format may suffer.
pub fn line_fix(line: &str) -> Option<&'static str> {
    if line.trim_start().starts_with("```") {
        Some("delete the lines of ```, which are Markdown's")
    } else if line.split([':', '=']).skip(1).any(begins_with_marked_number) {
        Some(NUMBER_FIX)
    } else {
        look_alike(line)
    }
}

/// Whether it is a number such as `0,5`, `10,000`, `10 000` or `1.000.000`.
pub fn is_marked_number(word: &str) -> bool {
    let groups: Vec<&str> = word.trim().trim_start_matches(['-', '+']).split(DIGIT_MARKS).collect();
    groups.iter().all(|group| is_digits(group)) && word.trim().parse::<f64>().is_err()
}

/// Whether it is a number such as `10.000`, which much of the world reads as ten thousand.
pub fn may_be_thousands(word: &str) -> bool {
    let Some((before, after)) = word.split_once('.') else { return false };
    is_digits(before) && before.len() <= 3 && !before.starts_with('0') && is_digits(after) && after.len() == 3
}

/// Whether a comma stands between two digits.
pub fn has_comma_in_number(text: &str) -> bool {
    text.as_bytes().windows(3).any(|bytes| matches!(bytes, [b'0'..=b'9', b',', b'0'..=b'9']))
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn begins_with_marked_number(text: &str) -> bool {
    let is_numeric = |c: char| c.is_ascii_digit() || c == '-' || DIGIT_MARKS.contains(&c);
    let number = text.trim_start_matches([' ', '\t', '[']).split(|c| !is_numeric(c)).next();
    number.is_some_and(|number| is_marked_number(number.trim_end_matches(DIGIT_MARKS)))
}

fn is_invisible(character: char) -> bool {
    character.is_control() && character != '\t'
        || matches!(character, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2060}' | '\u{FEFF}')
}
