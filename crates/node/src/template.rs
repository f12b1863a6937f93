//! One template to its ProtoView.

use anyhow::bail;
use napi_derive::napi;
use ngcast_compiler::{Compiler, Options};
use ngcast_diagnostics::Diagnostics;
use ngcast_files::{FileDiagnostic, SourceFile};
use ngcast_json::{parse_directives, print_template};
use ngcast_proto_view::Component;

use crate::{Attempt, Output, job, results::described};

/// The output's code is the ProtoView as JSON. `directives` is JSON too.
#[napi]
pub fn compile(
    name: String,
    template: String,
    directives: Option<String>,
    dialect: Option<String>,
) -> napi::Result<Attempt> {
    job::now(|| {
        let options = match dialect.as_deref() {
            None | Some("angular") => Options::default(),
            Some("classic") => Options::classic(),
            Some(other) => bail!("there is no dialect `{other}`; choose `angular` or `classic`"),
        };
        let scope = directives
            .map(|json| parse_directives(&SourceFile::new("directives", json), options.dialect));
        let component = match scope.unwrap_or_else(|| Ok(Component::default())) {
            Ok(component) => component,
            Err(fault) => return Ok(Attempt::failed(&[fault])),
        };
        let (file, mut diagnostics) = (SourceFile::new(name, template), Diagnostics::default());
        let template =
            Compiler::new(options).compile_source(&component, file.text(), &mut diagnostics);
        let output = (!diagnostics.has_errors())
            .then(|| Output { code: print_template(&template, None), map: None });
        Ok(Attempt { output, diagnostics: described(&FileDiagnostic::all(&file, diagnostics)) })
    })
}
