//! The `contentQueries` and `viewQuery` functions of a definition.

use ngcast_ivy::Code;

use crate::{Class, Js, Printer};

/// A member that holds children of the view or of the content.
#[derive(Debug, Clone)]
pub struct Query<'a> {
    /// The name of the member.
    pub property: &'a str,
    /// What it looks for.
    pub predicate: QueryPredicate<'a>,
    /// The token to read from each match.
    pub read: Option<Js<'a>>,
    /// Whether it holds the first match rather than a list.
    pub first: bool,
    /// Whether it looks below direct children.
    pub descendants: bool,
    /// Whether it is resolved before change detection.
    pub is_static: bool,
    /// Whether its list stays silent when the matches are the same.
    pub emit_distinct_changes_only: bool,
    /// Whether the member is a signal.
    pub is_signal: bool,
}

/// What a query looks for.
#[derive(Debug, Clone)]
pub enum QueryPredicate<'a> {
    /// Names of references. Each may be a list with commas.
    References(Vec<&'a str>),
    /// A token, without any `forwardRef` around it.
    Token(Js<'a>),
}

/// What differs between the two functions.
pub(crate) struct QueryKind {
    key: &'static str,
    suffix: &'static str,
    instruction: &'static str,
    takes_directive_index: bool,
}

pub(crate) const CONTENT: QueryKind = QueryKind {
    key: "contentQueries: ",
    suffix: "_ContentQueries",
    instruction: "ɵɵcontentQuery",
    takes_directive_index: true,
};
pub(crate) const VIEW: QueryKind = QueryKind {
    key: "viewQuery: ",
    suffix: "_Query",
    instruction: "ɵɵviewQuery",
    takes_directive_index: false,
};

impl Printer<'_> {
    pub(crate) fn queries(&mut self, kind: &QueryKind, class: Class, queries: &[Query]) {
        if queries.is_empty() {
            return;
        }
        self.push(kind.key)
            .function(class, kind.suffix)
            .push("(")
            .local("rf")
            .push(", ")
            .local("ctx");
        if kind.takes_directive_index {
            self.push(", ").local("index");
        }
        self.push(") {\nif (").local("rf").push(" & 1) {\n");
        if self.capabilities.chained_queries() {
            self.create_queries(kind, queries.iter().filter(|query| query.is_signal));
            self.create_queries(kind, queries.iter().filter(|query| !query.is_signal));
        } else {
            queries.iter().for_each(|query| self.create_queries(kind, std::iter::once(query)));
        }
        self.push("}\nif (").local("rf").push(" & 2) {\n");
        self.refresh_queries(queries);
        self.push("}\n},\n");
    }

    /// One chain of calls.
    fn create_queries<'q>(
        &mut self,
        kind: &QueryKind,
        queries: impl Iterator<Item = &'q Query<'q>>,
    ) {
        let mut queries = queries.peekable();
        let Some(first) = queries.peek() else { return };
        self.core(kind.instruction).push(if first.is_signal { "Signal" } else { "" });
        for query in queries {
            self.push("(");
            if kind.takes_directive_index {
                self.local("index").push(", ");
            }
            if query.is_signal {
                self.local("ctx").code.member(query.property).push(", ");
            }
            self.predicate(&query.predicate);
            let flags = u8::from(query.descendants)
                | u8::from(query.is_static) << 1
                | u8::from(query.emit_distinct_changes_only) << 2;
            self.code.push(", ").integer(flags);
            if let Some(read) = query.read {
                self.push(", ").push(read);
            }
            self.push(")");
        }
        self.push(";\n");
    }

    fn predicate(&mut self, predicate: &QueryPredicate) {
        match predicate {
            QueryPredicate::Token(token) => self.push(token),
            QueryPredicate::References(lists) => {
                let names = lists.iter().flat_map(|list| list.split(','));
                let mut array = Code::with_capacity(32);
                array.push("[").list(names, |code, name| _ = code.string(name.trim())).push("]");
                let name = self.pool.constant(array.as_str());
                self.push(&name)
            }
        };
    }

    fn refresh_queries(&mut self, queries: &[Query]) {
        let mut has_temporary = false;
        for run in queries.chunk_by(|before, after| before.is_signal && after.is_signal) {
            match run {
                [query] if !query.is_signal => {
                    if !std::mem::replace(&mut has_temporary, true) {
                        self.push("let ").local("list").push(";\n");
                    }
                    self.core("ɵɵqueryRefresh(")
                        .local("list")
                        .push(" = ")
                        .core("ɵɵloadQuery()) && (")
                        .local("ctx");
                    self.code.member(query.property).push(" = ");
                    self.local("list").push(if query.first { ".first" } else { "" });
                }
                [_] => _ = self.core("ɵɵqueryAdvance("),
                signals => _ = self.core("ɵɵqueryAdvance(").code.integer(signals.len()),
            }
            self.push(");\n");
        }
    }
}
