//! Reading the parameters of a block.

use ngcast_binding_syntax::ExprId;
use ngcast_diagnostics::{MappedStr, SmolStr, TextRange, is_js_space};
use ngcast_pipeline::CompileControl;
use ngcast_proto_view::{Ids, Variable, VariableId, VariableKind};
use rustc_hash::FxHashSet;

use super::Written;

/// One of the parts between a block's `(`, `;` and `)`.
#[derive(Clone, Copy)]
pub(super) struct Parameter<'d>(pub(super) MappedStr<'d>);

impl Parameter<'_> {
    /// Parses a part of this parameter.
    pub(super) fn expression(
        self,
        part: MappedStr<'_>,
        control: &mut CompileControl<'_>,
    ) -> ExprId {
        control.parse_parameter(part, self.0.range())
    }

    pub(super) fn error(
        self,
        message: impl Into<String>,
        hint: impl Into<String>,
        control: &mut CompileControl<'_>,
    ) {
        control.syntax_error(self.0.range(), message, hint);
    }

    pub(super) fn report_unknown(
        self,
        block: &str,
        expected: &str,
        control: &mut CompileControl<'_>,
    ) {
        self.error(
            format!("`@{block}` has no parameter `{}`", self.0.text()),
            format!("it takes {expected}"),
            control,
        );
    }

    pub(super) fn report_repeat(self, keyword: &str, control: &mut CompileControl<'_>) {
        self.error(format!("this block already has `{keyword}`"), "remove one of the two", control);
    }
}

/// What follows `keyword` and at least one space.
pub(super) fn after_keyword<'d>(text: MappedStr<'d>, keyword: &str) -> Option<MappedStr<'d>> {
    let rest = text.text().strip_prefix(keyword).filter(|rest| rest.starts_with(is_js_space))?;
    Some(tail(text, rest.trim_start_matches(is_js_space)))
}

/// The end of `text` that `rest` is.
pub(super) fn tail<'d>(text: MappedStr<'d>, rest: &str) -> MappedStr<'d> {
    text.slice(text.text().len() - rest.len(), text.text().len())
}

/// The name at the start of `text`, and what follows it.
pub(super) fn leading_name(text: MappedStr<'_>) -> (MappedStr<'_>, MappedStr<'_>) {
    let rest = text.text().trim_start_matches(is_name_letter);
    (text.slice(0, text.text().len() - rest.len()), tail(text, rest))
}

pub(super) fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit()) && text.chars().all(is_name_letter)
}

fn is_name_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '$')
}

/// The variables that a block declares unasked, and lets its `let` parameters rename.
pub(super) type Implicit = &'static [(&'static str, VariableKind)];

/// Gathers the variables of one block's view.
pub(super) struct BlockVariables<'d> {
    pub(super) ids: Ids<VariableId>,
    implicit: Implicit,
    written: FxHashSet<&'d str>,
    item: Option<&'d str>,
}

impl<'d> BlockVariables<'d> {
    pub(super) fn new(
        block: Written<'d>,
        implicit: Implicit,
        control: &mut CompileControl<'_>,
    ) -> Self {
        let range = TextRange::empty(block.block.start.end());
        let declare = |&(name, kind)| {
            let name = SmolStr::new_static(name);
            control.template.add_variable(Variable::new(name.clone(), name, kind, range))
        };
        Self {
            ids: implicit.iter().map(declare).collect(),
            implicit,
            written: FxHashSet::default(),
            item: None,
        }
    }

    pub(super) fn is_implicit(&self, name: &str) -> bool {
        self.implicit.iter().any(|&(implicit, _)| implicit == name)
    }

    /// Declares the item of a loop.
    pub(super) fn declare_item(
        &mut self,
        name: MappedStr<'d>,
        kind: VariableKind,
        control: &mut CompileControl<'_>,
    ) -> VariableId {
        let id = control.template.add_variable(Variable::new(
            name.text(),
            "$implicit",
            kind,
            name.range(),
        ));
        self.ids.push(id);
        self.item = Some(name.text());
        id
    }

    /// Declares `a = $x, b = $y`. A name alone stands for `default`, if there is one.
    pub(super) fn declare_list(
        &mut self,
        parameter: Parameter<'_>,
        list: MappedStr<'d>,
        default: Option<&str>,
        control: &mut CompileControl<'_>,
    ) {
        let mut start = 0;
        for part in list.text().split(',') {
            let entry = list.slice(start, start + part.len());
            start += part.len() + 1;
            match self.variable(entry, default) {
                Ok(variable) => self.ids.push(control.template.add_variable(variable)),
                Err(message) => {
                    let names: Vec<&str> = self.implicit.iter().map(|&(name, _)| name).collect();
                    let hint = format!(
                        "write `let name = value`, with a new name and one of {}",
                        names.join(", ")
                    );
                    parameter.error(message, hint, control);
                }
            }
        }
    }

    fn variable(
        &mut self,
        entry: MappedStr<'d>,
        default: Option<&str>,
    ) -> Result<Variable, String> {
        let (name, written) = match entry.text().split_once('=') {
            Some((name, value)) => {
                (entry.slice(0, name.len()).trim(), Some(tail(entry, value).trim()))
            }
            None => (entry.trim(), None),
        };
        if !is_name(name.text()) {
            return Err(format!("`{}` is not a name", name.text()));
        }
        let value = written
            .map(MappedStr::text)
            .or(default)
            .ok_or_else(|| format!("`{}` has no value", name.text()))?;
        let known = self.implicit.iter().find(|&&(implicit, _)| implicit == value);
        let &(_, kind) = known.ok_or_else(|| format!("this block has no variable `{value}`"))?;
        if self.is_implicit(name.text())
            || self.item == Some(name.text())
            || !self.written.insert(name.text())
        {
            return Err(format!("this block already declares `{}`", name.text()));
        }
        let variable = Variable::new(name.text(), value, kind, entry.trim().range());
        Ok(Variable {
            name_range: name.range(),
            value_range: written.map(MappedStr::range),
            ..variable
        })
    }
}
