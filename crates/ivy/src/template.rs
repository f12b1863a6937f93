//! The properties of a component definition that come from its template.

use ngcast_diagnostics::{Diagnostics, SmolStr};
use ngcast_proto_view::{Template, ViewId, ViewKind};

use crate::{
    Code, Pool, TemplateOptions,
    draft::{Argument, Draft},
    emitter::{Emitter, Layout},
    write_selectors,
};

/// Appends `ngContentSelectors`, `decls`, `vars`, `consts` and `template` to an open component
/// definition, each followed by a comma. What they refer to is hoisted into `pool`.
///
/// The template must have compiled without errors. If an error is added here, the output must not
/// be used.
pub fn emit_template(
    template: &Template,
    options: &TemplateOptions<'_>,
    pool: &mut Pool,
    out: &mut Code,
    diagnostics: &mut Diagnostics,
) {
    let i18n =
        ngcast_i18n::Options { legacy_ids: options.i18n_legacy_ids, host_text: options.host_text };
    let messages = template.messages.print(&template.dom, i18n);
    let mut emitter = Emitter::new(template, &messages, *options, pool, diagnostics);
    emitter.layout = Layout::of(template);
    emitter.view.rank = emitter.next_rank();
    emitter.nodes(&template.root().children);
    emitter.apply_pending_values();

    let mut properties = emitter.draft();
    let mut opening = emitter.draft();
    if let Some(selectors) = emitter.define_projections(&mut opening) {
        properties.push("ngContentSelectors: ").push(&selectors).push(",\n");
    }
    properties.push("decls: ").integer(emitter.view.slots).push(",\n");
    properties.push("vars: ").integer(emitter.function.body.vars.total()).push(",\n");
    emitter.write_constants(&mut properties);
    properties.push("template: ");
    let name = emitter.function_name("Template");
    properties
        .make_room(emitter.view.creation.filled_length() + emitter.function.body.filled_length());
    emitter.write_view_function(&name, &opening, &mut properties);
    // For a large template these are as large as the output, and about to be copied once more.
    (emitter.view.creation, emitter.function.body) = Default::default();
    properties.push(",\n");
    emitter.finish(&properties, out);
}

impl Layout {
    fn of(template: &Template) -> Self {
        let views = template.views.len();
        let (mut depths, mut defer_indices) =
            (Vec::with_capacity(views), Vec::with_capacity(views));
        let mut deferred = 0;
        for view in &template.views {
            depths.push(view.parent.map_or(0, |parent: ViewId| depths[parent.index()] + 1));
            defer_indices.push(deferred);
            deferred += u32::from(matches!(view.kind, ViewKind::Deferred));
        }
        Self {
            node_slots: vec![0; template.nodes.len()],
            variable_slots: vec![0; template.variables.len()],
            view_slots: vec![0; views],
            evaluated: vec![false; template.variables.len()],
            depths,
            defer_indices,
            ..Self::default()
        }
    }
}

impl Emitter<'_> {
    /// Writes `consts`. With messages it is a function, so that translations can be loaded before
    /// it runs.
    fn write_constants(&mut self, properties: &mut Draft) {
        let mut messages = Code::default();
        self.declare_messages(&mut messages);
        let Some(constants) = self.constants.list() else { return };
        if messages.is_empty() {
            properties.push("consts: [");
            properties.append(constants).push("],\n");
        } else {
            properties.push("consts: () => {\n").append(&messages).push("  return [");
            properties.append(constants).push("];\n},\n");
        }
    }

    /// Numbers the projections and writes `ɵɵprojectionDef`. Returns the name of their list of
    /// selectors.
    fn define_projections(&mut self, opening: &mut Draft) -> Option<SmolStr> {
        let first = self.projections.first()?.node;
        let mut ordered: Vec<_> =
            std::mem::take(&mut self.projections).into_iter().enumerate().collect();
        ordered.sort_by_key(|(_, projection)| projection.rank);
        self.layout.projection_indices = vec![0; ordered.len()];
        for (index, &(place, _)) in (0..).zip(&ordered) {
            self.layout.projection_indices[place] = index;
        }

        let selectors: Vec<_> = ordered.iter().map(|(_, projection)| projection.selector).collect();
        let (mut written, mut parsed) = (Code::default(), Code::default());
        written.push("[").list(&selectors, |code, selector| _ = code.string(selector.text()));
        written.push("]");
        parsed.push("[").list(&selectors, |code, selector| {
            if selector.is_wildcard() {
                code.string("*");
            } else {
                write_selectors(code, selector.list());
            }
        });
        let takes_everything = matches!(selectors[..], [only] if only.is_wildcard());
        let definition = (!takes_everything).then(|| self.pool.constant(parsed.push("]").as_str()));
        let arguments = [definition.as_deref().map_or(Argument::Null, Argument::JavaScript)];
        let range = self.template[first].range;
        opening
            .call(&self.instructions, "projectionDef", range)
            .end_with(&self.instructions, &arguments);
        Some(self.pool.constant(written.as_str()))
    }
}
