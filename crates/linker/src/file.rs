//! Links a whole file: finds its declarations, and splices their definitions in.

use std::{borrow::Cow, ops::Range};

use ngcast_capabilities::Capabilities;
use ngcast_definitions::partial::field;
use ngcast_diagnostics::{Diagnostic, Diagnostics, TextRange, range};
use ngcast_ivy::{Code, Mapping, Pool};
use oxc_allocator::Allocator;
use rustc_hash::FxHashMap;

use crate::{
    declaration::{Declaration, capabilities_of},
    search::{self, Call},
    value::{Fragment, Object, Read, Value},
};

/// How to link. The default suits an ahead-of-time build for the latest Angular.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LinkOptions {
    /// Those of the application.
    pub capabilities: Capabilities,
    /// Keep the scope of each NgModule, which templates compiled at run time need, as under
    /// `TestBed`.
    pub jit: bool,
    /// Keep the decorators of each class, which only development builds read.
    pub class_metadata: bool,
    /// Record what [`Linked::source_map`] needs to lead into templates.
    pub source_map: bool,
}

impl Default for LinkOptions {
    fn default() -> Self {
        Self {
            capabilities: Capabilities::LATEST,
            jit: false,
            class_metadata: true,
            source_map: false,
        }
    }
}

/// A linked file.
#[derive(Debug, Clone)]
pub struct Linked<'s> {
    pub(crate) source: &'s str,
    pub(crate) code: Cow<'s, str>,
    pub(crate) splices: Vec<Splice>,
    /// From `code` into the text of each template.
    pub(crate) mappings: Vec<Mapping>,
    /// The literal of each template.
    pub(crate) templates: Vec<TextRange>,
}

/// A part of the source, and the part of the generated text that takes its place.
#[derive(Debug, Clone)]
pub(crate) struct Splice {
    pub(crate) source: Range<usize>,
    pub(crate) generated: Range<usize>,
}

impl Linked<'_> {
    /// The JavaScript.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// The same, owned.
    pub fn into_code(self) -> String {
        self.code.into_owned()
    }
}

/// Whether `source` may hold a declaration. If not, [`link`] gives it back as it is.
fn needs_linking(source: &str) -> bool {
    memchr::memmem::find(source.as_bytes(), search::MENTION.as_bytes()).is_some()
}

/// Links every declaration in a JavaScript file.
///
/// # Errors
/// If any cannot be linked. The ranges are in `source`.
pub fn link<'s>(source: &'s str, options: &LinkOptions) -> Result<Linked<'s>, Diagnostics> {
    let found =
        if needs_linking(source) { search::find(source)? } else { search::Found::default() };
    if found.calls.is_empty() {
        return Ok(Linked {
            source,
            code: source.into(),
            splices: Vec::new(),
            mappings: Vec::new(),
            templates: Vec::new(),
        });
    }
    let pool = Pool::new("", source);
    let mut file = File {
        source,
        options,
        core_imports: found
            .core_imports
            .iter()
            .map(|import| (&source[import.name.clone()], import.start))
            .collect(),
        shared_pool: pool.clone(),
        empty_pool: pool,
        definitions: Code::with_capacity(found.calls.iter().map(|call| call.range.len()).sum()),
        splices: Vec::with_capacity(found.calls.len() + 1),
        templates: Vec::new(),
        diagnostics: Diagnostics::default(),
    };
    let mut allocator = Allocator::default();
    for call in &found.calls {
        if let Err(error) = file.link_call(call, &allocator) {
            file.diagnostics.push(error);
        }
        allocator.reset();
    }
    if file.diagnostics.has_errors() {
        file.diagnostics.sort();
        return Err(file.diagnostics);
    }
    Ok(file.finish())
}

struct File<'f, 's> {
    source: &'s str,
    options: &'f LinkOptions,
    /// Where each name of `@angular/core` is imported.
    core_imports: FxHashMap<&'s str, usize>,
    /// Its statements go before the first import of `@angular/core`.
    shared_pool: Pool,
    /// Copied for each definition that keeps its statements to itself.
    empty_pool: Pool,
    definitions: Code,
    /// Into `definitions`.
    splices: Vec<Splice>,
    templates: Vec<TextRange>,
    diagnostics: Diagnostics,
}

impl<'s> File<'_, 's> {
    fn link_call(&mut self, call: &Call, allocator: &Allocator) -> Read<()> {
        let fragment = Fragment { source: self.source, call, allocator };
        let argument = fragment.parse()?;
        let fields = Value::new(&argument, &fragment).object()?;

        let start = self.definitions.len();
        // Class metadata is a call of a parenthesized function, which can stand anywhere.
        let fits = self.source[..call.range.start].trim_ascii_end().ends_with('=')
            || call.kind.starts_with("Class");
        self.definitions.push(if call.needs_semicolon { ";" } else { "" }).push(if fits {
            ""
        } else {
            "("
        });
        if self.can_hoist(call, fields)? {
            self.link_hoisted(call, fields)
        } else {
            self.link_in_place(call, fields)
        }?;
        self.definitions.push(if fits { "" } else { ")" });
        self.splices
            .push(Splice { source: call.range.clone(), generated: start..self.definitions.len() });
        Ok(())
    }

    /// Whether what the definition hoists means the same at the top of the file. The loaders of
    /// `@defer` may not: they are the author's code, and may name classes of an inner scope.
    fn can_hoist(&self, call: &Call, fields: Object) -> Read<bool> {
        let core = fields.require(field::NG_IMPORT)?.js();
        let is_imported =
            self.core_imports.get(core).is_some_and(|&start| start < call.range.start);
        Ok(is_imported && !call.has_nested && fields.get(field::DEFER_BLOCK_DEPENDENCIES).is_none())
    }

    fn link_hoisted(&mut self, call: &Call, fields: Object) -> Read<()> {
        self.declaration(fields, None)?.link(&call.kind, range(call.range.start, call.range.end))
    }

    fn link_in_place(&mut self, call: &Call, fields: Object) -> Read<()> {
        let (mut code, mut pool) = (Code::default(), self.empty_pool.clone());
        let whole = range(call.range.start, call.range.end);
        self.declaration(fields, Some((&mut code, &mut pool)))?.link(&call.kind, whole)?;
        let (start, statements) = (self.definitions.len(), pool.take_statements());
        if statements.is_empty() {
            self.definitions.append(&code);
        } else {
            self.definitions.push("/*@__PURE__*/ (() => {\n").append(&statements).push("return ");
            self.definitions.append(&code).push(";\n})()");
        }
        if call.has_nested && !self.diagnostics.has_errors() {
            self.link_again(start, whole);
        }
        Ok(())
    }

    /// Links the declarations that the last definition, from `start` on, took over in the author's
    /// code.
    fn link_again(&mut self, start: usize, call: TextRange) {
        let definition = format!("({})", &self.definitions.as_str()[start..]);
        match link(&definition, self.options) {
            Ok(linked) => {
                self.definitions.truncate(start);
                self.definitions.push(linked.code());
            }
            Err(errors) => {
                self.diagnostics.merge(errors, |error| Diagnostic { range: call, ..error })
            }
        }
    }

    fn declaration<'d, 'a>(
        &'d mut self,
        fields: Object<'a>,
        own_output: Option<(&'d mut Code, &'d mut Pool)>,
    ) -> Read<Declaration<'d, 'a>>
    where
        's: 'a,
    {
        let (code, pool) = own_output.unwrap_or((&mut self.definitions, &mut self.shared_pool));
        let core = fields.require(field::NG_IMPORT)?;
        match core.name() {
            Ok(_) => pool.set_core(core.js()),
            Err(_) => pool.set_core(&format!("({})", core.js())),
        }
        Ok(Declaration {
            fields,
            source: self.source,
            options: self.options,
            capabilities: capabilities_of(fields, self.options)?,
            code,
            pool,
            diagnostics: &mut self.diagnostics,
            templates: &mut self.templates,
        })
    }

    fn finish(mut self) -> Linked<'s> {
        let hoisted = self.shared_pool.take_statements();
        let first_import = self.core_imports.into_values().min().filter(|_| !hoisted.is_empty());
        let mut pieces: Vec<_> =
            self.splices.iter().map(|splice| (splice.clone(), &self.definitions)).collect();
        if let Some(at) = first_import {
            let index = pieces.partition_point(|(splice, _)| splice.source.start < at);
            pieces
                .insert(index, (Splice { source: at..at, generated: 0..hoisted.len() }, &hoisted));
        }

        let mut code =
            String::with_capacity(self.source.len() + self.definitions.len() + hoisted.len());
        let (mut splices, mut mappings, mut copied) =
            (Vec::with_capacity(pieces.len()), Vec::new(), 0);
        for (Splice { source, generated }, buffer) in pieces {
            code.push_str(&self.source[copied..source.start]);
            let start = code.len();
            code.push_str(&buffer.as_str()[generated.clone()]);
            let before = |end| buffer.mappings().partition_point(|mapping| mapping.generated < end);
            let moved = |&mapping: &Mapping| Mapping {
                generated: mapping.generated - generated.start + start,
                ..mapping
            };
            mappings.extend(
                buffer.mappings()[before(generated.start)..before(generated.end)].iter().map(moved),
            );
            copied = source.end;
            splices.push(Splice { source, generated: start..code.len() });
        }
        code.push_str(&self.source[copied..]);
        Linked {
            source: self.source,
            code: code.into(),
            splices,
            mappings,
            templates: self.templates,
        }
    }
}
