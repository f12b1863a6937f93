//! Compares style scoping, selector matching and the DOM schema with the answers of Angular's
//! compiler.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use ngcast_capabilities::Capabilities;
use ngcast_schema::{Tag, security_context};
use ngcast_selector::{Candidate, CssSelector, MatchMode, SelectorMatcher};
use ngcast_styles::{Scoping, compile_style};
use serde::Deserialize;
use xshell::{Shell, cmd};

use crate::Env;

/// Plain and minified CSS, and Sass and Less as `--raw-styles` meets them. The paths are from the
/// kit.
const KIT_SHEETS: [&str; 4] = [
    "node_modules/@angular/{cdk,material}/**/*.css",
    "node_modules/@ng-select/**/*.css",
    "node_modules/ng-zorro-antd/*/style/index{,.min}.css",
    "node_modules/@angular/cdk/**/*.scss",
];

#[derive(Deserialize)]
struct Styles {
    sheets: Vec<Sheet>,
    runs: Vec<Run>,
}

#[derive(Deserialize)]
struct Sheet {
    name: String,
    css: String,
}

#[derive(Deserialize)]
struct Run {
    version: String,
    answers: Vec<String>,
}

#[derive(Deserialize)]
struct Elements {
    matches: Vec<Match>,
    contexts: Vec<(String, String, String)>,
}

#[derive(Debug, Deserialize)]
struct Match {
    selectors: Vec<String>,
    tag: String,
    attributes: Vec<(String, String)>,
    found: Vec<u32>,
}

pub(crate) fn conformance(env: &Env) -> Result<()> {
    let sh = oracle_shell(env)?;
    let tables = cmd!(sh, "node schema.mjs").read()?;
    let committed = sh.read_file(env.root.join("crates/schema/src/tables.rs"))?;
    ensure!(
        tables == committed.trim_end(),
        "crates/schema/src/tables.rs is not what its generator prints"
    );
    compare_elements(&serde_json::from_str(&cmd!(sh, "node elements.mjs").read()?)?)?;
    compare_styles(&serde_json::from_str(&sh.read_file(ask_for_styles(
        &sh,
        &env.kit()?,
        3000,
    )?)?)?)
}

pub(crate) fn bench(env: &Env) -> Result<()> {
    let answers = ask_for_styles(&oracle_shell(env)?, &env.kit()?, 0)?;
    let sh = env.shell()?;
    Ok(cmd!(sh, "cargo bench --quiet --package ngcast-styles --bench scoping -- {answers}")
        .quiet()
        .run()?)
}

fn oracle_shell(env: &Env) -> Result<Shell> {
    let sh = env.node_shell()?;
    sh.change_dir(env.install_tests("tests/conformance/styles")?);
    Ok(sh)
}

fn ask_for_styles(sh: &Shell, kit: &Path, generated: usize) -> Result<PathBuf> {
    let (generated, patterns) =
        (generated.to_string(), KIT_SHEETS.map(|pattern| kit.join(pattern)));
    cmd!(sh, "node styles.mjs styles.json {generated} node_modules/bootstrap/dist/css/bootstrap.*css {patterns...}")
        .quiet()
        .run()?;
    Ok(sh.current_dir().join("styles.json"))
}

fn compare_styles(Styles { sheets, runs }: &Styles) -> Result<()> {
    let mut failed = 0;
    for run in runs {
        let capabilities = Capabilities::of(run.version.parse()?)?;
        for (sheet, expected) in sheets.iter().zip(&run.answers) {
            let actual = compile_style(&sheet.css, Scoping::Emulated, capabilities)?;
            if actual != *expected && !(expected.is_empty() && actual.trim().is_empty()) {
                failed += 1;
                let same = actual
                    .chars()
                    .zip(expected.chars())
                    .take_while(|(ours, theirs)| ours == theirs)
                    .count();
                let around = |css: &str| {
                    css.chars().skip(same.saturating_sub(60)).take(160).collect::<String>()
                };
                eprintln!(
                    "{}, Angular {}:\n- {:?}\n+ {:?}",
                    sheet.name,
                    run.version,
                    around(expected),
                    around(&actual)
                );
            }
        }
    }
    println!("styles: {} passed, {failed} failed", sheets.len() * runs.len() - failed);
    ensure!(failed == 0, "scoped styles differ from Angular's");
    Ok(())
}

fn compare_elements(Elements { matches, contexts }: &Elements) -> Result<()> {
    for case in matches {
        let mut matcher = SelectorMatcher::new(MatchMode::Angular);
        for (index, selector) in (0..).zip(&case.selectors) {
            matcher.add(&CssSelector::parse_list(selector)?, index);
        }
        let (mut candidate, mut found) = (Candidate::new(&case.tag), Vec::new());
        case.attributes.iter().for_each(|(name, value)| candidate.add_attribute(name, value));
        matcher.matches(&candidate, &mut found);
        ensure!(found == case.found, "matched {found:?} in {case:?}");
    }
    for (tag, name, expected) in contexts {
        let actual = format!("{:?}", security_context(Tag::parse(tag), name, Capabilities::LATEST));
        ensure!(
            actual.eq_ignore_ascii_case(&expected.replace('_', "")),
            "{name} on {tag} is {actual}, not {expected}"
        );
    }
    println!("selectors: {} passed; security contexts: {} passed", matches.len(), contexts.len());
    Ok(())
}
