//! Invasions in a public-goods game of ten agents, whose answers can be worked out by hand.
//!
//! With k helpers among selfish agents, a helper leads by `synergy` × (k − 1) / 9 − `benefit` / 9 − `cost`.

#[path = "../../../examples/commons/world.rs"]
mod world;

use super::*;
use crate::study::partial::temporary;
use crate::world::{Settings, World};
use world::Commons;

/// Of policies that help so much.
fn answer(question: Question, helps: &[f64], [cost, benefit, synergy]: [f64; 3]) -> Answer {
    let changes = [("cost", cost), ("benefit", benefit), ("synergy", synergy)];
    let settings = changes
        .iter()
        .fold(Settings::new(&Commons), |settings, (name, value)| settings.with(name, value).unwrap());
    let [player, nobody] = Side::BOTH.map(|side| Commons.spec().role(side).first_preset());
    let policies = helps.iter().map(|&help| player.clone().with_gene("help", help).unwrap().into()).collect();
    let lineup = Lineup::new(settings, policies, vec![nobody.into()]);
    let invasion = Invasion { lineup, side: Side::Prey, question, counts: Vec::new(), episodes: 20, seed: 1 };
    invasion.run(&Evaluator::new(Some(1)).unwrap(), &temporary().0).unwrap().answer
}

fn among(helps: &[f64], game: [f64; 3]) -> Among {
    let Answer::Among(among) = answer(Question::Among { beta: Some(1.0) }, helps, game) else {
        panic!("as asked")
    };
    among
}

#[test]
fn each_kind_of_game_gets_its_verdict() {
    for (game, verdict) in [
        ([1.0, 2.0, 0.0], Verdict::Repelled),
        ([-1.0, 2.0, 0.0], Verdict::Invades),
        ([1.0, 0.0, 3.0], Verdict::MajorityWins),
        ([-1.0, 0.0, -3.0], Verdict::Coexist),
        ([0.0, 0.0, 0.0], Verdict::NoDifference),
    ] {
        let Answer::Pair(pair) = answer(Question::Pair, &[0.0, 1.0], game) else { panic!("as asked") };
        assert_eq!(Vec::from_iter(pair.points.iter().map(|point| point.mutants)), [1, 3, 5, 7, 9]);
        for Point { mutants, lead, .. } in pair.points {
            let by_hand = (game[2] * (mutants - 1) as f64 - game[1]) / 9.0 - game[0];
            assert!((lead.estimate.mean.unwrap() - by_hand).abs() < 1e-12);
        }
        assert_eq!(pair.verdict, verdict);
    }
}

#[test]
fn a_constant_lead_of_a_tenth_fixes_as_the_fermi_process_says_and_a_neutral_mutant_one_time_in_ten() {
    let among = among(&[0.0, 1.0, 1.0], [-0.1, 0.0, 0.0]);
    let fixation = |resident, mutant| among.pair(resident, mutant).unwrap().fixation;
    // (1 − e^∓0.1) / (1 − e^∓1)
    assert!((fixation(0, 1) - 0.150_545).abs() < 1e-6 && (fixation(2, 0) - 0.061_207).abs() < 1e-6);
    assert!((fixation(1, 2) - 0.1).abs() < 1e-12);
    // In balance, time is in proportion to the chances of entering and of leaving, whose ratio is e^0.9.
    let selfish = 1.0 / (1.0 + 2.0 * libm::exp(0.9));
    assert!(
        (among.time_shares[0] - selfish).abs() < 1e-9
            && (among.time_shares[1] - (1.0 - selfish) / 2.0).abs() < 1e-9
    );
}

#[test]
fn leads_between_the_numbers_that_were_played_lie_on_straight_lines() {
    // The leads are −1, −2/3, ..., 5/3, and their running sums are these thirds.
    let sums = [0.0, -3.0, -5.0, -6.0, -6.0, -5.0, -3.0, 0.0, 4.0, 9.0_f64];
    let by_hand = 1.0 / sums.iter().map(|sum| libm::exp(-sum / 3.0)).sum::<f64>();
    assert!((among(&[0.0, 1.0], [1.0, 0.0, 3.0]).pairs[0].fixation - by_hand).abs() < 1e-12);
}

#[test]
fn only_no_help_is_uninvaded_unless_synergy_protects_full_help_too() {
    for (synergy, uninvaded) in [(0.0, &[0.0][..]), (3.0, &[0.0, 1.0])] {
        let values = vec![0.0, 0.25, 0.75, 1.0];
        let question = Question::Invasibility { base: String::new(), gene: "help", values: values.clone() };
        let Answer::Invasibility(plot) = answer(question, &values, [1.0, 2.0, synergy]) else {
            panic!("as asked")
        };
        assert_eq!(plot.uninvaded, uninvaded);
    }
}
