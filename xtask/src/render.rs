//! Tasks for `render`.

use anyhow::{Result, bail};

use crate::Env;

pub(crate) fn conformance(_env: &Env) -> Result<()> {
    bail!("not built yet")
}

pub(crate) fn bench(_env: &Env) -> Result<()> {
    bail!("not built yet")
}
