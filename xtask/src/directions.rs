//! What each crate must not know, as docs/architecture.md states it.

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::Env;

const ANGULAR: &[&str] = &["ngcast-capabilities", "ngcast-proto-view", "ngcast-selector"];
const BACK_ENDS: &[&str] = &["ngcast-ivy", "ngcast-typecheck", "ngcast-ts-emit"];

/// A crate, and how the names begin of those that it must not reach, even through others.
const UNREACHED: [(&str, &[&str]); 11] = [
    ("compiler", &["oxc", "ngcast-files", "ngcast-ivy", "ngcast-typecheck"]),
    ("ivy", &["oxc", "ngcast-files"]),
    ("js-text", &["oxc", "ngcast-ivy"]),
    ("tsconfig", ANGULAR),
    ("ts-program", ANGULAR),
    ("ts-emit", ANGULAR),
    ("metadata", BACK_ENDS),
    ("scopes", BACK_ENDS),
    ("snapshot", BACK_ENDS),
    ("emit", &["ngcast-typecheck"]),
    ("ide", &["lsp-", "gen-lsp"]),
];

/// The same, for those that it must not use itself.
const UNUSED: [(&str, &[&str]); 1] = [("project", &["oxc", "ngcast-ivy", "ngcast-definitions"])];

pub(crate) fn lint(env: &Env) -> Result<()> {
    let sh = env.shell()?;
    for (rules, depth) in [(&UNREACHED[..], "100"), (&UNUSED[..], "1")] {
        for (name, unwanted) in rules {
            let tree = cmd!(sh, "cargo tree --quiet --edges normal --prefix none --depth {depth}")
                .args(["--package", &format!("ngcast-{name}")])
                .read()?;
            for line in tree.lines() {
                let is_unwanted = unwanted.iter().any(|start| line.starts_with(start));
                ensure!(!is_unwanted, "{name} must not know {line}");
            }
        }
    }
    Ok(())
}
