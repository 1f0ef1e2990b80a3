use super::*;
use crate::input::choose;
use crate::random::Stream;

const NAMES: [&str; 4] = ["a", "b", "a_b", "lost"];

fn value(text: &str) -> Result<f64> {
    let expression = Expression::parse(text, 0, |name| choose(name, NAMES, "name", ""))?;
    Ok(expression.evaluate(|&place| [6.0, 2.0, 100.0, f64::NAN][place]))
}

#[test]
fn operators_bind_as_in_mathematics() {
    for (text, expected) in [
        ("a - b - 1", 3.0),
        ("a / b / 3", 1.0),
        ("1 + a * b", 13.0),
        ("(1 + a) × b", 14.0),
        ("-b^2", -4.0),
        ("b ** 3 ^ 2", 512.0),
        ("b^-1 − -.5", 1.0),
        ("1e-1*1_000-1", 99.0),
        ("max(0, min(A, b)) + abs(-a) + sqrt(9) + ln(exp(1))", 12.0),
        ("min(a, 7, b, 3) + max(1,2,3) + clamp(a, 0, 4) + sign(-a)", 8.0),
        ("sin(0) + cos(0) + log(exp(2))", 3.0),
        ("a > b + 3", 1.0),
        ("(a <= 6) + (a < 6) + (a >= 6) + (a == 6) + (a != 6)", 3.0),
        ("1 or 0 and 0", 1.0),
        ("NOT a < b and not(0)", 1.0),
        ("if(a > b, 10, 20) + if(0, 1, if(b, 2, 3))", 12.0),
    ] {
        assert!((value(text).unwrap() - expected).abs() < 1e-12, "{text}");
    }
}

#[test]
fn a_hyphen_is_a_minus_unless_it_completes_a_name() {
    assert_eq!(["a-b", "a - b", "b-a", "a-b-1"].map(|text| value(text).unwrap()), [100.0, 4.0, -4.0, 99.0]);
}

#[test]
fn a_missing_part_makes_the_whole_missing() {
    for text in [
        "0 * lost",
        "max(a, lost)",
        "a / 0",
        "1 / (1 / 0)",
        "ln(0)",
        "sqrt(-1)",
        "10^200",
        "lost > 1",
        "if(lost, 1, 1)",
        "lost ^ 0",
    ] {
        assert!(value(text).unwrap().is_nan(), "{text}");
    }
}

#[test]
fn a_part_that_is_not_needed_may_be_missing() {
    let values = ["if(b, 5, lost)", "0 and 1 / 0", "a or lost"].map(|text| value(text).unwrap());
    assert_eq!(values, [5.0, 0.0, 1.0]);
}

#[test]
fn only_a_lone_equals_sign_outside_brackets_gives_a_name() {
    assert_eq!(naming_sign("net (x) = a >= b"), Some(8));
    assert_eq!(["a == b", "a <= b", "a != b", "if(a = b, 1, 0)"].map(naming_sign), [None; 4]);
}

#[test]
fn an_error_names_its_column_and_its_fix() {
    for (text, column, fix) in [
        ("a − lots", 5, "did you mean `lost`?"),
        ("2 a", 3, "write an operator"),
        ("2a", 2, "write an operator"),
        ("(a + b", 7, "add `)`"),
        ("a *", 4, "add a number"),
        ("sqr(a)", 1, "`sqrt`"),
        ("1 < a < 9", 7, "`and`"),
        ("a && b", 3, "write `and`"),
        ("if(a = 1, 2, 3)", 6, "`==`"),
        ("if(a, b)", 8, "write `,`"),
        ("if(a,1,0,1)", 9, "three arguments"),
        ("a and or b", 7, "write a number"),
        ("min(a)", 6, "write `,`"),
        ("a - 0,5", 6, "a point for decimals"),
        ("1e999", 1, "a smaller number"),
    ] {
        let error = value(text).unwrap_err().to_string();
        assert!(error.starts_with(&format!("column {column} of")) && error.contains(fix), "{error}");
    }
    assert!(value(&"(".repeat(100_000)).unwrap_err().to_string().contains("longer than 4000"));
    for opening in ["(", "-", "not ", "a^", "abs("] {
        assert!(value(&opening.repeat(900)).unwrap_err().to_string().contains("more than 50 deep"));
    }
}

/// A sound formula over these `names`, nested up to this `depth`.
pub fn random_formula(stream: &mut Stream, names: &[&str], depth: usize) -> String {
    const LEAVES: [&str; 6] = ["0", "1", "2", "0.5", "3", "0.125"];
    const FORMS: [&str; 28] = [
        "# + #",
        "# - #",
        "# * #",
        "# / #",
        "# + # * #",
        "# - # * #",
        "# ^ #",
        "# ^ 2",
        "-#",
        "not #",
        "# < #",
        "# <= #",
        "# > #",
        "# >= #",
        "# == #",
        "# != #",
        "# and #",
        "# or #",
        "abs(#)",
        "sign(#)",
        "sqrt(#)",
        "exp(#)",
        "ln(#)",
        "sin(#)",
        "cos(#)",
        "min(#, max(#, #, #))",
        "clamp(#, #, #)",
        "if(#, #, #)",
    ];
    if depth == 0 || stream.below(5) == 0 {
        return if stream.below(3) == 0 { pick(stream, &LEAVES) } else { pick(stream, names) }.to_owned();
    }
    let mut pieces = pick(stream, &FORMS).split('#');
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |text, piece| format!("{text}({}){piece}", random_formula(stream, names, depth - 1)))
}

fn pick<'a>(stream: &mut Stream, items: &[&'a str]) -> &'a str {
    items[stream.below(items.len() as u64) as usize]
}

#[test]
fn mangled_formulas_are_read_or_refused_with_a_column_and_keep_to_their_bounds() {
    const JUNK: [&str; 16] =
        ["", "(", ")", ",", "-", "−", "é", "\u{A0}", "e", ".", "=", "<", " or ", "not", "9e99", "\0"];
    let (mut stream, mut read) = (Stream::new(1), 0);
    for _ in 0..20_000 {
        let mut pieces =
            Vec::from_iter(random_formula(&mut stream, &NAMES[..3], 3).chars().map(String::from));
        for _ in 0..stream.below(3) {
            let place = stream.below(pieces.len() as u64) as usize;
            pieces[place] = pick(&mut stream, &JUNK).to_owned();
        }
        let text = pieces.concat();
        match Expression::parse(&text, 0, |name| choose(name, NAMES, "name", "")) {
            Ok(expression) => {
                let [low, high] = expression.bounds(|_| [-1.0, 2.0]);
                let value = expression.evaluate(|&place| [-0.75, 2.0, 0.0, 1.0][place]);
                assert!(value.is_nan() || (low..=high).contains(&value), "{text}: {low} {value} {high}");
                read += 1;
            }
            Err(error) => assert!(error.to_string().starts_with("column "), "{text}: {error}"),
        }
    }
    assert!((5000..15_000).contains(&read), "{read}");
}
