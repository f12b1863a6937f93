//! The JSON formats of the command line and the Node binding: the directives that go in, the
//! ProtoView that comes out.
//!
//! ```
//! use ngcast_compiler::Compiler;
//! use ngcast_files::SourceFile;
//!
//! let list = r#"{"directives": [{"name": "Tip", "selector": "[tip]", "kind": "decorator"}]}"#;
//! let component = ngcast_json::parse_directives(&SourceFile::new("d.json", list), Default::default()).unwrap();
//! let template = Compiler::new(Default::default()).compile_source(&component, "<p tip></p>", &mut Default::default());
//! assert!(ngcast_json::print_template(&template, None).contains(r#""decoratorDirectives":["Tip"]"#));
//! ```

mod directives;
mod file;
mod trace;
mod view;

pub use directives::parse_directives;
pub use file::parse_file;
pub use view::print_template;
