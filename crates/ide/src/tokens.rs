//! What each name in a file is, and which of them are the same.

use std::path::Path;

use ngcast_diagnostics::{TextRange, TextSize};
use ngcast_dom::NodeKind;
use ngcast_typecheck::{Mark, Role};
use rustc_hash::FxHashSet;

use crate::{Workspace, error::Result, references::Local, signature::calls};

/// A name for an editor to colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Token {
    pub range: TextRange,
    pub kind: TokenKind,
}

/// The kinds of [`Token`]. If a name is of several, the first listed counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum TokenKind {
    Variable,
    Parameter,
    Method,
    Property,
    Event,
    Pipe,
    Directive,
    Keyword,
}

impl Workspace {
    /// The names of a file's templates, in order and apart from one another. It needs no types.
    pub fn tokens(&mut self, path: &Path) -> Result<Vec<Token>> {
        let mut tokens = Vec::new();
        for marked in self.context(path)?.marked_in(path) {
            let called: FxHashSet<_> = calls(&marked).iter().map(|it| it.callee.source).collect();
            let mut add =
                |range, kind| tokens.push(Token { range: marked.locate(range).range, kind });
            for mark in marked.marks() {
                let kind = match mark.role {
                    Role::Variable(_) => TokenKind::Variable,
                    Role::Parameter { .. } | Role::Event => TokenKind::Parameter,
                    Role::Member if called.contains(&mark.source) => TokenKind::Method,
                    Role::Member | Role::Input(_) => TokenKind::Property,
                    Role::Output(_) => TokenKind::Event,
                    Role::Pipe(_) => TokenKind::Pipe,
                    Role::Directive(_) => TokenKind::Directive,
                    Role::This => TokenKind::Keyword,
                    _ => continue,
                };
                // The expression that `@HostListener` stands for is not written.
                if !marked.template.is_host || marked.written(mark) == marked.name_in_code(mark) {
                    add(mark.source, kind);
                }
            }
            let dom = &marked.template.model.dom;
            for id in dom.ids() {
                match &dom[id].kind {
                    NodeKind::Block(block) => add(block.name_range, TokenKind::Keyword),
                    NodeKind::Let(_) => {
                        let keyword = TextRange::at(dom[id].range.start(), TextSize::of("@let"));
                        add(keyword, TokenKind::Keyword);
                    }
                    _ => {}
                }
            }
        }
        tokens.retain(|token| !token.range.is_empty());
        tokens.sort_by_key(|token| (token.range.start(), token.kind));
        tokens.dedup_by(|later, earlier| later.range.start() < earlier.range.end());
        Ok(tokens)
    }

    /// The names in the same template that stand for what the one at an offset does.
    pub fn highlights(&mut self, path: &Path, at: TextSize) -> Result<Vec<TextRange>> {
        let mut context = self.context(path)?;
        let Some((marked, marks)) = context.marks_at(path, at) else { return Ok(Vec::new()) };
        let mut ranges = Vec::new();
        if let Some(local) = Local::at(&marked, &marks, at) {
            ranges = local.uses;
        } else if let Some(first) =
            marks.iter().find(|it| !matches!(it.role, Role::Key | Role::String))
        {
            let is_alike =
                |it: &&Mark| it.role == first.role && marked.written(it) == marked.written(first);
            // Only types tell the `name` of `user.name` from that of `pet.name`.
            let mut declarations = |mark: &Mark| -> Result<_> {
                if mark.role != Role::Member {
                    return Ok(None);
                }
                Ok(context.symbol_of(&marked, mark)?.map(|it| it.declarations))
            };
            let wanted = declarations(first)?;
            for mark in marked.marks().iter().filter(is_alike) {
                if declarations(mark)? == wanted {
                    ranges.push(mark.source);
                }
            }
        }
        ranges.sort_by_key(|range| range.start());
        ranges.dedup();
        Ok(ranges.into_iter().map(|range| marked.locate(range).range).collect())
    }
}
