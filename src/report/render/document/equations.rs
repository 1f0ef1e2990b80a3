//! Equations whose right sides are sums, as text and as LaTeX.

use super::latex::escape;

/// So many terms stand on one line.
const TERMS_A_LINE: usize = 3;

/// A weight, and the formula that it multiplies, if any.
type Product = (f64, Option<String>);

/// Each name, with the products that add up to it.
pub struct Equations(pub Vec<(String, Vec<Product>)>);

impl Equations {
    /// As a rule could be typed.
    pub fn to_text(&self) -> String {
        let widest = self.0.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        let equation = |(name, products): &(String, Vec<Product>)| {
            let lines = lines(products, |formula| format!(" * {formula}"));
            format!("  {name:widest$} = {}\n", lines.join(&format!("\n{:1$}", "", widest + 5)))
        };
        self.0.iter().map(equation).collect()
    }

    /// It needs the package amsmath. A comparison stands in square brackets, which make it 1 or 0.
    pub fn to_latex(&self) -> String {
        let equation = |(name, products): &(String, Vec<Product>)| {
            let lines = lines(products, |formula| format!(r"\,{}", as_latex(formula)));
            format!("{} &= {}", as_latex(name), lines.join(" \\\\\n  &\\quad "))
        };
        let all = Vec::from_iter(self.0.iter().map(equation));
        format!(
            "% Needs \\usepackage{{amsmath}}\n\\begin{{align*}}\n{}\\end{{align*}}\n",
            all.join(" \\\\\n") + if all.is_empty() { "" } else { "\n" }
        )
    }
}

fn lines(products: &[Product], factor: impl Fn(&str) -> String) -> Vec<String> {
    let term = |(place, (weight, formula)): (usize, &Product)| {
        let factor = formula.as_deref().map(&factor).unwrap_or_default();
        match place {
            0 => format!("{weight}{factor}"),
            _ => format!("{} {}{factor}", if *weight < 0.0 { '-' } else { '+' }, weight.abs()),
        }
    };
    Vec::from_iter(products.iter().enumerate().map(term))
        .chunks(TERMS_A_LINE)
        .map(|line| line.join(" "))
        .collect()
}

/// The `formula` has spaces around its operators.
fn as_latex(formula: &str) -> String {
    let word = |word: &str| match word {
        "*" => r"\cdot".to_owned(),
        _ if word == ">" || word.parse::<f64>().is_ok_and(f64::is_finite) => word.to_owned(),
        name => format!(r"\text{{{}}}", escape(name)),
    };
    let words = |text: &str| Vec::from_iter(text.split(' ').map(word)).join(" ");
    match formula.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        Some(comparison) => format!("[{}]", words(comparison)),
        None => words(formula),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_equation_is_set_in_both_forms() {
        let products = vec![(-0.5, None), (2.0, Some("a_b * c".into())), (-1.5, Some("(c > 0.5)".into()))];
        let equations = Equations(vec![("left".into(), products)]);
        assert_eq!(equations.to_text(), "  left = -0.5 + 2 * a_b * c - 1.5 * (c > 0.5)\n");
        let expected = r"\text{left} &= -0.5 + 2\,\text{a\_b} \cdot \text{c} - 1.5\,[\text{c} > 0.5]";
        assert_eq!(equations.to_latex().lines().nth(2), Some(expected));
    }
}
