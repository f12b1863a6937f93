//! Keeps `inject(Table)` and `viewChild(Table)` at `Table<any>` for a generic class, as Angular's own TypeScript has it.
//!
//! `ProviderToken` is a union. Its `Type` infers `Table<unknown>` and its `AbstractType` infers `Table<any>`, and
//! their order decides. TypeScript 7 orders a union by name, so `AbstractType` is given a name that sorts last.

use std::{fs, path::Path, sync::Arc};

use ngcast_files::SourceFile;

use crate::locate;

const WRITTEN: &str = "type ProviderToken<T> = Type<T> | AbstractType<T> | InjectionToken<T>;";
const REORDERED: &str = "type ProviderToken<T> = Type<T> | _AbstractType<T> | InjectionToken<T>; \
    interface _AbstractType<T> extends AbstractType<T> {}";

/// The file of `@angular/core` that declares `ProviderToken`, as TypeScript 7 should read it.
pub(crate) fn reordered(folder: &Path) -> Option<Arc<SourceFile>> {
    let core = locate::node_modules(folder).find_map(|folder| fs::canonicalize(folder.join("@angular/core")).ok())?;
    let files = [core.join("types"), core].into_iter().flat_map(|folder| locate::entries(&folder));
    files.filter(|path| path.extension().is_some_and(|it| it == "ts")).find_map(|path| {
        let text = ngcast_files::read_text(&path).ok().filter(|text| text.contains(WRITTEN))?;
        Some(SourceFile::new(path, text.replacen(WRITTEN, REORDERED, 1)))
    })
}
