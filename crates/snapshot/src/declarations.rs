//! Where the things that a template names are declared.

use std::path::Path;

use ngcast_diagnostics::TextRange;
use ngcast_ts_program::syntax::{ClassId, Member};

use crate::Snapshot;

impl<'p> Snapshot<'p> {
    /// The member, input or output `name` of a class, with the class or the base that declares it.
    pub fn member_of(self, class: ClassId, name: &str) -> Option<(ClassId, &'p Member)> {
        self.hierarchy.lineage(class).find_map(|class| {
            let members = &self.hierarchy.syntax(class).members;
            Some((class, members.iter().find(|it| !it.is_static && it.name == name)?))
        })
    }

    /// The innermost class that holds a range of a source or of a library's `.d.ts`.
    pub fn class_around(self, file: &Path, range: TextRange) -> Option<ClassId> {
        let namespace = self.hierarchy.namespace;
        let module = namespace.module(namespace.known_file(file)?);
        let holds = |id: &ClassId| namespace.class(*id).range.contains_range(range);
        module.class_ids().filter(holds).min_by_key(|&id| namespace.class(id).range.len())
    }
}
