//! One project as a question sees it, and the way from a cursor to TypeScript and back.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use ngcast_checker::{CheckerError, Place};
use ngcast_diagnostics::{TextRange, TextSize};
use ngcast_files::{FileDiagnostic, Ranges};
use ngcast_project::{CheckUnit, Project};
use ngcast_snapshot::{PlacedTemplate, Snapshot};
use ngcast_typecheck::{Mark, Role};

use crate::{
    Location,
    error::Result,
    importable::Libraries,
    location::text_at,
    typescript::{Symbol, TypeScript},
};

pub(crate) struct Context<'w> {
    pub(crate) project: &'w Project,
    pub(crate) snapshot: Snapshot<'w>,
    pub(crate) typescript: &'w mut TypeScript,
    pub(crate) libraries: &'w Libraries,
}

/// A template with its navigation code.
pub(crate) struct Marked<'w> {
    pub(crate) template: PlacedTemplate<'w>,
    pub(crate) unit: Arc<CheckUnit>,
}

impl<'w> Marked<'w> {
    /// None for a template that is computed, since its names have no places.
    pub(crate) fn new(project: &'w Project, template: PlacedTemplate<'w>) -> Option<Self> {
        if matches!(template.placement.ranges, Ranges::Collapsed(_)) {
            return None;
        }
        let unit =
            project.template_check(template.class)?.navigation_unit(&template, template.model);
        Some(Self { template, unit })
    }

    pub(crate) fn marks(&self) -> &[Mark] {
        self.unit.code.marks()
    }

    /// Where a range of the template is in its file.
    pub(crate) fn locate(&self, range: TextRange) -> Location {
        let placement = &self.template.placement;
        Location::new(&placement.file, placement.range(range))
    }

    /// What the template says at a mark.
    pub(crate) fn written(&self, mark: &Mark) -> &'w str {
        text_at(self.template.text, self.token(mark))
    }

    /// The range of a mark's token. The name in `host: { '(click)': ... }` has a range that starts
    /// at its bracket, since Angular shows its faults there.
    pub(crate) fn token(&self, mark: &Mark) -> TextRange {
        let is_at_bracket = text_at(self.template.text, mark.source).starts_with(['(', '[']);
        if self.template.is_host && is_at_bracket {
            return mark.source + TextSize::of('(');
        }
        mark.source
    }

    /// The name by which TypeScript knows a mark: `form` for `[formGroup]`.
    pub(crate) fn name_in_code(&self, mark: &Mark) -> &str {
        text_at(self.unit.code.text(), mark.code).trim_matches(['"', '\''])
    }
}

impl<'w> Context<'w> {
    /// The template at an offset of a file, and the marks of the token there.
    pub(crate) fn marks_at(&self, path: &Path, at: TextSize) -> Option<(Marked<'w>, Vec<Mark>)> {
        let (template, inside) = self.snapshot.template_at(path, at)?;
        let marked = Marked::new(self.project, template)?;
        let marks = marked.unit.code.marks_at(inside).into_iter().cloned().collect();
        Some((marked, marks))
    }

    /// The templates and host bindings that are written in a file.
    pub(crate) fn marked_in(&self, path: &Path) -> Vec<Marked<'w>> {
        let mut templates = self.snapshot.templates_in(path);
        // Of the components that share a file, the first speaks for it.
        templates
            .dedup_by(|left, right| !left.is_host && left.text.as_ptr() == right.text.as_ptr());
        templates.into_iter().filter_map(|it| Marked::new(self.project, it)).collect()
    }

    /// Makes these the units that TypeScript can be asked about.
    pub(crate) fn show(&mut self, units: Vec<Arc<CheckUnit>>) -> Result<()> {
        Ok(self.typescript.session()?.navigate(self.project, units)?)
    }

    /// Shows a unit to TypeScript, and gives the place of a byte of its code.
    pub(crate) fn place(&mut self, unit: &Arc<CheckUnit>, at: TextSize) -> Result<Place> {
        self.show(vec![Arc::clone(unit)])?;
        let place = self.typescript.session()?.place_in_code(unit, at.into());
        Ok(place.ok_or(CheckerError::NotLoaded)?)
    }

    /// The member or class that a mark names.
    pub(crate) fn symbol_of(&mut self, marked: &Marked, mark: &Mark) -> Result<Option<Symbol>> {
        let place = self.place(&marked.unit, mark.code.start())?;
        match mark.role {
            Role::Directive(_) | Role::Element | Role::This => {
                match self.typescript.type_at(&place)? {
                    Some(instance) => self.typescript.class_of(instance),
                    None => Ok(None),
                }
            }
            Role::Variable(_) | Role::Parameter { .. } | Role::Event => Ok(None),
            _ => self.typescript.symbol_at(&place),
        }
    }

    /// The errors that TypeScript finds in these templates, under the project's own options.
    pub(crate) fn type_errors(
        &mut self,
        templates: &[PlacedTemplate<'_>],
    ) -> Result<Vec<FileDiagnostic>> {
        let Some(first) = templates.first() else { return Ok(Vec::new()) };
        let mut classes: Vec<_> = templates.iter().map(|it| it.class).collect();
        classes.dedup();
        let checks = classes.into_iter().filter_map(|class| self.project.template_check(class));
        let mut units: Vec<_> = checks.flat_map(|check| check.units()).collect();
        units.retain(|unit| unit.placement.file.path() == first.placement.file.path());
        if units.is_empty() {
            return Ok(Vec::new());
        }
        Ok(self.typescript.session()?.check(self.project, units, &BTreeSet::new())?)
    }
}
