//! Tasks for `dist`.

use anyhow::{Result, bail};

use crate::Env;

pub(crate) fn run(_env: &Env) -> Result<()> {
    bail!("not built yet")
}
