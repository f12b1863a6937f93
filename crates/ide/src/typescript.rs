//! The questions that are put to TypeScript, as typed calls.

mod tree;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use ngcast_checker::{Cancellation, CheckerError, EditorSession, Origin, Place, Processes};
use ngcast_diagnostics::{TextSize, offset, range};
use ngcast_project::{CheckUnit, Project};
use rustc_hash::FxHashMap;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

pub(crate) use self::tree::Usage;
use self::tree::{Handle, Tree};
use crate::{Location, error::Result, location::is_name_letter};

/// A project's TypeScript, which starts when it is first asked.
pub(crate) struct TypeScript {
    folder: PathBuf,
    processes: Arc<Mutex<Processes>>,
    session: Option<EditorSession>,
    cancellation: Cancellation,
    /// The syntax trees that have been fetched, by the path in TypeScript's handles.
    trees: FxHashMap<String, Arc<Tree>>,
}

#[derive(Debug, Clone, Deserialize)]
pub(crate) struct Symbol {
    reference: Value,
    pub(crate) name: String,
    flags: u32,
    #[serde(default)]
    pub(crate) declarations: Vec<String>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
pub(crate) struct Type {
    id: u64,
    flags: u32,
}

#[derive(Debug, Clone, Deserialize)]
pub(crate) struct Signature {
    id: u64,
    pub(crate) declaration: Option<String>,
}

/// One of TypeScript's completions.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Entry {
    pub(crate) name: String,
    insert_text: Option<String>,
    /// As the language server protocol numbers them.
    #[serde(default)]
    pub(crate) kind: u32,
}

/// A name in one of TypeScript's answers.
pub(crate) enum Name {
    InSource {
        location: Location,
        /// TypeScript's own name for the file, which differs for the standard library.
        file: PathBuf,
        usage: Usage,
    },
    /// By one of its bytes.
    InCode { unit: Arc<CheckUnit>, at: TextSize },
}

/// The bits of TypeScript's `SymbolFlags` and `TypeFlags` that matter here.
mod flags {
    pub(super) const CLASS: u32 = 32;
    pub(super) const METHOD: u32 = 8192;
    pub(super) const ALIAS: u32 = 1 << 21;
    /// A property, a member of an enum, a method, a getter or a setter.
    pub(super) const MEMBER: u32 = 4 | 8 | METHOD | 32768 | 65536;
    pub(super) const ANY_TYPE: u32 = 1;
    pub(super) const UNION_TYPE: u32 = 1 << 27;
}

impl Symbol {
    pub(crate) fn is_class(&self) -> bool {
        self.flags & flags::CLASS != 0
    }

    pub(crate) fn is_method(&self) -> bool {
        self.flags & flags::METHOD != 0
    }

    pub(crate) fn is_member(&self) -> bool {
        self.flags & flags::MEMBER != 0
    }
}

impl Entry {
    /// Whether what stands before the dot may be null or undefined.
    pub(crate) fn needs_safe_access(&self) -> bool {
        self.insert_text.as_ref().is_some_and(|it| it.starts_with("?."))
    }
}

impl Type {
    pub(crate) fn is_any(self) -> bool {
        self.flags & flags::ANY_TYPE != 0
    }
}

impl TypeScript {
    pub(crate) fn new(folder: &Path, processes: Arc<Mutex<Processes>>) -> Self {
        let (cancellation, trees) = Default::default();
        Self { folder: folder.into(), processes, session: None, cancellation, trees }
    }

    pub(crate) fn cancel_by(&mut self, cancellation: Cancellation) {
        self.cancellation = cancellation;
    }

    pub(crate) fn source_edited(&mut self, path: &Path) {
        if let Some(session) = &mut self.session {
            session.source_edited(path);
        }
    }

    pub(crate) fn layout_changed(&mut self) {
        self.trees.clear();
        if let Some(session) = &mut self.session {
            session.layout_changed();
        }
    }

    pub(crate) fn session(&mut self) -> Result<&mut EditorSession> {
        let session = match self.session.take() {
            Some(session) => session,
            None => {
                let mut processes = self.processes.lock().unwrap_or_else(PoisonError::into_inner);
                EditorSession::new(processes.session(&self.folder)?)
            }
        };
        let session = self.session.insert(session);
        session.cancel_by(self.cancellation.clone());
        Ok(session)
    }

    /// Takes back the code that was shown, if TypeScript was started at all.
    pub(crate) fn drop_code(&mut self, project: &Project) -> Result<()> {
        if let Some(session) = &mut self.session {
            session.drop_code(project)?;
        }
        Ok(())
    }

    /// The type without `null` and `undefined`.
    pub(crate) fn present(&mut self, of: Type) -> Result<Type> {
        self.ask("getNonNullableType", json!({"objectId": of.id}))
    }

    /// For an imported name, it is the symbol that is imported.
    pub(crate) fn symbol_at(&mut self, place: &Place) -> Result<Option<Symbol>> {
        match self.ask::<Option<Symbol>>("getSymbolAtPosition", json!(place))? {
            Some(alias) if alias.flags & flags::ALIAS != 0 => {
                self.ask("getAliasedSymbol", json!({"symbol": alias.reference}))
            }
            symbol => Ok(symbol),
        }
    }

    /// The same, in a file that may not be part of the program.
    pub(crate) fn symbol_if_loaded(&mut self, place: &Place) -> Result<Option<Symbol>> {
        let facts: Option<Value> =
            self.ask("getSourceFileMetadata", json!({"file": place.file}))?;
        if facts.is_some() { self.symbol_at(place) } else { Ok(None) }
    }

    /// The type of the name at a place. For `a["b"]` it is that of the member, not of the string.
    pub(crate) fn type_at(&mut self, place: &Place) -> Result<Option<Type>> {
        let tree = self.current_tree(&place.file)?;
        match tree.access_by_string(place.position) {
            Some(access) => self.ask("getTypeAtLocation", json!({"location": access})),
            None => self.ask("getTypeAtPosition", json!(place)),
        }
    }

    pub(crate) fn type_text(&mut self, of: Type) -> Result<String> {
        self.ask("typeToString", json!({"type": of.id}))
    }

    /// The classes, interfaces and aliases that a type is made of.
    pub(crate) fn symbols_of_type(&mut self, of: Type) -> Result<Vec<Symbol>> {
        let params = json!({"objectId": of.id});
        if let Some(alias) = self.ask("getAliasSymbolOfType", params.clone())? {
            return Ok(vec![alias]);
        }
        if of.flags & flags::UNION_TYPE != 0 {
            let mut symbols = Vec::new();
            for part in self.list::<Type>("getTypesOfType", params)? {
                symbols.extend(self.symbols_of_type(part)?);
            }
            return Ok(symbols);
        }
        if self.ask("isArrayType", json!({"type": of.id}))?
            && let [item] = self.list::<Type>("getTypeArguments", json!({"type": of.id}))?[..]
            && item.id != of.id
        {
            return self.symbols_of_type(item);
        }
        Ok(Vec::from_iter(self.class_of(of)?))
    }

    /// The class or interface of which a type is an instance.
    pub(crate) fn class_of(&mut self, of: Type) -> Result<Option<Symbol>> {
        self.ask("getSymbolOfType", json!({"objectId": of.id}))
    }

    /// The class, interface or enum that declares a member. A literal type has no name.
    pub(crate) fn owner_name(&mut self, member: &Symbol) -> Result<Option<String>> {
        let owner: Option<Symbol> =
            self.ask("getParentOfSymbol", json!({"symbol": member.reference}))?;
        let is_written =
            |name: &String| !name.starts_with("__") && name.chars().all(is_name_letter);
        Ok(owner.map(|owner| owner.name).filter(is_written))
    }

    /// The symbol's comment, followed by its `@deprecated`, `@param` and `@returns`.
    pub(crate) fn documentation(&mut self, symbol: &Symbol) -> Result<String> {
        #[derive(Deserialize)]
        struct Tag {
            name: String,
            #[serde(default)]
            text: String,
        }
        let params = json!({"symbol": symbol.reference});
        let mut parts = vec![self.ask::<String>("getDocumentationComment", params.clone())?];
        for Tag { name, text } in self.list("getJsDocTags", params)? {
            match name.as_str() {
                // Angular's own packages keep their main text in this tag.
                "description" => parts.push(text),
                "deprecated" | "param" | "returns" => parts.push(format!("@{name} {text}")),
                _ => {}
            }
        }
        parts.retain(|part| !part.trim().is_empty());
        Ok(parts.join("\n\n"))
    }

    /// Where the names of these declarations are.
    pub(crate) fn locations(&mut self, declarations: &[String]) -> Result<Vec<Location>> {
        let mut found = Vec::new();
        for declaration in declarations {
            if let Some(Name::InSource { location, .. }) = self.name_of(declaration)? {
                found.push(location);
            }
        }
        Ok(found)
    }

    /// The overload that is chosen, if the name at a place is called.
    pub(crate) fn called_signature(&mut self, place: &Place) -> Result<Option<Signature>> {
        match self.current_tree(&place.file)?.call_of(place.position) {
            Some(call) => self.ask("getResolvedSignature", json!({"location": call})),
            None => Ok(None),
        }
    }

    pub(crate) fn signatures(&mut self, of: Type) -> Result<Vec<Signature>> {
        const CALL: u32 = 0;
        let present = self.present(of)?;
        self.list("getSignaturesOfType", json!({"type": present.id, "kind": CALL}))
    }

    /// Such as `<T>(value: T, digits?: number): string`.
    pub(crate) fn signature_text(&mut self, signature: &Signature) -> Result<String> {
        self.ask("signatureToString", json!({"signature": signature.id}))
    }

    pub(crate) fn completions(&mut self, place: &Place) -> Result<Vec<Entry>> {
        #[derive(Deserialize)]
        struct Completions {
            entries: Vec<Entry>,
        }
        let found: Option<Completions> = self.ask("getCompletionsAtPosition", json!(place))?;
        let mut entries = found.map(|it| it.entries).unwrap_or_default();
        // An optional member is listed as `name?`, and has its real name as the text to insert.
        for entry in entries.iter_mut().filter(|it| it.insert_text.is_some()) {
            entry.name.truncate(entry.name.trim_end_matches('?').len());
        }
        Ok(entries)
    }

    /// The member `name` of what stands before the dot at a place, with its type.
    pub(crate) fn member(&mut self, place: &Place, name: &str) -> Result<Option<(Symbol, Type)>> {
        let Some(receiver) = self.current_tree(&place.file)?.receiver_of(place.position) else {
            return Ok(None);
        };
        let receiver: Type = self.ask("getTypeAtLocation", json!({"location": receiver}))?;
        let present = self.present(receiver)?;
        let object: Type = self.ask("getApparentType", json!({"objectId": present.id}))?;
        let member: Option<Symbol> =
            self.ask("getPropertyOfType", json!({"type": object.id, "name": name}))?;
        let Some(member) = member else { return Ok(None) };
        let of = self.type_of(&member)?;
        Ok(Some((member, of)))
    }

    pub(crate) fn type_of(&mut self, symbol: &Symbol) -> Result<Type> {
        self.ask("getTypeOfSymbol", json!({"symbol": symbol.reference}))
    }

    /// Every use of the name at a place, its declarations included.
    pub(crate) fn references(&mut self, place: &Place) -> Result<Vec<Name>> {
        #[derive(Deserialize)]
        struct Group {
            references: Vec<String>,
        }
        let Some(node) = self.current_tree(&place.file)?.token_at(place.position) else {
            return Ok(Vec::new());
        };
        let params = json!({"node": node, "position": place.position});
        let groups: Vec<Group> = self.list("getReferencedSymbolsForNode", params)?;
        let mut found = Vec::new();
        for handle in groups.iter().flat_map(|group| &group.references) {
            found.extend(self.name_of(handle)?);
        }
        Ok(found)
    }

    /// The node that a handle stands for if it is a name, and else the name that it declares.
    pub(crate) fn name_of(&mut self, handle: &str) -> Result<Option<Name>> {
        let Some(handle) = Handle::parse(handle) else { return Ok(None) };
        let tree = match self.trees.get(handle.path).filter(|tree| tree.id == handle.file_id) {
            Some(tree) => Arc::clone(tree),
            None => self.current_tree(handle.path)?,
        };
        let Some(name) = tree.name_of(handle.index) else { return Ok(None) };
        // A node starts at the comments before it, so a name is found from its last letter.
        let last = name.end.saturating_sub(1)..name.end;
        Ok(match self.session()?.origin(&tree.file, last) {
            Some(Origin::Code { unit, bytes }) => {
                Some(Name::InCode { unit, at: offset(bytes.start) })
            }
            Some(Origin::Source { file, range: last }) => {
                let location = Location::new(&file, token_before(file.text(), last.end().into()));
                Some(Name::InSource { location, file: tree.file.clone(), usage: name.usage })
            }
            None => None,
        })
    }

    fn current_tree(&mut self, path: &str) -> Result<Arc<Tree>> {
        #[derive(Deserialize)]
        struct Encoded {
            data: String,
        }
        let revision = self.session()?.revision();
        if let Some(tree) = self.trees.get(path).filter(|tree| tree.revision == revision) {
            return Ok(Arc::clone(tree));
        }
        let encoded: Option<Encoded> = self.ask("getSourceFile", json!({"file": path}))?;
        let unreadable = || CheckerError::Refused {
            method: "getSourceFile",
            reason: "its syntax tree has an unknown form".into(),
        };
        let tree = encoded.map(|it| Tree::decode(&it.data, revision).ok_or_else(unreadable));
        let tree = Arc::new(tree.transpose()?.unwrap_or_default());
        self.trees.insert(path.into(), Arc::clone(&tree));
        Ok(tree)
    }

    fn ask<R: DeserializeOwned>(&mut self, method: &'static str, params: Value) -> Result<R> {
        Ok(self.session()?.request(method, params)?)
    }

    /// TypeScript sends null for an empty list.
    fn list<R: DeserializeOwned>(&mut self, method: &'static str, params: Value) -> Result<Vec<R>> {
        Ok(self.ask::<Option<Vec<R>>>(method, params)?.unwrap_or_default())
    }
}

/// The identifier that ends at `end`, or the content of the string that does.
fn token_before(text: &str, end: usize) -> ngcast_diagnostics::TextRange {
    let before = &text[..end];
    for quote in ['\'', '"', '`'] {
        if let Some(content) = before.strip_suffix(quote) {
            return range(content.rfind(quote).map_or(0, |at| at + 1), content.len());
        }
    }
    range(before.trim_end_matches(|it| is_name_letter(it) || it == '#').len(), end)
}
