//! A small world that mixed teams can play: a public-goods game.
//!
//! An agent pays `cost` for its own help, and gets `benefit` for the mean help of the others. So a team does best if all
//! help, and each agent does best if it does not. With a `synergy`, it also gets that much for the product of the two.

use redqueen::{Agents, Episode, Gene, Metric, Outcome, Preset, Result, Setting, Side, Spec, Species, World};

const SETTINGS: &[Setting] = &[
    Setting::whole("agents", 10, 1, 100).about("Size of the team"),
    Setting::real("cost", 1.0, -10.0, 10.0).about("What an agent pays for full help"),
    Setting::real("benefit", 2.0, -100.0, 100.0).about("What it gets if all the others help fully"),
    Setting::real("synergy", 0.0, -100.0, 100.0).about("What it gets on top if it then helps fully too"),
];

const PLAYERS: Species = Species::new(
    &[Gene::linear("help", 0.5, 0.0, 1.0).about("How much it helps the others")],
    &[
        Preset::new("half", &[]),
        Preset::new("selfish", &[("help", 0.0)]),
        Preset::new("helper", &[("help", 1.0)]),
    ],
    "payoff",
);

const NOBODY: Species = Species::new(&[], &[Preset::new("nobody", &[])], "-payoff");

const PAYOFF: Metric = Metric::new("payoff", "").about("What an agent gets, less what it pays");

static SPEC: Spec = Spec::new("commons", SETTINGS, PLAYERS, NOBODY, &[PAYOFF])
    .about("Agents help each other at a cost to themselves")
    .agents(Side::Prey, Agents::new(PAYOFF, |settings| settings.values()[0] as usize).setting("agents"));

pub struct Commons;

impl World for Commons {
    fn spec(&self) -> &'static Spec {
        &SPEC
    }

    fn play(&self, episode: &mut Episode<'_>) -> Result<Outcome> {
        let &[agents, cost, benefit, synergy] = episode.settings().values() else {
            unreachable!("as in SETTINGS")
        };
        let helps: Vec<f64> = episode.agents(Side::Prey).iter().map(|policy| policy.genes()[0]).collect();
        let total: f64 = helps.iter().sum();
        let payoff =
            |own: &f64| (benefit + synergy * own) * (total - own) / (agents - 1.0).max(1.0) - cost * own;
        let payoffs: Vec<f64> = helps.iter().map(payoff).collect();
        let mean = payoffs.iter().sum::<f64>() / agents;
        Ok(Outcome::new([Some(mean)], helps.len() as u64).with_agents(Side::Prey, payoffs))
    }
}
