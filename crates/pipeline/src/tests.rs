use std::sync::{Arc, Mutex};

use ngcast_diagnostics::Diagnostics;
use ngcast_proto_view::ViewKind;
use proptest::{prelude::*, test_runner::RngSeed};

use crate::*;

/// Logs `step:element<parent`. The first step gives `<wrap>` a parent and `<grow>` a child.
struct Logger {
    name: &'static str,
    reads: &'static [Field],
    writes: &'static [Field],
    log: Arc<Mutex<Vec<String>>>,
}

fn name<'d>(element: &CompileElement<'d>) -> &'d str {
    match element.origin {
        Origin::Element(element, _) => &element.name,
        Origin::ImpliedTemplate => "parent",
        _ if element.dom.is_some() => "child",
        _ => "root",
    }
}

impl CompileStep for Logger {
    fn name(&self) -> &'static str {
        self.name
    }
    fn reads(&self) -> &'static [Field] {
        self.reads
    }
    fn writes(&self) -> &'static [Field] {
        self.writes
    }
    fn process<'d>(
        &self,
        parent: Option<&CompileElement<'d>>,
        current: &mut CompileElement<'d>,
        control: &mut CompileControl<'d>,
    ) {
        self.log.lock().unwrap().push(format!(
            "{}:{}<{}",
            self.name,
            name(current),
            parent.map_or("", name)
        ));
        match (self.name, name(current)) {
            ("1", "wrap") => control.add_parent(CompileElement::new(
                Origin::ImpliedTemplate,
                current.dom,
                current.range,
            )),
            ("1", "grow") => {
                let mut child = CompileElement::fresh_root(
                    control.dom,
                    current.dom.unwrap(),
                    ViewKind::Template,
                );
                child.content.clear();
                control.add_child(child);
            }
            _ => {}
        }
    }
}

fn log(source: &str) -> Vec<String> {
    let log = Arc::new(Mutex::new(Vec::new()));
    let step = |name| {
        Box::new(Logger { name, reads: &[], writes: &[], log: log.clone() }) as Box<dyn CompileStep>
    };
    let mut diagnostics = Diagnostics::default();
    let dom = ngcast_dom::parse(source, &Default::default(), &mut diagnostics);
    let pipeline = CompilePipeline::new(vec![step("1"), step("2")], Settings::default()).unwrap();
    pipeline.process(&Default::default(), dom, &mut diagnostics);
    log.lock().unwrap().split_off(2)
}

#[test]
fn an_added_parent_runs_the_later_steps_at_once() {
    assert_eq!(
        log("<wrap><a/></wrap><b/>").join(" "),
        "1:wrap<root 2:parent<root 2:wrap<parent 1:a<wrap 2:a<wrap 1:b<root 2:b<root"
    );
}

#[test]
fn an_added_child_comes_after_the_written_ones() {
    assert_eq!(
        log("<grow><a/></grow><b/>").join(" "),
        "1:grow<root 2:grow<root 1:a<grow 2:a<grow 1:child<grow 2:child<grow 1:b<root 2:b<root"
    );
}

#[test]
fn reading_before_writing_is_refused() {
    let step = |name, reads, writes| {
        Box::new(Logger { name, reads, writes, log: Arc::default() }) as Box<dyn CompileStep>
    };
    let steps = vec![
        step("Reader", &[Field::HasBindings], &[]),
        step("Writer", &[], &[Field::HasBindings]),
    ];
    assert_eq!(
        CompilePipeline::new(steps, Settings::default()).err().unwrap().to_string(),
        "the step Reader reads hasBindings, which no step before it writes; put it after Writer"
    );
}

/// An element with its children.
#[derive(Debug, Clone)]
struct Tree(&'static str, Vec<Tree>);

impl Tree {
    fn source(&self) -> String {
        format!("<{0}>{1}</{0}>", self.0, self.1.iter().map(Tree::source).collect::<String>())
    }

    fn expect(&self, mut parent: &str, seen: &mut Vec<String>) {
        if self.0 == "wrap" {
            seen.push(format!("2:parent<{parent}"));
            parent = "parent";
        }
        seen.push(format!("2:{}<{parent}", self.0));
        self.1.iter().for_each(|child| child.expect(self.0, seen));
        seen.extend((self.0 == "grow").then(|| "2:child<grow".to_string()));
    }
}

fn tree() -> impl Strategy<Value = Tree> {
    let tag = || prop::sample::select(vec!["x-a", "wrap", "grow"]);
    tag().prop_map(|tag| Tree(tag, vec![])).prop_recursive(5, 30, 4, move |inner| {
        (tag(), prop::collection::vec(inner, 0..4)).prop_map(|(tag, children)| Tree(tag, children))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_walk_equals_a_recursive_one(tree in tree()) {
        let mut expected = Vec::new();
        tree.expect("root", &mut expected);
        let seen: Vec<String> = log(&tree.source()).into_iter().filter(|line| line.starts_with('2')).collect();
        prop_assert_eq!(seen, expected);
    }
}
