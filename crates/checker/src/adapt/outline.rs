//! All that is kept of one source's parse.

use ngcast_diagnostics::SmolStr;
use ngcast_files::SourceFile;
use ngcast_ts_program::syntax::{parse, source_type, with_allocator};
use oxc_ast::ast::{ExportDefaultDeclarationKind, Program, Statement, VariableDeclaration};
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;

use super::{
    cycles::{self, Declarations, TokenCall},
    interop, lost_types,
};
use crate::{config::Allowed, layer::Addition};

#[derive(Default)]
pub(super) struct Outline {
    pub(super) declarations: Declarations,
    pub(super) token_calls: Vec<TokenCall>,
    /// Those that do not depend on other files.
    pub(super) additions: Vec<Addition>,
    /// If the file starts with `// @ts-nocheck`: the names that it exports, as it calls them
    /// itself.
    pub(super) exports_if_unchecked: Option<Vec<SmolStr>>,
    pub(super) has_using: bool,
}

impl Outline {
    pub(super) fn of(source: &SourceFile, allowed: Allowed) -> Self {
        if source.path().extension().is_some_and(|it| it == "json") {
            return Self::default();
        }
        with_allocator(|allocator| {
            let (program, _) = parse(allocator, source.text(), source_type(source.path()));
            let (declarations, token_calls) = cycles::read(&program);
            let mut using = FindUsing(false);
            using.visit_program(&program);
            let mut additions = interop::additions(&program, allowed);
            if allowed.implicit_any {
                additions.extend(lost_types::additions(&program));
            }
            Self {
                declarations,
                token_calls,
                additions,
                exports_if_unchecked: is_unchecked(&program).then(|| exported_names(&program)),
                has_using: using.0,
            }
        })
    }
}

fn is_unchecked(program: &Program<'_>) -> bool {
    let start = program.body.first().map_or(u32::MAX, |first| first.span().start);
    let leading = program.comments.iter().take_while(|it| it.span.end <= start);
    leading.filter(|it| it.is_line()).any(|comment| {
        let content = comment.content_span().source_text(program.source_text);
        content.trim_start_matches('/').split([' ', '\t', ':']).find(|word| !word.is_empty())
            == Some("@ts-nocheck")
    })
}

fn exported_names(program: &Program<'_>) -> Vec<SmolStr> {
    let mut names = Vec::new();
    for statement in &program.body {
        match statement {
            Statement::ExportDeclaration(export) => {
                names.extend(export.declaration.id().map(|id| id.name.as_str().into()));
            }
            Statement::ExportNamedDeclaration(export) => {
                names.extend(export.specifiers.iter().map(|it| it.local.name().as_str().into()));
            }
            Statement::ExportDefaultDeclaration(export) => match &export.declaration {
                ExportDefaultDeclarationKind::ClassDeclaration(class) => {
                    names.extend(class.id.as_ref().map(|id| id.name.as_str().into()));
                }
                ExportDefaultDeclarationKind::Identifier(id) => names.push(id.name.as_str().into()),
                _ => {}
            },
            _ => {}
        }
    }
    names
}

struct FindUsing(bool);

impl<'a> Visit<'a> for FindUsing {
    fn visit_variable_declaration(&mut self, declaration: &VariableDeclaration<'a>) {
        self.0 |= declaration.kind.is_using();
        walk::walk_variable_declaration(self, declaration);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(text: &str) -> Outline {
        Outline::of(&SourceFile::new("a.ts", text), Allowed::default())
    }

    #[test]
    fn only_a_leading_line_comment_turns_checks_off() {
        let body = "export class A {} class B {} class C {} export { B as D }";
        let exports = |text: String| outline(&text).exports_if_unchecked;
        assert_eq!(exports(format!("/* a */\n// @ts-nocheck: old\n{body}")).unwrap(), ["A", "B"]);
        assert_eq!(exports(format!("/* @ts-nocheck */{body}")), None);
        assert_eq!(exports(format!("{body}\n// @ts-nocheck")), None);
    }

    #[test]
    fn using_is_found_in_code_only() {
        assert!(outline("function f() { using a = g(); }").has_using);
        assert!(!outline("const using = 'using a = g()';").has_using);
    }
}
