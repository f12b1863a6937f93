//! Tests of the parser through its public API.

mod examples;
mod limits;
mod outline;
mod properties;
