//! Agent-steps a second of each tuned world, beside its plain version and on two threads.
//!
//! `cargo bench --bench speed [FILTER]` runs the rows whose names contain FILTER. The three timings of a row take
//! turns, so that a busy spell of the machine falls on all of them, and each figure is the best of its rounds.

#[path = "../tests/plain/mod.rs"]
mod plain;

use std::time::Instant;

use redqueen::{Comparison, Evaluator, Policy, Result, Role, Settings, Side, World};

const ROUNDS: usize = 7;

struct Row {
    name: &'static str,
    plain: &'static dyn World,
    prey: fn(Role) -> Result<Policy>,
    predator: &'static str,
    /// Those that differ from the defaults.
    settings: &'static [(&'static str, u32)],
    /// For each timing on one thread of the tuned world. The slower plain one plays a quarter of them.
    episodes: usize,
}

const SMALL_SHOAL: &[(&str, u32)] = &[("prey", 50), ("predators", 5), ("side", 1500), ("pace", 4)];

const ROWS: &[Row] = &[
    Row {
        name: "savanna/intention",
        plain: &plain::Savanna,
        prey: |role| role.preset("intention"),
        predator: "chaser",
        settings: &[],
        episodes: 48,
    },
    Row {
        name: "savanna/champion",
        plain: &plain::Savanna,
        prey: |role| role.find("evolved", "".as_ref()),
        predator: "chaser",
        settings: &[],
        episodes: 48,
    },
    Row {
        name: "swarm/baseline",
        plain: &plain::Swarm,
        prey: |role| role.preset("baseline"),
        predator: "center",
        settings: &[],
        episodes: 4000,
    },
    Row {
        name: "swarm/obstacles",
        plain: &plain::Swarm,
        prey: |role| role.preset("explode"),
        predator: "png",
        settings: &[("obstacles", 10)],
        episodes: 2000,
    },
    Row {
        name: "swarm/cluster",
        plain: &plain::Swarm,
        prey: |role| role.preset("explode"),
        predator: "cluster",
        settings: &[],
        episodes: 1000,
    },
    Row {
        name: "swarm/champion",
        plain: &plain::Swarm,
        prey: |role| role.find("evolved", "".as_ref()),
        predator: "png",
        settings: &[("obstacles", 10)],
        episodes: 2000,
    },
    Row {
        name: "swarm/600-prey",
        plain: &plain::Swarm,
        prey: |role| role.preset("baseline"),
        predator: "center",
        settings: &[("prey", 600)],
        episodes: 4,
    },
    Row {
        name: "shoal/selfish",
        plain: &plain::Shoal,
        prey: |role| role.preset("selfish"),
        predator: "nearest-hunter",
        settings: &[],
        episodes: 4,
    },
    Row {
        name: "shoal/small",
        plain: &plain::Shoal,
        prey: |role| role.preset("altruistic"),
        predator: "nearest-hunter",
        settings: SMALL_SHOAL,
        episodes: 48,
    },
    Row {
        name: "shoal/champion",
        plain: &plain::Shoal,
        prey: |role| role.find("evolved", "".as_ref()),
        predator: "nearest-hunter",
        settings: SMALL_SHOAL,
        episodes: 48,
    },
    Row {
        name: "pack/paper",
        plain: &plain::Pack,
        prey: |role| role.preset("paper"),
        predator: "paper",
        settings: &[],
        episodes: 1000,
    },
    Row {
        name: "pack/flankers",
        plain: &plain::Pack,
        prey: |role| role.preset("wary"),
        predator: "flankers",
        settings: &[],
        episodes: 1000,
    },
    Row {
        name: "pack/crowded",
        plain: &plain::Pack,
        prey: |role| role.preset("paper"),
        predator: "paper",
        settings: &[("betas", 11), ("prey", 16), ("obstacles", 10)],
        episodes: 400,
    },
    Row {
        name: "reef/paper",
        plain: &plain::Reef,
        prey: |role| role.preset("paper"),
        predator: "paper",
        settings: &[],
        episodes: 4000,
    },
    Row {
        name: "reef/champion",
        plain: &plain::Reef,
        prey: |role| role.find("evolved", "".as_ref()),
        predator: "paper",
        settings: &[],
        episodes: 4000,
    },
    Row {
        name: "reef/1-prey",
        plain: &plain::Reef,
        prey: |role| role.preset("paper"),
        predator: "paper",
        settings: &[("prey", 1)],
        episodes: 8000,
    },
    Row {
        name: "reef/100-prey",
        plain: &plain::Reef,
        prey: |role| role.preset("paper"),
        predator: "paper",
        settings: &[("prey", 100)],
        episodes: 400,
    },
];

impl Row {
    /// Millions of agent-steps a second.
    fn time(&self, world: &'static dyn World, episodes: usize, evaluator: &Evaluator) -> Result<f64> {
        let prey = (self.prey)(world.spec().role(Side::Prey))?;
        let predator = world.spec().role(Side::Predator).preset(self.predator)?;
        let settings = self
            .settings
            .iter()
            .try_fold(Settings::new(world), |all, (name, value)| all.with(name, value))?;
        let comparison = Comparison::new(settings, vec![prey], vec![predator]).episodes(episodes);
        let start = Instant::now();
        let agent_steps = comparison.run(evaluator)?.cells[0].agent_steps;
        Ok(agent_steps as f64 / start.elapsed().as_secs_f64() / 1e6)
    }
}

fn main() -> Result<()> {
    // Cargo adds `--bench` to the arguments.
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let (one_thread, two_threads) = (Evaluator::new(Some(1))?, Evaluator::new(Some(2))?);
    println!("Millions of agent-steps a second, best of {ROUNDS} rounds");
    println!(
        "{:24}{:>8}{:>8}{:>13}{:>11}{:>13}",
        "", "plain", "tuned", "tuned/plain", "2 threads", "2 threads/1"
    );
    for row in ROWS.iter().filter(|row| row.name.contains(&filter)) {
        let world = plain::tuned(row.plain.spec().name());
        let [mut plain, mut tuned, mut both] = [0.0_f64; 3];
        for _ in 0..ROUNDS {
            plain = plain.max(row.time(row.plain, row.episodes / 4, &one_thread)?);
            tuned = tuned.max(row.time(world, row.episodes, &one_thread)?);
            both = both.max(row.time(world, row.episodes * 2, &two_threads)?);
        }
        let (gain, scaling) = (tuned / plain, both / tuned);
        println!("{:24}{plain:8.2}{tuned:8.2}{gain:13.2}{both:11.2}{scaling:13.2}", row.name);
    }
    Ok(())
}
