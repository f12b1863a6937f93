//! A tsconfig as users have it: with comments, `extends`, and globs that name the root files.
//!
//! ```
//! use std::{path::Path, sync::Arc};
//!
//! let files = ngcast_files::Overlay::default();
//! files.set("/shop/base.json", r#"{"compilerOptions": {"strict": true}} // shared"#);
//! files.set("/shop/tsconfig.json", r#"{"extends": "./base", "include": ["src"]}"#);
//! files.set("/shop/src/main.ts", "");
//!
//! let config = ngcast_tsconfig::Config::read(Arc::new(files), Path::new("/shop"))?;
//! assert_eq!(config.flag("strict"), Some(true));
//! assert_eq!(config.root_files, [ngcast_files::paths::absolute(Path::new("/shop/src/main.ts"))]);
//! # Ok::<(), ngcast_tsconfig::ConfigError>(())
//! ```

mod config;
mod entry_points;
mod error;
mod extends;
mod faults;
mod json;
mod packages;
mod path_map;
mod roots;
mod targets;

pub use config::{Config, find_tsconfig};
pub use entry_points::{EntryPoint, exported_entry_points};
pub use error::ConfigError;
pub use json::{read_json, strings};
pub use packages::{PackageResolver, ResolverFiles, package_resolver, package_version};
pub use path_map::PathMap;
pub use targets::{Target, read_targets};
