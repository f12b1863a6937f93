//! Injection tokens that are generic classes, on which the versions of TypeScript disagree.
//!
//! This keeps `inject(Table)` and `viewChild(Table)` at `Table<any>` as Angular's own TypeScript has it.
//! `ProviderToken` is a union. Its `Type` infers `Table<unknown>` and its `AbstractType` infers `Table<any>`, and
//! their order decides. TypeScript 7 orders a union by name, so `AbstractType` is given a name that sorts last. No
//! augmentation can do that. A probe shows whether it worked, however Angular words its declarations.

use std::{path::Path, sync::Arc};

use ngcast_diagnostics::{Code, Diagnostic, TextRange};
use ngcast_files::{Disk, SourceFile};

use crate::{locate, protocol::Finding};

/// The functions that take a token.
const TAKERS: [&str; 5] =
    ["inject", "viewChild", "viewChildren", "contentChild", "contentChildren"];

/// A module in which TypeScript finds a value that is not assignable, unless the order is right.
pub(crate) const PROBE: &str = "import { inject } from '@angular/core';
declare class Table<T> { row: T; show?: (row: T) => void }
export const row: number = inject(Table).row;";

/// The file of `@angular/core` that declares `ProviderToken`, as TypeScript 7 should read it.
pub(crate) fn reordered(folder: &Path) -> Option<Arc<SourceFile>> {
    let core = locate::installed(&Disk, folder, "@angular/core")?;
    let files =
        [core.join("types"), core].into_iter().flat_map(|folder| locate::entries(&Disk, &folder));
    files.filter(|path| path.extension().is_some_and(|it| it == "ts")).find_map(|path| {
        let text = reorder(&ngcast_files::read_text(&path).ok()?)?;
        Some(SourceFile::new(path, text))
    })
}

/// What a finding in the [`PROBE`] means to the user, if anything.
pub(crate) fn translate(finding: &Finding) -> Option<Diagnostic> {
    const NOT_ASSIGNABLE: u32 = 2322;
    let message = "with this `@angular/core`, `inject` and queries give a generic class `unknown` arguments where \
        ngc gives `any`, so some errors may be false";
    let warning = Diagnostic::warning(Code::UNKNOWN_PROVIDER_TOKEN, TextRange::default(), message);
    (finding.code == NOT_ASSIGNABLE)
        .then(|| warning.with_hint("name the type, as in `inject<Table<any>>(Table)`"))
}

/// Where the token ends in each `inject<Table<T>>(Table)`, or in such a query, so that it can be cast to `any`.
///
/// That token always fits. Yet to see so, TypeScript 7 looks at the members of `Table`, and if they lead back to the
/// member that is being injected it reports a cycle, which Angular's own TypeScript does not.
pub(crate) fn redundant_checks(source: &str) -> impl Iterator<Item = usize> {
    const LONGEST_TYPE: usize = 512;
    source.match_indices(">>(").filter_map(|(at, opening)| {
        let arguments = source[at + opening.len()..].trim_start();
        let rest = arguments
            .trim_start_matches(|it: char| it.is_alphanumeric() || matches!(it, '_' | '$' | '.'));
        let token = &arguments[..arguments.len() - rest.len()];
        let before = &source[source.floor_char_boundary(at.saturating_sub(LONGEST_TYPE))..at];
        let callee = before.rsplit_once(&format!("<{token}<"))?.0.trim_end_matches(".required");
        let is_whole = rest.trim_start().starts_with([',', ')']);
        (is_whole && TAKERS.iter().any(|taker| callee.ends_with(taker)))
            .then(|| source.len() - rest.len())
    })
}

/// Whether an error that is followed by `rest` is that same false cycle, where the token cannot be cast because the
/// member's type is inferred from it.
pub(crate) fn is_false_cycle(finding: &Finding, rest: &str) -> bool {
    const IN_ITS_OWN_INITIALIZER: u32 = 7022;
    let callee = || Some(rest.trim_start().strip_prefix('=')?.split_once(['<', '('])?.0.trim());
    finding.code == IN_ITS_OWN_INITIALIZER
        && callee().is_some_and(|it| TAKERS.contains(&it.trim_end_matches(".required")))
}

fn reorder(text: &str) -> Option<String> {
    let (before, rest) = text.split_at(text.find("type ProviderToken<")?);
    let (union, after) = rest.split_once(';')?;
    let union = union
        .contains("AbstractType<")
        .then(|| union.replace("AbstractType<", "_AbstractType<"))?;
    Some(format!("{before}{union}; interface _AbstractType<T> extends AbstractType<T> {{}}{after}"))
}

#[test]
fn only_the_union_is_changed_however_it_is_laid_out() {
    let text = "let a: AbstractType<1>;\ndeclare type ProviderToken<V> =\r\n | AbstractType<V>\r\n | Type<V>;\nlet b;";
    let expected = "let a: AbstractType<1>;\ndeclare type ProviderToken<V> =\r\n | _AbstractType<V>\r\n | Type<V>; \
        interface _AbstractType<T> extends AbstractType<T> {}\nlet b;";
    assert_eq!(reorder(text).unwrap(), expected);
    assert_eq!(reorder("type ProviderToken<T> = Type<T>;"), None);
}

#[test]
fn only_a_token_that_is_the_written_class_needs_no_check() {
    let marked = "inject<A<T>>(A|); viewChild.required<b.A<() => T>>(\n b.A|, {}); \
        inject<A<T>>(B); inject<A<T>>(A()); inject<A<T>>(); other<A<T>>(A); inject<A>(A)";
    let mut text = marked.replace('|', "");
    redundant_checks(&text.clone())
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
        .for_each(|end| text.insert(end, '|'));
    assert_eq!(text, marked);
}

#[test]
fn only_a_cycle_through_a_token_is_false() {
    let finding =
        serde_json::from_str(r#"{"pos": 0, "end": 0, "code": 7022, "text": ""}"#).unwrap();
    let rests =
        [" = inject(A);", " =\n viewChild.required<A>(A)", " = a; inject(A)", " = computed(f)"];
    assert_eq!(rests.map(|rest| is_false_cycle(&finding, rest)), [true, true, false, false]);
}
