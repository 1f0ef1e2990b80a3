use super::*;
use crate::input::choose;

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
    for text in ["0 * lost", "max(a, lost)", "a / 0", "1 / (1 / 0)", "ln(0)", "sqrt(-1)", "10^200"] {
        assert!(value(text).unwrap().is_nan(), "{text}");
    }
}

#[test]
fn an_error_names_its_column_and_its_fix() {
    for (text, column, fix) in [
        ("a − lots", 5, "did you mean `lost`?"),
        ("2 a", 3, "write an operator"),
        ("2a", 2, "write an operator"),
        ("(a + b", 7, "add `)`"),
        ("a *", 4, "add a number"),
        ("log(a)", 1, "`ln`"),
        ("min(a)", 6, "write `,`"),
        ("a - 0,5", 6, "a point for decimals"),
        ("1e999", 1, "a smaller number"),
    ] {
        let error = value(text).unwrap_err().to_string();
        assert!(error.starts_with(&format!("column {column} of")) && error.contains(fix), "{error}");
    }
    assert!(value(&"(".repeat(100_000)).unwrap_err().to_string().contains("longer than 500"));
    assert!(value(&"(".repeat(500)).unwrap_err().to_string().contains("ends too soon"));
}
