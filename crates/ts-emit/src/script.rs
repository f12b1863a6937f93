//! A file, or one expression of it, on its way to JavaScript.

use std::path::PathBuf;

use memchr::memchr;
use ngcast_diagnostics::{Code, Diagnostic, TextRange, TextSize, range};
use ngcast_ts_program::{
    evaluate::Evaluator,
    syntax::{parse, source_type, with_allocator},
};
use oxc_allocator::Allocator;
use oxc_ast::ast::{ImportOrExportKind, Program, Statement};
use oxc_codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc_semantic::SemanticBuilder;
use oxc_span::{SPAN, SourceType};
use oxc_str::Ident;

use crate::{
    Extension, Hole, Rewriter, Settings, marks, nodes::Nodes, scopes::Binding, splice::Printed,
};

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

/// What to change in a file, beyond what TypeScript does.
#[derive(Default)]
pub struct Edits {
    /// Where the bodies of the classes that get [holes](Hole) start, in rising order.
    pub classes: Vec<TextSize>,
    /// The starts of the decorators to remove, in rising order.
    pub decorators: Vec<u32>,
}

/// The names that mean members of a namespace's object at some place, each with that object.
#[derive(Clone, Default)]
pub struct NamespaceMembers<'a>(Vec<(Ident<'a>, &'a str)>);

/// A file that is JavaScript now, but for the choice of the imports that stay.
pub struct Script<'a> {
    rewriter: Rewriter<'a>,
    program: Program<'a>,
    /// Whether the source has an import or an export.
    is_module: bool,
}

type Attempt<T> = Result<T, Vec<Diagnostic>>;

impl<'a> Script<'a> {
    /// Parses the file again, and lowers it. It must have parsed without an error before.
    ///
    /// # Errors
    /// If it holds what cannot be emitted.
    pub fn lower(allocator: &'a Allocator, source: Source<'a>, edits: Edits) -> Attempt<Self> {
        let text = source.evaluator.module.source.text();
        if let Some(at) = memchr(0, text.as_bytes()) {
            return Err(vec![Diagnostic::error(
                Code::NOT_TEXT,
                range(at, at + 1),
                "the file holds NUL",
            )]);
        }
        Self::walk(Rewriter::new(Nodes(allocator), source, edits, text, 0), text)
    }

    fn walk(mut rewriter: Rewriter<'a>, text: &'a str) -> Attempt<Self> {
        let (mut program, _) =
            parse(rewriter.nodes.0, text, source_type(rewriter.module.source.path()));
        let is_module = program.body.iter().any(Statement::is_module_declaration);
        rewriter.declare_imports(&program.body);
        rewriter.body(&mut program.body);
        program.source_type = program.source_type.with_javascript(true);
        if !rewriter.faults.is_empty() {
            return Err(rewriter.faults);
        }
        Ok(Self { rewriter, program, is_module })
    }

    /// The JavaScript of `text`, an expression that is read at `place` in the file, fit to stand as
    /// an argument.
    ///
    /// # Errors
    /// If it holds what cannot be emitted.
    pub fn expression(
        allocator: &'a Allocator,
        source: Source<'a>,
        (text, place): (&str, TextRange),
        members: &NamespaceMembers<'a>,
    ) -> Attempt<String> {
        let text = allocator.alloc_concat_strs_array(["[", text, "]"]);
        let origin = u32::from(place.start()).saturating_sub(1);
        let mut rewriter = Rewriter::new(Nodes(allocator), source, Edits::default(), text, origin);
        for &(name, object) in &members.0 {
            rewriter.scopes.declare(name, Binding::Member(object));
        }
        let script = Self::walk(rewriter, text)?;
        let needs_helpers = !script.rewriter.additions.helper_definitions().is_empty();
        let ([Statement::ExpressionStatement(only)], false) =
            (&script.program.body[..], needs_helpers)
        else {
            let message =
                "this expression needs statements of its own, which a decorator cannot hold";
            let fault = Diagnostic::error(Code::UNSUPPORTED, place, message);
            return Err(vec![fault.with_hint("move it to a constant")]);
        };
        let mut printer = Codegen::new();
        printer.print_expression(&only.expression);
        let mut array = printer.into_source_text();
        marks::resolve(&mut array, &[]);
        Ok(array[1..array.len() - 1].trim().into())
    }

    /// How often an imported name is read as a value, in removed decorators too.
    pub fn value_reads(&self, name: &'a str) -> usize {
        self.rewriter.scopes.reads_of(name.into())
    }

    /// What bare names mean in the class with this index in [`Edits::classes`], if it lies in a
    /// namespace. Code for its holes must go through [`expression`](Self::expression) with them.
    pub fn namespace_members(&self, class: usize) -> Option<NamespaceMembers<'a>> {
        self.rewriter.class_members.get(&class).cloned().map(NamespaceMembers)
    }

    /// Prints the file. `lazy` has the places of the specifiers of imports to remove, and `tokens`
    /// the imported names that stay although nothing reads them or their import is lazy.
    pub fn print(self, lazy: &[TextRange], tokens: &[&str]) -> Printed<'a> {
        let Self { mut rewriter, mut program, is_module } = self;
        let (nodes, body) = (rewriter.nodes, &mut program.body);
        body.retain_mut(|statement| match statement {
            Statement::ImportDeclaration(import) => rewriter.prune_import(import, lazy, tokens),
            _ => true,
        });
        if is_module && !body.iter().any(Statement::is_module_declaration) {
            let kind = ImportOrExportKind::Value;
            body.push(Statement::new_export_named_declaration(SPAN, [], kind, &rewriter.ast));
        }
        let is_import =
            |statement: &Statement| matches!(statement, Statement::ImportDeclaration(_));
        let leading = body.iter().take_while(|statement| is_import(statement)).count();
        let last = body.iter().rposition(is_import).map_or(0, |last| last + 1);
        let mut hole = |hole| nodes.statement(SPAN, nodes.name(rewriter.hole(hole)));
        body.insert(last, hole(Hole::Imports));
        body.insert(leading + usize::from(leading == last), hole(Hole::Constants));

        let comments = match rewriter.settings.remove_comments {
            true => CommentOptions { normal: false, jsdoc: false, ..CommentOptions::default() },
            false => CommentOptions::default(),
        };
        let source_map_path = rewriter.settings.source_maps.then(PathBuf::new);
        let options = CodegenOptions { comments, source_map_path, ..CodegenOptions::default() };
        let printed = Codegen::new().with_options(options).build(&program);
        let mut code = printed.code;
        let holes = marks::resolve(&mut code, &rewriter.holes);
        Printed { code, holes, helpers: rewriter.additions.helper_definitions(), map: printed.map }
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
