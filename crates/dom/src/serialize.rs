//! Writes HTML as a browser's `outerHTML` does.

use crate::{Dom, NodeId, NodeKind};

/// Writes a node with all that it holds. Comments, `@let`, ICU messages and the heads of blocks are
/// copied as written.
pub fn write_node(out: &mut String, dom: &Dom, id: NodeId) {
    let write_children =
        |out: &mut String| dom.children(id).iter().for_each(|&child| write_node(out, dom, child));
    match &dom[id].kind {
        NodeKind::Element(element) => {
            let name = &dom.source()[element.name_range];
            let name = if name.len() == element.name.len() { element.name.as_str() } else { name };
            let attributes = dom.attributes(id).iter();
            write_start_tag(
                out,
                name,
                attributes.map(|attribute| (&*attribute.name, &*attribute.value.text)),
            );
            for &child in dom.children(id) {
                match &dom[child].kind {
                    NodeKind::Text(text) if matches!(name, "style" | "script") => {
                        out.push_str(&text.text)
                    }
                    _ => write_node(out, dom, child),
                }
            }
            if !element.is_void {
                write_end_tag(out, name);
            }
        }
        NodeKind::Text(text) => write_text(out, &text.text),
        NodeKind::Block(block) => {
            out.push_str(&dom.source()[block.start]);
            write_children(out);
            out.push_str(&dom.source()[block.end]);
        }
        NodeKind::Comment | NodeKind::Let(_) | NodeKind::Icu(_) | NodeKind::IcuCase(_) => {
            out.push_str(&dom.source()[dom[id].range]);
        }
    }
}

/// Writes `<name a="1" b="">`. The values are escaped; the names must be valid.
pub fn write_start_tag<'a>(
    out: &mut String,
    name: &str,
    attributes: impl IntoIterator<Item = (&'a str, &'a str)>,
) {
    out.extend(["<", name]);
    attributes.into_iter().for_each(|(name, value)| write_attribute(out, name, value));
    out.push('>');
}

/// Writes ` name="value"`, with the value escaped.
pub fn write_attribute(out: &mut String, name: &str, value: &str) {
    out.extend([" ", name, "=\""]);
    write_escaped::<true>(out, value);
    out.push('"');
}

/// Writes `</name>`.
pub fn write_end_tag(out: &mut String, name: &str) {
    out.extend(["</", name, ">"]);
}

/// Writes text with `&`, `<`, `>` and the no-break space escaped.
pub fn write_text(out: &mut String, text: &str) {
    write_escaped::<false>(out, text);
}

fn write_escaped<const IN_QUOTES: bool>(out: &mut String, text: &str) {
    let bytes = text.as_bytes();
    let mut copied = 0;
    for (at, byte) in bytes.iter().enumerate() {
        let (entity, length) = match byte {
            b'&' => ("&amp;", 1),
            b'<' => ("&lt;", 1),
            b'>' => ("&gt;", 1),
            b'"' if IN_QUOTES => ("&quot;", 1),
            0xC2 if bytes.get(at + 1) == Some(&0xA0) => ("&nbsp;", 2),
            _ => continue,
        };
        out.extend([&text[copied..at], entity]);
        copied = at + length;
    }
    out.push_str(&text[copied..]);
}
