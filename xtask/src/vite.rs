//! Tasks for the npm package and its Vite plugin, and for the style, selector and schema crates.

mod oracle;

use anyhow::{Result, bail};
pub(crate) use oracle::{bench, conformance};

use crate::Env;

pub(crate) fn e2e(_env: &Env) -> Result<()> {
    bail!("not built yet")
}
