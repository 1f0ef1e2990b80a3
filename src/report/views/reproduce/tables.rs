//! Each reference beside our figure, and each claim with its verdict.

use super::Reproductions;
use crate::report::render::document::Document;
use crate::report::render::presentation::{ESTIMATE_COLUMNS, Presentable, estimate_fields};
use crate::report::render::table::{Field, Table, plus_minus, rounded, row};
use crate::report::render::text::wrap;
use crate::study::reproduce::{ClaimResult, FigureResult, Reproduction, Source, TableResult};

impl Presentable for Reproductions {
    const NAME: &str = "reproduce";

    fn document(&self) -> Document {
        self.worlds.iter().map(world_document).collect()
    }

    fn tidy(&self) -> Table {
        let absent = [""; ESTIMATE_COLUMNS.len()];
        let mut rows = Vec::new();
        for Reproduction { world, tables, claims, .. } in &self.worlds {
            for table in tables {
                let start = |kind| row![*world, kind, &table.name, table.origin.name(), table.fitted];
                rows.extend(table.figures.iter().map(|figure| {
                    let reference =
                        row![&figure.trial, &figure.metric, figure.reference, figure.reference_se];
                    let end = row![figure.difference, figure.tolerance, figure_verdict(figure)];
                    row![..start("figure"), ..reference, ..estimate_fields(&figure.ours), ..end]
                }));
                rows.extend(table.medians.iter().map(|median| {
                    let end = row![median.error, median.tolerance, verdict(Some(median.within))];
                    row![..start("median"), "", &median.metric, "", "", ..absent, ..end]
                }));
            }
            rows.extend(claims.iter().map(|claim| {
                let origin = if claim.ours { "ours" } else { "paper" };
                let start = row![*world, "claim", &claim.name, origin, claim.fitted, &claim.says, "", "", ""];
                row![..start, ..absent, "", "", claim.verdict()]
            }));
        }
        let start =
            ["world", "kind", "name", "origin", "fitted", "subject", "metric", "reference", "reference_se"];
        Table::new(row![..start, ..ESTIMATE_COLUMNS, "difference", "tolerance", "verdict"], rows)
    }
}

fn verdict(within: Option<bool>) -> &'static str {
    within.map_or("", |within| if within { "within" } else { "OUT" })
}

/// Only a trial that failed has no episodes.
fn figure_verdict(figure: &FigureResult) -> &'static str {
    if figure.episodes == 0 { "FAILED" } else { verdict(figure.within) }
}

fn world_document(reproduction: &Reproduction) -> Document {
    let Reproduction { world, source, out_of_tolerance, tables, claims, failed, .. } = reproduction;
    let judged = tables.iter().flat_map(TableResult::verdicts).count();
    let held = claims.iter().filter(|claim| claim.holds).count();
    let known = claims.iter().filter(|claim| !claim.holds && !claim.untested && claim.known_to_fail).count();
    let (within, all) = (judged - out_of_tolerance, claims.len());
    let known = if known > 0 { format!(" Known to fail: {known}.") } else { String::new() };
    let failures = (failed.iter())
        .map(|it| Document::default().paragraph(format!("The trial `{}` failed: {}", it.trial, it.error)));
    Document::default()
        .heading(wrap(&format!("{world}: {source}")))
        .then(tables.iter().map(table_document).collect())
        .then(failures.collect())
        .captioned("Claims", claims_table(claims))
        .paragraph(format!(
            "{world}: figures within tolerance: {within} of {judged}. Claims that hold: {held} of {all}.{known}"
        ))
}

fn table_document(table: &TableResult) -> Document {
    let mut about = format!("{}. {}", table.title, table.note);
    if table.origin == Source::Independent {
        about += " The references are an independent implementation's, not the paper's.";
    }
    if table.fitted {
        about +=
            " Constants were fitted to the paper's results: a match is a calibration, not a reproduction.";
    }
    let line = |figure: &FigureResult| {
        let relative =
            figure.relative().map_or_else(String::new, |share| format!(" ({:+.1}%)", 100.0 * share));
        let signed = |gap| format!("{}{}{relative}", if gap > 0.0 { "+" } else { "" }, rounded(gap, 2));
        let gaps = [figure.difference.map(signed), figure.tolerance.map(|width| rounded(width, 2))];
        let (gaps, ours) =
            (gaps.map(|gap| gap.map(Field::Number)), plus_minus(&figure.ours, figure.episodes));
        let FigureResult { trial, metric, reference, episodes, .. } = figure;
        row![trial, metric, *reference, ours, *episodes, ..gaps, figure_verdict(figure)]
    };
    let reference = if table.origin == Source::Paper { "published" } else { "reference" };
    let header =
        ["trial", "metric", reference, "ours ± 95%", "episodes", "difference", "tolerance", "verdict"];
    let figures = Table::new(header, table.figures.iter().map(line));
    let mut document = Document::default().captioned(wrap(&about), figures);
    for median in &table.medians {
        let error = median.error.map_or_else(|| "n/a".to_owned(), |error| format!("{:.1}%", 100.0 * error));
        let (metric, most, verdict) =
            (&median.metric, 100.0 * median.tolerance, verdict(Some(median.within)));
        document = document.paragraph(format!(
            "Median error in {metric}: {error}, against a tolerance of {most:.1}%: {verdict}"
        ));
    }
    document
}

fn claims_table(claims: &[ClaimResult]) -> Table {
    let line = |claim: &ClaimResult| {
        let whose = if claim.ours { "(Our claim) " } else { "" };
        row![claim.verdict(), format!("{whose}{}. {}", claim.says, claim.note)]
    };
    Table::new(["verdict", "claim"], claims.iter().map(line)).ending_in_paragraphs()
}
