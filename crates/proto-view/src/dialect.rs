//! The rules in which the two template languages differ.

use ngcast_binding_syntax::Grammar;
use ngcast_diagnostics::SmolStr;
use ngcast_selector::MatchMode;

/// A small value that the steps consult.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dialect {
    /// The expression language and microsyntax.
    pub grammar: Grammar,
    /// How selectors compare names.
    pub match_mode: MatchMode,
    /// The element whose content is a nested view.
    pub template_tag: &'static str,
    /// `template="..."` is another spelling of `*`.
    pub template_attribute: bool,
    /// `#x`, `let-x` and `var-x` are one thing, allowed on any element, and offered to selectors.
    pub variables_anywhere: bool,
    /// Bound names go from dash-case to camelCase.
    pub camel_case_names: bool,
    /// Selectors see the names of events.
    pub events_match_selectors: bool,
    /// The directives given are all there are, so a template needs exactly one, of template kind,
    /// and a property that nothing takes is an error.
    pub closed_scope: bool,
    /// Comments, `<style>` and `<script>` stay in the view.
    pub keeps_inert_nodes: bool,
    /// `ng-container`, `ngNonBindable`, `i18n`, `ref-`, two-way bindings and animations have a
    /// meaning.
    pub modern_markup: bool,
    /// A property that a directive takes is also set on the element, and inputs are set in declared
    /// order.
    pub inputs_reach_element: bool,
    /// Changes are detected in document order, which `@let` needs, rather than binder by binder.
    pub detects_in_document_order: bool,
}

impl Dialect {
    /// Today's language.
    pub const ANGULAR: Self = Self {
        grammar: Grammar::Angular,
        match_mode: MatchMode::Angular,
        template_tag: "ng-template",
        template_attribute: false,
        variables_anywhere: false,
        camel_case_names: false,
        events_match_selectors: true,
        closed_scope: false,
        keeps_inert_nodes: false,
        modern_markup: true,
        inputs_reach_element: false,
        detects_in_document_order: true,
    };

    /// The language of 2015.
    pub const CLASSIC: Self = Self {
        grammar: Grammar::Classic,
        match_mode: MatchMode::Classic,
        template_tag: "template",
        template_attribute: true,
        variables_anywhere: true,
        camel_case_names: true,
        events_match_selectors: false,
        closed_scope: true,
        keeps_inert_nodes: true,
        modern_markup: false,
        inputs_reach_element: true,
        detects_in_document_order: false,
    };

    /// The name that a written one binds: itself, or its camelCase form.
    pub fn bound_name(&self, written: &str) -> SmolStr {
        if !self.camel_case_names {
            return written.into();
        }
        let mut name = String::with_capacity(written.len());
        let mut letters = written.chars().peekable();
        while let Some(letter) = letters.next() {
            let capital =
                if letter == '-' { letters.next_if(char::is_ascii_lowercase) } else { None };
            name.push(capital.map_or(letter, |capital| capital.to_ascii_uppercase()));
        }
        name.into()
    }
}

impl Default for Dialect {
    fn default() -> Self {
        Self::ANGULAR
    }
}
