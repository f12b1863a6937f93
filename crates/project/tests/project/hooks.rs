//! What a hook can read of a class, and do to it.

use std::sync::{Arc, Mutex};

use expect_test::expect;
use ngcast_diagnostics::{Code, Diagnostic};
use ngcast_project::{ClassBuilder, Hook, MemberKind, Options};

use crate::Folder;

/// Makes each property an input, and writes down what it can see at each point.
#[derive(Default)]
struct Inputs(Mutex<Vec<String>>);

impl Inputs {
    fn note(&self, point: &str, class: &ClassBuilder) {
        if class.name() == "Card" {
            let seen = format!("{point}: {:?} {:?}", class.base_name(), class.parameter_types());
            self.0.lock().unwrap().push(seen);
        }
    }
}

impl Hook for Inputs {
    fn before_inheritance(&self, class: &mut ClassBuilder<'_>) {
        self.note("before_inheritance", class);
        if class.decorators().is_empty() {
            class.report(Diagnostic::warning(Code::Ngcast(900), class.name_range(), "plain"));
        }
    }

    fn before_typed_members(&self, class: &mut ClassBuilder<'_>) {
        self.note("before_typed_members", class);
        for member in class.members().iter().filter(|member| member.kind == MemberKind::Property) {
            class.add_input(&member.name, &format!("{}Input", member.name));
        }
    }

    fn with_typed_members(&self, class: &mut ClassBuilder<'_>) {
        self.note("with_typed_members", class);
        let file = class.path().file_name().unwrap().to_string_lossy();
        class.add_static("declared in", format!("{file:?}"));
    }
}

#[test]
fn a_hook_reads_a_class_at_each_point_and_changes_its_output() {
    let folder = Folder::new(&[(
        "card.ts",
        "import { ElementRef, Inject } from '@angular/core';
export class Base {}
@Directive({ selector: '[card]' }) export class Card extends Base {
  title = '';
  constructor(host: ElementRef, @Inject('size') size: number) { super(); }
  close() {}
}",
    )]);
    let hook = Arc::new(Inputs::default());
    let project =
        folder.try_open(Options { hooks: vec![hook.clone()], ..Options::default() }).unwrap();
    expect![[r#"
        before_inheritance: None []
        before_typed_members: Some("Base") []
        with_typed_members: Some("Base") [Some("ElementRef"), None]"#]]
    .assert_eq(&hook.0.lock().unwrap()[..3].join("\n"));
    assert_eq!(folder.faults(&project), "card.ts:2:14 NC0900 plain\n");

    let code = project.emit(&folder.path("card.ts"), None).unwrap().code;
    assert!(code.contains(r#"inputs: { title: [0, "titleInput", "title"] }"#), "{code}");
    assert_eq!(code.matches(r#"static "declared in" = "card.ts";"#).count(), 2, "{code}");
}
