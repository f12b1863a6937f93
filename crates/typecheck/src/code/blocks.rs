//! Blocks as the statements that narrow in the same way.

use ngcast_binding_syntax::{BinaryOp, Expr, ExprId};
use ngcast_proto_view::{
    Block, BlockKind, CaseLabel, Defer, Exhaustive, NodeId, TriggerKind, ViewId, ViewKind,
};

use super::Generator;

impl Generator<'_> {
    pub(super) fn block(&mut self, block: &Block, node: NodeId) {
        let views = &block.views[..];
        match &block.kind {
            BlockKind::If => self.dead_end(|g| g.if_block(views)),
            BlockKind::Switch { value, exhaustive } => {
                self.dead_end(|g| g.switch_block(*value, views, *exhaustive))
            }
            BlockKind::For { items } => {
                views.iter().for_each(|&view| self.dead_end(|g| g.loop_view(*items, view, node)))
            }
            BlockKind::Boundary => self.boundary(views),
            BlockKind::Defer(defer) => {
                self.triggers(defer);
                views.iter().for_each(|&view| self.dead_end(|g| g.view_content(view)));
            }
        }
    }

    fn if_block(&mut self, views: &[ViewId]) {
        let template = self.template;
        let parts = |view: ViewId| match template[view].kind {
            ViewKind::If { condition } => {
                Some((condition, template[view].variable_bindings.first().copied()))
            }
            _ => None,
        };
        for (condition, alias) in views.iter().copied().filter_map(parts) {
            self.probe_condition(condition);
            alias.into_iter().for_each(|alias| self.define(alias, |g| g.operand(condition)));
        }
        let depth = self.guards.len();
        self.separated(views, "else ", |g, &view| {
            let test = parts(view).map(|(condition, alias)| {
                g.put("if(");
                let test = g.copied(|g| match alias {
                    Some(alias) => {
                        g.between("(", |g| g.expr(condition), ") && ");
                        g.variable(alias);
                    }
                    None => g.expr(condition),
                });
                g.put(")");
                test
            });
            let failed = test.as_ref().map(|test| format!("!({test})"));
            g.between("{", |g| g.guarded_content(view, test), "return}");
            g.guards.extend(failed);
        });
        self.guards.truncate(depth);
    }

    fn switch_block(&mut self, value: ExprId, views: &[ViewId], exhaustive: Option<Exhaustive>) {
        let labels = |view: ViewId| match &self.template[view].kind {
            ViewKind::Case { labels } => labels.as_slice(),
            _ => &[],
        };
        let cases: Vec<_> = views.iter().map(|&view| (view, labels(view))).collect();
        self.probe_condition(value);
        self.between("switch(", |g| g.expr(value), "){");
        for &(view, labels) in &cases {
            for label in labels {
                match label.value {
                    Some(label) => self.between("case ", |g| g.expr(label), ":"),
                    None => self.put("default:"),
                }
            }
            let guard = if labels.iter().all(|label| label.value.is_some()) {
                self.comparisons(value, "===", labels, "||")
            } else {
                let others = cases
                    .iter()
                    .filter(|(other, _)| *other != view)
                    .flat_map(|(_, labels)| *labels);
                self.comparisons(value, "!==", others, "&&")
            };
            self.between(
                "{",
                |g| g.guarded_content(view, Some(guard).filter(|it| !it.is_empty())),
                "return}",
            );
        }
        if let Some(rest) = exhaustive.map(|exhaustive| exhaustive.value.unwrap_or(value)) {
            self.put("default:const ");
            self.at(self.trailing_range(rest), |g| g.between("_:never=", |g| g.expr(rest), ";"));
        }
        self.put("}");
    }

    fn comparisons<'l>(
        &mut self,
        value: ExprId,
        operator: &str,
        labels: impl IntoIterator<Item = &'l CaseLabel>,
        separator: &str,
    ) -> String {
        self.aside(|g| {
            g.separated(
                labels.into_iter().filter_map(|label| label.value),
                separator,
                |g, label| {
                    g.operand(value);
                    g.after(operator, |g| g.operand(label));
                },
            );
        })
    }

    /// The body ends in `return`, so that TypeScript need not follow the loop around.
    fn loop_view(&mut self, items: ExprId, view: ViewId, block: NodeId) {
        let ViewKind::Loop { item, track } = self.template[view].kind else {
            return self.view_content(view);
        };
        self.between("for(const ", |g| g.introduce(item), " of ");
        let is_operation =
            matches!(self.template[items], Expr::Binary { op, .. } if op != BinaryOp::Nullish);
        if self.input.options.capabilities.errors_at_loop_expressions() {
            self.at(self.template.exprs.range(items), |g| g.operand(items));
        } else if is_operation {
            self.operand(items);
        } else {
            self.expr(items);
        }
        self.put("!){");
        self.declare_block_variables(view);
        self.view_content(view);
        self.probe_track(track, self.template[block].range);
        self.before(|g| g.expr(track), ";return}");
    }

    fn triggers(&mut self, defer: &Defer) {
        for trigger in &defer.triggers {
            match trigger.kind {
                TriggerKind::When(condition)
                    if self.input.options.capabilities.defer_conditions_checked() =>
                {
                    self.statement(|g| g.between("if(", |g| g.expr(condition), "){}"));
                }
                TriggerKind::When(condition) => self.check(condition),
                TriggerKind::Viewport { options: Some(options), .. } => {
                    self.statement(|g| {
                        g.between(
                            "new globalThis.IntersectionObserver(null!,",
                            |g| g.expr(options),
                            ")",
                        )
                    });
                }
                _ => {}
            }
        }
    }

    /// Each `@error` is reached only if the `when` of those before it is false.
    fn boundary(&mut self, views: &[ViewId]) {
        let Some((&body, handlers)) = views.split_first() else { return };
        self.dead_end(|g| g.view_content(body));
        self.dead_end(|g| {
            for &view in handlers {
                g.declare_block_variables(view);
                if let ViewKind::Caught { when: Some(condition) } = g.template[view].kind {
                    g.between("if(", |g| g.expr(condition), ")");
                }
                g.between("{", |g| g.view_content(view), "return}");
            }
        });
    }
}
