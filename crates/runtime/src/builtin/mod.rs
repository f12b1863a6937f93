//! The directives and pipes that every registry starts with.

mod pipes;
mod structural;
mod styling;

use ngcast_proto_view::{Dialect, DirectiveKind};
use structural::{NgFor, NgIf, NgSwitch, NgSwitchCase, NgSwitchDefault, NgTemplateOutlet};
use styling::{NgClass, NgStyle};

use crate::{Directive, DirectiveMetadata, Registry};

pub(crate) fn register(registry: Registry, dialect: Dialect) -> Registry {
    pipes::register(if dialect.modern_markup { angular(registry) } else { classic(registry) })
}

fn angular(registry: Registry) -> Registry {
    use DirectiveKind::{Decorator, Template};
    let meta = |name, selector, kind, inputs: &[&str]| {
        inputs.iter().fold(DirectiveMetadata::new(name, selector, kind), |meta, input| {
            meta.with_input(input, input)
        })
    };
    let outlet_inputs = ["ngTemplateOutlet", "ngTemplateOutletContext"];
    registry
        .directive(meta("NgIf", "[ngIf]", Template, &["ngIf", "ngIfThen", "ngIfElse"]), NgIf::new)
        .directive(
            meta(
                "NgForOf",
                "[ngFor][ngForOf]",
                Template,
                &["ngForOf", "ngForTrackBy", "ngForTemplate"],
            ),
            NgFor::new,
        )
        .directive(meta("NgSwitch", "[ngSwitch]", Decorator, &["ngSwitch"]), |_| {
            Ok(NgSwitch::default())
        })
        .directive(
            meta("NgSwitchCase", "[ngSwitchCase]", Template, &["ngSwitchCase"]),
            NgSwitchCase::new,
        )
        .directive(
            meta("NgSwitchDefault", "[ngSwitchDefault]", Template, &[]),
            NgSwitchDefault::new,
        )
        .directive(
            meta("NgTemplateOutlet", "[ngTemplateOutlet]", Decorator, &outlet_inputs),
            |_| Ok(NgTemplateOutlet::default()),
        )
        .directive(meta("NgClass", "[ngClass]", Decorator, &["class", "ngClass"]), |_| {
            Ok(NgClass::default())
        })
        .directive(
            meta("NgStyle", "[ngStyle]", Decorator, &["ngStyle"]),
            |_| Ok(NgStyle::default()),
        )
}

/// The same directives under the selectors of 2015.
fn classic(registry: Registry) -> Registry {
    use DirectiveKind::{Decorator, Template};
    let meta = |name, selector, kind, property, bindings: &str| {
        DirectiveMetadata::new(name, selector, kind).with_input(property, bindings)
    };
    let non_bindable = DirectiveMetadata::new("NonBindable", "[non-bindable]", Decorator);
    registry
        .directive(meta("If", "[if]", Template, "ngIf", "if"), NgIf::new)
        .directive(meta("Foreach", "[foreach][in]", Template, "ngForOf", "in"), NgFor::new)
        .directive(meta("Switch", "[switch]", Decorator, "ngSwitch", "switch"), |_| {
            Ok(NgSwitch::default())
        })
        .directive(
            meta("SwitchWhen", "[switch-when]", Template, "ngSwitchCase", "switch-when"),
            NgSwitchCase::new,
        )
        .directive(
            DirectiveMetadata::new("SwitchDefault", "[switch-default]", Template),
            NgSwitchDefault::new,
        )
        .directive(DirectiveMetadata { compile_children: false, ..non_bindable }, |_| {
            Ok(NonBindable)
        })
}

struct NonBindable;

impl Directive for NonBindable {}
