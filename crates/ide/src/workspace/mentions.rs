//! Which other projects a search for a name must look into. Each costs much memory, so the texts
//! decide before any is opened.

use std::path::{Path, PathBuf};

use ngcast_files::{FileSystem, Overlay};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::is_script;
use crate::{Workspace, error::Result};

impl Workspace {
    /// The fewest further projects that hold every source in which one of `words` is written,
    /// beside the project of `path`. These are the specs, and the other projects of a monorepo.
    ///
    /// One that cannot be opened is an error, since a rename would leave its files behind.
    pub(crate) fn projects_that_mention(
        &mut self,
        path: &Path,
        words: &[String],
    ) -> Result<Vec<PathBuf>> {
        let (Ok(own), Some(root)) = (self.tsconfig_of(path), self.root_of(path)) else {
            return Ok(Vec::new());
        };
        let mut unheld = self.tsconfigs.files_below(&root);
        self.drop_files_of(&own, &mut unheld);
        let files = &self.files;
        let mut left: Vec<_> =
            unheld.par_iter().filter(|it| mentions(files, it, words)).cloned().collect();
        // A template's project is found most cheaply by way of its component, so sources go first.
        left.sort_by_key(|file| !is_script(file));
        left.reverse();
        let (mut projects, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(file) = left.pop() {
            if !seen.insert(file.clone()) {
                continue;
            }
            let tsconfig = match self.tsconfigs.widest_listing(&file) {
                Some(listing) => Some(listing),
                // Only opening each candidate tells whether its imports reach the file.
                None if is_script(&file) && file.parent() != Some(&root) => {
                    self.tsconfig_of(&file).ok()
                }
                // A template, or what is most likely a tool's own: `jest.config.ts`.
                None => {
                    left.extend(self.sources_that_name(&file, &unheld));
                    None
                }
            };
            if let Some(tsconfig) = tsconfig
                && !projects.contains(&tsconfig)
            {
                self.open(&tsconfig)?;
                self.drop_files_of(&tsconfig, &mut left);
                self.drop_files_of(&tsconfig, &mut unheld);
                projects.push(tsconfig);
            }
        }
        Ok(projects)
    }

    /// Whether a project has every source of another.
    pub(crate) fn holds_all_of(&mut self, tsconfig: &Path, other: &Path) -> bool {
        let Ok(other) = self.open(other) else { return false };
        let mut left: Vec<_> = other.project.modules().map(PathBuf::from).collect();
        self.drop_files_of(tsconfig, &mut left);
        left.is_empty()
    }

    /// Those of `among` that may import a source, or have a template as their `templateUrl`.
    fn sources_that_name(&self, file: &Path, among: &[PathBuf]) -> Vec<PathBuf> {
        let name = match is_script(file) {
            true => [format!("/{}", file.file_stem().unwrap_or_default().display())],
            false => [file.file_name().unwrap_or_default().display().to_string()],
        };
        let beside = file.with_extension("ts");
        if !is_script(file) && among.contains(&beside) && mentions(&self.files, &beside, &name) {
            return vec![beside];
        }
        let sources = among.iter().filter(|it| is_script(it));
        sources.filter(|it| mentions(&self.files, it, &name)).cloned().collect()
    }

    fn drop_files_of(&mut self, tsconfig: &Path, files: &mut Vec<PathBuf>) {
        if let Ok(open) = self.open(tsconfig) {
            let held = FxHashSet::from_iter(open.project.watched_files());
            files.retain(|file| !held.contains(file));
        }
    }
}

fn mentions(files: &Overlay, file: &Path, words: &[String]) -> bool {
    files.read_text(file).is_ok_and(|text| words.iter().any(|it| text.contains(it)))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use ngcast_files::paths::absolute;

    use super::*;
    use crate::IdeError;

    /// The project of the specs cannot be opened.
    fn shop() -> Arc<Overlay> {
        let saved = Overlay::default();
        saved.set("/shop/node_modules/@angular/core/package.json", r#"{"version": "22.3.4"}"#);
        saved.set("/shop/tsconfig.app.json", r#"{"files": ["cart.ts"]}"#);
        saved.set("/shop/cart.ts", "export const total = 1;");
        saved.set("/shop/cart.spec.ts", "import { total } from './cart'; // './host.html'");
        saved.set("/shop/host.html", "{{ hosted }}");
        saved.set("/shop/cart.html", "{{ unused }}");
        let options = r#""angularCompilerOptions": {"_enableBlockSyntax": false}"#;
        let spec = format!(r#"{{"files": ["cart.spec.ts"], {options}}}"#);
        saved.set("/shop/tsconfig.spec.json", spec);
        Arc::new(saved)
    }

    fn search_in(workspace: &mut Workspace, word: &str) -> Result<Vec<PathBuf>> {
        workspace.projects_that_mention(&absolute("/shop/cart.ts".as_ref()), &[word.into()])
    }

    fn search(word: &str) -> Result<Vec<PathBuf>> {
        search_in(&mut Workspace::new(shop()), word)
    }

    #[test]
    fn a_search_sees_a_file_that_was_made_since_the_last() {
        let saved = shop();
        saved.set("/shop/cart.spec.ts", "// './new.html'");
        let mut workspace = Workspace::new(saved.clone());
        assert!(search_in(&mut workspace, "price").unwrap().is_empty());
        saved.set("/shop/new.html", "{{ price }}");
        workspace.changed_on_disk(&[absolute("/shop/new.html".as_ref())]);
        assert!(matches!(search_in(&mut workspace, "price"), Err(IdeError::Project { .. })));
    }

    #[test]
    fn a_search_does_not_pass_over_a_project_that_cannot_be_opened() {
        assert!(matches!(search("total"), Err(IdeError::Project { .. })));
        assert!(search("price").unwrap().is_empty());
    }

    #[test]
    fn a_template_leads_only_to_the_project_that_names_it() {
        assert!(matches!(search("hosted"), Err(IdeError::Project { .. })));
        assert!(search("unused").unwrap().is_empty());
    }
}
