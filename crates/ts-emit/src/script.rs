//! TypeScript to JavaScript, with oxc.

use std::path::PathBuf;

use ngcast_diagnostics::{Code, Diagnostic, TextRange, TextSize};
use ngcast_ts_program::{
    evaluate::Evaluator,
    syntax::{Module, convert_error, parse, source_type, with_allocator},
};
use oxc_allocator::Allocator;
use oxc_ast::ast::{Program, Statement};
use oxc_codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc_semantic::{Reference, ReferenceFlags, ReferenceId, Scoping, SemanticBuilder};
use oxc_sourcemap::Token;
use oxc_span::SourceType;
use oxc_syntax::node::NodeId;
use oxc_transformer::{RewriteExtensionsMode, TransformOptions, Transformer};

use crate::{
    Extension, Settings, namespaces,
    rewrite::{Edits, Rewriter},
};

/// Where oxc imports its helpers from. We write them into the file instead, so that the output needs no package.
const HELPERS_MODULE: &str = "@oxc-project/runtime/helpers/";

/// The helpers of `experimentalDecorators`: each one's name, and its definition after `function NAME`.
const HELPERS: [(&str, &str); 3] = [
    (
        "decorate",
        "(decorators, target, key, descriptor) {
  if (arguments.length < 3) return decorators.reduceRight((made, decorate) => decorate?.(made) || made, target);
  const first = descriptor === null ? Object.getOwnPropertyDescriptor(target, key) : descriptor;
  const last = decorators.reduceRight((made, decorate) => decorate?.(target, key, made) || made, first);
  if (last) Object.defineProperty(target, key, last);
  return last;
}",
    ),
    ("decorateParam", "(index, decorate) { return (target, key) => { decorate(target, key, index); }; }"),
    ("decorateMetadata", "(key, value) { return Reflect.metadata?.(key, value); }"),
];

/// A file of a program, and what decides its JavaScript.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// The file, and the way to the facts that other files hold.
    pub evaluator: Evaluator<'a>,
    /// The tsconfig's options.
    pub settings: &'a Settings,
    /// What the framework adds.
    pub extension: &'a dyn Extension,
}

/// A file, or one expression of it, on its way to JavaScript.
pub struct Script<'a> {
    pub(crate) allocator: &'a Allocator,
    pub(crate) source: Source<'a>,
    pub(crate) module: &'a Module,
    /// For a lone expression, where it stands in the file.
    pub(crate) origin: Option<TextSize>,
    program: Program<'a>,
    pub(crate) scoping: Scoping,
    /// The names that have become members of a namespace's object.
    pub qualified: Vec<TextRange>,
}

/// JavaScript that still has its holes.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Printed {
    pub code: String,
    pub helpers: String,
    /// The source map's names and tokens, if one is wanted.
    pub map: Option<(Vec<String>, Vec<Token>)>,
}

type Attempt<T> = Result<T, Vec<Diagnostic>>;

impl<'a> Script<'a> {
    /// The file has been parsed before, and is emitted only if that went well.
    pub fn parse(allocator: &'a Allocator, source: Source<'a>) -> Self {
        Self::new(allocator, source, source.evaluator.module.source.text(), None)
    }

    fn new(
        allocator: &'a Allocator,
        source: Source<'a>,
        text: &'a str,
        origin: Option<TextSize>,
    ) -> Self {
        let module = source.evaluator.module;
        let (mut program, _) = parse(allocator, text, source_type(module.source.path()));
        let analyse = |program: &Program| {
            SemanticBuilder::new().with_enum_eval(true).build(program).semantic.into_scoping()
        };
        let mut scoping = analyse(&program);
        let qualified = namespaces::qualify(allocator, &scoping, &mut program);
        if qualified.is_some() {
            scoping = analyse(&program);
        }
        Self {
            allocator,
            source,
            module,
            origin,
            program,
            scoping,
            qualified: qualified.unwrap_or_default(),
        }
    }

    /// The JavaScript of the expression at `range`, fit to stand as an argument.
    pub fn expression(
        allocator: &'a Allocator,
        source: Source<'a>,
        range: TextRange,
    ) -> Attempt<String> {
        let text =
            allocator.alloc_concat_strs_array(["[", source.evaluator.module.text(range), "]"]);
        let mut script = Self::new(allocator, source, text, Some(range.start()));
        script.rewrite(&Edits::default())?;
        script.transform()?;
        let [Statement::ExpressionStatement(only)] = &script.program.body[..] else {
            let message =
                "this expression needs statements of its own, which a decorator cannot hold";
            return Err(vec![
                Diagnostic::error(Code::UNSUPPORTED, range, message)
                    .with_hint("move it to a constant"),
            ]);
        };
        let mut printer = Codegen::new();
        printer.print_expression(&only.expression);
        let array = printer.into_source_text();
        Ok(array[1..array.len() - 1].trim().into())
    }

    pub(crate) fn settings(&self) -> &'a Settings {
        self.source.settings
    }

    /// How often a top-level name is read as a value.
    pub fn value_reads(&self, name: &str) -> usize {
        let symbol = self.scoping.get_root_binding(name.into());
        symbol.map_or(0, |symbol| {
            self.scoping.get_resolved_references(symbol).filter(|read| read.is_value()).count()
        })
    }

    /// The reference for a new identifier that nothing in the file declares.
    pub(crate) fn global_read(&mut self) -> ReferenceId {
        self.scoping.create_reference(Reference::new(
            NodeId::DUMMY,
            self.scoping.root_scope_id(),
            ReferenceFlags::Read,
        ))
    }

    /// Counts a top-level name as read, so that its import stays.
    pub(crate) fn keep(&mut self, name: &str) {
        if let Some(symbol) = self.scoping.get_root_binding(name.into()) {
            let read = Reference::new_with_symbol_id(
                NodeId::DUMMY,
                symbol,
                self.scoping.root_scope_id(),
                ReferenceFlags::Read,
            );
            let read = self.scoping.create_reference(read);
            self.scoping.add_resolved_reference(symbol, read);
        }
    }

    /// Applies `edits`, and settles what only other files can tell. It fails on what cannot be emitted.
    pub fn rewrite(&mut self, edits: &Edits) -> Attempt<()> {
        let mut program = oxc_allocator::TakeIn::take_in(&mut self.program, &self.allocator);
        let faults = Rewriter::run(self, edits, &mut program);
        self.program = program;
        if faults.is_empty() { Ok(()) } else { Err(faults) }
    }

    fn transform(&mut self) -> Attempt<()> {
        let settings = self.settings();
        let mut options = TransformOptions::default();
        options.typescript.only_remove_type_imports = settings.verbatim_imports;
        options.typescript.remove_class_fields_without_initializer = !settings.define_class_fields;
        options.typescript.rewrite_import_extensions =
            settings.rewrite_extensions.then_some(RewriteExtensionsMode::Rewrite);
        options.assumptions.set_public_class_fields = !settings.define_class_fields;
        options.decorator.legacy = settings.legacy_decorators;
        options.decorator.emit_decorator_metadata = settings.decorator_metadata;
        options.decorator.strict_null_checks = settings.strict_null_checks;
        let transformer = Transformer::new(self.allocator, self.module.source.path(), &options);
        let done =
            transformer.build_with_scoping(std::mem::take(&mut self.scoping), &mut self.program);
        if done.diagnostics.is_empty() {
            Ok(())
        } else {
            Err(done.diagnostics.iter().map(convert_error).collect())
        }
    }

    /// Strips the types and prints the rest.
    pub fn print(mut self) -> Attempt<Printed> {
        self.transform()?;
        let helpers = self.take_helpers()?;
        let comments = match self.settings().remove_comments {
            true => CommentOptions { normal: false, jsdoc: false, ..CommentOptions::default() },
            false => CommentOptions::default(),
        };
        let source_map_path = self.settings().source_maps.then(PathBuf::new);
        let printed = Codegen::new()
            .with_options(CodegenOptions { comments, source_map_path, ..CodegenOptions::default() })
            .build(&self.program);
        let map = printed
            .map
            .map(|map| (map.get_names().map(String::from).collect(), map.get_tokens().collect()));
        Ok(Printed { code: printed.code, helpers, map })
    }

    fn take_helpers(&mut self) -> Attempt<String> {
        let (mut helpers, mut unknown) = (String::new(), Vec::new());
        self.program.body.retain(|statement| {
            let Statement::ImportDeclaration(import) = statement else { return true };
            let Some(helper) = import
                .source
                .value
                .as_str()
                .strip_prefix(HELPERS_MODULE)
                .filter(|_| import.span.is_empty())
            else {
                return true;
            };
            match (
                HELPERS.iter().find(|(name, _)| *name == helper),
                import.specifiers.iter().flatten().next(),
            ) {
                (Some((_, definition)), Some(local)) => {
                    helpers.extend(["function ", local.local().name.as_str(), definition, "\n"])
                }
                _ => unknown.push(Diagnostic::error(
                    Code::UNSUPPORTED,
                    TextRange::default(),
                    format!("this file needs the helper `{helper}`"),
                )),
            }
            false
        });
        if unknown.is_empty() { Ok(helpers) } else { Err(unknown) }
    }
}

/// The names that JavaScript expressions read from outside, in alphabetical order.
pub fn free_names(expressions: &[&str]) -> Vec<String> {
    let text = format!("[{}]", expressions.join(", "));
    with_allocator(|allocator| {
        let (program, _) = parse(allocator, &text, SourceType::mjs());
        let scoping = SemanticBuilder::new().build(&program).semantic.into_scoping();
        let mut names: Vec<_> = scoping
            .root_unresolved_references()
            .keys()
            .map(|name| name.as_str().to_owned())
            .collect();
        names.sort_unstable();
        names
    })
}
