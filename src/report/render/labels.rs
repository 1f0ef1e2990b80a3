//! Labels that are short enough for a picture, and still tell their names apart.

use super::chart::shorten;

/// The characters that fit a legend, or the side of a forest plot.
pub const LONG_LABEL: usize = 60;
/// The characters that fit the side of a heat map.
pub const SHORT_LABEL: usize = 18;
/// The characters that are kept on each side of the part in which names differ.
const CONTEXT: usize = 3;

/// A label of about `most` characters for each name. No two are equal.
///
/// A long name loses its middle. If it then looks like another, it loses what they share at both ends instead. Labels
/// that are still equal are numbered by their place, as in `night (2)`.
pub fn distinct_labels(names: &[&str], most: usize) -> Vec<String> {
    let short: Vec<_> = names.iter().map(|name| shorten(name, most)).collect();
    let label = |(name, label): (&&str, &String)| {
        let look_alikes = names.iter().zip(&short).filter(|&(other, same)| other != name && same == label);
        let look_alikes: Vec<_> = look_alikes.map(|(other, _)| *other).collect();
        if look_alikes.is_empty() { label.clone() } else { shorten(&own_part(name, &look_alikes), most) }
    };
    let labels: Vec<_> = names.iter().zip(&short).map(label).collect();
    let repeats = |labels: &[String], at: usize| labels.iter().filter(|it| **it == labels[at]).count() > 1;
    let (places, numbered) = (0..labels.len(), |at: usize| format!("{} ({})", labels[at], at + 1));
    let label = |at| if repeats(&labels, at) { numbered(at) } else { labels[at].clone() };
    let some: Vec<_> = places.clone().map(label).collect();
    // A name may itself end as a numbered one does.
    if places.clone().any(|at| repeats(&some, at)) { places.map(numbered).collect() } else { some }
}

/// `name`, without most of the beginning and the end that it shares with all the `others`.
fn own_part(name: &str, others: &[&str]) -> String {
    let same = |(a, b): &(char, char)| a == b;
    let heads = others.iter().map(|other| name.chars().zip(other.chars()).take_while(same).count());
    let tails =
        others.iter().map(|other| name.chars().rev().zip(other.chars().rev()).take_while(same).count());
    let [head, tail] = [heads.min(), tails.min()].map(|shared| shared.unwrap_or(0).saturating_sub(CONTEXT));
    let own: String = name.chars().take(name.chars().count() - tail).skip(head).collect();
    format!("…{own}…")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_keep_the_parts_in_which_they_differ() {
        let name = |rate, size| format!("experiments/rate-{rate}/population-size-{size}/champion.json");
        assert_eq!(
            distinct_labels(&[&name(1, 8), &name(2, 8), "paper"], 18),
            ["…te-1/po…", "…te-2/po…", "paper"]
        );
        let four = distinct_labels(&[&name(1, 8), &name(1, 9), &name(2, 8), &name(2, 9)], 18);
        assert_eq!([&four[1], &four[2]], ["…te-1/pop…ze-9/ch…", "…te-2/pop…ze-8/ch…"]);
    }

    #[test]
    fn equal_names_are_numbered() {
        assert_eq!(distinct_labels(&["a", "b", "a"], 18), ["a (1)", "b", "a (3)"]);
        assert_eq!(distinct_labels(&["a", "a (1)", "a"], 18), ["a (1)", "a (1) (2)", "a (3)"]);
    }
}
