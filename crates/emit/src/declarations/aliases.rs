//! Writes out a type alias that another entry point keeps to itself.
//!
//! ```ts
//! type Sized<T> = { size: T | Fit };       // in button/size.ts
//! it: import("../button/size").Sized<1>;   // inferred in card/card.ts
//! it: { size: 1 | import("@shop/ui/button").Fit };
//! ```

use ngcast_files::paths::is_relative;
use ngcast_ts_program::{
    namespace::Symbol,
    syntax::{Declaration, Module, parse, source_type, with_allocator},
};
use oxc_ast::ast::{self, Statement};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Edit, range};
use crate::wiring::Importer;

/// An alias may name itself, and each of a chain may name the next many times.
const MOST_EXPANSIONS: usize = 100;

/// What the alias `symbol` stands for with these type arguments, in words that the importer's
/// file can use. None if it is no alias, or if there are no such words.
pub(super) fn expanded(
    importer: &Importer,
    symbol: Symbol,
    arguments: &[String],
) -> Option<String> {
    expand(importer, symbol, arguments, &mut { MOST_EXPANSIONS })
}

/// The edit that puts a type in the place of `span`, in parentheses where its neighbours could
/// take a part of it.
pub(super) fn replacement(text: &str, span: Span, new: String) -> Edit {
    let span = range(span);
    let is_word = new.chars().all(char::is_alphanumeric);
    let is_looser_than_union = new.contains("=>") || new.contains("extends");
    let is_edge = |neighbour: Option<char>, edges: &str| {
        neighbour.is_none_or(|it| edges.contains(it) || (it == '|' && !is_looser_than_union))
    };
    let stands_alone = is_edge(text[..span.start].trim_end().chars().next_back(), "<,:([=")
        && is_edge(text[span.end..].trim_start().chars().next(), ">,;)]}");
    (span, if is_word || stands_alone { new } else { format!("({new})") })
}

/// The text of `span`, with those of `edits` that lie in it. They are taken out of the list.
pub(super) fn take_text(text: &str, span: Span, edits: &mut Vec<Edit>) -> String {
    let span = range(span);
    let mut inside: Vec<_> = edits.extract_if(.., |(it, _)| span.contains(&it.start)).collect();
    inside.sort_by_key(|(it, _)| it.start);
    let (mut result, mut copied) = (String::new(), span.start);
    for (part, new) in inside {
        result.extend([&text[copied..part.start], &new]);
        copied = part.end;
    }
    result + &text[copied..span.end]
}

fn expand(
    importer: &Importer,
    symbol: Symbol,
    arguments: &[String],
    expansions_left: &mut usize,
) -> Option<String> {
    let Symbol::Declared(home, name, Declaration::Type) = symbol else { return None };
    *expansions_left = expansions_left.checked_sub(1)?;
    with_allocator(|allocator| {
        let (program, _) = parse(allocator, home.source.text(), source_type(home.source.path()));
        let alias = program.body.iter().filter_map(as_alias).find(|it| it.id.name == **name)?;
        let mut own_names = OwnNames::default();
        own_names.visit_ts_type(&alias.type_annotation);
        let mut words = arguments.iter().flat_map(|it| it.split(|it: char| !it.is_alphanumeric()));
        if words.any(|word| own_names.0.contains(word)) {
            return None;
        }
        let mut rewriter = Rewriter {
            importer,
            home,
            own_names: own_names.0,
            arguments: FxHashMap::default(),
            expansions_left,
            edits: Vec::new(),
            has_failed: false,
        };
        for (index, parameter) in alias.type_parameters.iter().flat_map(|it| &it.params).enumerate()
        {
            let argument = match arguments.get(index) {
                Some(given) => given.clone(),
                None => rewriter.text_of(parameter.default.as_ref()?),
            };
            rewriter.arguments.insert(parameter.name.name.to_string(), argument);
        }
        let text = rewriter.text_of(&alias.type_annotation);
        (!rewriter.has_failed).then(|| text.trim_start_matches(['|', '&']).trim_start().into())
    })
}

fn as_alias<'p, 'a>(statement: &'p Statement<'a>) -> Option<&'p ast::TSTypeAliasDeclaration<'a>> {
    let declaration = match statement {
        Statement::ExportDeclaration(export) => &export.declaration,
        _ => statement.as_declaration()?,
    };
    match declaration {
        ast::Declaration::TSTypeAliasDeclaration(alias) => Some(alias),
        _ => None,
    }
}

/// The names that a type declares itself: `K` in `{ [K in T]: … }`, `infer K` and `<K>() => …`.
#[derive(Default)]
struct OwnNames(FxHashSet<String>);

impl<'a> Visit<'a> for OwnNames {
    fn visit_binding_identifier(&mut self, name: &ast::BindingIdentifier<'a>) {
        self.0.insert(name.name.to_string());
    }

    fn visit_binding_pattern(&mut self, _: &ast::BindingPattern<'a>) {}
}

/// Replaces each name in the text of an alias.
struct Rewriter<'r> {
    importer: &'r Importer<'r>,
    home: &'r Module,
    own_names: FxHashSet<String>,
    /// By the alias's parameters.
    arguments: FxHashMap<String, String>,
    expansions_left: &'r mut usize,
    edits: Vec<Edit>,
    has_failed: bool,
}

impl<'r> Rewriter<'r> {
    fn text_of(&mut self, written: &ast::TSType) -> String {
        self.visit_ts_type(written);
        take_text(self.home.source.text(), written.span(), &mut self.edits)
    }

    fn symbol(&self, name: &ast::IdentifierReference) -> Option<Symbol<'r>> {
        self.importer.namespace.symbol(self.home, &name.name, name.span.start.into())
    }

    /// How the importer's file can name what `name` means in the alias's file.
    fn imported(&self, name: &ast::IdentifierReference) -> Option<String> {
        let Importer { namespace, from, .. } = *self.importer;
        let word = name.name.as_str();
        let Some(declaration) = self.home.top().names.get(word) else {
            let is_shadowed = namespace.module(from).top().names.contains_key(word);
            return (!is_shadowed).then(|| word.into());
        };
        let of_package = || {
            let Declaration::Import(import) = declaration else { return None };
            let specifier = &self.home.requests[import.request].specifier;
            (!is_relative(specifier)).then(|| (specifier.clone(), import.name.clone()))
        };
        let of_library = self.symbol(name).and_then(|it| self.importer.import(it, None));
        let (specifier, export) = of_library.or_else(of_package)?;
        let module = format!("import({})", ngcast_js_text::quoted(&specifier));
        Some(export.map_or(module.clone(), |export| format!("{module}.{export}")))
    }
}

impl<'a> Visit<'a> for Rewriter<'_> {
    fn visit_ts_type_reference(&mut self, reference: &ast::TSTypeReference<'a>) {
        let ast::TSTypeName::IdentifierReference(name) = &reference.type_name else {
            return walk::walk_ts_type_reference(self, reference);
        };
        let new = match (self.own_names.contains(&*name.name), self.arguments.get(&*name.name)) {
            (true, None) => return,
            (true, Some(_)) => None,
            (false, Some(argument)) => Some(argument.clone()),
            _ if self.imported(name).is_some() => {
                return walk::walk_ts_type_reference(self, reference);
            }
            _ => {
                let arguments = reference.type_arguments.iter().flat_map(|it| &it.params);
                let arguments: Vec<_> = arguments.map(|it| self.text_of(it)).collect();
                self.symbol(name)
                    .and_then(|it| expand(self.importer, it, &arguments, self.expansions_left))
            }
        };
        match new {
            Some(new) => self.edits.push(replacement(self.home.source.text(), reference.span, new)),
            None => self.has_failed = true,
        }
    }

    fn visit_identifier_reference(&mut self, name: &ast::IdentifierReference<'a>) {
        match self.imported(name) {
            Some(new) => self.edits.push((range(name.span), new)),
            None => self.has_failed = true,
        }
    }

    fn visit_ts_import_type(&mut self, import: &ast::TSImportType<'a>) {
        self.has_failed |= is_relative(&import.source.value);
        walk::walk_ts_import_type(self, import);
    }

    /// `import()` cannot stand in a computed key.
    fn visit_property_key(&mut self, key: &ast::PropertyKey<'a>) {
        self.has_failed |= key.static_name().is_none();
    }
}
