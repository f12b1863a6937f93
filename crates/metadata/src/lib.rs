//! What Angular's decorators and libraries say about each class of a program.
//!
//! ```
//! use std::{path::Path, sync::Arc};
//!
//! use ngcast_metadata::{ANGULAR, Settings, hierarchy::{Classes, Hierarchy}};
//! use ngcast_ts_program::{Program, namespace::Namespace};
//!
//! let files = Arc::new(ngcast_files::Overlay::default());
//! files.set("/shop/tsconfig.json", "{}");
//! files.set("/shop/tip.ts", "
//!     import { Directive, input } from '@angular/core';
//!     @Directive({ selector: '[' + 'tip]' }) export class Tip { text = input(''); }");
//! let config = ngcast_tsconfig::Config::read(files.clone(), Path::new("/shop"))?;
//! let namespace = Namespace::new(files, &config, &[], ANGULAR);
//! let (program, settings) = (Program::load(&namespace, &config.root_files), Settings::default());
//!
//! let classes = Classes::build(&namespace, &program, &settings);
//! let hierarchy = Hierarchy { namespace: &namespace, program: &program, settings: &settings, classes: &classes };
//! let tip = hierarchy.info(classes.decorated[0]).directive().unwrap();
//! assert_eq!(tip.selector.as_deref(), Some("[tip]"));
//! assert!(tip.inputs["text"].is_signal);
//! # Ok::<(), ngcast_tsconfig::ConfigError>(())
//! ```

mod calls;
pub mod codes;
pub mod hierarchy;
mod names;
mod settings;
mod signal_misuse;

pub use names::{ANGULAR, AngularNames, CORE, Initializer};
pub use settings::Settings;
