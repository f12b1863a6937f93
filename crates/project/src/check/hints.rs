//! The import that would give a template what it lacks.

use ngcast_metadata::hierarchy::{Hierarchy, Role};
use ngcast_selector::CssSelector;
use ngcast_snapshot::Snapshot;
use ngcast_ts_program::syntax::ClassId;
use ngcast_typecheck::Missing;

/// A phrase such as `` `NgIf` from '@angular/common' ``.
pub(super) fn import_for(snapshot: Snapshot, asker: ClassId, missing: Missing) -> Option<String> {
    let hierarchy = snapshot.hierarchy;
    let found = snapshot
        .nearby_importables(asker.module)
        .find(|it| supplies(hierarchy, it.class, missing))?;
    let name = &hierarchy.syntax(found.import).name;
    Some(match found.specifier {
        Some(specifier) => format!("`{name}` from '{specifier}'"),
        None => format!("`{name}`"),
    })
}

fn supplies(hierarchy: Hierarchy, class: ClassId, missing: Missing) -> bool {
    let selectors = |name: &str| {
        let selector =
            hierarchy.info(class).directive().and_then(|directive| directive.selector.as_ref());
        selector
            .filter(|text| text.contains(name))
            .and_then(|text| CssSelector::parse_list(text).ok())
            .unwrap_or_default()
    };
    match (&hierarchy.info(class).role, missing) {
        (Some(Role::Pipe(pipe)), Missing::Pipe(name)) => pipe.name == name,
        (Some(Role::Directive(directive)), Missing::Export(name)) => {
            directive.export_as.iter().flatten().any(|export| export == name)
        }
        (_, Missing::Element(tag)) => {
            selectors(tag).iter().any(|selector| selector.element.as_deref() == Some(tag))
        }
        // One that also asks for a tag or a second name, as validators do, is seldom what was
        // meant.
        (_, Missing::Attribute(name)) => selectors(name).iter().any(|selector| {
            selector.element.is_none()
                && selector
                    .attributes
                    .iter()
                    .all(|it| it.name.starts_with(name) || name.starts_with(&*it.name))
                && selector.attributes.iter().any(|it| it.name == name)
        }),
        _ => false,
    }
}
