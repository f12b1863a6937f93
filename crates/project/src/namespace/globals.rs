//! The names that need no import: those of the project's scripts and `declare global` blocks, and TypeScript's own.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use memchr::memmem;
use ngcast_diagnostics::SmolStr;
use rustc_hash::FxHashMap;

use super::{Existence, Namespace, Symbol};
use crate::{paths, syntax::ModuleId};

/// How the lines of TypeScript's `lib.*.d.ts` files begin that declare a type, and then those that declare a value.
const DECLARATIONS: [(&str, Existence); 4] = [
    ("\ntype ", Existence::Erased),
    ("\ninterface ", Existence::Erased),
    ("\ndeclare var ", Existence::Value),
    ("\ndeclare class ", Existence::Value),
];

#[derive(Default)]
pub(crate) struct Globals {
    /// The file and scope of each of the project's own.
    own: FxHashMap<SmolStr, (ModuleId, usize)>,
    folder: PathBuf,
    standard: OnceLock<FxHashMap<SmolStr, Existence>>,
}

impl Globals {
    pub(crate) fn new(namespace: &Namespace, program: &[ModuleId], folder: &Path) -> Self {
        let mut own = FxHashMap::default();
        for module in program.iter().map(|&id| namespace.module(id)) {
            for &scope in module.global_scopes.iter().chain(&module.is_script.then(|| module.top())) {
                own.extend(module.scopes[scope].names.keys().map(|name| (name.clone(), (module.id, scope))));
            }
        }
        Self { own, folder: folder.into(), standard: OnceLock::new() }
    }

    /// The project's own declaration of `name`.
    pub(crate) fn symbol<'p>(&self, namespace: &'p Namespace, name: &str) -> Option<Symbol<'p>> {
        let &(module, scope) = self.own.get(name)?;
        let module = namespace.module(module);
        let (name, declaration) = module.scopes[scope].names.get_key_value(name)?;
        Some(Symbol::Declared(module, name, declaration))
    }

    pub(crate) fn existence(&self, namespace: &Namespace, name: &str) -> Existence {
        // A project often adds to a standard interface, such as `Window`, that has a value.
        match (Symbol::existence(self.symbol(namespace, name)), self.standard().get(name)) {
            (Existence::Value, _) => Existence::Value,
            (own, standard) => standard.copied().unwrap_or(own),
        }
    }

    /// These files are megabytes long and laid out by a generator, so a search does what a parse would.
    fn standard(&self) -> &FxHashMap<SmolStr, Existence> {
        self.standard.get_or_init(|| {
            let library = paths::find_package(&self.folder, "typescript").unwrap_or_default().join("lib");
            let files = fs::read_dir(library).into_iter().flatten().flatten();
            let is_standard = |name: &str| name.starts_with("lib.es") || name == "lib.dom.d.ts";
            let files = files.filter(|file| is_standard(&file.file_name().to_string_lossy()));
            let texts: Vec<_> = files.filter_map(|file| fs::read(file.path()).ok()).collect();
            let mut names = FxHashMap::default();
            for (opening, existence) in DECLARATIONS {
                let found = texts
                    .iter()
                    .flat_map(|text| memmem::find_iter(text, opening).map(|at| &text[at + opening.len()..]));
                names.extend(found.map(|rest| (leading_name(rest), existence)));
            }
            names
        })
    }
}

fn leading_name(text: &[u8]) -> SmolStr {
    text.iter()
        .take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_')
        .map(|&byte| char::from(byte))
        .collect()
}
