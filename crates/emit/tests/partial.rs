//! Linking what is written for a library gives what is written for an application.

use std::{path::Path, sync::Arc};

use ngcast_emit::{FileEmit, Wirings};
use ngcast_files::Overlay;
use ngcast_linker::{LinkOptions, link};
use ngcast_project::{Options, Project};
use proptest::{prelude::*, sample::subsequence};

/// What the generated templates use.
const SCOPE: &str = "
import * as ng from '@angular/core';
import { Component, Directive, Pipe, Input, Output, input, model, output } from '@angular/core';
import { ViewChild, ContentChildren, HostListener, viewChild, forwardRef } from '@angular/core';
@Directive({ selector: '[tip]', exportAs: 'tip', inputs: ['text: tip'] }) export class Tip {}
@Directive({ selector: '[when]', inputs: ['condition: when'] }) export class When {}
@Component({ selector: 'x-card', template: '', inputs: ['heading: title'] }) export class Card {}
@Pipe({ name: 'json', pure: false }) export class Json {}
export function toText(value: unknown) { return `${value}`; }
";

const FIELDS: &[&str] = &[
    "selector: 'a[b=c].d, e:not(f)'",
    "exportAs: 'one, two'",
    "host: { id: 'i', '[class.on]': 'a?.b', '(keyup.enter)': 'go($event)', class: 'k' }",
    "styles: ['p { color: red }', ':host { --gap: 1px }']",
    "providers: [Tip]",
    "viewProviders: [When]",
    "hostDirectives: [{ directive: Tip, inputs: ['tip: hint'] }, When]",
    "preserveWhitespaces: true",
    "animations: [fade]",
];

const MEMBERS: &[&str] = &[
    "@Input() plain;",
    "@Input({ alias: 'x-y', transform: toText, required: true }) changed;",
    "size = input(1, { alias: 'width' });",
    "open = model(false);",
    "@Output('done') finished;",
    "closed = output();",
    "@ViewChild(forwardRef(() => Tip), { static: true, read: When }) first;",
    "@ContentChildren('a, b', { descendants: true }) all;",
    "child = viewChild('b');",
    "@HostListener('window:resize', ['$event']) resized(event) {}",
    "constructor(@ng.Optional() tip: Tip, @ng.Attribute('role') role: string) {}",
    "ngOnChanges() {}",
];

/// Without the checks that a `Project` makes first, which most generated templates would fail.
fn emitted(source: &str, version: &str, mode: &str) -> String {
    let files = Arc::new(Overlay::default());
    files.set(
        "/ui/node_modules/@angular/core/package.json",
        format!(r#"{{"version": "{version}"}}"#),
    );
    let angular =
        format!(r#""compilationMode": "{mode}", "enableI18nLegacyMessageIdFormat": false"#);
    files.set(
        "/ui/tsconfig.json",
        format!(
            r#"{{"compilerOptions": {{"experimentalDecorators": true}},
                "angularCompilerOptions": {{{angular}}}}}"#
        ),
    );
    files.set("/ui/main.ts", source);
    let options = Options { file_system: Some(files), production: true, ..Options::default() };
    let project = Project::open(Path::new("/ui"), options).unwrap();
    let (snapshot, settings) = (project.snapshot(), project.emit_settings());
    let module = snapshot.hierarchy.namespace.module(snapshot.hierarchy.program.files[0]);
    let wiring = &Wirings::wire(snapshot, settings);
    FileEmit { snapshot, wiring, settings, module, css: None }.emit().unwrap().code
}

/// The lines in no order, since the linker hoists to other places: above the imports, or into a
/// function around a definition that has `@defer` loaders.
fn lines(code: &str) -> Vec<String> {
    let code = code
        .replace("/*@__PURE__*/ (() => {\n", "\n")
        .replace("return /*@__PURE__*/ i0.ɵɵdefineComponent", "/*@__PURE__*/ i0.ɵɵdefineComponent")
        .replace("});\n})();", "});")
        .replace("ɵcmp = ", "ɵcmp =\n");
    // That function numbers its names anew.
    let unnumbered =
        code.split("$ng").map(|it| it.trim_start_matches(|c: char| c.is_ascii_digit()));
    let code = unnumbered.collect::<Vec<_>>().join("$ng");
    let mut lines: Vec<_> = code.lines().map(|line| line.trim().to_owned()).collect();
    lines.retain(|line| !line.is_empty());
    lines.sort();
    lines
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, ..ngcast_test_support::config() })]

    #[test]
    fn linking_partial_output_gives_full_output(
        template in ngcast_test_support::template(),
        fields in subsequence(FIELDS, 0..FIELDS.len()),
        members in subsequence(MEMBERS, 0..MEMBERS.len()),
    ) {
        // No linker can tell whether a `@defer` loads only pipes, so it assumes a directive.
        let template = template.replace("@defer", "<i tip></i>@defer");
        let source = format!(
            "{SCOPE} @Component({{ imports: [Tip, When, Card, Json], template: {template:?}, {} }})
            export class Page {{ {} }}",
            fields.join(", "),
            members.join("\n"),
        );
        let [partial, full] = ["partial", "full"].map(|mode| emitted(&source, "22.3.4", mode));
        prop_assert!(partial.contains("ɵɵngDeclareComponent") && !partial.contains("ɵɵdefine"));
        let linked = link(&partial, &LinkOptions::default()).unwrap().into_code();
        prop_assert_eq!(lines(&linked), lines(&full));
    }
}
