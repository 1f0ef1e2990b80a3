//! Grids: many runs in one folder.

use std::fs;

use crate::support::{Desk, SMALL, column, numbers, texts};

pub const GRID: &str =
    "evolve small.toml --set steps=60 --vary search.algorithm=ga,cmaes --vary ratio=1..2 --replicates 2";

/// Its second cell outgrows the shoal's limit.
pub const WITH_FAILURE: &str = "world = 'shoal'\nsettings = { prey = 5, steps = 30, prey_maturity = 1, prey_interval = 1 }\n\
    search = { population = 2, generations = 1, episodes = 1, shortlist = 1, curve_episodes = 1, validation_episodes = 1, test_episodes = 2 }\n\
    vary.prey_births = [1, 1000, 0]";

#[test]
fn each_cell_is_the_run_that_its_keys_would_give_alone() {
    let desk = Desk::new();
    desk.run(&format!("{GRID} --out grid --threads 2"));
    let alone = desk.json("evolve small.toml --set steps=60 --set search.algorithm=cmaes --set ratio=1 --replicates 2 --out alone");
    assert_eq!(
        desk.results("grid/cells/algorithm-cmaes_ratio-1/replicate-02"),
        desk.results("alone/replicate-02")
    );

    let table = desk.read("grid/grid.csv");
    assert_eq!(column(&table, "search.algorithm"), [["ga"; 4], ["cmaes"; 4]].concat());
    assert_eq!(numbers(&table, "ratio"), [1.0, 1.0, 2.0, 2.0, 1.0, 1.0, 2.0, 2.0]);
    let test = alone["replicates"][1]["test"].as_array().unwrap();
    let paper = test.iter().find(|row| row["policy"] == column(&table, "paper_policy")[5]).unwrap();
    for (name, value) in [
        ("champion", &test[0]["fitness"]["mean"]),
        ("paper", &paper["fitness"]["mean"]),
        ("lead_ci95_low", &paper["champion_lead"]["ci95"][0]),
    ] {
        assert_eq!(numbers(&table, name)[5], value.as_f64().unwrap(), "{name}");
    }
    assert!(
        desk.read("grid/grid.svg").contains("evolved: algorithm=cmaes")
            && desk.read("grid/report.html").contains("8 done")
    );

    desk.run(&format!("{GRID} --out short --generations 2 --threads 1"));
    desk.run("resume short --generations 4");
    assert_eq!(desk.read("short/grid.csv"), table);
    desk.refuses(&format!("{GRID} --out grid"), &["redqueen resume"]);
}

#[test]
fn a_file_holds_varied_keys_and_cases_whose_paths_start_from_its_folder() {
    let desk = Desk::new();
    desk.write("in/start.json", r#"{"genes": {"food": 3}}"#);
    let grid = "[vary]\nratio = '1..2'\nsearch.population = [4]\n[[cases]]\nname = '=Own start'\nevolve.start = 'start.json'\n\
                [[cases]]\nname = 'hunters'\nevolve = { side = 'predator' }\nmfi = 100";
    desk.write("in/grid.toml", format!("{SMALL}{grid}"));
    let listed = desk.run("evolve in/grid.toml --dry-run --format csv");
    assert_eq!(
        column(&listed, "cell")[..3],
        ["Own-start_ratio-1_population-4", "Own-start_ratio-2_population-4", "hunters_ratio-1_population-4"]
    );
    assert!(
        numbers(&listed, "episodes").iter().all(|&episodes| episodes > 0.0) && !desk.path("runs").exists()
    );

    let table = desk.run("evolve in/grid.toml --set ratio=3 --out grid --format csv");
    assert_eq!(column(&table, "case"), ["'=Own start", "hunters"]);
    assert_eq!(column(&table, "conditions"), ["ratio=3 steps=300 mfi=200", "ratio=3 steps=300 mfi=100"]);
    assert_eq!(desk.read_json("grid/cells/Own-start_population-4/policies/start.json")["genes"]["food"], 3.0);
}

#[test]
fn a_faulty_grid_is_refused_before_any_cell_runs() {
    let desk = Desk::new();
    for (flags, words) in [
        ("--vary ratio=1,2000", &["cell `ratio-2000`", "--vary ratio=1,2000"][..]),
        ("--vary ratoi=1,2", &["did you mean `ratio`?"]),
        ("--vary ratio=1,1.0", &["twice"]),
        ("--vary ratio=1 --vary settings.ratio=2", &["varied twice"]),
        ("--vary ratio=1,2 --set ratio=3", &["either set it or vary it"]),
        ("--vary ratio=1..99 --vary mfi=1..99", &["9801 cells", "limit is 1000"]),
        ("--vary ratio=1..20 --replicates 1000", &["20000 runs"]),
        ("--vary ratio=", &["no values"]),
    ] {
        desk.refuses(&format!("evolve small.toml --out grid {flags}"), words);
    }
    for (lines, words) in [
        ("[[cases]]\nratio = 2", "no name"),
        ("[[case]]\nname = 'a'", "`cases`"),
        ("[[cases]]\nname = 'a'\n[[cases]]\nname = 'a'", "two cases"),
    ] {
        desk.write("bad.toml", format!("{SMALL}{lines}"));
        desk.refuses("evolve bad.toml --out grid", &["bad.toml:1", words]);
    }
    assert!(!desk.path("grid").exists());
    desk.write("mine/grid.csv", "mine");
    desk.refuses("evolve small.toml --vary ratio=1,2 --out mine", &["`grid.csv`"]);
}

#[test]
fn a_cell_that_fails_is_reported_and_the_rest_go_on() {
    let desk = Desk::new();
    desk.write("grid.toml", WITH_FAILURE);
    let output = desk.command("evolve grid.toml --out grid").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(texts(&output).0.contains("cells/prey_births-1000 failed"));
    let table = desk.read("grid/grid.csv");
    assert_eq!(column(&table, "state"), ["done", "failed", "done"]);
    assert_eq!(Vec::from_iter(column(&table, "error").iter().map(String::is_empty)), [true, false, true]);
}

#[test]
fn resume_changes_no_varied_key_and_makes_again_what_is_missing() {
    let desk = Desk::new();
    desk.run("evolve small.toml --vary search.patience=50,60,70 --set steps=60 --out grid");
    desk.refuses("resume grid --set search.patience=9", &["differ in `search.patience`"]);
    fs::remove_dir_all(desk.path("grid/cells/patience-50")).unwrap();
    desk.write("grid/cells/patience-60/champion.json", "junk");
    assert_eq!(desk.json("status grid")["folders"][0]["counts"]["failed"], 1);
    desk.run("resume grid --generations 5");
    assert_eq!(column(&desk.read("grid/grid.csv"), "state"), ["done"; 3]);
}

#[test]
fn a_folder_of_replicates_stands_for_its_median_champion() {
    let desk = Desk::new();
    let all = desk.json("evolve small.toml --replicates 3 --out three");
    let mut order = [0, 1, 2];
    let score = |place: usize| all["replicates"][place]["test"][0]["fitness"]["mean"].as_f64().unwrap();
    order.sort_by(|&a, &b| score(a).total_cmp(&score(b)));
    let played = desk.json(&format!(
        "compare --like three --prey three,three/replicate-0{},three/replicate-0{} --episodes 3",
        order[1] + 1,
        order[2] + 1
    ));
    assert_eq!(played["cells"][0]["metrics"], played["cells"][1]["metrics"]);
    assert_ne!(played["cells"][0]["metrics"], played["cells"][2]["metrics"]);
}

#[test]
fn a_night_that_is_too_short_covers_every_cell_once() {
    let desk = Desk::new();
    desk.run("evolve small.toml --vary ratio=1,2 --replicates 2 --set search.generations=1000000 --for 4s --threads 1 --out grid");
    let table = desk.read("grid/grid.csv");
    assert_eq!([&column(&table, "state")[0], &column(&table, "state")[2]], ["stopped"; 2]);
    assert!(!column(&table, "champion")[0].is_empty() && !column(&table, "champion")[2].is_empty());
}

#[cfg(unix)]
#[test]
#[ignore = "slow"]
fn a_grid_killed_at_random_moments_resumes_to_the_same_table() {
    use rand::{RngExt, SeedableRng};

    let (desk, grid) = (Desk::new(), format!("{GRID} --set search.generations=60"));
    desk.run(&format!("{grid} --out unbroken"));
    let mut chance = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let command = || {
        if desk.path("night/grid.json").exists() {
            "resume night".to_owned()
        } else {
            format!("{grid} --out night")
        }
    };
    for kill in 0..40 {
        let invocation = crate::overnight::Running::start(desk.command(&command()));
        // Ever later, from the making of the cells to their last tests.
        std::thread::sleep(std::time::Duration::from_micros(
            chance.random_range(0..2000 + 150 * kill * kill),
        ));
        let (status, errors) = invocation.kill();
        assert!(status.is_none_or(|status| status == 0), "{errors}");
    }
    desk.run(&command());
    assert_eq!(desk.read("night/grid.csv"), desk.read("unbroken/grid.csv"));
    assert_eq!(
        fs::read_dir(desk.path("night")).unwrap().count(),
        fs::read_dir(desk.path("unbroken")).unwrap().count()
    );
}

/// The text of a file that a report offers.
/// The file that the page offers for this `path`.
fn download(page: &str, path: &str) -> Vec<u8> {
    use base64::prelude::{BASE64_STANDARD, Engine};

    let link = page.split_once(&format!("<summary><code>{path}</code>")).unwrap().1;
    BASE64_STANDARD.decode(link.split_once("base64,").unwrap().1.split_once('"').unwrap().0).unwrap()
}

#[test]
fn a_grids_report_answers_in_words_and_leads_to_each_cell() {
    let desk = Desk::new();
    desk.run(&format!("{GRID} --out grid"));
    let page = desk.read("grid/report.html");
    assert!(
        page.contains("the champions are ")
            && page.contains(" of 4 cells.")
            && page.contains("Of 2 cells in the same conditions")
    );
    let links = Vec::from_iter(
        page.split("<td class=\"links\">").skip(1).map(|rest| rest.split_once("</td>").unwrap().0),
    );
    for (links, [curves, cell]) in links.iter().zip([[1, 1], [2, 2], [1, 3], [2, 4]]) {
        for id in [format!("curves-{curves}"), format!("cell-{cell}")] {
            assert!(links.contains(&format!("\"#{id}\"")) && page.contains(&format!("id=\"{id}\"")), "{id}");
        }
    }
    assert_eq!(links.len(), 4);

    // A key's line comes just before its words.
    for (value, colour) in [("ga", "#D55E00"), ("cmaes", "#003399")] {
        let lines = Vec::from_iter(page.lines());
        let is_key =
            |pair: &&[&str]| pair[1].starts_with("<text") && pair[1].contains(&format!("algorithm={value}"));
        let keys = Vec::from_iter(lines.windows(2).filter(is_key));
        assert!(keys.len() >= 6 && keys.iter().all(|pair| pair[0].contains(colour)), "{value}: {keys:?}");
    }
}

#[test]
fn the_files_in_a_grids_report_make_the_same_champions() {
    let cases = "[[cases]]\nname = '\u{378}'\nevolve.start = 'a/start.json'\n[[cases]]\nname = 'b'\nevolve.start = 'b/start.json'\nmfi = 90";
    for flags in ["--vary search.algorithm=ga,cmaes", "--vary evolve.free=food,center"] {
        let desk = Desk::new();
        desk.write("a/start.json", r#"{"genes": {"food": 3}}"#);
        desk.write("b/start.json", r#"{"genes": {"food": 5}}"#);
        desk.write("cases.toml", format!("{SMALL}{cases}"));
        desk.run(&format!("evolve cases.toml --set steps=60 {flags} --out grid"));
        let page = desk.read("grid/report.html");
        for path in ["grid.toml", "inputs/1/policies/start.json", "inputs/2/policies/start.json"] {
            desk.write(&format!("saved/{path}"), download(&page, path));
        }
        desk.run("evolve saved/grid.toml --out again");
        let [first, again] = ["grid", "again"].map(|folder| desk.read(&format!("{folder}/grid.csv")));
        for name in ["champion", "lead", "evolved_food"] {
            assert_eq!(column(&first, name), column(&again, name), "{flags}");
        }
    }
}
