//! Members whose type TypeScript 7 takes to depend on itself, where TypeScript 5 and 6 do not.
//!
//! ```ts
//! class Cell<T> { table = inject(Table) }
//! class Table<T> { active?: Cell<T> }
//! ```
//!
//! The call compares `Table<any>` with `Table<unknown>`. That looks at the members of `Table`, then
//! at those of `Cell`, and so comes back to `table`, which becomes `any`. So the call is moved into
//! a function, which is checked later, and a copy that needs no comparison gives the type:
//!
//! ```ts
//! table = {check: () => {inject(Table)}, type: inject(null! as AbstractType<Table<any>>)}.type
//! ```

use std::hash::BuildHasher;

use ngcast_ts_program::syntax::dotted_path;
use oxc_ast::{AstKind, ast::*};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::layer::Addition;

/// The functions of `@angular/core` that take a token.
const TAKERS: [&str; 5] =
    ["inject", "viewChild", "viewChildren", "contentChild", "contentChildren"];

/// The hash of a name. Names are not resolved: one that stands for two things only makes a call
/// be moved that need not be.
type Name = u64;

/// The names of one file.
#[derive(Default)]
pub(super) struct Declarations {
    /// Each declared name, with those that its declaration mentions.
    mentions: Vec<(Name, Vec<Name>)>,
    generic_types: Vec<Name>,
}

/// `inject(Table)` or a query, in the initializer of a member that has no declared type.
pub(super) struct TokenCall {
    /// The class of the member.
    owner: Name,
    span: Span,
    /// The first argument and `read`, where they are plain names.
    tokens: Vec<Span>,
    has_type_arguments: bool,
    /// Those in the type arguments, or else in the tokens.
    names: Vec<Name>,
}

/// The [`Declarations`] of a whole project.
#[derive(Default)]
pub(super) struct Mentions {
    by_name: FxHashMap<Name, Vec<Name>>,
    generic_types: FxHashSet<Name>,
}

impl Mentions {
    pub(super) fn of<'d>(files: impl IntoIterator<Item = &'d Declarations>) -> Self {
        let mut all = Self::default();
        for file in files {
            all.generic_types.extend(&file.generic_types);
            for (name, mentioned) in &file.mentions {
                all.by_name.entry(*name).or_default().extend(mentioned);
            }
        }
        all
    }

    /// Whether the call names a generic type from which its own class can be reached.
    pub(super) fn lead_back(&self, call: &TokenCall) -> bool {
        let mut pending = call.names.clone();
        pending.retain(|name| self.generic_types.contains(name));
        let mut seen = FxHashSet::default();
        while let Some(name) = pending.pop() {
            if name == call.owner {
                return true;
            }
            if seen.insert(name) {
                pending.extend(self.by_name.get(&name).into_iter().flatten());
            }
        }
        false
    }
}

impl TokenCall {
    pub(super) fn additions(&self, text: &str) -> [Addition; 2] {
        let (mut copy, mut copied) = (String::new(), self.span.start);
        for token in &self.tokens {
            copy += Span::new(copied, token.start).source_text(text);
            let name = token.source_text(text);
            if self.has_type_arguments {
                copy += "null! as any";
            } else {
                // A class's `prototype` has `any` for each type parameter.
                copy += &format!(
                    "null! as typeof {name} extends {{prototype: infer P}} \
                     ? import('@angular/core').AbstractType<P> : typeof {name}"
                );
            }
            copied = token.end;
        }
        copy += Span::new(copied, self.span.end).source_text(text);
        [
            Addition::opening(self.span.start, "{check: () => {"),
            Addition::inline(self.span.end, format!("}}, type: {copy}}}.type")),
        ]
    }
}

pub(super) fn read(program: &Program<'_>) -> (Declarations, Vec<TokenCall>) {
    let mut reader = Reader { core_names: core_names(program), ..Reader::default() };
    for statement in &program.body {
        reader.visit_statement(statement);
        let mut mentioned = std::mem::take(&mut reader.mentioned);
        mentioned.sort_unstable();
        mentioned.dedup();
        // The first name carries the list for the others, so that its size counts once.
        if let Some((&first, others)) = reader.declared.split_first() {
            reader.found.mentions.push((first, mentioned));
            reader.found.mentions.extend(others.iter().map(|&name| (name, vec![first])));
        }
        reader.declared.clear();
    }
    (reader.found, reader.calls)
}

/// What each name that is imported from `@angular/core` stands for; nothing for `import * as`.
fn core_names<'a>(program: &Program<'a>) -> FxHashMap<&'a str, Option<&'a str>> {
    let mut names = FxHashMap::default();
    for statement in &program.body {
        if let Statement::ImportDeclaration(import) = statement
            && import.source.value == "@angular/core"
        {
            for specifier in import.specifiers.iter().flatten() {
                let imported = match specifier {
                    ImportDeclarationSpecifier::ImportSpecifier(it) => {
                        Some(it.imported.name().as_str())
                    }
                    _ => None,
                };
                names.insert(specifier.local().name.as_str(), imported);
            }
        }
    }
    names
}

fn name_of(text: &str) -> Name {
    FxBuildHasher.hash_one(text)
}

#[derive(Default)]
struct Reader<'a> {
    core_names: FxHashMap<&'a str, Option<&'a str>>,
    /// By the statement that is being read.
    declared: Vec<Name>,
    mentioned: Vec<Name>,
    /// The class that is being read.
    class: Name,
    /// Whether a member's type is inferred from the expression that is being read.
    is_in_initializer: bool,
    /// How many functions are open.
    depth: usize,
    found: Declarations,
    calls: Vec<TokenCall>,
}

impl<'a> Reader<'a> {
    fn declare_type(&mut self, name: &str, is_generic: bool) {
        self.declared.push(name_of(name));
        if is_generic {
            self.found.generic_types.push(name_of(name));
        }
    }

    /// `import { A as B }` and `export { A as B }`.
    fn rename(&mut self, old: &str, new: &str) {
        if old != new {
            self.found.mentions.push((name_of(new), vec![name_of(old)]));
            // Whether it is generic shows only in the other file.
            self.found.generic_types.push(name_of(new));
        }
    }

    fn takes_token(&self, callee: &Expression<'a>) -> bool {
        let Some(path) = dotted_path(callee) else { return false };
        let (function, rest) = match (self.core_names.get(path[0]), &path[1..]) {
            (Some(Some(function)), rest) | (Some(None), [function, rest @ ..]) => (function, rest),
            _ => return false,
        };
        TAKERS.contains(function) && matches!(rest, [] | ["required"])
    }

    fn token_call(&mut self, call: &CallExpression<'a>) -> TokenCall {
        let mut arguments = call.arguments.iter().map(Argument::as_expression);
        let mut tokens = Vec::from_iter(arguments.next().flatten());
        if let Some(Some(Expression::ObjectExpression(options))) = arguments.next() {
            let properties = options.properties.iter().filter_map(|it| it.as_property());
            let read = properties.filter(|it| !it.shorthand && it.key.is_specific_id("read"));
            tokens.extend(read.map(|it| &it.value));
        }
        tokens.retain(|token| dotted_path(token).is_some());

        let first_name = self.mentioned.len();
        match &call.type_arguments {
            Some(arguments) => self.visit_ts_type_parameter_instantiation(arguments),
            None => tokens.iter().for_each(|token| self.visit_expression(token)),
        }
        TokenCall {
            owner: self.class,
            span: call.span,
            tokens: tokens.iter().map(|token| token.span()).collect(),
            has_type_arguments: call.type_arguments.is_some(),
            names: self.mentioned[first_name..].to_vec(),
        }
    }

    fn with_initializer(&mut self, is_in_initializer: bool, read: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.is_in_initializer, is_in_initializer);
        read(self);
        self.is_in_initializer = outer;
    }

    fn in_function(&mut self, read: impl FnOnce(&mut Self)) {
        self.depth += 1;
        self.with_initializer(false, read);
        self.depth -= 1;
    }
}

impl<'a> Visit<'a> for Reader<'a> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::IdentifierReference(it) => self.mentioned.push(name_of(&it.name)),
            // `parts.Table`
            AstKind::StaticMemberExpression(it) if it.object.is_identifier_reference() => {
                self.mentioned.push(name_of(&it.property.name));
            }
            AstKind::TSQualifiedName(it) => self.mentioned.push(name_of(&it.right.name)),
            AstKind::TSInterfaceDeclaration(it) => {
                self.declare_type(&it.id.name, it.type_parameters.is_some());
            }
            AstKind::TSTypeAliasDeclaration(it) => {
                self.declare_type(&it.id.name, it.type_parameters.is_some());
            }
            AstKind::VariableDeclarator(it) if self.depth == 0 => {
                self.declared.extend(it.id.get_identifier_name().map(|name| name_of(&name)));
            }
            AstKind::ImportSpecifier(it) => self.rename(&it.imported.name(), &it.local.name),
            AstKind::ImportDefaultSpecifier(it) => self.rename("default", &it.local.name),
            AstKind::ExportSpecifier(it) => self.rename(&it.local.name(), &it.exported.name()),
            AstKind::ExportDefaultDeclaration(_) => self.declared.push(name_of("default")),
            _ => {}
        }
    }

    fn visit_class(&mut self, class: &Class<'a>) {
        let name = class.id.as_ref().map_or("default", |id| id.name.as_str());
        self.declare_type(name, class.type_parameters.is_some());
        // All the names of a statement lead to its first.
        self.class = self.declared[0];
        self.with_initializer(false, |reader| walk::walk_class(reader, class));
    }

    fn visit_property_definition(&mut self, member: &PropertyDefinition<'a>) {
        let is_inferred = !member.r#static && member.type_annotation.is_none();
        self.visit_decorators(&member.decorators);
        if let Some(annotation) = &member.type_annotation {
            self.visit_ts_type_annotation(annotation);
        }
        if let Some(value) = &member.value {
            self.with_initializer(is_inferred, |reader| reader.visit_expression(value));
        }
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if self.is_in_initializer && self.takes_token(&call.callee) {
            let found = self.token_call(call);
            if !found.tokens.is_empty() {
                self.calls.push(found);
            }
            self.with_initializer(false, |reader| walk::walk_call_expression(reader, call));
        } else {
            walk::walk_call_expression(self, call);
        }
    }

    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        if self.depth == 0 {
            self.declared.extend(function.id.as_ref().map(|id| name_of(&id.name)));
        }
        self.in_function(|reader| walk::walk_function(reader, function, flags));
    }

    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        self.in_function(|reader| walk::walk_arrow_function_expression(reader, arrow));
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::{adapt::adapted, config::Allowed};

    const IMPORTS: &str = "import { inject as get, viewChild } from '@angular/core';
        import * as ng from '@angular/core'; import { inject } from 'other';";

    /// What becomes of a member of `Cell`.
    fn member(text: &str) -> String {
        let start = format!(
            "{IMPORTS} class Table<T> {{ row?: Row<T> }} type Row<T> = Cell<T>[];
            class Apart<T> {{}} class Plain {{ cell?: Cell<1> }} class Cell<T> {{"
        );
        let whole = adapted(&format!("{start}{text}}}"), Allowed::default());
        whole[start.len()..whole.len() - 1].into()
    }

    #[test]
    fn the_call_stays_and_a_copy_gives_the_type() {
        expect!["a = {check: () => {get<Table<T>>(Table, {})}, type: get<Table<T>>(null! as any, {})}.type.row"]
            .assert_eq(&member("a = get<Table<T>>(Table, {}).row"));
        for text in ["a = ng.inject(parts.Table)", "a = viewChild.required('b', {read: Table})"] {
            assert!(member(text).contains("AbstractType<P>"), "{text}");
        }
    }

    #[test]
    fn what_cannot_lead_back_is_left_alone() {
        let members = [
            "a = get(Apart)",
            "a = get(Plain)",
            "a = inject(Table)",
            "a = get(Table())",
            "a = 'get<Table<T>>(Table)'",
            "a = () => get(Table)",
            "a: Table<T> = get(Table)",
            "static a = get(Table)",
        ];
        for text in members {
            assert_eq!(member(text), text);
        }
    }
}
