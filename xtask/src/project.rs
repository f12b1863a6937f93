//! Tasks for `project`.

use anyhow::{Result, bail};

use crate::Env;

pub(crate) fn conformance(_env: &Env) -> Result<()> {
    bail!("not built yet")
}

pub(crate) fn e2e(_env: &Env) -> Result<()> {
    bail!("not built yet")
}
