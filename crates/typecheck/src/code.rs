//! Type-check code: one TypeScript function for a template, with the way back from its errors.
//!
//! The code gives the same errors at the same places as Angular's own, and is shaped so that the
//! checker does little:
//!
//! - TypeScript finds a reference's type by walking back through everything before it. So each statement stands in a
//!   dead end, `if(1){...;return}`, which no later walk enters.
//! - A listener that does not use `$event` is a plain statement: no closure, no overloads, no repeated guards.
//! - A directive that is not generic is one global value for the whole program, and nothing is imported.

mod blocks;
mod declarations;
mod elements;
mod expressions;
mod listeners;
mod marks;
mod navigation;
mod probes;
mod safe_access;
mod variables;
mod writer;

use std::sync::Arc;

use ngcast_binding_syntax::{Expr, ExprId};
use ngcast_diagnostics::{Code, Diagnostic, TextRange, TextSize};
use ngcast_proto_view::{NodeId, NodeKind, Template, ViewId};
use rustc_hash::FxHashMap;

use self::{
    declarations::Declarations,
    safe_access::Shape,
    variables::State,
    writer::{Origin, Writer},
};
pub use self::{
    declarations::{Declaration, PRELUDE},
    marks::{Mark, Role},
    navigation::tag_names,
};
use crate::{ClassSite, Host, Subject, input::Input};

/// The code that checks a template.
pub fn template_code(template: &Template, subject: &Subject<'_>) -> CheckCode {
    Generator::new(&Input::new(template, subject, None)).function()
}

/// The code that checks host bindings; empty if they are not checked.
pub fn host_code(host: &Host<'_>, subject: &Subject<'_>) -> CheckCode {
    if !subject.options.checks_host_bindings() {
        return CheckCode::default();
    }
    Generator::new(&Input::new(host.template, subject, Some(*host))).function()
}

/// The code by which an editor finds its way in a template, or in `host` bindings.
///
/// It is strict whatever the options are, and has a [`Mark`] for every name. Its errors mean
/// nothing.
pub fn navigation_code(
    template: &Template,
    subject: &Subject<'_>,
    host: Option<Host<'_>>,
) -> CheckCode {
    let options = subject.options.for_navigation();
    let input = Input::new(template, &Subject { options: &options, ..*subject }, host);
    let variables = vec![State::Wanted; template.variables.len()];
    Generator { is_for_navigation: true, variables, ..Generator::new(&input) }.function()
}

/// One TypeScript statement. It is valid in a program that has the [`PRELUDE`] and its
/// [`Declaration`]s.
#[derive(Debug, Clone, Default)]
pub struct CheckCode {
    writer: Writer,
    /// What to report when the probe of that index fails.
    probes: Vec<Diagnostic>,
    declarations: Vec<Declaration>,
    beside: Option<Arc<ClassSite>>,
    reads_private_members: bool,
    members_offset: Option<TextSize>,
}

impl CheckCode {
    /// The statement; empty if there is nothing to check.
    pub fn text(&self) -> &str {
        self.writer.text()
    }

    /// The names that it needs.
    pub fn declarations(&self) -> &[Declaration] {
        &self.declarations
    }

    /// The class after which it must stand, because it names what only that place can. Otherwise
    /// any file will do.
    pub fn beside(&self) -> Option<&Arc<ClassSite>> {
        self.beside.as_ref()
    }

    /// What TypeScript's error `code`, which starts at this byte of the text, means in the
    /// template, if anything.
    pub fn translate(&self, at: usize, code: u32, message: &str) -> Option<Diagnostic> {
        const PRIVATE_MEMBER: u32 = 2341;
        const ARGUMENT_COUNT: u32 = 2554;
        const TOO_LARGE: u32 = 2563;
        const UNKNOWN_NAME: [u32; 2] = [2304, 2552];
        /// TypeScript 7 reports an argument that lacks members by these, where Angular's TypeScript
        /// says it is wrong.
        const MISSING_MEMBERS: [u32; 3] = [2739, 2740, 2741];
        const WRONG_ARGUMENT: u32 = 2345;
        /// Unused names, the left side of a comma and untyped parameters are of the code's making.
        const ARTEFACTS: [u32; 4] = [6133, 6199, 2695, 7006];

        let (before, from) = self.text().split_at_checked(at)?;
        let origin = self.writer.origin(at);
        let range = if let Origin::Source(range) = origin { range } else { TextRange::default() };
        if code == TOO_LARGE {
            let message = "this template has more conditions in a row than TypeScript can follow";
            return Some(
                Diagnostic::error(Code::TOO_MANY_CONDITIONS, range, message)
                    .with_hint("split it into components"),
            );
        }
        if UNKNOWN_NAME.contains(&code) {
            let class = self
                .declarations
                .iter()
                .find(|it| from.starts_with(it.name()))
                .map(Declaration::class)?;
            let message = format!(
                "TypeScript cannot see `{}` of {} from here",
                class.name,
                class.file.display()
            );
            let hint =
                "declare the class at the top level of its file, and install its package only once";
            return Some(
                Diagnostic::error(Code::UNREACHABLE_CLASS, range, message).with_hint(hint),
            );
        }
        match origin {
            Origin::Probe(probe) if code == ARGUMENT_COUNT => {
                self.probes.get(probe as usize).cloned()
            }
            Origin::Source(_) if ARTEFACTS.contains(&code) => None,
            Origin::Source(_)
                if code == PRIVATE_MEMBER
                    && self.reads_private_members
                    && before.ends_with("(this).") =>
            {
                None
            }
            Origin::Source(range)
                if MISSING_MEMBERS.contains(&code) && self.writer.is_argument(at) =>
            {
                Some(Diagnostic::error(Code::TypeScript(WRONG_ARGUMENT), range, message))
            }
            Origin::Source(range) => {
                Some(Diagnostic::error(Code::TypeScript(code), range, message))
            }
            Origin::Probe(_) | Origin::Ignored | Origin::Nowhere => None,
        }
    }
}

struct Generator<'a> {
    input: &'a Input<'a>,
    template: &'a Template,
    out: Writer,
    is_for_navigation: bool,
    probes: Vec<Diagnostic>,
    declarations: Declarations,
    /// By expression.
    shapes: Vec<Shape>,
    /// By variable.
    variables: Vec<State>,
    /// The generic directives, by element and place on it.
    instances: FxHashMap<(NodeId, usize), State>,
    /// How many declarations are waiting for the one being written.
    waiting: usize,
    /// The conditions that hold here. A closure forgets them, so it must test them again.
    guards: Vec<String>,
    /// How many more bytes of them may be repeated.
    guard_budget: usize,
    /// The view whose bindings are being written; none within a listener.
    view: Option<ViewId>,
    /// Whether the expression being written is in a `*` attribute.
    is_in_microsyntax: bool,
    /// The latest value in an object literal, and where a fault of its whole entry is shown.
    object_value: Option<(ExprId, TextRange)>,
    unchecked_two_way: probes::UncheckedTwoWay,
}

impl<'a> Generator<'a> {
    fn new(input: &'a Input<'a>) -> Self {
        let state = |is_used| if is_used { State::Wanted } else { State::Unused };
        Self {
            input,
            template: input.template,
            out: Writer::default(),
            is_for_navigation: false,
            probes: Vec::new(),
            declarations: Declarations::default(),
            shapes: safe_access::shapes(&input.template.exprs),
            variables: input.used_variables().into_iter().map(state).collect(),
            instances: FxHashMap::default(),
            waiting: 0,
            guards: Vec::new(),
            guard_budget: listeners::GUARD_BYTES,
            view: None,
            is_in_microsyntax: false,
            object_value: None,
            unchecked_two_way: probes::unchecked_two_way(input),
        }
    }

    fn function(mut self) -> CheckCode {
        let (class, options) = (self.input.subject.class, self.input.options);
        let is_generic = options.context_generics && !class.type_parameters.is_empty();
        let this = if is_generic {
            format!("{}(this:{}", declarations::parameters(class, ""), declarations::applied(class))
        } else {
            format!("(this:typeof {}", self.declarations.instance(class))
        };
        let mut members_offset = None;
        let body = |g: &mut Self| {
            if g.is_for_navigation {
                members_offset = Some(g.name_members());
            }
            g.view_content(ViewId::ROOT);
        };
        if !self.unless_empty(&format!("(function{this}){{\n"), body, "});\n") {
            return CheckCode::default();
        }
        let declarations = self.declarations.finish();
        let nested = declarations.iter().map(Declaration::class).filter(|it| it.file == class.file);
        let is_local = is_generic || nested.into_iter().any(|it| it.nested_end.is_some());
        CheckCode {
            writer: self.out,
            probes: self.probes,
            beside: is_local.then(|| Arc::clone(class)),
            declarations,
            reads_private_members: options.reads_private_members(),
            members_offset,
        }
    }

    /// Declares a view's variables and checks its nodes.
    fn view_content(&mut self, view: ViewId) {
        let outer = self.view.replace(view);
        if self.input.is_checked(view) {
            self.declare_references_and_lets(view);
            self.nodes(&self.template[view].children);
        }
        if self.is_for_navigation {
            // Angular shows `{{ user.` as text, but whoever is typing it wants the members.
            for unclosed in self.template.unclosed.iter().filter(|it| it.view == view) {
                self.check(unclosed.expr);
            }
        }
        self.view = None;
        self.probe_unchecked_two_way_targets(view);
        self.view = outer;
    }

    /// The same, where `guard` is known to hold.
    fn guarded_content(&mut self, view: ViewId, guard: Option<String>) {
        let depth = self.guards.len();
        self.guards.extend(guard);
        self.view_content(view);
        self.guards.truncate(depth);
    }

    fn nodes(&mut self, nodes: &[NodeId]) {
        for &node in nodes {
            match &self.template[node].kind {
                NodeKind::Element(element) => {
                    let is_bound = element.binder.is_some()
                        || element.nested_view.is_some()
                        || self.input.inert_matches(node).is_some();
                    if (is_bound || self.is_for_navigation)
                        && let Some(site) = self.input.site(node)
                    {
                        self.element(&site);
                    }
                    self.nodes(&element.children);
                }
                NodeKind::Text(text) => {
                    text.interpolation.into_iter().for_each(|expr| self.check(expr))
                }
                NodeKind::Icu(icu) => icu.parts.iter().for_each(|part| self.check(part.expr)),
                NodeKind::Block(block) => self.block(block, node),
                NodeKind::Let(_) | NodeKind::Comment => {}
            }
        }
    }

    /// Checks an expression whose value goes nowhere.
    fn check(&mut self, expr: ExprId) {
        if !matches!(self.template[expr], Expr::Literal(_) | Expr::Empty) {
            self.statement(|g| g.expr(expr));
            self.probe_interpolation(expr);
        }
    }
}
