//! What the definitions of one file share: the name of `@angular/core`, hoisted values and
//! generated names.

use ngcast_diagnostics::SmolStr;
use rustc_hash::FxHashMap;

use ngcast_js_text::{Code, is_identifier, is_identifier_part};

/// Every generated top-level name holds this, then a number.
const MARKER: &str = "$ng";

/// But a message is named as Angular names it, with this and a number, wherever that is safe.
const MESSAGE: &str = "i18n_";

/// The values hoisted out of one file's definitions.
///
/// Put [`take_statements`](Self::take_statements) before the definitions, in a scope that sees
/// `@angular/core`.
#[derive(Debug, Clone)]
pub struct Pool {
    core: SmolStr,
    /// [`MARKER`], lengthened until the author's text does not hold it.
    marker: String,
    names: usize,
    messages: usize,
    /// Whether the author's text may hold a name such as `i18n_0`.
    names_messages: bool,
    is_for_typescript: bool,
    constants: FxHashMap<Box<str>, SmolStr>,
    statements: Code,
    scratch: Code,
}

impl Pool {
    /// A pool for the file whose text is `source`, in which the expression `core` is the
    /// `@angular/core` namespace.
    pub fn new(core: &str, source: &str) -> Self {
        let underscores = |at: usize| {
            source[at + MARKER.len()..].bytes().take_while(|&byte| byte == b'_').count()
        };
        let longest = memchr::memmem::find_iter(source.as_bytes(), MARKER).map(underscores).max();
        let marker = MARKER.to_owned() + &"_".repeat(longest.map_or(0, |count| count + 1));
        Self {
            core: core.into(),
            marker,
            names: 0,
            messages: 0,
            names_messages: memchr::memmem::find_iter(source.as_bytes(), MESSAGE).any(|at| {
                source[at + MESSAGE.len()..].starts_with(|next: char| next.is_ascii_digit())
            }),
            is_for_typescript: false,
            constants: FxHashMap::default(),
            statements: Code::default(),
            scratch: Code::default(),
        }
    }

    /// Makes expressions group as in `ngc`'s output, where TypeScript prints `a * (b * c)` without
    /// its parentheses.
    #[must_use]
    pub fn for_typescript(self) -> Self {
        Self { is_for_typescript: true, ..self }
    }

    pub(crate) fn is_for_typescript(&self) -> bool {
        self.is_for_typescript
    }

    /// The expression for the `@angular/core` namespace, such as `i0`.
    #[inline]
    pub fn core(&self) -> &str {
        &self.core
    }

    /// Changes that expression for the definitions that follow.
    pub fn set_core(&mut self, core: &str) {
        self.core = core.into();
    }

    /// Text that the author's file does not hold. A local whose name ends with it hides nothing of
    /// the author's.
    #[inline]
    pub fn marker(&self) -> &str {
        &self.marker
    }

    /// A name that begins like `hint` and that neither the author nor this pool has used.
    pub fn unique_name(&mut self, hint: &str) -> SmolStr {
        self.unique_name_of(&[hint])
    }

    /// The same, with `_` between the words of the hint.
    pub(crate) fn unique_name_of(&mut self, words: &[&str]) -> SmolStr {
        let name = &mut self.scratch;
        name.truncate(0);
        for (index, word) in words.iter().enumerate() {
            name.push(if index > 0 || word.starts_with(|first: char| first.is_ascii_digit()) {
                "_"
            } else {
                ""
            });
            if is_identifier(word) {
                name.push(word);
            } else {
                name.push(&word.replace(|letter| !is_identifier_part(letter), "_"));
            }
        }
        name.push(&self.marker).integer(self.names);
        self.names += 1;
        name.as_str().into()
    }

    /// The name of a hoisted constant with this value, which must read and change nothing. Equal
    /// values share a name.
    pub fn constant(&mut self, javascript: &str) -> SmolStr {
        if let Some(name) = self.constants.get(javascript) {
            return name.clone();
        }
        let name = self.declare("_c", javascript);
        self.constants.insert(javascript.into(), name.clone());
        name
    }

    /// The name of a new hoisted constant, which begins like `hint`.
    pub fn declare(&mut self, hint: &str, javascript: &str) -> SmolStr {
        let name = self.unique_name(hint);
        self.statements.push("const ").push(&name).push(" = ").push(javascript).push(";\n");
        name
    }

    /// The name of the file's next message.
    pub(crate) fn message_name(&mut self) -> SmolStr {
        self.messages += 1;
        let marker = if self.names_messages { &self.marker } else { "" };
        format!("{MESSAGE}{}{marker}", self.messages - 1).into()
    }

    /// Where hoisted statements are written.
    pub(crate) fn statements(&mut self) -> &mut Code {
        &mut self.statements
    }

    /// The statements hoisted since the last call. Later definitions may still refer to them.
    pub fn take_statements(&mut self) -> Code {
        std::mem::take(&mut self.statements)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn names_are_new_identifiers(source in "(_c|\\$ng|_|0|1| ){0,12}", hint in "(_c|1|-|é|\\$ng){0,3}") {
            let mut pool = Pool::new("i0", &source);
            let names = [pool.unique_name(&hint), pool.unique_name(&hint)];
            prop_assert_ne!(&names[0], &names[1]);
            prop_assert!(names.iter().all(|name| is_identifier(name) && !source.contains(name.as_str())));
        }
    }
}
