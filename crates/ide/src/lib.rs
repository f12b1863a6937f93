//! An editor's questions about Angular templates, answered in byte offsets and plain values.
//!
//! A [`Workspace`] holds the unsaved texts, and opens the project of a file when it is first asked
//! about. What needs types goes to TypeScript 7, by way of strict type-check code and its marks.
//! Nothing here knows a protocol or writes a file.
//!
//! ```
//! use std::{path::Path, sync::Arc};
//!
//! let files = Arc::new(ngcast_files::Overlay::default());
//! files.set("/shop/node_modules/@angular/core/package.json", r#"{"version": "22.3.4"}"#);
//! files.set("/shop/tsconfig.json", "{}");
//! files.set("/shop/cart.html", "");
//! files.set("/shop/cart.ts", "
//!     import { Component } from '@angular/core';
//!     @Component({ templateUrl: './cart.html' }) export class Cart {}");
//!
//! let mut workspace = ngcast_ide::Workspace::new(files);
//! let template = &ngcast_files::paths::absolute(Path::new("/shop/cart.html"));
//! workspace.set_text(template, "@let total = 1; {{ total }}".into());
//! let found = workspace.definition(template, 20.into())?;
//! assert_eq!(found[0].range, ngcast_diagnostics::range(5, 10));
//! # Ok::<(), ngcast_ide::IdeError>(())
//! ```

mod classes;
mod completion;
mod context;
mod counterpart;
mod declaration_maps;
mod definition;
mod error;
mod fixes;
mod hints;
mod hover;
mod importable;
mod imports;
mod location;
mod outline;
mod references;
mod rename;
mod signature;
mod tokens;
mod typescript;
mod workspace;

pub use completion::{Completion, CompletionKind, Completions};
pub use error::IdeError;
pub use fixes::Fix;
pub use hints::{Hint, HintKind};
pub use hover::{Description, Hover};
pub use imports::Import;
pub use location::{Edit, Location};
pub use ngcast_checker::Cancellation;
pub use outline::{Symbol, SymbolKind};
pub use signature::{Signature, SignatureHelp};
pub use tokens::{Token, TokenKind};
pub use workspace::{Report, Workspace};
