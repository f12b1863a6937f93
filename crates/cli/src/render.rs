//! `ngcast render`: a template and JSON data to HTML, with no JavaScript engine.

use std::path::PathBuf;

use ngcast_diagnostics::Diagnostics;
use ngcast_files::SourceFile;
use ngcast_runtime::{Object, Registry, Runtime};

use crate::{Outcome, dialect::DialectName, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The template file
    template: PathBuf,
    /// A JSON object whose members the template reads
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
    /// The template language
    #[arg(long, value_enum, default_value_t)]
    dialect: DialectName,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Outcome> {
    let template = SourceFile::read(&args.template)?;
    let data = args.data.as_deref().map(SourceFile::read).transpose()?;
    let hint = r#"the data is one JSON object, such as {"name": "Ada"}"#;
    let context = match data.map(|file| ngcast_json::parse_file(&file, hint)).transpose() {
        Ok(context) => context.unwrap_or_default(),
        Err(fault) => return Ok(terminal::report(&[fault])),
    };
    let runtime = Registry::new(args.dialect.options().dialect).build()?;
    match render(&runtime, template.text(), context) {
        Ok(html) => terminal::print_result(&(html + "\n")).map(|_| Outcome::Done),
        Err(diagnostics) => Ok(terminal::report_file(&template, diagnostics)),
    }
}

fn render(runtime: &Runtime, source: &str, context: Object) -> Result<String, Diagnostics> {
    let mut view = runtime.compile(source)?.instantiate();
    view.hydrate(context, None)
        .and_then(|()| view.detect_changes().map(drop))
        .map_err(|error| error.diagnostic())?;
    Ok(view.to_html())
}
