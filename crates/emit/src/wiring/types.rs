//! How a class's members in a `.d.ts` file name other classes and types.
//!
//! TypeScript drops the imports that only code used, so each name from another file is imported
//! anew.

use ngcast_diagnostics::{Diagnostic, SmolStr};
use ngcast_files::paths;
use ngcast_metadata::{
    codes,
    hierarchy::{AcceptedType, ClassList},
};
use ngcast_ts_program::{
    evaluate::{ClassReference, Owner},
    namespace::{Namespace, Symbol},
    syntax::{Declaration, Module, ModuleId, with_allocator},
};
use oxc_ast::ast::{IdentifierReference, TSImportType};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::{SourceType, Span};

use super::{EntryPoints, Name, Namer};

#[derive(Debug, Default, PartialEq)]
pub(crate) struct TypeWiring {
    /// In the order of `hostDirectives`.
    pub host_directives: Vec<Name>,
    /// An NgModule's `declarations`, `imports` and `exports`.
    pub scope: [Vec<Name>; 3],
    /// Each input that has a transform, with the type that this accepts.
    pub accepted: Vec<(SmolStr, Vec<TypePart>)>,
}

/// `Size | null` from another file is the import of `Size`, then the text ` | null`.
#[derive(Debug, PartialEq)]
pub(crate) enum TypePart {
    Text(String),
    /// An export of that specifier, or else the whole module.
    Import(SmolStr, Option<SmolStr>),
}

impl Namer<'_> {
    pub(super) fn types(&mut self) -> TypeWiring {
        let (info, mut wiring) = (self.hierarchy.info(self.class), TypeWiring::default());
        if !self.settings.declarations {
            return wiring;
        }
        if let Some(module) = info.module() {
            let is_listed = |list: &ClassList, it: &ClassReference| {
                list.classes.iter().any(|other| other.class == it.class)
            };
            let is_public_only = self.settings.only_public_typings;
            for reference in &module.declarations.classes {
                if !is_public_only || is_listed(&module.exports, reference) {
                    wiring.scope[0].push(self.type_name(reference));
                }
            }
            if !is_public_only {
                wiring.scope[1] =
                    module.imports.classes.iter().map(|it| self.type_name(it)).collect();
            }
            wiring.scope[2] = module.exports.classes.iter().map(|it| self.type_name(it)).collect();
        }
        if let Some(directive) = info.directive() {
            let applied = directive.host_directives.iter();
            wiring.host_directives = applied.map(|it| self.type_name(&it.reference)).collect();
            for (property, input) in directive.inputs.iter().filter(|it| it.1.transform.is_some()) {
                let parts = match &input.accepted {
                    Some(accepted) => self.moved_type(property, accepted),
                    None => vec![TypePart::Text("unknown".into())],
                };
                wiring.accepted.push((property.clone(), parts));
            }
        }
        wiring
    }

    fn type_name(&mut self, reference: &ClassReference) -> Name {
        if reference.class.module == self.class.module {
            let text = self.hierarchy.syntax(reference.class).name.clone();
            return Name::Local { text, is_later: false };
        }
        self.imported(reference)
    }

    /// The type, with each name in it such that it means the same in the file of this class.
    fn moved_type(&mut self, property: &str, accepted: &AcceptedType) -> Vec<TypePart> {
        let namespace = self.hierarchy.namespace;
        let module = namespace.module(accepted.place.module);
        let text = module.text(accepted.place.range);
        let (mut parts, mut copied) = (Vec::new(), 0);
        for mention in mentions(text) {
            let written = &text[mention.span.start as usize..mention.span.end as usize];
            let part = match mention.specifier {
                Some(specifier) => self.moved_specifier(module, &specifier),
                None => self.moved_name(module, written, accepted),
            };
            let Some(part) = part else {
                let message = format!(
                    "the input `{property}` accepts `{written}`, which cannot be imported here"
                );
                let place = self.hierarchy.syntax(self.class).name_range;
                let fault = Diagnostic::error(codes::CANNOT_IMPORT, place, message)
                    .with_hint("export that type");
                self.faults.push(namespace.fault(self.class.module, fault));
                continue;
            };
            parts.extend([TypePart::Text(text[copied..mention.span.start as usize].into()), part]);
            copied = mention.span.end as usize;
        }
        parts.push(TypePart::Text(text[copied..].into()));
        parts
    }

    /// The `"./size"` of an `import("./size").Size` in `module`.
    fn moved_specifier(&self, module: &Module, specifier: &str) -> Option<TypePart> {
        let namespace = self.hierarchy.namespace;
        if !paths::is_relative(specifier) {
            return Some(TypePart::Text(ngcast_js_text::quoted(specifier)));
        }
        let file = namespace.resolve(module.source.path(), specifier)?;
        let moved =
            paths::import_specifier(namespace.path(self.class.module), namespace.path(file));
        (!namespace.is_installed(file)).then(|| TypePart::Text(ngcast_js_text::quoted(&moved)))
    }

    fn moved_name(&self, module: &Module, name: &str, accepted: &AcceptedType) -> Option<TypePart> {
        let (namespace, at) = (self.hierarchy.namespace, accepted.place.range.start());
        match module.declaration(name, at) {
            // It is global, or the type binds it itself.
            None => return Some(TypePart::Text(name.into())),
            Some((_, Declaration::Import(import))) => {
                let specifier = &module.requests[import.request].specifier;
                if !paths::is_relative(specifier) {
                    return Some(TypePart::Import(specifier.clone(), import.name.clone()));
                }
            }
            Some(_) => {}
        }
        let symbol = namespace.symbol(module, name, at)?;
        if let Symbol::Declared(home, own, _) = symbol
            && (home.id == self.class.module || home.is_script)
        {
            return Some(TypePart::Text(own.to_string()));
        }
        let importer = Importer { namespace, entries: self.entries, from: self.class.module };
        let (specifier, export) = importer.import(symbol, accepted.owner.as_ref())?;
        Some(TypePart::Import(specifier, export))
    }
}

/// Finds the import by which one file reaches a declaration of another.
pub(crate) struct Importer<'p> {
    pub namespace: &'p Namespace,
    pub entries: &'p EntryPoints,
    pub from: ModuleId,
}

impl Importer<'_> {
    /// The specifier, and the export unless it is a whole module. `owner` is the package through
    /// which the symbol was reached.
    pub(crate) fn import(
        &self,
        symbol: Symbol,
        owner: Option<&Owner>,
    ) -> Option<(SmolStr, Option<SmolStr>)> {
        let Self { namespace, entries, from } = *self;
        let (Symbol::Declared(home, ..) | Symbol::Module(home)) = symbol;
        let (specifier, file) = if let Some(entry) = entries.other_owner(from, home.id) {
            (entry.specifier.clone(), entry.file?)
        } else if home.is_ambient
            && let Some(Owner { specifier, from }) = owner
        {
            (specifier.clone(), namespace.resolve(namespace.path(*from), specifier)?)
        } else if namespace.is_installed(home.id) {
            return None;
        } else {
            (paths::import_specifier(namespace.path(from), home.source.path()).into(), home.id)
        };
        let Symbol::Declared(_, own, declaration) = symbol else {
            return (file == home.id).then_some((specifier, None));
        };
        let file = namespace.module(file);
        let is_it = |name: &&SmolStr| {
            let found = namespace.member(Symbol::Module(file), name);
            matches!(found, Some(Symbol::Declared(_, _, it)) if std::ptr::eq(it, declaration))
        };
        let names = namespace.export_names(file);
        let export = names.iter().copied().filter(is_it).min_by_key(|&name| name != own)?;
        Some((specifier, Some(export.clone())))
    }
}

/// The first word of a name in a type, or the string of an `import("...")`.
struct Mention {
    span: Span,
    specifier: Option<String>,
}

/// In the order of the text.
fn mentions(type_text: &str) -> Vec<Mention> {
    const BEFORE: &str = "let _: ";
    #[derive(Default)]
    struct Mentions(Vec<Mention>);
    impl Mentions {
        fn add(&mut self, span: Span, specifier: Option<String>) {
            self.0.push(Mention { span: span.move_left(BEFORE.len() as u32), specifier });
        }
    }
    impl<'a> Visit<'a> for Mentions {
        fn visit_identifier_reference(&mut self, name: &IdentifierReference<'a>) {
            self.add(name.span, None);
        }

        fn visit_ts_import_type(&mut self, import: &TSImportType<'a>) {
            self.add(import.source.span, Some(import.source.value.to_string()));
            walk::walk_ts_import_type(self, import);
        }
    }
    let (statement, mut found) = (format!("{BEFORE}{type_text}"), Mentions::default());
    with_allocator(|allocator| {
        found.visit_program(&Parser::new(allocator, &statement, SourceType::ts()).parse().program);
    });
    found.0
}
