use std::path::Path;

use serde_json::json;

use super::*;
use crate::input::{Expression, choose, random_formula};
use crate::policy::network::NetworkState;
use crate::policy::{Policy, PolicyFile, Side};
use crate::random::Stream;
use crate::simd::{F32, InstructionSet, Kernel, Lanes, Simd};
use crate::world::Registry;

/// The first of the swarm's prey.
const OBSERVED: [&str; 3] = ["speed", "target", "target_ahead"];

fn prey() -> Role {
    Registry::default().find("swarm").unwrap().spec().role(Side::Prey)
}

fn from_toml(text: &str) -> crate::Result<Policy> {
    prey().policy_from_text(Path::new("mine.toml"), text)
}

/// Gives the first action for each of some observations, which fill the lanes in turn.
struct InLanes<'a>(&'a Rules, &'a [[f32; 3]]);

impl Kernel for InLanes<'_> {
    type Output = Vec<f32>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Vec<f32> {
        let (mut lanes, mut actions) = (RuleLanes::new(simd, self.0), Vec::new());
        for block in self.1.chunks(F32::<S>::WIDTH) {
            for (lane, observation) in block.iter().enumerate() {
                lanes.inputs().iter_mut().zip(observation).for_each(|(input, &value)| input.set(lane, value));
            }
            let first = lanes.run(0, usize::MAX, &Moment::zero(simd), &mut NetworkState::zero(simd))[0];
            actions.extend((0..block.len()).map(|lane| first.get(lane)));
        }
        actions
    }
}

/// The scalar evaluator's action, with each part rounded to single precision, and then moved by this share of its `error`.
fn scalar(expression: &Expression<usize>, observation: [f32; 3], error: f64) -> f64 {
    use crate::input::{Part, Unary};
    let whole = expression.fold(|part| {
        let is_approximate = matches!(part, Part::Unary(Unary::Exp | Unary::Ln | Unary::Sin | Unary::Cos, _));
        let operand = if let Part::Unary(_, x) = part { f64::abs(x).max(1.0) } else { 0.0 };
        let exact: f64 = part.value(|&place| observation[place].into());
        let value =
            if is_approximate { exact + error * operand * exact.abs().max(1.0) } else { exact } as f32;
        if value.is_finite() { value.into() } else { f64::NAN }
    });
    if whole.is_nan() { 0.0 } else { whole.clamp(-1.0, 1.0) }
}

#[test]
fn random_formulas_in_the_lanes_match_the_scalar_evaluator_and_have_the_same_bits_on_every_instruction_set() {
    let (mut stream, sets) = (Stream::new(1), InstructionSet::available());
    let first_action = prey().outputs()[0].name;
    let (mut compared, mut within_limits) = (0, 0);
    for _ in 0..1500 {
        let formula = format!("({}) / 8", random_formula(&mut stream, &OBSERVED, 4));
        let text = RulesText { rules: vec![(first_action.into(), formula.clone())], ..RulesText::default() };
        let rules = Rules::new(prey(), text).unwrap();
        let mut draw = || if stream.below(4) == 0 { stream.below(3) as f32 - 1.0 } else { stream.normal() };
        let observations = Vec::from_iter((0..19).map(|_| [draw(), draw(), draw()]));
        let bits = |set: &InstructionSet| {
            Vec::from_iter(set.run(InLanes(&rules, &observations)).into_iter().map(f32::to_bits))
        };
        let ours = bits(&sets[0]);
        assert!(sets.iter().all(|set| bits(set) == ours), "{formula}");

        let expression = Expression::parse(&formula, 0, |name| choose(name, OBSERVED, "", "")).unwrap();
        for (&observation, ours) in observations.iter().zip(ours.into_iter().map(f32::from_bits)) {
            let [low, expected, high] =
                [-2e-6, 0.0, 2e-6].map(|error| scalar(&expression, observation, error));
            // A formula such as `ln(1) == 0` turns on the last bit of a function that the lanes approximate.
            if (low - expected).abs().max((high - expected).abs()) < 1e-5 {
                assert!(
                    (f64::from(ours) - expected).abs() < 1e-4,
                    "{formula} at {observation:?}: {ours} {expected}"
                );
                compared += 1;
                within_limits += usize::from(ours != 0.0 && ours.abs() < 1.0);
            }
        }
    }
    assert!(compared > 26_000 && within_limits > 13_000, "{compared} {within_limits}");
}

/// The action `left` of one agent in each step, while it observes these speeds.
fn lefts(policy: &Policy, speeds: &[f32]) -> Vec<f32> {
    let place = prey().outputs().iter().position(|signal| signal.name == "left").unwrap();
    let mut observation = vec![0.0; prey().network_spec().unwrap().observations.len()];
    let mut agent = policy.agent_network().unwrap();
    let act = |&speed: &f32| {
        observation[0] = speed;
        agent.act(&observation).unwrap()[place]
    };
    speeds.iter().map(act).collect()
}

#[test]
fn a_value_is_kept_from_step_to_step_whatever_the_order_of_the_file() {
    let policy = from_toml(
        "rules.left = 'all / 16 + step / 100 * 0'
         values.all = 'last_all + part'
         values.part = 'k * speed + if(step == 3, 1 / 0, 0)'
         constants.k = 2",
    );
    // In the last step `part` is missing, and so adds nothing.
    assert_eq!(lefts(&policy.unwrap(), &[1.0, 2.0, 0.5, 3.0]), [0.125, 0.375, 0.4375, 0.4375]);
}

#[test]
fn each_noise_is_a_draw_of_its_own_from_minus_one_to_one() {
    let mean = |formula: &str| {
        let policy = from_toml(&format!("values.kept = 'noise'\nrules.left = '{formula}'")).unwrap();
        lefts(&policy, &[0.0; 20_000]).iter().sum::<f32>() / 20_000.0
    };
    // The standard errors are at most 0.004.
    for (formula, expected) in
        [("noise", 0.0), ("noise * noise", 0.0), ("kept * kept", 1.0 / 3.0), ("kept * last_kept", 0.0)]
    {
        assert!((mean(formula) - expected).abs() < 0.016, "{formula}");
    }
}

#[test]
fn rules_read_back_as_they_were_from_json_and_from_toml() {
    let text = "direct = true\n[values]\nv = 'last_v'\n[rules]\nLeft = 'b*v'\nahead = -0.5\n[constants]\nb = 2\na = 1\n[bounds]\nb = [0, 3]";
    let policy = from_toml(text).unwrap().with_gene("b", 2.5).unwrap();
    let stored = json!(PolicyFile::from(&policy));
    assert_eq!(
        [&stored["constants"], &stored["bounds"]],
        [&json!({"a": 1.0, "b": 2.5}), &json!({"b": [0.0, 3.0]})]
    );
    assert_eq!(prey().policy_from_json(&stored).unwrap(), policy);
    assert_eq!(from_toml(&PolicyFile::text_at(Path::new("a.toml"), &policy)).unwrap(), policy);
    assert_ne!(from_toml(&text.replace("true", "false")).unwrap().with_gene("b", 2.5).unwrap(), policy);
    assert!(policy.with_gene("b", 4.0).is_err());
}

#[test]
fn a_fault_names_its_line_its_cause_and_its_fix() {
    let five = String::from_iter((0..5).map(|n| format!("values.v{n} = 'last_v{n}'\n")));
    let long = String::from_iter((0..3).map(|n| format!("values.v{n} = '{}1'\n", "1+".repeat(900))));
    for (text, words) in [
        (
            "[rules]\nahead = 1\nleft = '2 * thraet'",
            "mine.toml:3: the rule for `left`: column 5 of `2 * thraet`: unknown name `thraet`; did you mean `threat`?",
        ),
        (
            "[rules]\nlefy = 1",
            "mine.toml:2: unknown action `lefy` for the prey of swarm; did you mean `left`?",
        ),
        ("[rules]\nleft = ''", "it ends too soon"),
        ("[rules]\ndirect = true", "put this key before"),
        (
            "rules.left = 1\nvalues.a = 'b'\nvalues.b = 'a'",
            "mine.toml:2: the value `a` needs itself; write `last_a`",
        ),
        ("rules.left = 1\nconstants.threat = 1", "`threat` is already an observation"),
        ("rules.left = 1\nvalues.a = 1\nconstants.a = 1", "mine.toml:3: `a` is already a value"),
        ("rules.left = 1\nconstants.'a b' = 1", "cannot be a name"),
        ("rules.left = 1\nconstants.a = 5\nbounds.a = [0, 1]", "outside its bounds"),
        ("rules.left = 1\nsteering = true", "`steering` is for"),
        ("constants.a = 1", "has no `rules`"),
        (&format!("rules.left = 1\n{five}"), "at most 4 values"),
        (&format!("rules.left = 1\n{long}"), "more than 2000 names and numbers"),
    ] {
        let error = from_toml(text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
