//! Scopes that are large enough to be narrowed.

use std::fmt::Write;

use ngcast_project::Options;
use proptest::prelude::*;

use crate::{Folder, seeded};

/// A shared NgModule of 150 directives and pipes, and a chain of NgModules on it whose components
/// use a few.
fn chain(uses: &[(usize, usize)]) -> Folder {
    let (mut shared, mut names) = (String::new(), String::new());
    for index in 0..75 {
        // Several directives have one selector and several pipes one name, so their order shows.
        let (selector, name) = (index % 50, index % 60);
        writeln!(shared, "@Directive({{ selector: '[tip{selector}]', standalone: false }}) export class Tip{index} {{}}").unwrap();
        writeln!(
            shared,
            "@Pipe({{ name: 'case{name}', standalone: false }}) export class Case{index} {{}}"
        )
        .unwrap();
        write!(names, "Case{index}, Tip{index}, ").unwrap();
    }
    write!(
        shared,
        "@NgModule({{ declarations: [{names}], exports: [{names}] }}) export class Module0 {{}}"
    )
    .unwrap();
    let folder = Folder::new(&[("part0.ts", &shared)]);
    for (before, (tip, case)) in uses.iter().enumerate() {
        let (own, child) =
            (before + 1, if before > 0 { format!("<app-part{before} />") } else { String::new() });
        let template = format!(
            "<p tip{tip}>{{{{ 1 | case{case} }}}}</p>{child}@defer {{ <i tip{} ngNonBindable><b tip1></b></i> }}",
            case % 50
        );
        let source = format!(
            "import {{ Module{before} }} from './part{before}';
            @Component({{ selector: 'app-part{own}', standalone: false, template: '{template}' }}) export class Part{own} {{}}
            @NgModule({{ imports: [Module{before}], declarations: [Part{own}], exports: [Part{own}, Module{before}] }}) export class Module{own} {{}}
            @Component({{ imports: [Module{own}], template: '{template}' }}) export class Alone{own} {{}}"
        );
        folder.write(&format!("part{own}.ts"), &source);
    }
    folder
}

#[test]
fn a_narrowed_scope_still_offers_near_names() {
    let folder = chain(&[(0, 600)]);
    assert!(folder.faults(&folder.open()).contains("did you mean `case"));
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn a_narrowed_scope_gives_the_output_of_the_whole(uses in prop::collection::vec((0..50_usize, 0..60_usize), 1..5)) {
        let folder = chain(&uses);
        let narrowed = folder.open();
        let whole = folder.try_open(Options { whole_scopes: true, ..Options::default() }).unwrap();
        prop_assert_eq!(folder.faults(&narrowed), "");
        prop_assert!(narrowed.snapshot().views.templates.values().all(|view| view.scope.entries.len() < 12));
        prop_assert!(whole.snapshot().views.templates.values().all(|view| view.scope.entries.len() > 150));
        prop_assert_eq!(folder.outputs(&narrowed), folder.outputs(&whole));
    }
}
