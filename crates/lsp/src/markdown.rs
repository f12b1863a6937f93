//! Descriptions as Markdown in which nothing that a user wrote is markup.

use gen_lsp_types::{MarkupContent, MarkupKind};
use ngcast_ide::Description;

/// Plain text if the editor does not take Markdown.
pub(crate) fn describe(descriptions: &[Description], takes_markdown: bool) -> MarkupContent {
    let mut parts = Vec::new();
    for Description { code, documentation } in descriptions {
        if takes_markdown {
            parts.extend([fenced(code), escaped(documentation)]);
        } else {
            parts.extend([code.clone(), documentation.clone()]);
        }
    }
    parts.retain(|part| !part.is_empty());
    let kind = if takes_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    MarkupContent { kind, value: parts.join("\n\n") }
}

/// The fence is longer than any run of backticks in the code, so that nothing in it ends the block.
fn fenced(code: &str) -> String {
    let longest = code.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}typescript\n{code}\n{fence}")
}

/// CommonMark lets a backslash escape any ASCII punctuation. Indents go, since they would make a
/// block of code, in which the backslashes would show.
fn escaped(text: &str) -> String {
    let mut markdown = String::new();
    for line in text.trim().split(['\r', '\n']) {
        for letter in line.trim().chars() {
            if letter.is_ascii_punctuation() && !matches!(letter, ',' | ';' | '\'' | '"' | '?') {
                markdown.push('\\');
            }
            markdown.push(letter);
        }
        markdown.push('\n');
    }
    markdown.trim_end().into()
}

#[test]
fn a_comment_cannot_make_links_images_or_html() {
    let description = Description {
        code: "a: '```'".into(),
        documentation: "![x](command:run)\n    <img src=x> &lt;".into(),
    };
    assert_eq!(
        describe(&[description], true).value,
        "````typescript\na: '```'\n````\n\n\\!\\[x\\]\\(command\\:run\\)\n\\<img src\\=x\\> \\&lt;"
    );
}
