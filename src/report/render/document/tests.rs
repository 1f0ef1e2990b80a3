use super::*;
use crate::report::render::table::{Field, row};

const SIGNS: &str = r"|_%&#$^~\{}";

fn naming(name: &str) -> Document {
    let table = Table::new(["policy", "lead"], [row![name, Field::Number("-1.5 ± 0.2 (3%)".to_owned())]]);
    Document::default().captioned(Prose::from("Of `us`,\nand ").code(name).words(":"), table)
}

#[test]
fn a_terminal_keeps_line_breaks_and_parts_blocks_by_an_empty_line() {
    let text = Document::default().heading("World").then(naming("a")).notes(None::<&str>).to_text();
    assert_eq!(text, "World\n\nOf `us`,\nand `a`:\n\npolicy             lead\na       -1.5 ± 0.2 (3%)\n");
}

#[test]
fn markdown_sets_figures_flush_right() {
    let table = "| policy |            lead |\n| ------ | --------------: |\n| a_b    | -1.5 ± 0.2 (3%) |\n";
    assert_eq!(naming("a_b").to_markdown(), format!("Of `us`, and `a_b`:\n\n{table}"));
}

#[test]
fn a_name_stays_text_in_markdown() {
    for (name, cell, code) in [
        ("</script><b>x", "&lt;/script&gt;&lt;b&gt;x", "`</script><b>x`"),
        (SIGNS, r"\|\_%&amp;\#\$\^\~\\\{\}", r"`|_%&#$^~\{}`"),
        ("[a](b)*`c`\n", r"[a]&#40;b)\*\`c\`\\n", r"`` [a](b)*`c`\n ``"),
    ] {
        let markdown = naming(name).to_markdown();
        assert!(markdown.contains(&format!("\n| {cell} |")), "{markdown}");
        assert!(markdown.contains(&format!("and {code}:\n")), "{markdown}");
    }
}

#[test]
fn a_name_stays_text_in_latex() {
    for (name, guard, set) in [
        ("</script><b>x", "", r"\textless{}/script\textgreater{}\textless{}b\textgreater{}x"),
        (SIGNS, "", r"\textbar{}\_\%\&\#\$\textasciicircum{}\textasciitilde{}\textbackslash{}\{\}"),
        ("=1+1", "", "=1+1"),
        ("[1]--2×", "{}", r"[1]-{}-2\(\times\)"),
        ("*", "{}", "*"),
    ] {
        let latex = naming(name).to_latex("test");
        let row = format!(r"{guard}{set} & \(-\)1.5 \(\pm\) 0.2 (3\%) \\");
        assert!(latex.contains(&format!("\\midrule\n{row}\n\\bottomrule")), "{latex}");
        assert!(latex.contains(&format!(r"\caption{{Of \texttt{{us}}, and \texttt{{{set}}}.}}")), "{latex}");
    }
}

#[test]
fn a_name_stays_text_in_html() {
    let html = naming("</script><b>x").to_html().into_string();
    assert_eq!(html.matches("&lt;/script&gt;&lt;b&gt;x").count(), 2);
    assert!(html.contains(r#"<td class="figure">-1.5"#) && !html.contains("<b>"), "{html}");
}

#[test]
fn a_long_table_is_cut_into_floats_that_keep_every_row_and_one_caption() {
    let table = Table::new(["n"], (0..80_usize).map(|number| row![number]));
    let latex = Document::default().captioned("Long", table).to_latex("test");
    let count = |words| latex.matches(words).count();
    assert_eq!([count(r"\toprule"), count(r"\caption"), count(r" \\")], [3, 1, 80 + 3]);
}
