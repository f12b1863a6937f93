//! Tasks for `vite`.

use anyhow::{Result, bail};

use crate::Env;

pub(crate) fn e2e(_env: &Env) -> Result<()> {
    bail!("not built yet")
}
