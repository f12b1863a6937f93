//! Completes the `.d.ts` file that TypeScript has written for a source.
//!
//! ```ts
//! import * as i0 from "@angular/core";                            // added
//! export declare class Shout {
//!     transform(text: string): string;
//!     static ɵfac: i0.ɵɵFactoryDeclaration<Shout, never>;         // added
//!     static ɵpipe: i0.ɵɵPipeDeclaration<Shout, "shout", true>;   // added
//! }
//! ```

mod aliases;

use std::ops::Range;

use ngcast_definitions::{ModuleScope, typings::Typings};
use ngcast_diagnostics::{Code as DiagnosticCode, Diagnostic, TextRange};
use ngcast_ivy::Code;
use ngcast_metadata::hierarchy::Role;
use ngcast_proto_view::{ElementKind, NodeKind};
use ngcast_ts_program::{
    namespace::Symbol,
    syntax::{ClassId, Declaration, with_allocator},
};
use oxc_allocator::Allocator;
use oxc_ast::ast::{self, Statement};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType, Span};

use crate::{
    EmitError, FileEmit,
    emitter::Emitter,
    wiring::{Importer, TypePart},
};

/// The declarations of one source.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Declarations {
    /// The text, without a comment that names a source map.
    pub text: String,
    /// The `mappings` of its source map, if it has one. They lead into the source.
    pub mappings: Option<String>,
}

impl FileEmit<'_> {
    /// Adds Angular's static members to what TypeScript has `written` for the file. In a library,
    /// an inferred type from another entry point is also named through that entry point.
    ///
    /// # Errors
    /// If such a type is not exported there, and is no alias that can be written out.
    pub fn declarations(self, written: &Declarations) -> Result<Declarations, EmitError> {
        let has_import_types = self.settings.is_packaged() && written.text.contains("import(");
        if self.classes().next().is_none() && !has_import_types {
            return Ok(written.clone());
        }
        with_allocator(|allocator| {
            let program = Parser::new(allocator, &written.text, SourceType::d_ts()).parse().program;
            let mut completer = Completer {
                emitter: Emitter::new(self, allocator),
                allocator,
                text: &written.text,
                namespaces: Vec::new(),
                edits: Vec::new(),
            };
            completer.visit_program(&program);
            let Completer { emitter, mut edits, .. } = completer;
            let at = place_for_imports(&program, &written.text);
            edits.push((at..at, emitter.import_declarations().into_string()));
            emitter.finish()?;
            edits.sort_by_key(|(range, _)| range.start);
            Ok(edited(written, &edits))
        })
    }
}

/// A part of the text, and what takes its place.
type Edit = (Range<usize>, String);

struct Completer<'a> {
    emitter: Emitter<'a>,
    allocator: &'a Allocator,
    text: &'a str,
    /// The names of the namespaces around what is being visited.
    namespaces: Vec<String>,
    edits: Vec<Edit>,
}

impl<'a> Visit<'a> for Completer<'_> {
    fn visit_ts_namespace_declaration(&mut self, namespace: &ast::TSNamespaceDeclaration<'a>) {
        self.namespaces.push(namespace.id.name.to_string());
        walk::walk_ts_namespace_declaration(self, namespace);
        self.namespaces.pop();
    }

    fn visit_class(&mut self, class: &ast::Class<'a>) {
        if let Some(id) = class.name().and_then(|name| self.class_named(&name)) {
            let brace = class.body.span.end as usize - 1;
            let members = self.members(id);
            self.edits.push((brace..brace, members));
        }
        walk::walk_class(self, class);
    }

    fn visit_ts_import_type(&mut self, import: &ast::TSImportType<'a>) {
        // The arguments come first, since an alias that is written out takes them in.
        walk::walk_ts_import_type(self, import);
        if self.emitter.settings.is_packaged() {
            self.redirect(import);
        }
    }
}

impl Completer<'_> {
    /// The Angular class of this name in the current namespace.
    fn class_named(&self, name: &str) -> Option<ClassId> {
        let FileEmit { module, snapshot, .. } = self.emitter.file;
        let scope = match self.namespaces.join(".").as_str() {
            "" => module.top(),
            namespace => module.exporter(namespace, name)?,
        };
        let &Declaration::Class(index) = scope.names.get(name)? else { return None };
        let class = ClassId { module: module.id, index };
        snapshot.hierarchy.classes.built(class)?.has_factory.then_some(class)
    }

    fn members(&mut self, class: ClassId) -> String {
        let Self { emitter, .. } = self;
        let FileEmit { snapshot, wiring, settings, .. } = emitter.file;
        let (syntax, info) = (snapshot.hierarchy.syntax(class), snapshot.hierarchy.info(class));
        // The definitions name values, whose imports must not get into this file.
        let mut definitions = Emitter::new(emitter.file, self.allocator);
        emitter.begin_definitions();
        let (mut code, core) = (Code::default(), emitter.core());
        let arity = syntax.type_parameters.len();
        let mut typings = Typings::new(&mut code, core, &syntax.name, arity, settings.capabilities);
        typings.factory(&definitions.constructor(class));
        match &info.role {
            Some(Role::Pipe(pipe)) => typings.pipe(&definitions.pipe(class, pipe)),
            Some(Role::Module(_)) => {
                let scope = &wiring.of_class[&class].types.scope;
                let [declarations, imports, exports] = scope.each_ref().map(|it| emitter.names(it));
                typings.ng_module(&ModuleScope { declarations, imports, exports });
            }
            Some(Role::Directive(directive)) => {
                let types = &wiring.of_class[&class].types;
                let mut definition = definitions.directive_part(class, directive);
                for (it, name) in definition.host_directives.iter_mut().zip(&types.host_directives)
                {
                    it.class = emitter.name(name);
                }
                let slots = directive.is_component.then(|| slots(emitter.file, class));
                typings.directive(&definition, directive.selector.as_deref(), slots.as_deref());
                for (property, parts) in &types.accepted {
                    let words = parts.iter().map(|part| match part {
                        TypePart::Text(text) => text.as_str(),
                        TypePart::Import(specifier, export) => emitter.imported(specifier, export),
                    });
                    typings.accepted_type(property, &words.collect::<String>());
                }
            }
            None => {}
        }
        if info.provider.is_some() {
            typings.provider();
        }
        code.into_string()
    }

    /// TypeScript names an inferred type by whichever file it likes, as in
    /// `import("../button/size").Size`, which must be `import("@shop/ui/button").Size`.
    fn redirect(&mut self, import: &ast::TSImportType) {
        let FileEmit { module, snapshot, wiring, .. } = self.emitter.file;
        let (namespace, entries) = (snapshot.hierarchy.namespace, &wiring.entry_points);
        let written = import.source.value.as_str();
        let Some(file) = namespace.resolve(module.source.path(), written) else { return };
        let is_together = entries.are_together(module.id, file);
        let is_right = match entries.other_owner(module.id, file) {
            Some(entry) => {
                entry.specifier == written
                    && module.requests.iter().any(|it| it.specifier == written)
            }
            None => !is_together || ngcast_files::paths::is_relative(written),
        };
        if is_right {
            return;
        }
        let whole = Symbol::Module(namespace.module(file));
        let first = import.qualifier.as_ref().map(first_word);
        let symbol = first.map_or(Some(whole), |word| namespace.member(whole, &word.name));
        let importer = Importer { namespace, entries, from: module.id };
        let Some((specifier, export)) = symbol.and_then(|it| importer.import(it, None)) else {
            // An entry point passes on a type of some other package.
            if entries.other_owner(module.id, file).is_some_and(|it| it.specifier == written) {
                return;
            }
            let arguments = import.type_arguments.iter().flat_map(|it| &it.params);
            let arguments =
                arguments.map(|it| aliases::take_text(self.text, it.span(), &mut self.edits));
            let arguments: Vec<_> = arguments.collect();
            if let Some(new) = symbol.and_then(|it| aliases::expanded(&importer, it, &arguments)) {
                self.edits.push(aliases::replacement(self.text, import.span, new));
                return;
            }
            let name = first.map_or(written, |word| word.name.as_str());
            let message = format!(
                "an exported type is inferred as `{name}`, which its entry point does not export"
            );
            let fault =
                Diagnostic::error(DiagnosticCode::FOREIGN_FILE, TextRange::default(), message);
            self.emitter.report(fault.with_hint("export it from there, or write out another type"));
            return;
        };
        self.edits.push((range(import.source.span), ngcast_js_text::quoted(&specifier)));
        if let Some((word, export)) = first.zip(export) {
            self.edits.push((range(word.span), export.into()));
        }
    }
}

fn range(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}

fn first_word<'q, 'a>(name: &'q ast::TSImportTypeQualifier<'a>) -> &'q ast::IdentifierName<'a> {
    match name {
        ast::TSImportTypeQualifier::Identifier(word) => word,
        ast::TSImportTypeQualifier::QualifiedName(dotted) => first_word(&dotted.left),
    }
}

/// The `select` of each `<ng-content>` of a component.
fn slots(file: FileEmit<'_>, class: ClassId) -> Vec<&str> {
    let view = file.snapshot.views.templates.get(&class);
    let mut selectors = Vec::new();
    for node in view.into_iter().flat_map(|view| view.compiled.template.nodes.iter()) {
        if let NodeKind::Element(element) = &node.kind
            && let ElementKind::Content { selector, .. } = &element.kind
        {
            selectors.push(selector.text());
        }
    }
    selectors
}

/// The start of the line after the last import, or else after the `/// <reference>` lines.
fn place_for_imports(program: &ast::Program, text: &str) -> usize {
    let last = program.body.iter().rfind(|it| matches!(it, Statement::ImportDeclaration(_)));
    if let Some(import) = last {
        let end = import.span().end as usize;
        return text[end..].find('\n').map_or(text.len(), |offset| end + offset + 1);
    }
    let is_header = |line: &&str| line.starts_with("///") || line.starts_with("#!");
    text.split_inclusive('\n').take_while(is_header).map(str::len).sum()
}

/// The edits are in order. Each line that they add gets an empty line of mappings.
fn edited(written: &Declarations, edits: &[Edit]) -> Declarations {
    let breaks = |text: &str| text.matches('\n').count();
    let old_mappings = written.mappings.as_deref().unwrap_or_default();
    let mut old_lines = old_mappings.split_inclusive(';');
    let (mut text, mut mappings, mut copied) = (String::new(), String::new(), 0);
    for (range, new) in edits {
        let kept = &written.text[copied..range.start];
        let (replaced, added) = (breaks(&written.text[range.clone()]), breaks(new));
        // No line may go, since each mapping counts from the one before it.
        text.extend([kept, &"\n".repeat(replaced.saturating_sub(added)), new]);
        mappings.extend(old_lines.by_ref().take(breaks(kept) + replaced));
        mappings.push_str(&";".repeat(added.saturating_sub(replaced)));
        copied = range.end;
    }
    text.push_str(&written.text[copied..]);
    mappings.extend(old_lines);
    Declarations { text, mappings: written.mappings.is_some().then_some(mappings) }
}
