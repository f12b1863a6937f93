//! The way from a built library's `.d.ts` file to the source that it was made from.

use ngcast_diagnostics::{TextRange, TextSize};
use ngcast_files::{Position, paths};
use ngcast_ts_program::syntax::source_type;
use oxc_sourcemap::SourceMap;

use crate::{Location, Workspace};

impl Workspace {
    /// The same name in the source, if `declarationMap` has left a map beside the declaration.
    ///
    /// Libraries often publish maps without their sources, and a source may have been edited since
    /// it was built. There is then no such place.
    pub(crate) fn source_of(&self, declared: &Location) -> Option<Location> {
        let path = declared.file.path();
        if !source_type(path).is_typescript_definition() {
            return None;
        }
        let json = self.text(&path.with_added_extension("map"))?;
        let map = SourceMap::from_json_string(json.text()).ok()?;
        let (line, column) = declared.file.lines().position(declared.range.start().into());
        let token = map.lookup_token(&map.generate_lookup_table(), line, column)?;

        let root = paths::join(paths::folder(path), map.get_source_root().unwrap_or_default());
        let source = self.text(&paths::join(&root, map.get_source(token.get_source_id()?)?))?;
        // The name in `'aria-label': string` lies behind the start of its token.
        let source_column = token.get_src_col().saturating_add(column - token.get_dst_col());
        let start = source.offset(Position {
            line: token.get_src_line().saturating_add(1),
            column: source_column.saturating_add(1),
        });
        let found = Location::new(&source, TextRange::at(start, TextSize::of(declared.text())));
        (found.text() == declared.text()).then_some(found)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use ngcast_files::{Overlay, SourceFile};

    use super::*;

    const DECLARED: &str = "export declare class Card {}";
    const SOURCE: &str = "// A card.\n/* é */ export class Card {}";

    /// Leads `Card` from column 21 of the first line to column 21 of the second.
    fn map(root: &str, source: &str) -> String {
        let mappings = "qBACqB";
        serde_json::json!({
            "version": 3, "sourceRoot": root, "sources": [source], "names": [], "mappings": mappings
        })
        .to_string()
    }

    fn source_of_card(map: &str, source: &str) -> Option<String> {
        let saved = Overlay::default();
        saved.set("/shop/dist/card.d.ts.map", map);
        saved.set("/shop/my lib/card.ts", source);
        let file = SourceFile::new("/shop/dist/card.d.ts", DECLARED);
        let declared = Location::new(&file, ngcast_diagnostics::range(21, 25));
        let found = Workspace::new(Arc::new(saved)).source_of(&declared)?;
        Some(format!("{} {:?}", paths::with_slashes(found.file.path()), found.range))
    }

    #[test]
    fn a_declaration_leads_to_its_source() {
        let expected = Some("/shop/my lib/card.ts 33..37".into());
        assert_eq!(source_of_card(&map("", "../my lib/card.ts"), SOURCE), expected);
        assert_eq!(source_of_card(&map("../my lib", "card.ts"), SOURCE), expected);
    }

    #[test]
    fn a_map_that_is_broken_or_outdated_leads_nowhere() {
        assert_eq!(source_of_card("{", SOURCE), None);
        assert_eq!(source_of_card(&map("", "../unpublished.ts"), SOURCE), None);
        assert_eq!(source_of_card(&map("", "../my lib/card.ts"), &format!("\n{SOURCE}")), None);
        assert_eq!(source_of_card(&map("", "../my lib/card.ts"), ""), None);
    }
}
