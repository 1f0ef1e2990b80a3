//! Reading the files of format 1 as if they were of the present format.

use std::io::{self, BufReader};
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::error::{At, Error, Result};
use crate::eval::paper_best;
use crate::files::{limited_read, lines};
use crate::input::read_text;
use crate::policy::Side;
use crate::run::experiment::evolving_side::EvolvingSide;
use crate::run::experiment::layout::Layout;
use crate::run::experiment::scoring::Scoring;
use crate::run::experiment::{End, Experiment, Override};
use crate::run::store::paths::*;
use crate::world::Registry;

/// Refuses a file of a later release.
pub fn check_format(file: &Value) -> Result<()> {
    let newer = file["format"].as_u64().filter(|&format| format > FORMAT.into());
    newer.map_or(Ok(()), |format| {
        Err(Error::input(format!("format {format} is newer than this program's {FORMAT}; update redqueen")))
    })
}

/// One of a run's JSON files other than a checkpoint, in the present format.
pub fn read<T: DeserializeOwned>(path: &Path) -> io::Result<T> {
    let mut file: Value = serde_json::from_slice(&limited_read::read(path)?)?;
    check_format(&file).map_err(io::Error::other)?;
    let is_old = file["format"] == 1;
    match path.file_name().and_then(|name| name.to_str()).unwrap_or_default() {
        SUMMARY if is_old => summary(&mut file),
        GRID if is_old => grid(&mut file),
        FRONT => member_list(&mut file, "members", path),
        ARCHIVE => member_list(&mut file, "cells", path),
        // The first runs scored their validation curve as approximately as their training.
        name if REFERENCES.contains(&name) => fill(&mut file, "exact_curve", false),
        _ => {}
    }
    Ok(serde_json::from_value(file)?)
}

fn fill(object: &mut Value, key: &str, value: impl Into<Value>) {
    object.as_object_mut().map(|object| object.entry(key).or_insert(value.into()));
}

fn items<'a>(object: &'a mut Value, key: &str) -> &'a mut [Value] {
    object.get_mut(key).and_then(Value::as_array_mut).map_or(&mut [], Vec::as_mut_slice)
}

/// Its test has the paper's policies only against the whole panel, and an individual was chosen by its lead.
fn summary(file: &mut Value) {
    file.get_mut("predator").into_iter().for_each(summary);
    let rows = items(file, "test");
    let panel = rows.iter().skip(1).take_while(|row| !row["champion_lead"].is_null()).count() + 1;
    let papers = (0..panel.min(rows.len())).filter(|&place| rows[place]["origin"] == "paper");
    let best = paper_best(papers, |&place| rows[place]["fitness"]["mean"].as_f64()).map(|(place, _)| place);
    rows.iter_mut().enumerate().for_each(|(place, row)| fill(row, "paper_best", best == Some(place)));
    let lacks_rivals = rows.len() > panel;
    let is_by_lead = !file["relatedness"].is_null();
    fill(file, "lacks_rivals", lacks_rivals);
    fill(file, "champion_by_lead", is_by_lead);
    fill(file, "stages", json!([]));
}

/// It kept no source, and said which cells had an end of their own.
fn grid(file: &mut Value) {
    let had_time = !file["time_for_each"].is_null();
    for cell in items(file, "cells") {
        let is_timed = had_time && cell["has_end"] == false;
        fill(cell, "is_timed", is_timed);
    }
    fill(file, "changes", json!([]));
}

/// The first fronts and archives kept no checksums. There a file counts as ours if it is laid out as we write a policy.
fn member_list(file: &mut Value, key: &str, path: &Path) {
    if file.get("checksums").is_some() {
        return;
    }
    let mut checksums = serde_json::Map::new();
    for member in items(file, key) {
        let name = member["policy"].as_str().unwrap_or_default().to_owned();
        let text = limited_read::read(&path.with_file_name(&name)).unwrap_or_default();
        let policy = serde_json::from_slice::<Value>(&text).ok().filter(|policy| policy["format"] == 1);
        if policy.is_some_and(|policy| format!("{policy:#}\n").as_bytes() == text) {
            checksums.insert(name, crc32fast::hash(&text).into());
        }
        fill(member, "training_objective", 0.0);
        fill(member, "training_episodes", 0);
    }
    fill(file, "checksums", checksums);
}

/// The state in a checkpoint of format 1, for a run of this `experiment`.
pub fn checkpoint(mut state: Value, experiment: &Experiment) -> Value {
    let mut logs = state["logs"].clone();
    fill(&mut logs, "tables", json!({}));
    let sides = sides(items(&mut state, "camps"), experiment);
    json!({ "fingerprint": state["fingerprint"], "versions": state["eras"], "sides": sides, "logs": logs })
}

/// A run's copy of its parent, in the present format. The copy's genomes are laid out as the run's own.
pub fn parent(mut file: Value, experiment: &Experiment) -> Value {
    if file.is_object() && file.get("format").is_none() {
        file["sides"] = sides(items(&mut file, "sides"), experiment);
        file["layouts"] = json!(experiment.layouts);
        file["format"] = FORMAT.into();
    }
    file
}

/// A stage held its policies by their places in the world, and a hall of fame held bare genomes.
fn sides(saved: &[Value], experiment: &Experiment) -> Value {
    let side = |(saved, evolving): (&Value, &EvolvingSide)| {
        let policy = |packed: &Value| {
            let numbers = |key| packed[key].as_array().into_iter().flatten().filter(|value| !value.is_null());
            let network = &packed["network"];
            let weights = network["weights"].as_array().cloned().unwrap_or_default();
            let traits = Vec::from_iter(numbers("genes").chain(numbers("body")));
            packed
                .is_object()
                .then(|| json!({ "traits": traits, "network": network["shape"], "weights": weights }))
        };
        let winner = |candidate: &Value| {
            let genome =
                Vec::<f64>::deserialize(&candidate["genes"]).ok().filter(|genome| evolving.admits(genome))?;
            Some(json!([candidate["generation"], evolving.layout.store(&evolving.to_policy()(&genome))]))
        };
        let Value::Object(mut state) = saved[0].clone() else { return Value::Null };
        let hall = &saved[0]["hall"];
        let stage = &saved[0]["stage"];
        let members = Vec::from_iter(hall["members"].as_array().into_iter().flatten().map(winner));
        state.insert(
            "hall".into(),
            json!({ "doublings": hall["doublings"], "members": members, "latest": winner(&hall["latest"]) }),
        );
        let stage = policy(&stage["ancestor"]).map(|ancestor| {
            json!({ "ancestor": ancestor, "ancestor_generation": stage["ancestor_generation"], "factors": policy(&stage["factors"]) })
        });
        state.insert("stage".into(), stage.into());
        state.entry("parents").or_insert(json!([]));
        let next_generation = saved[0]["generation"].as_u64().and_then(|last| last.checked_add(1));
        // A worst lead was over the start.
        let has_new_rivals =
            evolving.scoring == Scoring::WorstLead && evolving.rivals() != [evolving.start.clone()];
        let has_new_search =
            experiment.algorithm.chooses_sizes || evolving.stages.is_staged || has_new_rivals;
        state.insert("new_search_from".into(), next_generation.filter(|_| has_new_search).into());
        // On a network, `auto` was CMA-ES. Today's search goes on from the average of its means.
        let has_network = saved[0]["stage"].is_object() || evolving.ancestor.network().is_some();
        let restart = Some(&saved[1]["cmaes"]["average"]).filter(|_| has_network);
        json!({ "state": state, "optimiser": saved[1], "restart": restart })
    };
    saved.iter().zip(experiment.sides.iter().cycle()).map(side).collect()
}

/// The experiment of a folder that has no manifest, with `overrides` in place of what it says.
pub fn experiment(folder: &Path, overrides: &[Override], registry: &Registry) -> Result<Experiment> {
    let file = folder.join(EXPERIMENT);
    let place = file.display().to_string();
    let mut changes =
        Vec::from_iter(generations(folder).map(|value| Override::new(End::GENERATIONS, value, &place)));
    // Opponents that cannot differ each counted.
    if !read_text(&file)?.lines().any(|line| line.starts_with("keep_alike")) {
        changes.push(Override::new("evolve.keep_alike", true, &place));
    }
    let experiment = Experiment::read_stored(&file, &[&changes, overrides].concat(), registry)?;
    let policies = stored_policies(folder);
    let layouts = Side::BOTH.map(|side| layout(&policies, side, &experiment.layouts[side as usize]));
    experiment.with_layouts(layouts).at(folder.display())
}

/// The value of `generations`, where other files overruled that of the experiment. Time alone ended a run if its clock, its
/// folder's schedule or its grid said so.
fn generations(folder: &Path) -> Option<String> {
    let file = |folder: &Path, name| limited_read::read_json::<Value>(&folder.join(name)).unwrap_or_default();
    let folder = folder.canonicalize().ok()?;
    let name = folder.file_name()?.to_string_lossy();
    let outer = folder.parent()?;
    let schedule = file(if is_replicate_name(&name) { outer } else { &folder }, SCHEDULE);
    let has_had_its_turn = schedule["next"]
        .as_u64()
        .is_some_and(|next| (1..next.min(1001)).any(|done| name == replicate_name(done as usize)));
    let is_scheduled = !schedule["time_for_each"].is_null() && !has_had_its_turn;
    let mut grid = read::<Value>(&outer.with_file_name(GRID))
        .ok()
        .filter(|grid| outer.ends_with(CELLS) && grid["format"] == 1)
        .unwrap_or_default();
    let is_timed_cell =
        items(&mut grid, "cells").iter().any(|cell| cell["name"] == *name && cell["is_timed"] == true);
    let has_ended = folder.join(SUMMARY).exists() && folder.join(GENERATIONS).exists();
    let is_open = file(&folder, CLOCK)["open_ended"] == true || is_scheduled || is_timed_cell && !has_ended;
    schedule["generations"].as_u64().map(|count| count.to_string()).or(is_open.then(|| "none".to_owned()))
}

/// Some winners of the folder's first run, and its copies of policy files. They name their genes and signals in order.
fn stored_policies(folder: &Path) -> Vec<Value> {
    let log = [folder.to_owned(), folder.join(replicate_name(1))]
        .into_iter()
        .find_map(|run| limited_read::open(&run.join(BEST_GENOMES)).ok());
    let last = log.and_then(|log| lines::last_line(&mut BufReader::new(log)).ok().flatten());
    let line = last.and_then(|(_, line)| serde_json::from_slice::<Value>(&line).ok()).unwrap_or_default();
    let copies = std::fs::read_dir(folder.join(POLICIES)).into_iter().flatten().flatten();
    let copies = copies.filter_map(|entry| limited_read::read_json::<Value>(&entry.path()));
    [line["policy"].clone(), line["predator"]["policy"].clone()].into_iter().chain(copies).collect()
}

/// What the `policies` of one side do not show is as in the `present` layout, since nothing stored depends on it.
fn layout(policies: &[Value], side: Side, present: &Layout) -> Layout {
    let own = || policies.iter().filter(|policy| policy["side"] == side.name());
    let genes =
        own().find_map(|policy| policy["genes"].as_object()).map(|genes| genes.keys().cloned().collect());
    let signals = own().find_map(|policy| Deserialize::deserialize(&policy["network"]).ok());
    Layout {
        genes: genes.unwrap_or_else(|| present.genes.clone()),
        settings: present.settings.clone(),
        signals: signals.or_else(|| present.signals.clone()),
    }
}
