//! What the definitions of one file share: generated imports, hoisted values, and the author's
//! expressions as JavaScript.

use std::sync::Arc;

use indexmap::IndexMap;
use memchr::memmem;
use ngcast_definitions::{
    Printer,
    partial::{Writer, forward_reference},
};
use ngcast_diagnostics::{Diagnostic, SmolStr, TextRange};
use ngcast_files::{FileDiagnostic, Placement, Ranges};
use ngcast_ivy::{Code, Pool};
use ngcast_metadata::{
    CORE,
    hierarchy::{Fields, Forwarded, Snippet, TypeValue},
};
use ngcast_ts_emit::{NamespaceMembers, Script, Source};
use ngcast_ts_program::syntax::{Declaration, Expression, Import};
use oxc_allocator::Allocator;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::{EmitError, FileEmit, Settings, wiring::Name};

/// Calls the method of the [`Printer`], or in a library the [`Writer`]'s of the same name.
macro_rules! print_or_declare {
    ($emitter:ident, $code:ident, $method:ident($($argument:expr),*)) => {
        if $emitter.settings.partial {
            $emitter.writer($code).$method($($argument),*)
        } else {
            $emitter.printer($code).$method($($argument),*)
        }
    };
}
pub(crate) use print_or_declare;

pub(crate) struct Emitter<'a> {
    pub file: FileEmit<'a>,
    pub settings: &'a Settings,
    allocator: &'a Allocator,
    pub pool: Pool,
    /// From each specifier to the name of its generated namespace import.
    namespaces: IndexMap<&'a str, SmolStr, FxBuildHasher>,
    /// The number of the next such name, as in `i0`.
    next_import: usize,
    /// The author's imports that were types to TypeScript and are now tokens.
    pub kept_imports: Vec<&'a str>,
    /// The requests that become `import()`.
    lazy_requests: FxHashSet<usize>,
    /// What bare names mean in the current class, if it lies in a namespace.
    pub namespace_members: Option<NamespaceMembers<'a>>,
    /// What the definitions of the current class have taken from the file.
    pub borrowed: Borrowed<'a>,
    /// Whether the definitions go into a hot update, and not into their file.
    pub is_hot_update: bool,
    /// What mappings lead into, by number. The first is the file itself.
    sources: Vec<Placement>,
    pub faults: Vec<FileDiagnostic>,
}

#[derive(Default)]
pub(crate) struct Borrowed<'a> {
    pub expressions: Vec<&'a str>,
}

impl<'a> Emitter<'a> {
    pub(crate) fn new(file: FileEmit<'a>, allocator: &'a Allocator) -> Self {
        Self {
            file,
            settings: file.settings,
            allocator,
            pool: Pool::new("", file.module.source.text()).for_typescript(),
            namespaces: IndexMap::default(),
            next_import: 0,
            kept_imports: Vec::new(),
            lazy_requests: FxHashSet::default(),
            namespace_members: None,
            borrowed: Borrowed::default(),
            is_hot_update: false,
            sources: vec![Placement {
                file: Arc::clone(&file.module.source),
                ranges: Ranges::Direct,
            }],
            faults: Vec::new(),
        }
    }

    /// Starts on the definitions of a class.
    pub(crate) fn begin_definitions(&mut self) {
        self.borrowed = Borrowed::default();
        let core = self.namespace(CORE);
        self.pool.set_core(&core);
    }

    pub(crate) fn printer<'s>(&'s mut self, code: &'s mut Code) -> Printer<'s> {
        Printer::new(code, &mut self.pool, self.settings.capabilities)
    }

    pub(crate) fn writer<'s>(&'s self, code: &'s mut Code) -> Writer<'s> {
        let Settings { angular_version, capabilities, .. } = self.settings;
        Writer::new(code, self.pool.core(), angular_version, *capabilities)
    }

    /// The name under which `@angular/core` is imported.
    pub(crate) fn core(&self) -> &'a str {
        self.keep(self.pool.core())
    }

    /// A definition is read late enough to need no `forwardRef`. A partial declaration is not.
    pub(crate) fn forwarded(&mut self, value: Forwarded) -> &'a str {
        let text = self.snippet(value.snippet);
        if value.is_forward && self.settings.partial {
            return self.keep(&forward_reference(self.pool.core(), text));
        }
        text
    }

    /// Keeps text for as long as the file is being emitted.
    pub(crate) fn keep(&self, text: &str) -> &'a str {
        self.allocator.alloc_str(text)
    }

    pub(crate) fn snippet(&mut self, snippet: Snippet) -> &'a str {
        let mut text = self.file.module.text(snippet.range);
        if !snippet.is_verbatim {
            text = self.lowered(
                self.file.source(),
                (text, snippet.range),
                &NamespaceMembers::default(),
            );
        }
        self.borrow(text)
    }

    fn lowered(
        &mut self,
        source: Source<'a>,
        (text, range): (&str, TextRange),
        members: &NamespaceMembers<'a>,
    ) -> &'a str {
        match Script::expression(self.allocator, source, (text, range), members) {
            Ok(text) => self.keep(&text),
            Err(found) => {
                found
                    .into_iter()
                    .for_each(|diagnostic| self.report(Diagnostic { range, ..diagnostic }));
                "undefined"
            }
        }
    }

    pub(crate) fn expression(&mut self, expression: &Expression) -> &'a str {
        self.snippet(self.file.snapshot.hierarchy.evaluator(self.file.module).snippet(expression))
    }

    /// In `namespace N { export const a = 1; … }`, the author's `a` must become `_N.a`.
    fn borrow(&mut self, mut text: &'a str) -> &'a str {
        if let Some(members) = self.namespace_members.take() {
            let source = Source { extension: &(), ..self.file.source() };
            text = self.lowered(source, (text, TextRange::default()), &members);
            self.namespace_members = Some(members);
        }
        self.borrowed.expressions.push(text);
        text
    }

    pub(crate) fn name(&mut self, name: &'a Name) -> &'a str {
        match name {
            Name::Local { text, .. } => self.borrow(text),
            Name::Imported { specifier, export, .. } => self.imported(specifier, [export]),
        }
    }

    pub(crate) fn names(&mut self, names: &'a [Name]) -> Vec<&'a str> {
        names.iter().map(|name| self.name(name)).collect()
    }

    /// A parameter's type as a value. `is_token` if it is injected, and not merely recorded.
    pub(crate) fn type_value(&mut self, value: &'a TypeValue, is_token: bool) -> &'a str {
        let module = self.file.module;
        if let [first, rest @ ..] = &value.path[..]
            && let Some((_, Declaration::Import(import))) =
                module.declaration(first, value.range.start())
        {
            let is_reused = self.settings.capabilities.reuses_token_imports()
                || import.name.as_deref() == Some("default");
            if !(is_reused && is_token && value.is_certain) {
                return self.imported(
                    &module.requests[import.request].specifier,
                    import.name.iter().chain(rest),
                );
            }
            self.kept_imports.push(first);
        }
        self.borrow(self.keep(&value.path.join(".")))
    }

    pub(crate) fn imported<'s>(
        &mut self,
        specifier: &'a str,
        path: impl IntoIterator<Item = &'s SmolStr>,
    ) -> &'a str {
        let mut code = Code::default();
        path.into_iter()
            .fold(code.push(&self.namespace(specifier)), |code, member| code.member(member));
        self.keep(code.as_str())
    }

    pub(crate) fn namespace(&mut self, specifier: &'a str) -> SmolStr {
        if let Some(name) = self.namespaces.get(specifier) {
            return name.clone();
        }
        let name = loop {
            let name = SmolStr::from(format!("i{}", self.next_import));
            self.next_import += 1;
            if !has_word(self.file.module.source.text(), &name) {
                break name;
            }
        };
        self.namespaces.insert(specifier, name.clone());
        name
    }

    pub(crate) fn import_declarations(&self) -> Code {
        let mut code = Code::default();
        for (specifier, name) in &self.namespaces {
            code.push("import * as ").push(name).push(" from ").string(specifier).push(";\n");
        }
        code
    }

    /// An import becomes lazy if each name that it binds is read only in the `imports` of
    /// components that defer it.
    pub(crate) fn choose_lazy_imports(&mut self, script: &Script<'a>) {
        let mut deferred_reads = FxHashMap::<&str, usize>::default();
        for wiring in self.file.classes().filter_map(|class| self.file.wiring.of_class.get(&class))
        {
            let bindings: FxHashSet<_> = wiring
                .component
                .deferred
                .iter()
                .flatten()
                .filter_map(|it| it.binding.as_deref())
                .collect();
            bindings
                .into_iter()
                .for_each(|binding| *deferred_reads.entry(binding).or_default() += 1);
        }
        self.lazy_requests =
            deferred_reads.keys().filter_map(|name| Some(self.import(name)?.request)).collect();
        for (name, declaration) in
            self.file.module.top().names.iter().filter(|_| !deferred_reads.is_empty())
        {
            if let Declaration::Import(import) = declaration
                && !import.is_type_only
                && deferred_reads.get(name.as_str()) != Some(&script.value_reads(name))
            {
                self.lazy_requests.remove(&import.request);
            }
        }
    }

    fn import(&self, name: &str) -> Option<&'a Import> {
        let module = self.file.module;
        if let Declaration::Import(import) = module.top().names.get(name)? {
            Some(import)
        } else {
            None
        }
    }

    /// The specifier and the export of an imported name, if its import has become lazy.
    pub(crate) fn lazy_import(&self, name: &str) -> Option<(&'a str, &'a str)> {
        let import =
            self.import(name).filter(|import| self.lazy_requests.contains(&import.request))?;
        Some((&self.file.module.requests[import.request].specifier, import.name.as_deref()?))
    }

    pub(crate) fn lazy_import_ranges(&self) -> Vec<TextRange> {
        self.lazy_requests.iter().map(|&request| self.file.module.requests[request].range).collect()
    }

    /// The number under which mappings lead into a template, if there are to be any.
    pub(crate) fn source(&mut self, placement: &Placement) -> Option<u32> {
        self.settings.typescript.source_maps.then(|| {
            self.sources.push(placement.clone());
            self.sources.len() as u32 - 1
        })
    }

    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        self.faults.push(FileDiagnostic::new(&self.file.module.source, diagnostic));
    }

    /// What mappings lead into, unless there was an error.
    pub(crate) fn finish(self) -> Result<Vec<Placement>, EmitError> {
        if self.faults.iter().any(FileDiagnostic::is_error) {
            Err(EmitError::Diagnostics(self.faults))
        } else {
            Ok(self.sources)
        }
    }
}

/// Whether `text` holds `word` with no letter or digit after it, as `i18n` does not hold `i1`.
fn has_word(text: &str, word: &str) -> bool {
    memmem::find_iter(text.as_bytes(), word)
        .any(|at| !text.as_bytes().get(at + word.len()).is_some_and(u8::is_ascii_alphanumeric))
}
