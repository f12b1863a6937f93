//! A hook of your own, which adds a decorator and a block.
//!
//! `@Tracked('name')` on a component sets `data-track="name"` on its host and leaves no trace of
//! the decorator. `@dev { ... }` is a block whose content exists only in development.
//!
//! Run it on a project with `cargo run -p ngcast-project --example hooks -- path/to/tsconfig.json`.

use std::{error::Error, path::Path, sync::Arc};

use ngcast_diagnostics::{Code, Diagnostic, MappedText};
use ngcast_pipeline::{CompileControl, CompileElement, CompileStep, Field, Origin};
use ngcast_project::{ClassBuilder, Hook, Options, Project};
use ngcast_proto_view::{BlockKind, ViewKind};

struct Tracking {
    is_development: bool,
}

impl Hook for Tracking {
    fn before_typed_members(&self, class: &mut ClassBuilder<'_>) {
        for decorator in class.decorators() {
            if class.import_of(decorator) == Some(("tracking", "Tracked")) {
                class.remove_decorator(decorator);
                match class.string_argument(decorator, 0) {
                    Some(name) => class.add_host_attribute("data-track", &name),
                    None => class.report(Diagnostic::error(
                        Code::Ngcast(900),
                        decorator.range,
                        "name the event",
                    )),
                }
            }
        }
    }

    fn extend_templates(
        &self,
        options: &mut ngcast_compiler::Options,
        steps: &mut Vec<Box<dyn CompileStep>>,
    ) {
        options.parse.blocks.insert("dev");
        steps.insert(
            0,
            Box::new(DevBlock { condition: if self.is_development { "true" } else { "false" } }),
        );
    }
}

/// Lowers `@dev` to `@if`, so that no later step or back end has to know of it.
struct DevBlock {
    condition: &'static str,
}

impl CompileStep for DevBlock {
    fn name(&self) -> &'static str {
        "DevBlock"
    }

    fn reads(&self) -> &'static [Field] {
        &[]
    }

    fn writes(&self) -> &'static [Field] {
        &[Field::Block]
    }

    fn process<'d>(
        &self,
        _: Option<&CompileElement<'d>>,
        current: &mut CompileElement<'d>,
        control: &mut CompileControl<'d>,
    ) {
        if let (Origin::Block(block, _), Some(id)) = (current.origin, current.dom)
            && block.name == "dev"
        {
            current.block = Some(BlockKind::If);
            let condition = control.parse_binding(
                MappedText::verbatim(self.condition, block.start.start()).as_mapped(),
            );
            control.add_child(CompileElement::fresh_root(
                control.dom,
                id,
                ViewKind::If { condition },
            ));
        }
    }
}

fn compile(tsconfig: &Path) -> Result<String, Box<dyn Error>> {
    let hooks: Vec<Arc<dyn Hook>> = vec![Arc::new(Tracking { is_development: true })];
    let project = Project::open(tsconfig, Options { hooks, ..Options::default() })?;
    project.modules().map(|module| Ok(project.emit(module, None)?.code)).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let tsconfig = std::env::args_os().nth(1).unwrap_or(".".into());
    println!("{}", compile(Path::new(&tsconfig))?);
    Ok(())
}

#[test]
fn the_decorator_and_the_block_are_compiled_away() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        ngcast_files::write_atomic(&folder.path().join(name), text.as_bytes()).unwrap()
    };
    write("node_modules/@angular/core/package.json", r#"{"version": "22.3.4"}"#);
    write("tsconfig.json", "{}");
    write(
        "cart.ts",
        "import { Component } from '@angular/core';
        import { Tracked as Seen } from 'tracking';
        @Seen('cart' + 1) @Component({ template: '@dev { <pre>state</pre> }' }) export class Cart {}",
    );
    let code = compile(folder.path()).unwrap();
    assert!(
        code.contains(r#"hostAttrs: ["data-track", "cart1"]"#) && !code.contains("Seen("),
        "{code}"
    );
    assert!(code.contains("ɵɵconditional(true ? 0 : -1)"), "{code}");
}
