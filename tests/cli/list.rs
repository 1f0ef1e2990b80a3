//! What `list` and `--help` tell a newcomer.

use crate::support::{Desk, column, worlds};

#[test]
fn every_world_describes_all_that_it_declares() {
    let desk = Desk::new();
    assert_eq!(column(&desk.run("list --format csv"), "world"), worlds());
    for world in worlds() {
        let (table, text) =
            (desk.run(&format!("list {world} --format csv")), desk.run(&format!("list {world}")));
        for (name, about) in column(&table, "name").iter().zip(column(&table, "about")) {
            assert!(!about.is_empty() && text.contains(name), "{world}: {name}");
        }
    }
}

#[test]
fn a_gene_is_listed_with_its_bounds_and_origin() {
    let gene = Desk::new().json("list savanna")["prey"]["genes"][1].take();
    assert_eq!([&gene["name"], &gene["origin"]], ["targeting", "paper"]);
    assert_eq!([&gene["default"], &gene["min"], &gene["max"]], [6.0, 0.0, 300.0]);
}

#[test]
fn every_commands_help_has_an_example() {
    let desk = Desk::new();
    let help = desk.run("--help");
    let commands =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<&str> = commands.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(names.contains(&"evolve"));
    for name in names.into_iter().filter(|name| !["", "help"].contains(name)) {
        assert!(
            desk.run(&format!("{name} --help")).contains(&format!("Examples:\n  redqueen {name}")),
            "{name}"
        );
    }
}

#[test]
fn html_sets_the_names_in_a_description_as_code() {
    let page = Desk::new().run("list savanna --format html");
    assert!(page.contains("A network on top of <code>evolved</code>") && !page.contains('`'));
}
