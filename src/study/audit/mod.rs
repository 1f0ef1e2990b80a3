//! Whether a lead holds: against every opponent, in other settings, and against opponents that were bred to break it.

mod exploiters;

use serde::Serialize;
use serde_json::{Map, Value};

pub use self::exploiters::{Exploitation, Exploiters};
use super::lineup::Lineup;
use super::partial::PartialResults;
use super::request::Request;
use super::subject::Subject;
use crate::error::{Error, Result};
use crate::eval::{Case, CaseResult, Counts, Evaluator, Goal, LeadTest, Purpose, Seeds, built_in_opponents};
use crate::files::distinct_name;
use crate::grouping::unique_by;
use crate::policy::{Side, Team};
use crate::run::experiment::Experiment;
use crate::world::{Conditions, Objective, Settings};

/// More could not be told apart in the picture.
const MAX_POLICIES: usize = 100;

/// An audit to be played.
pub struct Audit {
    /// On `side` it has the policies, and on the other every opponent.
    pub lineup: Lineup,
    pub side: Side,
    pub objective: Objective,
    pub episodes: usize,
    pub seed: u64,
    pub exploiters: Exploiters,
    /// For each policy, the experiment of its run.
    pub runs: Vec<Option<Experiment>>,
}

/// What an [`Audit`] found. It serialises as `audit --format json` prints it.
#[derive(Serialize)]
pub struct AuditResult {
    pub world: &'static str,
    pub side: Side,
    pub fitness: String,
    pub unit: &'static str,
    pub seed: u64,
    /// For each policy and case.
    pub episodes: usize,
    /// Those from which the cases' settings differ.
    pub settings: Map<String, Value>,
    pub policies: Vec<AuditedPolicy>,
    /// Over all the policies.
    pub counts: Counts,
    /// Policy by policy.
    pub cases: Vec<CaseResult>,
    /// For each policy, and then for the paper's best. It is empty unless they were asked for.
    pub exploiters: Vec<Exploitation>,
    /// `seed` in decimal digits, for readers that round large numbers.
    pub seed_text: String,
    pub conditions: Conditions,
}

#[derive(Serialize)]
pub struct AuditedPolicy {
    pub name: String,
    pub counts: Counts,
}

/// The opponents in an audit of some `subjects`: all that are built in, those of their runs, and any `more`. It refuses subjects that
/// cannot share an audit. There is at least one.
pub fn opponents_of(subjects: &[Subject], more: Vec<Team>) -> Result<Vec<Team>> {
    let Subject { policy, world, .. } = &subjects[0];
    let role = policy.role();
    if subjects.len() > MAX_POLICIES {
        let why = format!(
            "{} policies is above the limit of {MAX_POLICIES}; audit fewer at a time",
            subjects.len()
        );
        return Err(Error::input(why));
    }
    role.check_policies(subjects.iter().map(|subject| &subject.policy))?;
    let own = subjects.iter().flat_map(|subject| subject.against.iter().cloned());
    let all = built_in_opponents(world.spec().role(role.side.other()))?.into_iter().chain(own).chain(more);
    // Two runs may each keep another opponent under one name.
    let mut names = Vec::new();
    let named_apart = |team: Team| {
        names.push(distinct_name(team.name(), &names));
        team.named(&names[names.len() - 1])
    };
    Ok(unique_by(all, PartialEq::eq).into_iter().map(named_apart).collect())
}

/// The fitness of the first of some `subjects`, unless another has a different one.
pub fn shared_fitness(subjects: &[Subject]) -> Result<Objective> {
    let Subject { policy, objective, .. } = &subjects[0];
    let differs = |other: &&Subject| {
        !other.objective.is_same(objective) || other.objective.minimise != objective.minimise
    };
    let Some(other) = subjects.iter().find(differs) else { return Ok(objective.clone()) };
    let [one, another] =
        [objective, &other.objective].map(|own| own.definition().unwrap_or_else(|| own.text()));
    Err(Error::input(format!(
        "`{}` has the fitness `{one}`, and `{}` has `{another}`; choose one with --metric, or audit them one at a time",
        policy.name(),
        other.policy.name()
    )))
}

impl Audit {
    pub fn check(&self) -> Result<()> {
        // It plays one case at a time.
        let (prey, predators) = self.side.arrange(self.policies().to_vec(), self.opponents()[..1].to_vec());
        self.lineup.check_teams().and_then(|()| self.lineup.with_teams(prey, predators).check(self.episodes))
    }

    pub fn request(&self) -> Result<Request> {
        let measured = format!("{:?} {:?}", self.objective, self.sets());
        Request::new(&(&self.lineup, self.side, measured, self.episodes, self.seed))
    }

    /// Plays the cases that `partial` lacks, on the seeds that a comparison would have. Exploiters are runs beside that file.
    pub fn run(&self, evaluator: &Evaluator, partial: &PartialResults) -> Result<AuditResult> {
        let sets = self.sets();
        let cases =
            Case::distinct(&Vec::from_iter(self.opponents()), &sets, std::slice::from_ref(&self.objective));
        let seeds = Seeds::new(self.seed, Purpose::Study, 0, self.episodes);
        let test = LeadTest { evaluator, fitness: &self.objective, seeds };
        let by_case = self.play(test, &cases, partial)?;
        let of_policy = |(place, run): (usize, &Option<Experiment>)| {
            // A preset in a league's pool has trained on nothing.
            let run = run.iter().filter(|_| self.policies()[place].as_preset().is_none());
            let trained = run.flat_map(|run| Some(run.training_cases(run.evolving(self.side)?))).flatten();
            let trained = Vec::from_iter(trained);
            let marked = |(results, case): (&Vec<CaseResult>, &Case<'_>)| CaseResult {
                trained_on: case.is_among(&trained),
                ..results[place].clone()
            };
            Vec::from_iter(by_case.iter().zip(&cases).map(marked))
        };
        let by_policy = Vec::from_iter(self.runs.iter().enumerate().map(of_policy));
        let audited = |(team, cases): (&Team, _)| AuditedPolicy {
            name: team.name().to_owned(),
            counts: Counts::of(cases),
        };
        Ok(AuditResult {
            world: self.lineup.spec().name,
            side: self.side,
            fitness: self.objective.to_string(),
            unit: self.objective.metric.unit,
            seed: self.seed,
            episodes: self.episodes,
            settings: self.lineup.settings.shown(),
            policies: self.policies().iter().zip(&by_policy).map(audited).collect(),
            counts: Counts::of(by_policy.iter().flatten()),
            cases: by_policy.concat(),
            exploiters: self.exploit(test, partial.folder())?,
            seed_text: self.seed.to_string(),
            conditions: self.lineup.conditions(),
        })
    }

    /// By case and policy.
    fn play(
        &self,
        test: LeadTest<'_>,
        cases: &[Case<'_>],
        partial: &PartialResults,
    ) -> Result<Vec<Vec<CaseResult>>> {
        let policies = self.policies();
        let kept = |number: usize| {
            partial.get::<Vec<CaseResult>>(&number.to_string()).filter(|kept| kept.len() == policies.len())
        };
        let kept = Vec::from_iter((0..cases.len()).map(kept));
        let missing = cases.iter().zip(&kept).filter(|(_, kept)| kept.is_none());
        let episodes = missing.map(|(case, _)| test.episodes(case, policies.len())).sum();
        test.evaluator.progress().begin("auditing", Goal::Episodes(episodes));
        let play = |number: usize, case| {
            let results = test.results(policies, case, &self.lineup.settings)?;
            match &results[0].error {
                None => partial.add(&number.to_string(), &results)?,
                Some(error) => test
                    .evaluator
                    .progress()
                    .note(&format!("a case failed at {}: {error}", Conditions::of(case.settings))),
            }
            Ok(results)
        };
        kept.into_iter()
            .enumerate()
            .map(|(number, kept)| kept.map_or_else(|| play(number, &cases[number]), Ok))
            .collect()
    }

    fn policies(&self) -> &[Team] {
        self.lineup.of_side(self.side)
    }

    fn opponents(&self) -> &[Team] {
        self.lineup.of_side(self.side.other())
    }

    fn sets(&self) -> Vec<Settings> {
        Settings::audited(self.lineup.sets(), &Vec::from_iter(self.policies().iter().flat_map(Team::members)))
    }
}

impl AuditResult {
    /// The cases of each policy in turn.
    pub fn by_policy(&self) -> impl Iterator<Item = &[CaseResult]> {
        self.cases.chunks(self.cases.len() / self.policies.len())
    }

    /// Those that the world could not play.
    pub fn failed_cases(&self) -> usize {
        self.cases.iter().filter(|case| case.error.is_some()).count() / self.policies.len()
    }
}
