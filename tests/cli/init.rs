//! Starting with nothing but the program: `init` and `completions`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use redqueen::{Experiment, Registry};

use crate::support::{Desk, column, succeeded, worlds};

const EXPERIMENTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/experiments");

/// All that the program reads from it. A grid is read as one experiment, with the first value of each varied key.
fn meaning(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    let Some((head, varied)) = text.split_once("\n[vary]") else {
        return format!("{:?}", Experiment::read(path, &Registry::default()).unwrap());
    };
    let varied: toml::Table = varied.parse().unwrap();
    let firsts = String::from_iter(varied.iter().map(|(key, values)| {
        let (table, key) = key.rsplit_once('.').unwrap();
        format!("\n[{table}]\n{key} = {}", values[0])
    }));
    format!("{varied} {:?}", Experiment::parse(&format!("{head}{firsts}"), &Registry::default()).unwrap())
}

#[test]
fn every_file_in_experiments_is_built_in_and_stands_alone() {
    let is_toml = |file: &fs::DirEntry| file.path().extension().is_some_and(|kind| kind == "toml");
    let stem = |file: fs::DirEntry| file.path().file_stem().unwrap().to_str().unwrap().to_owned();
    let files: BTreeSet<String> =
        fs::read_dir(EXPERIMENTS).unwrap().flatten().filter(is_toml).map(stem).collect();
    assert_eq!(BTreeSet::from_iter(column(&Desk::new().run("init --list --format csv"), "name")), files);
    for name in files {
        let (desk, file) = (Desk::new(), format!("{name}.toml"));
        desk.run(&format!("init {name}"));
        assert!(meaning(&desk.path(&file)) == meaning(&Path::new(EXPERIMENTS).join(&file)), "{name}");
        let text = desk.read(&file);
        assert!(
            text.contains(&format!("redqueen evolve {file}")) && !text.contains("experiments/"),
            "{text}"
        );
        // The settings that it offers can be taken up as they stand.
        let (head, tail) = text.split_once("[settings]").unwrap();
        let (settings, tail) = tail.split_once("[evolve]").unwrap();
        desk.write(&file, format!("{head}[settings]{}[evolve]{tail}", settings.replace("\n# ", "\n")));
        meaning(&desk.path(&file));
    }
}

#[test]
#[ignore = "slow"]
fn evolve_points_to_init_and_init_to_evolve() {
    let desk = Desk::new();
    desk.refuses("evolve experiments/savanna-prey.toml", &["no such file", "`redqueen init savanna-prey`"]);
    let (_, told) = succeeded(&mut desk.command("init"));
    assert!(told.ends_with("  redqueen evolve savanna-prey.toml\n"), "{told}");
    desk.run("evolve savanna-prey.toml --dry-run --set steps=10");

    let (_, told) = succeeded(desk.command("init Savanna_Prey --out").arg("my work/a night.toml"));
    assert!(told.ends_with("  redqueen evolve 'my work/a night.toml'\n"), "{told}");
    assert!(desk.read("my work/a night.toml").contains("redqueen resume 'runs/a night' --for 8h\n"));
}

#[test]
fn a_world_stands_for_the_experiment_on_its_prey() {
    let desk = Desk::new();
    for world in worlds() {
        desk.run(&format!("init {world}"));
        let shipped = Path::new(EXPERIMENTS).join(format!("{world}-prey.toml"));
        assert!(meaning(&desk.path(&format!("{world}.toml"))) == meaning(&shipped), "{world}");
    }
}

#[test]
fn init_writes_over_nothing() {
    let desk = Desk::new();
    desk.write("savanna-prey.toml", "mine");
    desk.refuses("init", &["savanna-prey.toml: ", "--out"]);
    desk.refuses("init --out .", &["is a folder"]);
    assert_eq!(desk.read("savanna-prey.toml"), "mine");
}

#[test]
fn an_unknown_name_is_shown_the_known_ones() {
    Desk::new().refuses("init swarm-fornt", &["did you mean `swarm-front`?", "reef-prey ", "cross the reef"]);
}

#[test]
fn each_shell_gets_a_script_that_knows_the_flags() {
    let desk = Desk::new();
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        assert!(desk.run(&format!("completions {shell}")).contains("dry-run"), "{shell}");
    }
    desk.refuses("completions cmd", &["zsh"]);
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_commands_worlds_and_experiments() {
    let desk = Desk::new();
    desk.write("script", desk.run("completions bash"));
    for (line, offered) in
        [("evo", "evolve"), ("compare --world sw", "swarm"), ("init pack-pred", "pack-predator")]
    {
        let script = format!(
            "source ./script; COMP_WORDS=(redqueen {line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _redqueen redqueen ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; echo ${{COMPREPLY[@]}}"
        );
        let mut bash = std::process::Command::new("bash");
        assert_eq!(succeeded(bash.args(["-c", &script]).current_dir(desk.path(""))).0.trim(), offered);
    }
}
