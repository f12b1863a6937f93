//! TypeScript to JavaScript, as TypeScript emits it.
//!
//! oxc parses and prints. In between, one walk erases the types and lowers enums, namespaces,
//! fields and decorators, with what only other files can tell, such as the value of a `const enum`.
//! [`Edits`] remove decorators and leave [holes](Hole), into which [`splice::fill`] puts generated
//! code as text.
//!
//! ```
//! use std::{path::Path, sync::Arc};
//!
//! use ngcast_ts_emit::{Edits, Script, Settings, Source, splice};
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
//! let code = syntax::with_allocator(|allocator| {
//!     let script = Script::lower(allocator, source, Edits::default()).unwrap();
//!     splice::fill(script.print(&[], &[]), |_| None, Vec::new()).code
//! });
//! assert_eq!(code, "export let size = 1;\n");
//! # Ok::<(), ngcast_tsconfig::ConfigError>(())
//! ```

mod additions;
mod classes;
mod decorators;
mod enums;
mod extension;
mod fields;
mod jsx;
mod marks;
mod modules;
mod namespaces;
mod nodes;
mod recorded_types;
mod rewrite;
mod runtime_kind;
mod scopes;
mod script;
mod settings;
mod signatures;
pub mod splice;
mod statements;
mod transpile;

pub use extension::Extension;
pub use marks::Hole;
pub use rewrite::{Rewriter, root_identifier};
pub use script::{Edits, NamespaceMembers, Script, Source, free_names};
pub use settings::Settings;
pub use transpile::transpile;
