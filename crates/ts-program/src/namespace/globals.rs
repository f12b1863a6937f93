//! The names that need no import: those of the project's scripts and `declare global` blocks, and
//! TypeScript's own.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use memchr::memmem;
use ngcast_diagnostics::{SmolStr, TextSize};
use ngcast_files::{FileSystem, paths};
use rustc_hash::FxHashMap;

use super::{
    Existence, Namespace, Symbol,
    ambient::{Ambient, Circle},
};
use crate::syntax::ModuleId;

/// How the lines of TypeScript's `lib.*.d.ts` files begin that declare a type or a value.
const DECLARATIONS: [(&str, Existence); 4] = [
    ("\ntype ", Existence::Erased),
    ("\ninterface ", Existence::Erased),
    ("\ndeclare var ", Existence::Value),
    ("\ndeclare class ", Existence::Value),
];

/// The names that the program's scripts and `declare global` blocks declare.
#[derive(Default)]
pub struct Globals {
    /// The project's own files.
    files: Vec<ModuleId>,
    /// By [`Circle`]. The wider ones are read when a search first needs them.
    circles: [OnceLock<Ambient>; 3],
}

impl Globals {
    /// Those of the files of `program`.
    pub fn new(program: &[ModuleId]) -> Self {
        Self { files: program.to_vec(), circles: Default::default() }
    }

    pub(crate) fn ambient(&self, namespace: &Namespace, circle: Circle) -> &Ambient {
        self.circles[circle as usize]
            .get_or_init(|| Ambient::new(namespace, &namespace.files_in(circle, &self.files)))
    }

    /// The installed files that TypeScript reads for the program. It reads them too.
    pub fn library_files(&self, namespace: &Namespace) -> Vec<ModuleId> {
        namespace.files_in(Circle::Libraries, &self.files).split_off(self.files.len())
    }

    /// The project's own declaration of `name`.
    pub fn symbol<'p>(&self, namespace: &'p Namespace, name: &str) -> Option<Symbol<'p>> {
        let &(module, scope) = self.ambient(namespace, Circle::Own).names.get(name)?.last()?;
        let module = namespace.module(module);
        let (name, declaration) = module.scopes[scope].names.get_key_value(name)?;
        Some(Symbol::Declared(module, name, declaration))
    }

    /// Whether a global name, the program's or TypeScript's, has a value.
    pub fn existence(&self, namespace: &Namespace, name: &str) -> Existence {
        // A project often adds to a standard interface, such as `Window`, that has a value.
        match Symbol::existence(self.symbol(namespace, name)) {
            Existence::Value => Existence::Value,
            own => namespace.standard_names().get(name).map_or(own, |&(existence, _)| existence),
        }
    }
}

/// TypeScript's own names, each with a file that declares it.
pub(super) type StandardNames = FxHashMap<SmolStr, (Existence, ModuleId)>;

impl Namespace {
    /// TypeScript's own declaration of `name`.
    pub fn standard_symbol(&self, name: &str) -> Option<Symbol<'_>> {
        self.symbol(self.module(self.standard_names().get(name)?.1), name, TextSize::default())
    }

    /// These files are megabytes long and laid out by a generator, so a search does what a parse
    /// would.
    fn standard_names(&self) -> &StandardNames {
        self.standard.get_or_init(|| {
            let files = self.file_system();
            let mut names = StandardNames::default();
            for path in standard_files(files, &self.folder) {
                let (Some(id), Ok(text)) = (self.file(&path), files.read(&path)) else { continue };
                for (opening, existence) in DECLARATIONS {
                    for name in memmem::find_iter(&text, opening)
                        .map(|at| leading_name(&text[at + opening.len()..]))
                    {
                        let known = names.entry(name).or_insert((existence, id));
                        if existence == Existence::Value {
                            *known = (existence, id);
                        }
                    }
                }
            }
            names
        })
    }
}

/// The `lib.*.d.ts` files of the language and the DOM, from the TypeScript that `folder` has
/// installed.
fn standard_files(files: &dyn FileSystem, folder: &Path) -> BTreeSet<PathBuf> {
    let Some(package) = paths::find_package(files, folder, "typescript") else {
        return BTreeSet::new();
    };
    let library = package.join("lib");
    let is_standard = |name: &str| name.starts_with("lib.es") || name == "lib.dom.d.ts";
    let names = files.list(&library).into_iter().map(|(name, _)| name);
    names
        .filter(|name| is_standard(&name.to_string_lossy()))
        .map(|name| library.join(name))
        .collect()
}

fn leading_name(text: &[u8]) -> SmolStr {
    text.iter()
        .take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_')
        .map(|&byte| char::from(byte))
        .collect()
}
