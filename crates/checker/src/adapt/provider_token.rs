//! Keeps `inject(Table)` and `viewChild(Table)` at `Table<any>`, as TypeScript 5 and 6 have it.
//!
//! `ProviderToken` is a union. Its `Type` infers `Table<unknown>` and its `AbstractType` infers
//! `Table<any>`, and their order decides. TypeScript 7 orders a union by name, so `AbstractType` is
//! given a name that sorts last. No augmentation can do that. A probe shows whether it worked,
//! however Angular words its declarations.

use std::{path::Path, sync::Arc};

use ngcast_diagnostics::{Code, Diagnostic, TextRange};
use ngcast_files::{FileSystem, SourceFile};
use ngcast_ts_program::syntax::{parse, source_type, with_allocator};
use oxc_ast::ast::{TSType, TSTypeAliasDeclaration, TSTypeName};
use oxc_ast_visit::Visit;

use crate::{layer::Addition, locate, protocol::Finding};

/// A module in which TypeScript finds a value that is not assignable, unless the order is right.
pub(crate) const PROBE: &str = "import { inject } from '@angular/core';
declare class Table<T> { row: T; show?: (row: T) => void }
export const row: number = inject(Table).row;";

/// The declaration of `ProviderToken` in `@angular/core`.
pub(super) struct ProviderToken {
    pub(super) file: Arc<SourceFile>,
    /// Where `AbstractType` starts in the union.
    member: u32,
    /// Where the declaration ends.
    end: u32,
}

impl ProviderToken {
    pub(super) fn find(files: &dyn FileSystem, folder: &Path) -> Option<Self> {
        let core = locate::installed(files, folder, "@angular/core")?;
        let paths = [core.join("types"), core].map(|folder| locate::entries(files, &folder));
        let mut declarations =
            paths.iter().flatten().filter(|path| path.extension().is_some_and(|it| it == "ts"));
        declarations
            .find_map(|path| Self::within(SourceFile::new(path, files.read_text(path).ok()?)))
    }

    fn within(file: Arc<SourceFile>) -> Option<Self> {
        let mut search = Search(None);
        with_allocator(|allocator| {
            search.visit_program(&parse(allocator, file.text(), source_type(file.path())).0);
        });
        search.0.map(|(member, end)| Self { file, member, end })
    }

    /// Whether no other version of Angular has been installed since.
    pub(super) fn is_current(&self, files: &dyn FileSystem) -> bool {
        files.read_text(self.file.path()).is_ok_and(|text| text == self.file.text())
    }

    pub(super) fn additions(&self) -> Vec<Addition> {
        let twin = "interface _AbstractType<T> extends AbstractType<T> {}";
        vec![
            Addition::inline(self.member, "_".into()),
            Addition::inline(self.end, format!("\n{twin}")),
        ]
    }
}

/// What a finding in the [`PROBE`] means to the user, if anything.
pub(crate) fn translate_probe(finding: &Finding) -> Option<Diagnostic> {
    const NOT_ASSIGNABLE: u32 = 2322;
    if finding.code != NOT_ASSIGNABLE {
        return None;
    }
    let message = "with this `@angular/core`, `inject` and queries give a generic class `unknown` \
        arguments where ngc gives `any`, so some errors may be false";
    let warning = Diagnostic::warning(Code::UNKNOWN_PROVIDER_TOKEN, TextRange::default(), message);
    Some(warning.with_hint("name the type, as in `inject<Table<any>>(Table)`"))
}

struct Search(Option<(u32, u32)>);

impl<'a> Visit<'a> for Search {
    fn visit_ts_type_alias_declaration(&mut self, alias: &TSTypeAliasDeclaration<'a>) {
        let TSType::TSUnionType(union) = &alias.type_annotation else { return };
        for member in &union.types {
            if let TSType::TSTypeReference(reference) = member
                && let TSTypeName::IdentifierReference(name) = &reference.type_name
                && alias.id.name == "ProviderToken"
                && name.name == "AbstractType"
            {
                self.0 = Some((name.span.start, alias.span.end));
            }
        }
    }
}

#[test]
fn only_the_union_is_changed_however_it_is_laid_out() {
    let changed = |text: &str| {
        let token = ProviderToken::within(SourceFile::new("a.d.ts", text))?;
        Some(crate::layer::LayerFile::edited(&token.file, token.additions()).text)
    };
    let start =
        "/* type ProviderToken<T> = AbstractType<T>; */ declare type ProviderToken<V> =\r\n |";
    assert_eq!(
        changed(&format!("{start} AbstractType<V> | Type<V>;")).unwrap(),
        format!(
            "{start} _AbstractType<V> | Type<V>;\ninterface _AbstractType<T> extends AbstractType<T> {{}}"
        )
    );
    assert_eq!(changed("type ProviderToken<T> = Type<T>;"), None);
}
