//! Each limit in `docs/files.md` refuses what is just past it, and says where it lies.

use std::fs::{self, File};

use crate::support::{Desk, SMALL};

const MEGABYTE: u64 = 1 << 20;

/// Lengthens a file with zeros, which take no room on the disk.
fn lengthen(desk: &Desk, name: &str, more: u64) {
    let file = File::options().write(true).create(true).truncate(false).open(desk.path(name)).unwrap();
    file.set_len(file.metadata().unwrap().len() + more).unwrap();
}

#[test]
fn a_number_past_its_limit_is_refused() {
    let desk = Desk::new();
    let hundred_and_one = |item: &str| [item; 101].join(",");
    for (changes, words) in [
        ("world=savanna predators=201", "to 200"),
        ("world=savanna predators=7 ratio=143", "holds 1000"),
        ("world=swarm prey=10001", "to 10000"),
        ("world=swarm predators=10001", "to 10000"),
        ("world=shoal prey=5001", "to 5000"),
        ("world=shoal predators=1001", "to 1000"),
        ("world=reef prey=10001", "to 10000"),
        ("world=reef predators=1001", "to 1000"),
        ("world=reef prey=9091 predators=11", "holds 100000"),
        ("world=pack prey=101", "only 100"),
        ("world=pack betas=25", "only 24"),
        ("world=savanna steps=10000001", "to 10000000"),
        ("world=shoal steps=10000001", "to 10000000"),
        ("world=reef steps=10000001", "to 10000000"),
        ("world=pack steps=10000001", "to 10000000"),
        ("world=swarm steps=1000001", "to 1000000"),
        ("search.population=100001", "to 100000"),
        ("search.generations=1000000001", "to 1000000000"),
        ("search.replicates=1001", "to 1000"),
        ("search.episodes=1000001", "to 1000000"),
        ("search.episodes=1000 search.population=5001", "limit of 5000000"),
        (&format!("evolve.against={}", hundred_and_one("png")), "at most 100"),
        (&format!("evolve.across={}", hundred_and_one("ratio=1")), "at most 100"),
        ("evolve.controller=neural evolve.hidden=1,1,1,1,1", "at most 4 layers"),
        ("evolve.controller=neural evolve.hidden=257", "to 256"),
        ("evolve.controller=neural evolve.hidden=140,140", "limit is 20000"),
        ("evolve.controller=neural search.population=100000", "limit of 2000000"),
        ("search.elites=32", "--set search.elites=32: `elites` is 32, which leaves no child"),
        (
            "evolve.controller=neural evolve.hidden=32,32 search.algorithm=cmaes search.covariance=full",
            "up to 1000 genes",
        ),
    ] {
        desk.write("plain.toml", "world = 'savanna'");
        desk.refuses(&format!("evolve plain.toml --set {}", changes.replace(' ', " --set ")), &[words]);
    }
    desk.refuses("evolve small.toml --threads 1025", &["to 1024"]);
    desk.refuses("evolve small.toml --for 367d", &["up to a year"]);
    assert!(!desk.path("runs").exists());
}

#[test]
fn the_default_elites_give_way_to_a_population_of_two() {
    let desk = Desk::new();
    desk.run("evolve small.toml --set search.algorithm=ga --set search.population=2 --out pair");
    assert!(desk.read("pair/experiment.toml").contains("\nelites = 1\n"));
    desk.run("evolve pair/experiment.toml --out again");
}

#[test]
fn an_experiment_or_policy_that_is_too_large_or_too_deep_is_refused() {
    let desk = Desk::new();
    let nested = |depth: usize| format!("{}1{}", "[".repeat(depth), "]".repeat(depth));
    let padded = |text: &str, length: usize| text.to_owned() + &" ".repeat(length - text.len());
    desk.write("most.toml", padded(SMALL, 256 << 10));
    desk.write("most.json", padded("{}", 1 << 20));
    desk.run("evolve most.toml --set evolve.start=most.json --generations 1");

    for (text, words) in [
        (padded(SMALL, (256 << 10) + 1), "larger than 256 kB"),
        (format!("seed = {}\n{SMALL}", nested(80)), "takes one value"),
        (format!("seed = [{}]", "1,".repeat(50_000)), "more than 50000 values"),
        (format!("seed = {}", nested(81)), "at most 80 deep"),
        (format!("seed = {}", nested(100_000)), "at most 80 deep"),
        (format!("{}seed = 1", "a.".repeat(100_000)), "at most 80 deep"),
    ] {
        desk.write("past.toml", text);
        desk.refuses("evolve past.toml", &["past.toml", words]);
    }
    for (text, words) in [
        (padded("{}", (1 << 20) + 1), "larger than 1 MB"),
        (format!(r#"{{"genes": {{"food": {}}}}}"#, nested(100_000)), "`food`"),
    ] {
        desk.write("past.json", text);
        desk.refuses("compare --world savanna --prey past.json", &["past.json", words]);
    }
    if cfg!(unix) {
        desk.refuses("evolve /dev/zero", &["larger than"]);
        desk.refuses("compare --world savanna --prey /dev/zero", &["larger than"]);
    }
}

#[test]
#[ignore = "slow"]
fn a_file_of_a_run_that_is_too_large_or_has_no_end_is_refused() {
    let desk = Desk::new();
    desk.run("evolve small.toml --out run");
    fs::remove_file(desk.path("run/checkpoint.previous.json")).unwrap();
    for (name, megabytes, command, words) in [
        ("checkpoint.json", 4096, "resume run", "larger than 4096 MB"),
        ("summary.json", 256, "report run", "larger than 256 MB"),
        ("references.json", 256, "plot run", "larger than 256 MB"),
        ("front.json", 256, "report run", "larger than 256 MB"),
        ("generations.csv", 4, "plot run", "longer than 4 MB"),
        ("best.jsonl", 4, "report run", "longer than 4 MB"),
    ] {
        let path = format!("run/{name}");
        let original = fs::read(desk.path(&path));
        lengthen(&desk, &path, megabytes * MEGABYTE + 1);
        desk.refuses(command, &[name, words]);
        fs::remove_file(desk.path(&path)).unwrap();
        #[cfg(unix)]
        {
            std::os::unix::fs::symlink("/dev/zero", desk.path(&path)).unwrap();
            desk.refuses(command, &[name, "not a plain file"]);
            fs::remove_file(desk.path(&path)).unwrap();
        }
        original.into_iter().for_each(|bytes| desk.write(&path, bytes));
    }
    // `resume` can make these again.
    let before = desk.results("run");
    for name in
        ["summary.json", "references.json", "clock.json", "tested.json", "generations.csv", "best.jsonl"]
    {
        lengthen(&desk, &format!("run/{name}"), 257 * MEGABYTE);
    }
    assert!(!desk.notes("resume run").contains("no new report"));
    assert_eq!(desk.results("run"), before);
}
