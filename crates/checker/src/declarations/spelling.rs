//! Makes TypeScript 7 spell the types in a `.d.ts` file as earlier versions do, so that a
//! library's API reads the same whichever compiler built it.

use ngcast_files::SourceFile;
use ngcast_ts_program::syntax::{parse, source_type, with_allocator};
use oxc_ast::ast::{
    AssignmentExpression, BindingPattern, Declaration, Expression, Program, Statement,
    TSNamespaceDeclaration, TSNamespaceDeclarationBody, VariableDeclarator,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;
use rustc_hash::FxHashSet;

use crate::layer::Addition;

/// The result has type errors, so it is only for writing declarations.
pub(super) fn additions(source: &SourceFile) -> Vec<Addition> {
    if source.path().extension().is_some_and(|it| it == "json") {
        return Vec::new();
    }
    with_allocator(|allocator| {
        let (program, _) = parse(allocator, source.text(), source_type(source.path()));
        let mut variables = Vec::new();
        gather_variables(&program.body, &mut variables);
        let mut additions = spell_out_functions(&program, &variables);
        additions.extend(variables.iter().filter_map(|it| split_pattern(&it.id)));
        additions
    })
}

/// Those that a `.d.ts` file can declare: at the top, and in namespaces.
fn gather_variables<'p, 'a>(
    statements: &'p [Statement<'a>],
    found: &mut Vec<&'p VariableDeclarator<'a>>,
) {
    for statement in statements {
        let declaration = match statement {
            Statement::ExportDeclaration(export) => Some(&export.declaration),
            _ => statement.as_declaration(),
        };
        match declaration {
            Some(Declaration::VariableDeclaration(it)) => found.extend(&it.declarations),
            Some(Declaration::TSNamespaceDeclaration(it)) => gather_variables(body(it), found),
            _ => {}
        }
    }
}

fn body<'p, 'a>(namespace: &'p TSNamespaceDeclaration<'a>) -> &'p [Statement<'a>] {
    match &namespace.body {
        TSNamespaceDeclarationBody::TSModuleBlock(block) => &block.body,
        TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => body(inner),
    }
}

/// ```ts
/// export const [token, provide] = createState();
/// export declare const [token, provide]: State<Tab>;           // TypeScript 7
/// export declare const token: Token<Tab>, provide: Provider;   // before
/// ```
///
/// TypeScript 7 writes the second form for a pattern that has a default value, so this adds one
/// that binds no name. It goes as late as it can, so that names keep their columns in a map.
fn split_pattern(pattern: &BindingPattern<'_>) -> Option<Addition> {
    let (at, text) = match pattern {
        BindingPattern::ArrayPattern(array) => match &array.rest {
            Some(rest) => (rest.span.end, ", [] = 0"),
            None => (array.elements.iter().flatten().last()?.span().end, ", [] = 0"),
        },
        BindingPattern::ObjectPattern(object) => match &object.rest {
            Some(rest) => (rest.span.start, "$ngcast: [] = 0, "),
            None => (object.properties.last()?.span.end, ", $ngcast: [] = 0"),
        },
        _ => return None,
    };
    Some(Addition::inline(at, text.into()))
}

/// ```ts
/// const flag = (on: boolean) => (on ? 1 : 0);
/// export class Tab { format = flag; }
/// format: typeof flag;              // TypeScript 7, which then declares `flag` too
/// format: (on: boolean) => 0 | 1;   // before
/// ```
///
/// TypeScript 7 writes the second form for a function in parentheses.
fn spell_out_functions(program: &Program<'_>, variables: &[&VariableDeclarator]) -> Vec<Addition> {
    let mut functions = Vec::new();
    for variable in variables {
        if let Some(name) = variable.id.get_identifier_name()
            && let Some(value) = &variable.init
            && value.is_function()
        {
            functions.push((name, value.span()));
        }
    }
    if functions.is_empty() {
        return Vec::new();
    }
    // `flag.label = 'x'` declares a member only if the function has no parentheses.
    let mut assigned = AssignedObjects::default();
    assigned.visit_program(program);
    let mut additions = Vec::new();
    for (name, span) in functions {
        if !assigned.0.contains(name.as_str()) {
            additions.push(Addition::opening(span.start, "("));
            additions.push(Addition::inline(span.end, ")".into()));
        }
    }
    additions
}

/// The `a` of each `a.b = c`.
#[derive(Default)]
struct AssignedObjects<'a>(FxHashSet<&'a str>);

impl<'a> Visit<'a> for AssignedObjects<'a> {
    fn visit_assignment_expression(&mut self, assignment: &AssignmentExpression<'a>) {
        if let Some(member) = assignment.left.as_member_expression()
            && let Expression::Identifier(object) = member.object()
        {
            self.0.insert(object.name.as_str());
        }
        walk::walk_assignment_expression(self, assignment);
    }
}
