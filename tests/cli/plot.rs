//! What `plot` draws.

use crate::support::Desk;

#[test]
fn several_runs_share_a_plot_and_their_names_stay_text() {
    let desk = Desk::new();
    desk.run("evolve small.toml --generations 1 --out short");
    desk.run("evolve small.toml --seed 2 --out <b>&x");
    desk.run("plot short <b>&x --out both.svg");
    let svg = desk.read("both.svg");
    assert!(
        ["short", "&lt;b&gt;&amp;x", "generation", "lifespan (steps)"].iter().all(|text| svg.contains(text))
    );
}

#[test]
#[ignore = "slow"]
fn runs_with_different_fitnesses_are_not_drawn_together() {
    let desk = Desk::new();
    desk.run("evolve small.toml --out a");
    desk.run("evolve small.toml --set evolve.fitness=meals --out b");
    desk.run("evolve small.toml --set evolve.fitness=meals --set evolve.side=predator --out c");
    desk.refuses("plot a b", &["lifespan", "meals"]);
    desk.refuses("plot b c", &["prey", "predator"]);
    desk.refuses("plot a --out small.toml/a.svg", &["cannot write"]);
}
