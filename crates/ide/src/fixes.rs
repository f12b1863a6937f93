//! Quick fixes. What would mend an unknown name is among the completions at its place.

use std::path::Path;

use ngcast_diagnostics::{Code, TextRange, nearest_name};
use ngcast_files::FileDiagnostic;

use crate::{Edit, Location, Workspace, context::Context, error::Result};

/// A way to mend a diagnostic.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Fix {
    pub title: String,
    pub mends: FileDiagnostic,
    pub edits: Vec<Edit>,
}

impl Workspace {
    /// The fixes for the diagnostics that touch a range.
    pub fn fixes(&mut self, path: &Path, range: TextRange) -> Result<Vec<Fix>> {
        let mut diagnostics = self.diagnostics(path)?.diagnostics;
        diagnostics.retain(|it| it.diagnostic.range.intersect(range).is_some());
        let mut context = self.context(path)?;
        let mut fixes = Vec::new();
        for mends in diagnostics {
            for (title, edits) in context.fixes_for(&mends)? {
                fixes.push(Fix { title, mends: mends.clone(), edits });
            }
        }
        Ok(fixes)
    }
}

impl Context<'_> {
    fn fixes_for(&mut self, found: &FileDiagnostic) -> Result<Vec<(String, Vec<Edit>)>> {
        let location = Location::new(&found.file, found.diagnostic.range);
        let written = location.text();
        let rewrite = |text: String| {
            let title = format!("Change to `{}`", text.split('=').next().unwrap_or_default());
            Ok(vec![(title, vec![location.clone().replace_with(text)])])
        };
        match found.diagnostic.code {
            // An unknown element, property or pipe, a missing directive, and an unknown member.
            Code::Angular(8001 | 8002 | 8004 | 8103 | 8116) | Code::TypeScript(2339 | 2551) => {
                self.fixes_for_unknown_name(&location)
            }
            // `([value])="x"`
            Code::Angular(8101) if written.starts_with("([") => {
                rewrite(written.replacen("([", "[(", 1).replacen("])", ")]", 1))
            }
            // A signal or a function that is not called.
            Code::Angular(8109 | 8117) => rewrite(format!("{written}()")),
            _ => Ok(Vec::new()),
        }
    }

    fn fixes_for_unknown_name(&mut self, name: &Location) -> Result<Vec<(String, Vec<Edit>)>> {
        // One letter in, since some ranges start at the `<` of a tag.
        let at = (name.range.start() + ngcast_diagnostics::offset(1)).min(name.range.end());
        let Some((template, _)) = self.snapshot.template_at(name.file.path(), at) else {
            return Ok(Vec::new());
        };
        let completions = self.completions(name.file.path(), at)?;
        let typed = Location::new(&name.file, completions.range);
        let mut fixes = Vec::new();
        for item in completions.items.iter().filter(|it| it.text == typed.text()) {
            let Some(import) = &item.import else { continue };
            let title = match &import.specifier {
                Some(specifier) => format!("Import {} from '{specifier}'", import.name),
                None => format!("Add {} to the imports", import.name),
            };
            if fixes.iter().all(|(other, _)| *other != title) {
                fixes.extend(self.import_edits(template.class, import).map(|edits| (title, edits)));
            }
        }
        let in_scope = completions.items.iter().filter(|it| it.import.is_none());
        if let Some(near) = nearest_name(typed.text(), in_scope.map(|it| it.text.as_str())) {
            let mut places = crate::outline::tag_names_at(&template, at);
            if places.is_empty() {
                places.push(typed.range);
            }
            let edits =
                places.into_iter().map(|it| Location::new(&name.file, it).replace_with(near));
            fixes.push((format!("Change to `{near}`"), edits.collect()));
        }
        Ok(fixes)
    }
}
