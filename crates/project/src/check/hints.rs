//! The import that would give a template what it lacks.

use ngcast_selector::CssSelector;
use ngcast_typecheck::Missing;

use super::facts::Facts;
use crate::{
    hierarchy::{Hierarchy, Role},
    namespace::Symbol,
    paths,
    syntax::ClassId,
};

/// The packages whose directives nearly every application uses.
const COMMON_PACKAGES: [&str; 3] = ["@angular/common", "@angular/router", "@angular/forms"];

pub(super) fn import_for(facts: Facts, asker: ClassId, missing: Missing) -> Option<String> {
    let hierarchy = facts.hierarchy;
    let from = hierarchy.module(asker).source.path();
    let own = importable(hierarchy, &facts.analysis.built, missing).map(|class| {
        match class.module == asker.module {
            true => format!("`{}`", hierarchy.syntax(class).name),
            false => describe(
                hierarchy,
                class,
                &paths::import_specifier(from, hierarchy.module(class).source.path()),
            ),
        }
    });
    own.or_else(|| {
        COMMON_PACKAGES.iter().find_map(|package| {
            let namespace = hierarchy.namespace();
            let entry = namespace.module(namespace.resolve(from, package)?);
            let public =
                namespace.export_names(entry).into_iter().filter(|name| !name.starts_with('ɵ'));
            let classes: Vec<_> = public
                .filter_map(|name| namespace.member(Symbol::Module(entry), name)?.class())
                .collect();
            Some(describe(hierarchy, importable(hierarchy, &classes, missing)?, package))
        })
    })
}

fn describe(hierarchy: Hierarchy, class: ClassId, specifier: &str) -> String {
    format!("`{}` from '{specifier}'", hierarchy.syntax(class).name)
}

/// The class among `classes` that supplies what is missing, or the NgModule among them that exports it.
fn importable(hierarchy: Hierarchy, classes: &[ClassId], missing: Missing) -> Option<ClassId> {
    classes.iter().copied().filter(|&class| supplies(hierarchy, class, missing)).find_map(
        |supplier| {
            let exports_it = |class: &ClassId| {
                hierarchy
                    .info(*class)
                    .module()
                    .is_some_and(|it| it.exports.classes.iter().any(|it| it.class == supplier))
            };
            if hierarchy.info(supplier).is_standalone()? {
                Some(supplier)
            } else {
                classes.iter().copied().find(exports_it)
            }
        },
    )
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
        // One that also asks for a tag or a second name, as validators do, is seldom what was meant.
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
