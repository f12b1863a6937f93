//! Small additions to sources, with which TypeScript 7 reads them as the project's own TypeScript
//! does. Nothing is removed or replaced, so each place still leads back to the real file.

mod cycles;
mod interop;
mod lost_types;
mod outline;
mod provider_token;
mod selection;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use ngcast_files::SourceFile;
use ngcast_project::CheckUnit;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::provider_token::{PROBE, translate_probe};
use self::{cycles::Mentions, outline::Outline, provider_token::ProviderToken};
use crate::{Job, config::Allowed, interface, layer::Addition};

/// What the parses of a project's sources say. Each is kept until its text changes.
#[derive(Default)]
pub(crate) struct Adapter {
    allowed: Allowed,
    outlines: FxHashMap<PathBuf, (Arc<SourceFile>, Outline)>,
    /// The sources that needed no parse.
    spared: FxHashMap<PathBuf, Arc<SourceFile>>,
    mentions: Mentions,
    provider_token: Option<ProviderToken>,
    /// For each source that has been edited, whether other files may notice any of the edits.
    edits: FxHashMap<PathBuf, bool>,
}

impl Adapter {
    /// Takes in the sources of `job`.
    pub(crate) fn read(&mut self, job: &Job) {
        self.note_edits(job);
        let allowed = job.allowed();
        let mut old = std::mem::take(&mut self.outlines);
        let mut old_spared = std::mem::take(&mut self.spared);
        if allowed != self.allowed {
            old_spared.clear();
        }
        let among_cycles = selection::among_cycles(&job.sources);
        let mut changed = Vec::new();
        for source in job.sources.iter().map(|source| &source.file) {
            let was_spared = old_spared.get(source.path()).is_some_and(|it| is_same(it, source));
            if !among_cycles.contains(source.path().as_os_str())
                && (was_spared || !selection::has_subject(source.text(), allowed))
            {
                self.spared.insert(source.path().into(), Arc::clone(source));
                continue;
            }
            match old.remove(source.path()) {
                Some(known) if allowed == self.allowed && is_same(&known.0, source) => {
                    self.outlines.insert(source.path().into(), known);
                }
                _ => changed.push(source),
            }
        }
        if !changed.is_empty() || !old.is_empty() {
            let parse = |&source: &&Arc<SourceFile>| {
                (source.path().to_owned(), (Arc::clone(source), Outline::of(source, allowed)))
            };
            self.outlines.par_extend(changed.par_iter().map(parse));
            self.mentions = Mentions::of(self.outlines.values().map(|(_, it)| &it.declarations));
        }
        self.allowed = allowed;
        if job.orders_unions_stably() {
            self.provider_token = None;
        } else if !self.provider_token.as_ref().is_some_and(|it| it.is_current(&*job.files)) {
            self.provider_token = ProviderToken::find(&*job.files, job.folder());
        }
    }

    fn note_edits(&mut self, job: &Job) {
        for new in job.sources.iter().map(|source| &source.file) {
            let outlined = self.outlines.get(new.path()).map(|(source, _)| source);
            if let Some(old) = outlined.or_else(|| self.spared.get(new.path()))
                && !is_same(old, new)
            {
                *self.edits.entry(new.path().into()).or_default() |= !interface::is_same(old, new);
            }
        }
    }

    /// The sources that have been edited since the last call, but in no way that another file can
    /// notice.
    pub(crate) fn take_private_edits(&mut self) -> FxHashSet<PathBuf> {
        self.edits.drain().filter(|(_, is_noticed)| !is_noticed).map(|(path, _)| path).collect()
    }

    /// The file of a library that gets additions whatever the project holds.
    pub(crate) fn library_file(&self) -> Option<&Arc<SourceFile>> {
        self.provider_token.as_ref().map(|it| &it.file)
    }

    /// What is added to a file. It may have been edited since [`Self::read`].
    pub(crate) fn additions(&self, source: &Arc<SourceFile>) -> Vec<Addition> {
        if let Some(token) = &self.provider_token
            && is_same(&token.file, source)
        {
            return token.additions();
        }
        let of = |outline: &Outline| {
            let mut additions = outline.additions.clone();
            for call in outline.token_calls.iter().filter(|it| self.mentions.lead_back(it)) {
                additions.extend(call.additions(source.text()));
            }
            additions
        };
        match (self.outlines.get(source.path()), self.spared.get(source.path())) {
            (Some((known, outline)), _) if is_same(known, source) => of(outline),
            (_, Some(known)) if is_same(known, source) => Vec::new(),
            (None, None) => Vec::new(),
            _ => of(&Outline::of(source, self.allowed)),
        }
    }

    /// Whether `// @ts-nocheck` covers a unit. ngc puts the code into the source itself if another
    /// file could not name its classes.
    pub(crate) fn is_unchecked(&self, unit: &CheckUnit) -> bool {
        let outline = self.outlines.get(&*unit.class.file).map(|(_, outline)| outline);
        let Some(exports) = outline.and_then(|it| it.exports_if_unchecked.as_ref()) else {
            return false;
        };
        let used = unit.code.declarations().iter().map(|it| it.class());
        used.chain([&unit.class])
            .any(|class| class.file == unit.class.file && !exports.contains(&class.name))
    }

    /// Whether a source has `using`, which needs global types that the usual `lib` lacks.
    pub(crate) fn has_using(&self, path: &Path) -> bool {
        self.outlines.get(path).is_some_and(|(_, outline)| outline.has_using)
    }
}

fn is_same(first: &Arc<SourceFile>, second: &Arc<SourceFile>) -> bool {
    Arc::ptr_eq(first, second) || (first.path() == second.path() && first.text() == second.text())
}

/// The text that TypeScript gets for `text`, when that is the whole project.
#[cfg(test)]
fn adapted(text: &str, allowed: Allowed) -> String {
    let source = SourceFile::new("/a.ts", text);
    let outline = Outline::of(&source, allowed);
    let mut adapter =
        Adapter { mentions: Mentions::of([&outline.declarations]), ..Adapter::default() };
    adapter.outlines.insert(source.path().into(), (Arc::clone(&source), outline));
    crate::layer::LayerFile::edited(&source, adapter.additions(&source)).text
}
