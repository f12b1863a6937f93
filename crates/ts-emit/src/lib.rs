//! TypeScript to JavaScript, as TypeScript emits it.
//!
//! oxc strips the types, but sees one file. So what only other files can tell, such as the value of a
//! `const enum`, is settled in the tree first. [`Edits`] remove decorators and leave holes, into which
//! [`splice::fill`] puts generated code as text.
//!
//! ```
//! use std::{path::Path, sync::Arc};
//!
//! use ngcast_ts_emit::{Edits, Script, Settings, Source};
//! use ngcast_ts_program::{Program, evaluate::Evaluator, namespace::Namespace, syntax};
//!
//! let files = Arc::new(ngcast_files::Overlay::default());
//! files.set("/shop/tsconfig.json", r#"{"files": ["main.ts"]}"#);
//! files.set("/shop/size.ts", "export const enum Size { Small, Large }");
//! files.set("/shop/main.ts", "import { Size } from './size'; export let size: Size = Size.Large;");
//! let config = ngcast_tsconfig::Config::read(files.clone(), Path::new("/shop"))?;
//! let namespace = Namespace::new(files, &config, &[], syntax::Framework::NONE);
//! let program = Program::load(&namespace, &config.root_files);
//!
//! let module = namespace.module(program.files[1]);
//! let evaluator = Evaluator { namespace: &namespace, globals: &program.globals, folds_intersections: false, module };
//! let source = Source { evaluator, settings: &Settings::new(&config, true), extension: &() };
//! let printed = syntax::with_allocator(|allocator| {
//!     let mut script = Script::parse(allocator, source);
//!     script.rewrite(&Edits::default()).and_then(|()| script.print())
//! });
//! assert_eq!(printed.unwrap().code, "export let size = 1;\n");
//! # Ok::<(), ngcast_tsconfig::ConfigError>(())
//! ```

mod decorators;
mod elision;
mod enums;
mod extension;
mod namespaces;
mod recorded_types;
mod rewrite;
mod runtime_kind;
mod script;
mod settings;
mod signatures;
pub mod splice;

pub use extension::Extension;
pub use rewrite::{CONSTANTS_HOLE, ClassEdit, Edits, IMPORTS_HOLE, Rewriter, root_identifier};
pub use script::{Printed, Script, Source, free_names};
pub use settings::Settings;
