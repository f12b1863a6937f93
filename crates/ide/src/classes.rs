//! What several features read off the classes of a program.

use ngcast_metadata::hierarchy::Role;
use ngcast_ts_program::syntax::{ClassId, Expression};
use ngcast_typecheck::ClassSite;

use crate::{Location, context::Context};

impl<'w> Context<'w> {
    pub(crate) fn class_at(&self, site: &ClassSite) -> Option<ClassId> {
        let namespace = self.snapshot.hierarchy.namespace;
        let module = namespace.module(namespace.known_file(&site.file)?);
        module.class_ids().find(|&id| {
            let class = namespace.class(id);
            class.name == site.name && site.nested_end.is_none_or(|end| end == class.range.end())
        })
    }

    /// The innermost class that holds a location.
    pub(crate) fn class_around(&self, location: &Location) -> Option<ClassId> {
        self.snapshot.class_around(location.file.path(), location.range)
    }

    /// Where its name is.
    pub(crate) fn class_location(&self, class: ClassId) -> Location {
        let hierarchy = self.snapshot.hierarchy;
        Location::new(&hierarchy.module(class).source, hierarchy.syntax(class).name_range)
    }

    pub(crate) fn pipe_name(&self, class: ClassId) -> Option<&'w str> {
        match &self.snapshot.hierarchy.info(class).role {
            Some(Role::Pipe(pipe)) => Some(&pipe.name),
            _ => None,
        }
    }

    /// The object literals that Angular's decorators on a class are given.
    pub(crate) fn decorator_objects(&self, class: ClassId) -> impl Iterator<Item = &'w Expression> {
        let hierarchy = self.snapshot.hierarchy;
        let module = hierarchy.module(class);
        let decorators = hierarchy.syntax(class).decorators.iter().filter(move |it| {
            module.import_of(&it.callee).is_some_and(|(from, _)| from == ngcast_metadata::CORE)
        });
        let arguments = decorators.filter_map(|it| Some(it.arguments().first()?.unwrapped()));
        arguments.filter(|it| it.is_object())
    }
}
