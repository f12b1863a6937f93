//! Source maps, alone and composed with the library's own.

use ngcast_diagnostics::Lines;
use ngcast_linker::{LinkOptions, link, source_map_url};
use oxc_sourcemap::{SourceMap, SourceMapBuilder};

use crate::{IMPORT, declare};

fn library() -> String {
    format!(
        "{IMPORT}before('é'); A.ɵcmp = {}; after();\nlast();",
        declare("Component", r#"template: "<a></a>\n<b></b>""#)
    )
}

/// For each needle in the linked code, the source that it leads to and the text there.
fn origins(library_map: Option<&str>, needles: &[&str]) -> Vec<String> {
    let source = library();
    let linked =
        link(&source, &LinkOptions { source_map: true, ..LinkOptions::default() }).unwrap();
    let json = linked.source_map("lib.mjs", library_map).unwrap();
    let map = SourceMap::from_json_string(&json).unwrap();
    let origin = |needle: &&str| {
        let (line, column) =
            Lines::new(linked.code()).position(linked.code().find(needle).unwrap());
        let token = map.lookup_token(&map.generate_lookup_table(), line, column).unwrap();
        let (name, text) = map.get_source_and_content(token.get_source_id().unwrap()).unwrap();
        let at = Lines::new(text).offset((token.get_src_line(), token.get_src_col())).unwrap();
        format!("{name} {}", text[at..].chars().take(4).collect::<String>())
    };
    needles.iter().map(origin).collect()
}

#[test]
fn without_a_library_map_it_leads_into_the_unlinked_file() {
    let found = origins(None, &["before", "ɵɵdefineComponent", "1, \"b\"", "after", "last"]);
    assert_eq!(
        found,
        ["lib.mjs befo", "lib.mjs i0.ɵ", "lib.mjs <b><", "lib.mjs afte", "lib.mjs last"]
    );
}

#[test]
fn with_one_it_leads_into_the_typescript_and_the_template() {
    let (source, mut builder) = (library(), SourceMapBuilder::default());
    let script = builder.add_source_and_content("a.ts", "@Component\nAfter\nLast");
    let template = builder.add_source_and_content("a.html", "<a></a>\n<b></b>");
    for (needle, line, id) in
        [("i0.ɵɵ", 0, script), ("\"<a>", 0, template), ("after", 1, script), ("last", 2, script)]
    {
        let position = Lines::new(&source).position(source.find(needle).unwrap());
        builder.add_token(position.0, position.1, line, 0, Some(id), None);
    }
    let found = origins(
        Some(&builder.into_sourcemap().to_json_string()),
        &["ɵɵdefineComponent", "1, \"b\"", "after", "last"],
    );
    assert_eq!(found, ["a.ts @Com", "a.html <b><", "a.ts Afte", "a.ts Last"]);
}

#[test]
fn a_broken_library_map_is_an_error() {
    assert!(link("", &LinkOptions::default()).unwrap().source_map("a.js", Some("{")).is_err());
}

#[test]
fn only_a_closing_comment_names_the_map() {
    let url = |code: &'static str| source_map_url(code).map(|range| &code[range]);
    assert_eq!(url("a();\r\n//# sourceMappingURL=a.js.map\r\n"), Some("a.js.map"));
    assert_eq!(url("a('//# sourceMappingURL=' + b);"), None);
}
