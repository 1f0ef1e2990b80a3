//! A night's work is never lost.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::support::{Desk, succeeded, texts};

pub const ENDLESS: &str = "evolve small.toml --generations 1000000 --out night";

/// Kills the program if a test fails while it runs.
pub struct Running(Option<Child>);

impl Running {
    pub fn start(mut command: Command) -> Self {
        Self::spawn(command.stderr(Stdio::piped()))
    }

    pub fn spawn(command: &mut Command) -> Self {
        Self(Some(command.stdout(Stdio::null()).spawn().unwrap()))
    }

    pub fn is_alive(&mut self) -> bool {
        self.0.as_mut().unwrap().try_wait().unwrap().is_none()
    }

    pub fn signal(&self, name: &str) {
        let id = self.0.as_ref().unwrap().id();
        succeeded(Command::new("sh").args(["-c", &format!("kill -{name} {id}")]));
    }

    /// Its exit status and standard error.
    pub fn end_with(self, signal: &str) -> (Option<i32>, String) {
        self.signal(signal);
        self.wait()
    }

    /// The same for SIGKILL, which is sent at once. There is a status only if it had ended by itself.
    pub fn kill(mut self) -> (Option<i32>, String) {
        self.0.as_mut().unwrap().kill().unwrap();
        self.wait()
    }

    pub fn wait(mut self) -> (Option<i32>, String) {
        let output = self.0.take().unwrap().wait_with_output().unwrap();
        (output.status.code(), texts(&output).1)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

pub fn generations(desk: &Desk) -> usize {
    fs::read_to_string(desk.path("night/generations.csv"))
        .map_or(0, |text| text.lines().count().saturating_sub(1))
}

pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let came_true = (0..60_000).any(|_| {
        sleep(Duration::from_millis(1));
        condition()
    });
    assert!(came_true, "the run made no progress");
}

/// Resumes `night` a little past where it stands, and checks it against a run that was never stopped.
pub fn assert_resumes_to_the_same_bytes(desk: &Desk) -> String {
    let total = generations(desk) + 2;
    let (_, notes) = succeeded(&mut desk.command(&format!("resume night --generations {total}")));
    desk.run(&format!("evolve small.toml --generations {total} --out unbroken"));
    assert_eq!(desk.results("night"), desk.results("unbroken"));
    notes
}

#[test]
#[ignore = "slow"]
fn a_killed_run_goes_on_from_the_checkpoint_that_it_made_along_the_way() {
    let desk = Desk::new();
    let run = Running::start(desk.command(ENDLESS));
    wait_until(|| {
        desk.path("night/checkpoint.previous.json").exists() && desk.path("night/checkpoint.json").exists()
    });
    run.kill();
    assert!(!assert_resumes_to_the_same_bytes(&desk).contains("after generation 0"));
}

#[test]
fn sigint_and_sigterm_save_every_generation_and_say_how_to_resume() {
    for signal in ["INT", "TERM"] {
        let desk = Desk::new();
        let run = Running::start(desk.command(ENDLESS));
        wait_until(|| generations(&desk) >= 2);
        let (status, message) = run.end_with(signal);
        assert_eq!(status, Some(130));
        assert!(message.contains("redqueen resume night"), "{message}");
        let resumed_at = format!("after generation {}\n", generations(&desk));
        assert!(assert_resumes_to_the_same_bytes(&desk).contains(&resumed_at));
    }
}

#[test]
fn a_signal_stops_a_run_in_the_middle_of_an_episode() {
    let desk = Desk::new();
    let hours_long = "--set steps=1e7 --set ratio=200 --set speed_fraction=0.01";
    let run = Running::start(desk.command(&format!("{ENDLESS} {hours_long}")));
    wait_until(|| desk.path("night/clock.json").exists());
    assert_eq!(run.end_with("INT").0, Some(130));
}

#[test]
fn a_run_under_nohup_survives_a_hangup_and_keeps_its_folder_to_itself() {
    let desk = Desk::new();
    let mut nohup = Command::new("nohup");
    nohup.arg(env!("CARGO_BIN_EXE_redqueen")).args(ENDLESS.split(' ')).current_dir(desk.path(""));
    let run = Running::start(nohup);
    wait_until(|| generations(&desk) >= 1);
    run.signal("HUP");
    let before = generations(&desk);
    wait_until(|| generations(&desk) > before + 2);
    desk.refuses("resume night", &["night", "another redqueen"]);
    desk.run("plot night --out going.svg");
    assert_eq!(run.end_with("TERM").0, Some(130));
}

#[test]
#[ignore = "slow"]
fn a_damaged_checkpoint_gives_way_to_the_previous_one() {
    let cut: fn(String) -> String = |text| text[..text.len() / 2].to_owned();
    let zeroed = |text: String| "\0".repeat(text.len());
    for damage in [
        cut,
        zeroed,
        |_| String::new(),
        |text| text.replace("\"training_episodes\":", "\"training_episodes\":1"),
    ] {
        let desk = Desk::new();
        desk.run("evolve small.toml --out night");
        desk.write("night/checkpoint.json", damage(desk.read("night/checkpoint.json")));
        assert!(assert_resumes_to_the_same_bytes(&desk).contains("checkpoint.json is damaged"));
    }
}

#[test]
#[ignore = "slow"]
fn a_half_written_row_is_dropped() {
    let desk = Desk::new();
    desk.run("evolve small.toml --out night");
    desk.write("night/generations.csv", desk.read("night/generations.csv") + "5,60,27");
    desk.write("night/best.jsonl", desk.read("night/best.jsonl") + "{\"generation\":5,\"epi\0\0");
    desk.run("report night");
    assert_resumes_to_the_same_bytes(&desk);
}

#[test]
#[ignore = "slow"]
fn a_csv_that_a_spreadsheet_has_saved_is_kept_aside_and_written_again() {
    let desk = Desk::new();
    desk.run("evolve small.toml --out night");
    let resaved = desk.read("night/generations.csv").replace('\n', "\r\n");
    desk.write("night/generations.csv", &resaved);
    assert!(assert_resumes_to_the_same_bytes(&desk).contains("after generation 4"));
    desk.write("night/generations.csv", "my notes");
    assert!(desk.notes("resume night").contains("is now generations.changed-2.csv"));
    assert_eq!(desk.read("night/generations.changed.csv"), resaved);
    assert_eq!(desk.read("night/generations.changed-2.csv"), "my notes");
}

#[test]
fn a_run_without_its_checkpoints_is_refused_and_keeps_its_logs() {
    let desk = Desk::new();
    desk.run("evolve small.toml --out night");
    let before = desk.results("night");
    let names = ["night/checkpoint.json", "night/checkpoint.previous.json"];
    names.iter().for_each(|name| desk.write(name, "{"));
    desk.refuses("resume night", &["checkpoint.json is damaged", "checkpoint.previous.json is damaged"]);
    names.iter().for_each(|name| fs::remove_file(desk.path(name)).unwrap());
    desk.refuses("resume night", &["checkpoint.json is missing"]);
    assert_eq!(desk.results("night"), before);
}

#[test]
#[ignore = "slow"]
fn an_edited_experiment_or_a_newer_checkpoint_is_refused_and_the_run_is_kept() {
    let desk = Desk::new();
    desk.run("evolve small.toml --out night");
    for (file, old, new, words) in [
        ("night/experiment.toml", "ratio = 4", "ratio = 5", "`settings.ratio` was 4 and is now 5"),
        ("night/checkpoint.json", "\"format\":2", "\"format\":3", "update redqueen"),
    ] {
        let original = desk.read(file);
        desk.write(file, original.replace(old, new));
        desk.refuses("resume night --generations 9", &[words]);
        desk.write(file, original);
    }
    assert_resumes_to_the_same_bytes(&desk);
}
