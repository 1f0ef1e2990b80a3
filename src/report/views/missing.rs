//! What every view says when episodes lack the metric that it shows.

use crate::report::render::table::count;
use crate::stats::is_often_missing;

/// A caution about the mean with the least data, if that lacks many episodes.
///
/// `episodes` holds, for each mean, those that have the metric and all that were played. `rests` begins the sentence,
/// as in "This verdict rests".
pub fn caution(rests: &str, fitness: &str, episodes: impl IntoIterator<Item = [usize; 2]>) -> Option<String> {
    let missing = |&[present, played]: &[usize; 2]| 1.0 - present as f64 / played.max(1) as f64;
    let worst = episodes.into_iter().max_by(|a, b| missing(a).total_cmp(&missing(b)));
    let [present, played] = worst.filter(|&[present, played]| is_often_missing(present, played))?;
    let only = if present > 0 { "only " } else { "" };
    Some(format!(
        "{rests} on {only}{present} of {played} episodes, because the others lack `{}`. A policy can score well by \
         seldom being measured, so check the result with a metric that every episode has.",
        fitness.trim_start_matches('-')
    ))
}

/// For the title of a picture of means: `200 episodes`, or `200 episodes, of which as few as 37 have a value`.
pub fn episodes_behind(played: usize, present: impl IntoIterator<Item = usize>) -> String {
    let all = count(played, "episode");
    match present.into_iter().min().filter(|&fewest| fewest < played) {
        Some(fewest) => format!("{all}, of which as few as {fewest} have a value"),
        None => all,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caution_names_the_worst_case_once_a_tenth_is_missing() {
        assert_eq!(caution("It rests", "x", [[400, 400], [361, 400]]), None);
        let words = caution("It rests", "-x", [[5, 6], [37, 400], [360, 400]]).unwrap();
        assert!(
            words.starts_with("It rests on only 37 of 400 episodes, because the others lack `x`."),
            "{words}"
        );
    }
}
