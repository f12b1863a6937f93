//! What varies between dialects, versions of Angular and projects.

use ngcast_binding_syntax::Markers;
use ngcast_capabilities::Capabilities;
use ngcast_dom::ParseOptions;
use ngcast_proto_view::Dialect;

/// How to compile. The default is the latest Angular.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The template language.
    pub dialect: Dialect,
    /// The version of Angular.
    pub capabilities: Capabilities,
    /// How the HTML is read: whitespace, and the table of block names.
    pub parse: ParseOptions,
    /// What opens and closes an interpolation.
    pub markers: Markers,
}

impl Options {
    /// Today's language, as far as a version of Angular has it.
    pub fn angular(capabilities: Capabilities) -> Self {
        Self { capabilities, parse: ParseOptions::angular(capabilities), ..Self::default() }
    }

    /// The language of 2015.
    pub fn classic() -> Self {
        Self { dialect: Dialect::CLASSIC, parse: ParseOptions::classic(), ..Self::default() }
    }
}
