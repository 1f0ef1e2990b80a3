//! An unknown name gets a hint only if a known one is near. Otherwise the error lists the known ones.

use crate::support::{Desk, texts};

fn refusal(desk: &Desk, command: &str) -> String {
    let output = desk.command(command).output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{command}");
    texts(&output).1
}

#[test]
fn a_different_word_gets_no_hint() {
    let desk = Desk::new();
    for (command, words) in [
        ("evolve small.toml --set search.budget=1", "`budget` in [search]; use `algorithm`"),
        ("evolve small.toml --set search.collection=1", "`collection` in [search]; use `algorithm`"),
        ("evolve small.toml --set evolve.generator=1", "`generator` in [evolve]; use `side`"),
        ("evolve small.toml --set search.max_seconds=1", "`max_seconds` in [search]; use `algorithm`"),
        ("compare --world savanna --prey attentive", "use `intention`"),
        ("compare --world savanna --metric deals_made", "use `lifespan`"),
        ("compare --world swamp", "use `savanna`"),
        ("evolve small.toml --thrust 1", "--thrust"),
        ("compute", "compute"),
    ] {
        let message = refusal(&desk, command);
        assert!(message.contains(words), "{message}");
        assert!(!["did you mean", "put `", "similar"].iter().any(|hint| message.contains(hint)), "{message}");
    }
}

#[test]
fn a_misspelled_shortened_or_misplaced_name_gets_its_hint() {
    let desk = Desk::new();
    for (command, hint) in [
        ("evolve small.toml --set search.popluation=8", "did you mean `population`?"),
        ("evolve small.toml --set search.pop=8", "did you mean `population`?"),
        ("evolve small.toml --set evolve.population=8", "put `population` in [search]"),
        ("evolve small.toml --set evolve.popluation=8", "put `population` in [search]"),
        ("evolve small.toml --set search.seed=8", "put `seed` at the top of the file"),
        ("evolve small.toml --thraeds 1", "a similar argument exists: '--threads'"),
        ("evolve small.toml --format jsno", "a similar value exists: 'json'"),
        ("comapre", "a similar subcommand exists: 'compare'"),
    ] {
        desk.refuses(command, &[hint]);
    }
}
