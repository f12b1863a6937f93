//! A TypeScript program without its types: its files, the names in them, their classes, and the
//! values that are known before it runs.
//!
//! A [`Namespace`](namespace::Namespace) reads a file when it is first named, so a library costs
//! only what is used of it. [`Program::load`] lists what the roots reach.
//!
//! ```
//! use std::{path::Path, sync::Arc};
//!
//! use ngcast_ts_program::{Program, namespace::Namespace, syntax::Framework};
//!
//! let files = Arc::new(ngcast_files::Overlay::default());
//! files.set("/shop/tsconfig.json", r#"{"files": ["main.ts"]}"#);
//! files.set("/shop/main.ts", "import { Cart as Basket } from './parts';");
//! files.set("/shop/parts/index.ts", "export * from './cart';");
//! files.set("/shop/parts/cart.ts", "export class Cart {}");
//!
//! let config = ngcast_tsconfig::Config::read(files.clone(), Path::new("/shop"))?;
//! let namespace = Namespace::new(files, &config, &[], Framework::NONE);
//! let program = Program::load(&namespace, &config.root_files);
//! let main = namespace.module(program.files[2]);
//! let class = namespace.symbol(main, "Basket", 0.into()).and_then(|it| it.class()).unwrap();
//! let cart = ngcast_files::paths::absolute(Path::new("/shop/parts/cart.ts"));
//! assert_eq!(namespace.path(class.module), cart);
//! # Ok::<(), ngcast_tsconfig::ConfigError>(())
//! ```

pub mod cache;
pub mod constants;
pub mod evaluate;
pub mod namespace;
mod program;

pub use ngcast_ts_syntax as syntax;
pub use program::{Fault, Program};
