//! A program whose only dependency is `ngcast-dom`.

use ngcast_dom::{ParseOptions, parse};

fn main() {
    let dom = parse("<ul><li>1<li>2</ul>", &ParseOptions::default(), &mut Default::default());
    assert_eq!(dom.children(dom.roots()[0]).len(), 2);
}
