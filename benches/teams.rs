//! The speed of mixed teams, as a share of that of one policy.
//!
//! `cargo bench --bench teams [FILTER]` runs the rows whose names contain FILTER. The members are copies of a champion, with slightly changed
//! weights if it has a network, so that all teams do much the same work. Their timings take turns, and each is the best of its rounds.

use std::path::Path;
use std::time::Instant;

use redqueen::{Comparison, Evaluator, Policy, Registry, Result, Settings, Side, Team};

const ROUNDS: usize = 7;

/// A world, settings that give it 20 prey or more, and the episodes of one timing.
type Row = (&'static str, &'static [(&'static str, u32)], usize);

const WORLDS: [Row; 5] = [
    ("savanna", &[("steps", 2000)], 8),
    ("swarm", &[("prey", 20)], 200),
    ("shoal", &[("prey", 50), ("predators", 5), ("side", 1500), ("pace", 4)], 2),
    ("reef", &[("prey", 20)], 60),
    ("pack", &[("prey", 20)], 30),
];

/// Reads a champion's file with every weight shrunk by a few millionths, which makes another network of it.
fn variant(settings: &Settings, champion: &str, number: usize) -> Result<Policy> {
    fn shrink(value: &mut serde_json::Value, factor: f64) {
        match value {
            serde_json::Value::Array(items) => items.iter_mut().for_each(|item| shrink(item, factor)),
            serde_json::Value::Object(fields) => fields.values_mut().for_each(|field| shrink(field, factor)),
            real if real.is_f64() => *real = real.as_f64().map(|real| real * factor).into(),
            _ => {}
        }
    }

    let (spec, folder) = (settings.world().spec(), tempfile::tempdir().expect("a temporary folder"));
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(format!("results/champions/{}/prey/{champion}.json", spec.name()));
    let mut file: serde_json::Value =
        serde_json::from_slice(&std::fs::read(path).expect("a champion")).expect("JSON");
    file.get_mut("network").into_iter().for_each(|network| shrink(network, 1.0 - 1e-6 * number as f64));
    std::fs::write(folder.path().join("variant.json"), file.to_string()).expect("room for a file");
    spec.role(Side::Prey).find("variant.json", folder.path())
}

fn main() -> Result<()> {
    // Cargo adds `--bench` to the arguments.
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let evaluator = Evaluator::new(Some(1))?;
    println!("Agent-steps a second of a team, over those of one policy; best of {ROUNDS} rounds");
    println!("{:24}{:>12}{:>12}", "", "2 members", "20 members");
    for (world, changes, episodes) in WORLDS {
        let defaults = Settings::new(Registry::default().find(world)?);
        let settings = changes.iter().try_fold(defaults, |all, (name, value)| all.with(name, value))?;
        let predators =
            Vec::from_iter(settings.world().spec().role(Side::Predator).presets().take(1).map(Team::from));
        for champion in ["evolved", "evolved-neural"] {
            let name = format!("{world}/{champion}");
            if !name.contains(&filter) {
                continue;
            }
            let members = (0..20)
                .map(|number| Ok((variant(&settings, champion, number)?, 1.0)))
                .collect::<Result<Vec<_>>>()?;
            let mut best = [0.0_f64; 3];
            for _ in 0..ROUNDS {
                for (count, best) in [1, 2, 20].into_iter().zip(&mut best) {
                    let team = Team::new(members[..count].to_vec())?;
                    let comparison = Comparison::of_teams(settings.clone(), vec![team], predators.clone())
                        .episodes(episodes);
                    let start = Instant::now();
                    *best = best.max(
                        comparison.run(&evaluator)?.cells[0].agent_steps as f64
                            / start.elapsed().as_secs_f64(),
                    );
                }
            }
            println!("{name:24}{:12.2}{:12.2}", best[1] / best[0], best[2] / best[0]);
        }
    }
    Ok(())
}
