//! The `ngcast` command line: arguments, files and the terminal. Each command is one module.

#![allow(clippy::disallowed_methods, reason = "a shell works on the disk")]

mod build;
mod check;
mod compile;
mod dialect;
mod link;
mod lsp;
mod render;
mod terminal;

use std::{num::NonZeroUsize, process::ExitCode};

use clap::{Parser, Subcommand};
use ngcast_files::FileError;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A fast Angular template compiler, linker and type checker.
#[derive(Parser)]
#[command(name = "ngcast", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How many threads work on files [default: one per core, up to 8]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Subcommand)]
enum Command {
    /// Compile templates and print their ProtoViews
    Compile(compile::Args),
    /// Render a template with JSON data to HTML
    Render(render::Args),
    /// Link the partial declarations of published libraries
    Link(link::Args),
    /// Compile a TypeScript project to JavaScript
    Build(build::Args),
    /// Build a library's package, in place of ng-packagr
    #[command(disable_help_flag = true)]
    Package {
        #[arg(allow_hyphen_values = true, hide = true)]
        arguments: Vec<String>,
    },
    /// Check a project's templates and types
    Check(check::Args),
    /// Run the language server, on standard input and output
    Lsp(lsp::Args),
}

/// How a command that ran to its end went. An `Err` in its place is a wrong usage or environment.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    /// Done, with warnings at most.
    Done,
    /// The input has errors, and they have been printed.
    InputErrors,
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::InputErrors) => ExitCode::from(1),
        Err(error) => {
            terminal::print_error(&error);
            ExitCode::from(if error.downcast_ref().is_some_and(FileError::is_bad_content) {
                1
            } else {
                2
            })
        }
    }
}

fn run(cli: Cli) -> anyhow::Result<Outcome> {
    ctrlc::set_handler(|| {
        ngcast_files::stop_writing();
        terminal::print_error(&"interrupted");
        std::process::exit(130);
    })?;
    ngcast_project::thread_pool(cli.threads)?.install(|| match cli.command {
        Command::Compile(args) => compile::run(args),
        Command::Render(args) => render::run(args),
        Command::Link(args) => link::run(args),
        Command::Build(args) => build::run(args),
        Command::Package { .. } => {
            anyhow::bail!("bundling needs the npm package; run `npx ngcast package`")
        }
        Command::Check(args) => check::run(args),
        Command::Lsp(args) => lsp::run(args),
    })
}
