//! Walks the rules of a sheet and decides which selectors are scoped.

use std::sync::LazyLock;

use memchr::{memchr, memmem};
use ngcast_capabilities::Capabilities;

use crate::{
    StyleError,
    headless::shift_bodies,
    marks::HOST,
    outline::{Block, Outline, Rule},
    selector::{DEEP_COMBINATORS, SelectorScoper, find_deep, push_without_deep},
    text::{Splicer, leading_space},
};

/// At-rules that hold style rules.
const GROUPS: [&str; 7] =
    ["@media", "@supports", "@document", "@layer", "@container", "@scope", "@starting-style"];

pub(crate) fn scope(
    sheet: &[u8],
    outline: &Outline,
    capabilities: Capabilities,
) -> Result<Vec<u8>, StyleError> {
    rewrite(sheet, outline, Treatment::Scope, capabilities)
}

/// What becomes of the rules directly in a block.
#[derive(Clone, Copy)]
enum Treatment {
    Scope,
    Strip,
}

fn rewrite(
    sheet: &[u8],
    outline: &Outline,
    treatment: Treatment,
    capabilities: Capabilities,
) -> Result<Vec<u8>, StyleError> {
    static DEEP: LazyLock<[memmem::Finder; 3]> =
        LazyLock::new(|| DEEP_COMBINATORS.map(memmem::Finder::new));
    let mut walker = Walker {
        sheet,
        outline,
        capabilities,
        has_deep: DEEP.iter().any(|deep| deep.find(sheet).is_some()),
        has_host: memchr(HOST, sheet).is_some(),
        selectors: SelectorScoper::new(capabilities),
        out: Splicer::new(sheet),
    };
    walker.treat(outline.root(), treatment)?;
    Ok(walker.out.finish().unwrap_or_else(|| sheet.to_vec()))
}

struct Walker<'a> {
    sheet: &'a [u8],
    outline: &'a Outline,
    capabilities: Capabilities,
    has_deep: bool,
    has_host: bool,
    selectors: SelectorScoper,
    out: Splicer<'a>,
}

impl Walker<'_> {
    fn enter(&mut self, block: Block, treatment: Treatment) -> Result<(), StyleError> {
        let Some(mut shifted) = shift_bodies(self.sheet, self.outline, block, self.capabilities)
        else {
            return self.treat(block, treatment);
        };
        let outline = Outline::scan(&mut shifted, self.capabilities)?;
        self.out.replace(block.start..block.end).extend(rewrite(
            &shifted,
            &outline,
            treatment,
            self.capabilities,
        )?);
        Ok(())
    }

    fn treat(&mut self, block: Block, treatment: Treatment) -> Result<(), StyleError> {
        if let Treatment::Strip = treatment {
            self.strip(block);
            return Ok(());
        }
        for rule in self.outline.rules(self.sheet, block, self.capabilities) {
            let head = &self.sheet[rule.head.clone()];
            let is_any =
                |names: &[&str]| names.iter().any(|name| head.starts_with(name.as_bytes()));
            match rule.body {
                _ if head.first().is_some_and(|&first| first != b'@') => self.style_rule(rule)?,
                Some(body) if is_any(&GROUPS) => self.enter(body, Treatment::Scope)?,
                Some(body) if is_any(&["@font-face", "@page"]) => {
                    self.enter(body, Treatment::Strip)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn style_rule(&mut self, Rule { head, body }: Rule) -> Result<(), StyleError> {
        let nests = self.capabilities.nested_rule_scoping();
        let selector = &self.sheet[head.clone()];
        if body.is_some() || !nests {
            self.selectors.scope(selector, self.out.replace(head))?;
        }
        let (Some(body), true) = (body, nests) else { return Ok(()) };
        let is_scoped =
            self.outline.has_inner_blocks(self.sheet, body) && find_deep(selector).is_none();
        self.enter(body, if is_scoped { Treatment::Scope } else { Treatment::Strip })
    }

    /// In a block that is not scoped, a space takes the place of each deep combinator and of a
    /// rule's first `:host`.
    fn strip(&mut self, block: Block) {
        let is_affected = |text: &[u8]| {
            (self.has_host && text.contains(&HOST)) || (self.has_deep && find_deep(text).is_some())
        };
        if !is_affected(&self.sheet[block.start..block.end]) {
            return;
        }
        for Rule { head, .. } in self.outline.rules(self.sheet, block, self.capabilities) {
            let out = self.out.replace(head.clone());
            let start = out.len();
            push_without_deep(&self.sheet[head], out);
            if let Some(host) = (start..out.len()).find(|&at| out[at] == HOST) {
                let end =
                    (host..out.len()).find(|&at| out[at] == b',' || leading_space(&out[at..]) > 0);
                out.splice(host..end.unwrap_or(out.len()), [b' ']);
            }
        }
    }
}
