//! A replay explains its picture: the legend names each mark, and the counts are those of the metrics.

use std::collections::{HashMap, HashSet};

use crate::support::{Desk, numbers};

/// A shoal of 300 that doubles every few steps, so that famines take thousands.
const FAMINES: &str = "--world shoal --prey altruistic --predator nearest-hunter --set prey=300 --set predators=1 \
    --set prey_maturity=2 --set prey_interval=20 --set prey_births=20 --set steps=400";

/// The text between each `start` and the `end` that follows it.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

fn page(desk: &Desk, options: &str) -> String {
    desk.run(&format!("replay {options}"));
    desk.read("replay.html")
}

/// The names in a page's legend, after checking that each has a meaning, and a mark that no other has.
fn legend(options: &str) -> Vec<String> {
    let page = page(&Desk::new(), &format!("{options} --seed 7 --episode 2"));
    let entries = between(between(&page, r#"<ul class="legend">"#, "</ul>")[0], "<li>", "</li>");
    let marks: HashSet<_> = entries.iter().map(|entry| between(entry, "<path", ">")[0]).collect();
    assert_eq!(marks.len(), entries.len(), "two entries share a mark: {entries:#?}");
    assert!(entries.iter().all(|entry| between(entry, r#"class="hint">"#, "<")[0].contains(' ')));
    entries.iter().map(|entry| between(entry, "<span>", " <")[0].to_owned()).collect()
}

fn assert_lists(legend: &[String], names: &[&str]) {
    for name in names {
        assert!(legend.iter().any(|entry| entry == name), "{name} is not in {legend:?}");
    }
}

/// The last counts of the prey in a page, such as `4 alive`, as numbers and words.
fn last_counts(page: &str) -> Vec<(f64, &str)> {
    let line = between(between(page, "data-counts=\"", "\"")[0], "prey: ", "\\n").pop().unwrap();
    line.split(", ")
        .map(|count| count.split_once(' ').unwrap())
        .map(|(number, word)| (number.parse().unwrap(), word))
        .collect()
}

fn metric(desk: &Desk, options: &str, name: &str) -> f64 {
    desk.run(&format!("compare {options} --episodes 2 --raw {name}.csv"));
    numbers(&desk.read(&format!("{name}.csv")), name)[0]
}

#[test]
fn each_fate_of_each_side_has_its_own_mark() {
    let swarm = legend("--world swarm --prey avoid-none --predator center --set prey=60 --set obstacles=8");
    assert_lists(
        &swarm,
        &["prey: caught", "prey: crashed", "prey: home", "predator: rammed", "predator: crashed"],
    );
    let shoal = legend(
        "--world shoal --set prey=20 --set predators=8 --set side=400 --set hunger_steps=400 --set prey_lifespan=500 \
         --set predator_lifespan=500 --set steps=600",
    );
    assert_lists(&shoal, &["prey: eaten", "prey: old age", "predator: starved", "predator: old age"]);
}

#[test]
fn senses_have_the_names_that_their_world_gives_them() {
    let reef = legend("--world reef --set prey=40 --set prey_vision=false");
    assert_lists(
        &reef,
        &["prey: lateral line", "predator: narrow sight", "predator: wide sight", "predator: lateral line"],
    );
    assert!(!reef.iter().any(|name| name.starts_with("prey") && name.ends_with("sight")), "{reef:?}");
    assert!(
        page(&Desk::new(), "--world reef --set prey_vision=false --to 1").contains("Prey's lateral line")
    );
}

#[test]
fn trails_targets_leaders_food_and_regions_are_in_the_legend() {
    let pack = legend("--world pack --prey bold --predator paper --set prey=10");
    assert_lists(
        &pack,
        &["prey: trail", "predator: target", "predator: alpha", "food", "wall", "obstacle", "nest"],
    );
}

#[test]
fn the_savanna_counts_a_prey_that_starved_as_starved_whatever_happens_to_it_later() {
    for removes in [false, true] {
        let desk = Desk::new();
        let options = format!(
            "--world savanna --prey unaware --predator chaser --set steps=400 --set mfi=250 --set remove_starved={removes}"
        );
        let [starved, eaten, kills] =
            ["starved", "eaten", "kills"].map(|name| (metric(&desk, &options, name) * 20.0).round());
        assert_eq!(
            kills > eaten,
            !removes,
            "some prey should be eaten after starving, unless they are removed"
        );
        let page = page(&desk, &options);
        let mut counts = last_counts(&page);
        counts.sort_by_key(|count| count.1);
        assert_eq!(counts, [(20.0 - starved - eaten, "alive"), (eaten, "eaten"), (starved, "starved")]);
        assert_eq!(page.contains("prey: starved, then eaten"), !removes);
        assert!(page.contains("Share of the prey whose lifespan ended in being eaten"));
    }
}

#[test]
fn every_death_is_counted_and_a_note_says_when_not_all_are_marked() {
    let desk = Desk::new();
    assert!(desk.notes(&format!("replay {FAMINES}")).contains("counted but not marked"));
    let whole = desk.read("replay.html");
    let lives: f64 = last_counts(&whole).iter().map(|count| count.0).sum();
    assert!(lives > 6000.0 && whole.contains("counted but not marked"));
    assert_eq!(lives, metric(&desk, FAMINES, "prey_total"));
    assert!(!page(&desk, &format!("{FAMINES} --from 395")).contains("counted but not marked"));
}

/// The last lines of counts in a page, each as its name and its numbers by word.
fn last_lines(page: &str) -> Vec<(&str, HashMap<&str, f64>)> {
    fn line(line: &str) -> (&str, HashMap<&str, f64>) {
        let (name, counts) = line.split_once(": ").unwrap();
        let counts = counts.split(", ").map(|count| count.split_once(' ').unwrap());
        (name, counts.map(|(number, word)| (word, number.parse().unwrap())).collect())
    }
    let last = between(between(page, "data-counts=\"", "\"")[0], ",&quot;", "&quot;]").pop().unwrap();
    last.split("\\n").map(line).collect()
}

#[test]
fn each_member_has_its_own_counts_and_the_outcome_that_compare_gives_it() {
    let desk = Desk::new();
    let options = "--world swarm --prey baseline+split-evasive --predator png --set prey=20";
    let page = page(&desk, options);
    let lines = last_lines(&page);
    for (place, name) in [(1, "baseline"), (2, "split-evasive")] {
        let outcome = metric(&desk, options, &format!("prey_member_{place}"));
        let (label, counts) = &lines[place];
        assert_eq!(*label, format!("– {name}"));
        assert_eq!([counts.values().sum(), counts.get("home").unwrap_or(&0.0) / 10.0], [10.0, outcome]);
        let shown = between(&page, "success of each prey: ", "<")[0].split(", ").nth(place - 1).unwrap();
        assert_eq!(shown.strip_prefix(name).unwrap().trim().parse(), Ok(outcome));
    }
    assert!(page.contains("in its member's colour") && page.contains("marks fade away over"));
}

#[test]
fn the_members_counts_add_up_to_their_sides_even_when_the_newborn_die() {
    let page = page(
        &Desk::new(),
        &FAMINES.replace("altruistic", "altruistic+selfish").replace("steps=400", "steps=120"),
    );
    let lines = last_lines(&page);
    assert!(lines[0].1["starved"] > 0.0);
    for (word, all) in &lines[0].1 {
        assert_eq!(lines[1..3].iter().filter_map(|line| line.1.get(word)).sum::<f64>(), *all, "{word}");
    }
}

#[test]
fn a_cut_replay_gives_the_episodes_length_and_its_counts_at_the_end() {
    let desk = Desk::new();
    let options = "--world savanna --prey unaware --set steps=400 --set mfi=250";
    let whole = page(&desk, options);
    let at_the_end = between(between(&whole, "data-counts=\"", "\"")[0], "prey: ", "\\n").pop().unwrap();
    let cut = page(&desk, &format!("{options} --from 50 --to 100"));
    for words in
        ["shows steps 50 to 100 of 400", "over all 400 steps, lifespan", &format!("{at_the_end} (step 400)")]
    {
        assert!(cut.contains(words) && !whole.contains(words), "{words}");
    }
}
