//! A source that is replaced by one in another folder. The imports and templates of that one start
//! from its own folder, so its text cannot stand in the other's place. It is re-exported instead.

use std::path::Path;

use ngcast_files::paths;
use oxc_allocator::Allocator;
use oxc_parser::Parser;
use oxc_span::SourceType;

/// Whether `old` is to re-export `new`.
pub(super) fn is_forwarded(old: &Path, new: &Path) -> bool {
    let is_source = |path: &Path| path.extension().is_some_and(|it| it == "ts");
    is_source(old) && is_source(new) && paths::folder(old) != paths::folder(new)
}

/// Such as `export * from "../live/environment";`, given the text of `new`.
pub(super) fn forwarding_text(old: &Path, new: &Path, new_text: &str) -> String {
    let specifier = serde_json::Value::from(paths::import_specifier(old, new));
    let mut text = format!("export * from {specifier};\n");
    let allocator = Allocator::default();
    let record = Parser::new(&allocator, new_text, SourceType::ts()).parse().module_record;
    let mut exports = record.local_export_entries.iter().chain(&record.indirect_export_entries);
    if exports.any(|export| export.export_name.default_export_span().is_some()) {
        text += &format!("export {{ default }} from {specifier};\n");
    }
    text
}
