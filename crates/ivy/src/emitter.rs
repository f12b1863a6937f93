//! The state of the walk over one template. The other modules add the methods for each kind of node
//! and expression.

use ngcast_binding_syntax::ExprId;
use ngcast_diagnostics::{Code as ErrorCode, Diagnostic, Diagnostics, SmolStr, TextRange};
use ngcast_i18n::Messages;
use ngcast_proto_view::{ContentSelector, NodeId, Template};
use rustc_hash::FxHashMap;

use crate::{
    Code, Pool, TemplateOptions,
    attributes::{Attributes, Constants},
    draft::{Argument, Draft, Hole, Instructions, Late},
    function::{Function, FunctionKind},
    i18n::Translations,
    scope,
    view::View,
};

pub(crate) struct Emitter<'t> {
    pub(crate) template: &'t Template,
    pub(crate) options: TemplateOptions<'t>,
    pub(crate) pool: &'t mut Pool,
    diagnostics: &'t mut Diagnostics,
    pub(crate) instructions: Instructions,

    /// The view being walked.
    pub(crate) view: View,
    /// The function that expressions are written into: that view's update block, unless in a
    /// callback.
    pub(crate) function: Function,
    /// Whether `?.` gives `null` in the expression being written.
    pub(crate) null_chaining: bool,
    /// How many bytes of such chains have been written a second time.
    pub(crate) repeated_bytes: usize,

    /// The functions that go before the definition.
    pub(crate) hoisted: Draft,
    pub(crate) constants: Constants,
    pub(crate) attributes: Attributes<'t>,
    pub(crate) layout: Layout,
    pub(crate) translations: Translations<'t>,
    /// Each `<ng-content>` in the order of the walk.
    pub(crate) projections: Vec<Projection<'t>>,
    /// The slot of each pipe in the current statement.
    pub(crate) pipe_slots: FxHashMap<ExprId, u32>,
    spare_drafts: Vec<Draft>,
}

/// Where things ended up, by their ids.
#[derive(Default)]
pub(crate) struct Layout {
    pub(crate) node_slots: Vec<u32>,
    pub(crate) variable_slots: Vec<u32>,
    pub(crate) view_slots: Vec<u32>,
    /// Whether the update block has got as far as each `@let`.
    pub(crate) evaluated: Vec<bool>,
    /// How many views lie around each view.
    pub(crate) depths: Vec<u32>,
    /// The place of each `@defer` body among those of the template.
    pub(crate) defer_indices: Vec<u32>,
    /// The place of each of the walk's projections in `ngContentSelectors`.
    pub(crate) projection_indices: Vec<u32>,
    /// The expression that gives each translation.
    pub(crate) messages: Vec<SmolStr>,
    /// How many views have been given a rank.
    pub(crate) ranked_views: u32,
}

pub(crate) struct Projection<'t> {
    /// The [rank](View::rank) of the view that it is in.
    pub(crate) rank: u32,
    pub(crate) selector: &'t ContentSelector,
    pub(crate) node: NodeId,
}

impl<'t> Emitter<'t> {
    pub(crate) fn new(
        template: &'t Template,
        messages: &'t Messages,
        options: TemplateOptions<'t>,
        pool: &'t mut Pool,
        diagnostics: &'t mut Diagnostics,
    ) -> Self {
        let mut core = SmolStr::new(pool.core());
        if scope::may_be_shadowed(&core) {
            core = pool.constant(&core);
        }
        let mut emitter = Self {
            template,
            options,
            pool,
            diagnostics,
            instructions: Instructions {
                prefix: SmolStr::from_iter([&core, ".ɵɵ"]),
                source: options.source,
            },
            view: View::root(),
            function: Function::new(FunctionKind::Update, Draft::roomy()),
            null_chaining: false,
            repeated_bytes: 0,
            hoisted: Draft::default(),
            constants: Constants::default(),
            attributes: Attributes::default(),
            layout: Layout::default(),
            translations: Translations::new(messages),
            projections: Vec::new(),
            pipe_slots: FxHashMap::default(),
            spare_drafts: Vec::new(),
        };
        emitter.null_chaining = emitter.chains_to_null_by_default();
        emitter
    }

    pub(crate) fn chains_to_null_by_default(&self) -> bool {
        self.options.legacy_optional_chaining
            || !self.options.capabilities.native_optional_chaining()
    }

    /// Adds an instruction to the creation block.
    pub(crate) fn create(
        &mut self,
        name: &'static str,
        range: TextRange,
        arguments: &[Argument<'_>],
    ) {
        self.view
            .creation
            .call(&self.instructions, name, range)
            .end_with(&self.instructions, arguments);
    }

    /// The same for an instruction that returns itself.
    pub(crate) fn create_chained(
        &mut self,
        name: &'static str,
        range: TextRange,
        arguments: &[Argument<'_>],
    ) {
        self.view
            .creation
            .chain(&self.instructions, name, range)
            .end_with(&self.instructions, arguments);
    }

    /// Writes JavaScript into the current function.
    #[inline]
    pub(crate) fn push(&mut self, javascript: &str) -> &mut Draft {
        self.function.body.push(javascript);
        &mut self.function.body
    }

    /// Writes the name of an instruction into the current function.
    #[inline]
    pub(crate) fn core(&mut self, name: &str) -> &mut Draft {
        self.function.body.push(&self.instructions.prefix).push(name);
        &mut self.function.body
    }

    /// An empty draft, to be [recycled](Self::recycle).
    pub(crate) fn draft(&mut self) -> Draft {
        self.spare_drafts.pop().unwrap_or_else(Draft::roomy)
    }

    pub(crate) fn recycle(&mut self, mut draft: Draft) {
        draft.clear();
        self.spare_drafts.push(draft);
    }

    /// Reports what parses but has no Ivy instruction.
    #[cold]
    pub(crate) fn refuse(
        &mut self,
        code: ErrorCode,
        range: TextRange,
        message: impl Into<String>,
        hint: &str,
    ) {
        self.diagnostics.push(Diagnostic::error(code, range, message).with_hint(hint));
    }

    /// Ends the walk: hoists the functions into the pool and appends `properties` to the
    /// definition.
    pub(crate) fn finish(self, properties: &Draft, out: &mut Code) {
        let layout = &self.layout;
        let fill = |code: &mut Code, hole| {
            let Hole::Late(late) = hole else { unreachable!("functions fill their own holes") };
            let number = match late {
                Late::Message(translation) => {
                    code.push(&layout.messages[translation as usize]);
                    return;
                }
                Late::Variable(variable) => layout.variable_slots[variable.index()],
                Late::Node(node) => layout.node_slots[node.index()],
                Late::View(view) => layout.view_slots[view.index()],
                Late::Projection(place) => layout.projection_indices[place as usize],
                Late::ProjectionUnlessFirst(place) => {
                    match layout.projection_indices[place as usize] {
                        0 => return,
                        index => {
                            code.push(", ");
                            index
                        }
                    }
                }
            };
            code.integer(number);
        };
        self.pool.statements().make_room(self.hoisted.filled_length());
        self.hoisted.copy_to(self.pool.statements(), fill);
        drop(self.hoisted);
        out.make_room(properties.filled_length());
        properties.copy_to(out, fill);
    }
}
