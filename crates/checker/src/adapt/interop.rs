//! Imports without `esModuleInterop`, which TypeScript 7 always has.
//!
//! Given `export = pad`, the old meaning of `import * as pad` is the function itself, and
//! `import pad` is an error. The type `typeof import('pad')` still has that meaning, so
//! `pad('a')` becomes `pad$('a')`, with `declare const pad$: typeof import('pad')`.

use ngcast_diagnostics::{Code, Diagnostic};
use ngcast_ts_program::syntax::text_range;
use oxc_ast::{
    AstKind,
    ast::{BindingIdentifier, ImportDeclarationSpecifier, Program, Statement},
};
use oxc_semantic::{Reference, Semantic, SemanticBuilder};
use oxc_span::GetSpan;

use crate::{config::Allowed, layer::Addition};

const NEEDS_SYNTHETIC_DEFAULT: Code = Code::TypeScript(1259);

/// No name in a source ends so.
const SUFFIX: &str = "$ng";

pub(super) fn additions(program: &Program<'_>, allowed: Allowed) -> Vec<Addition> {
    let mut semantic = None;
    let mut additions = Vec::new();
    for statement in &program.body {
        let Statement::ImportDeclaration(import) = statement else { continue };
        let module = import.source.span.source_text(program.source_text);
        for specifier in import.specifiers.iter().flatten() {
            let adapt = match specifier {
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_)
                    if allowed.lacks_interop =>
                {
                    namespace_import
                }
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_)
                    if allowed.lacks_synthetic_defaults =>
                {
                    default_import
                }
                _ => continue,
            };
            let semantic = semantic.get_or_insert_with(|| {
                SemanticBuilder::new().with_build_nodes(true).build(program).semantic
            });
            additions.extend(adapt(semantic, specifier.local(), module));
        }
    }
    additions
}

fn namespace_import(
    semantic: &Semantic<'_>,
    local: &BindingIdentifier<'_>,
    module: &str,
) -> Vec<Addition> {
    let name = local.name;
    let mut additions = Vec::new();
    for reference in uses(semantic, local) {
        let span = semantic.nodes().kind(reference.node_id()).span();
        let suffix = match semantic.nodes().parent_kind(reference.node_id()) {
            // Members are the same in both meanings.
            AstKind::StaticMemberExpression(_)
            | AstKind::JSXMemberExpression(_)
            | AstKind::TSQualifiedName(_)
            | AstKind::TSImportEqualsDeclaration(_)
            // The name may also stand for types, which a constant would lose.
            | AstKind::ExportSpecifier(_)
            | AstKind::ExportDefaultDeclaration(_) => continue,
            AstKind::ObjectProperty(it) if it.shorthand => format!(": {name}{SUFFIX}"),
            _ => SUFFIX.into(),
        };
        additions.push(Addition::inline(span.end, suffix));
    }
    if !additions.is_empty() {
        // The import must not come to look unused.
        let text = format!(
            "declare const {name}{SUFFIX}: typeof import({module}), {name}{SUFFIX}$: typeof {name};"
        );
        additions.push(Addition::declaration(None, text));
    }
    additions
}

fn default_import(
    semantic: &Semantic<'_>,
    local: &BindingIdentifier<'_>,
    module: &str,
) -> Vec<Addition> {
    // A default export may be an interface, which `typeof` would not find.
    if uses(semantic, local).next().is_none() {
        return Vec::new();
    }
    let message = format!(
        "Module {module} can only be default-imported using the 'allowSyntheticDefaultImports' flag"
    );
    let fault = Diagnostic::error(NEEDS_SYNTHETIC_DEFAULT, text_range(local.span), message);
    let text = format!("type {}{SUFFIX} = (typeof import({module}))['default'];", local.name);
    vec![Addition::probe(text, fault)]
}

/// The places where an import is used as a value.
fn uses<'s>(
    semantic: &'s Semantic<'_>,
    local: &BindingIdentifier<'_>,
) -> impl Iterator<Item = &'s Reference> + use<'s> {
    let references = semantic.scoping().get_resolved_references(local.symbol_id());
    references.filter(|it| it.is_value() && !it.is_type())
}

#[test]
fn only_the_import_itself_is_renamed() {
    let text = "import * as f from 'f'; f(f.a, {f}); (f) => f(); class A extends f {} let t: f.T;";
    let allowed = Allowed { lacks_interop: true, ..Allowed::default() };
    let adapted = super::adapted(text, allowed);
    let expected = "f$ng(f.a, {f: f$ng}); (f) => f(); class A extends f$ng {} let t: f.T;";
    assert!(adapted.contains(expected), "{adapted}");
    assert_eq!(super::adapted(text, Allowed::default()), text);
}
