//! `ngcast compile`: templates to ProtoViews, printed.

mod trace;
mod tree;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::ensure;
use ngcast_compiler::Compiler;
use ngcast_diagnostics::Diagnostics;
use ngcast_files::{FileError, SourceFile};
use ngcast_proto_view::Component;
use rayon::prelude::*;

use crate::{Outcome, dialect::DialectName, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The template files
    #[arg(required = true, value_name = "TEMPLATE")]
    templates: Vec<PathBuf>,
    /// A JSON file that lists the directives in scope
    #[arg(long, value_name = "FILE")]
    directives: Option<PathBuf>,
    /// The template language
    #[arg(long, value_enum, default_value_t)]
    dialect: DialectName,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also show what each step wrote on each element
    #[arg(long)]
    trace: bool,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// An outline for people
    #[default]
    Tree,
    /// One line of JSON for each template
    Json,
    /// A self-contained page that links the source to the model and shows each step
    Html,
    /// Nothing but the diagnostics
    None,
}

struct Compiled {
    file: Arc<SourceFile>,
    diagnostics: Diagnostics,
    output: String,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Outcome> {
    ensure!(
        args.format != Format::Html || args.templates.len() == 1,
        "`--format html` takes one template"
    );
    let options = args.dialect.options();
    let component = match &args.directives {
        None => Component::default(),
        Some(path) => {
            match ngcast_json::parse_directives(&SourceFile::read(path)?, options.dialect) {
                Ok(component) => component,
                Err(fault) => return Ok(terminal::report(&[fault])),
            }
        }
    };
    let compiler = Compiler::new(options);
    let results: Vec<_> =
        args.templates.par_iter().map(|path| compile(path, &compiler, &component, &args)).collect();

    let mut outcome = Outcome::Done;
    for result in results {
        match result {
            Ok(Compiled { file, diagnostics, output }) => {
                outcome = outcome.max(terminal::report_file(&file, diagnostics));
                terminal::print_result(&output)?;
            }
            Err(error) if error.is_bad_content() => {
                terminal::print_error(&error);
                outcome = Outcome::InputErrors;
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(outcome)
}

fn compile(
    path: &Path,
    compiler: &Compiler,
    component: &Component,
    args: &Args,
) -> Result<Compiled, FileError> {
    let file = SourceFile::read(path)?;
    let mut diagnostics = Diagnostics::default();
    let (template, steps) = if args.trace || args.format == Format::Html {
        let (template, steps) = compiler.trace(component, file.text(), &mut diagnostics);
        (template, Some(steps))
    } else {
        (compiler.compile_source(component, file.text(), &mut diagnostics), None)
    };
    let steps_as_text =
        || steps.as_ref().map(|steps| trace::print(steps, &file)).unwrap_or_default();
    let output = match args.format {
        _ if diagnostics.has_errors() => String::new(),
        Format::Tree => steps_as_text() + &tree::print(&template, &file),
        Format::Json => ngcast_json::print_template(&template, steps.as_ref()) + "\n",
        Format::Html => {
            ngcast_explain::page(&path.to_string_lossy(), &template, &steps.unwrap_or_default())
        }
        Format::None => steps_as_text(),
    };
    Ok(Compiled { file, diagnostics, output })
}
