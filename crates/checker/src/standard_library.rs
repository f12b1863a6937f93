//! Lets TypeScript 7 find the parts of an older standard library.
//!
//! A part moves to another file once it is standard. TypeScript 7 looks for `esnext.float16` in
//! `lib.es2025.float16.d.ts`, and TypeScript 5.9 has it in `lib.esnext.float16.d.ts`.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use ngcast_files::{Disk, FileSystem};

/// For each file of the folder `new` that the folder `own` has under another name: its path in
/// `own`, and a text that leads to that name.
pub(crate) fn forwarders(files: &dyn FileSystem, own: &Path, new: &Path) -> Vec<(PathBuf, String)> {
    let own_names = names(files, own);
    let forwarder = |missing: &String| {
        let name = newest_with_topic(&own_names, topic(missing)?)?;
        Some((own.join(missing), format!("/// <reference path=\"{name}\" />\n")))
    };
    names(&Disk, new).difference(&own_names).filter_map(forwarder).collect()
}

fn names(files: &dyn FileSystem, folder: &Path) -> BTreeSet<String> {
    files.list(folder).iter().map(|(name, _)| name.to_string_lossy().into()).collect()
}

/// `float16` for `lib.es2025.float16.d.ts`. `full` is no part, but all of one year.
fn topic(name: &str) -> Option<&str> {
    let (_era, topic) = name.strip_prefix("lib.es")?.strip_suffix(".d.ts")?.split_once('.')?;
    (topic != "full").then_some(topic)
}

/// `esnext` sorts after every year.
fn newest_with_topic<'n>(names: &'n BTreeSet<String>, wanted: &str) -> Option<&'n String> {
    names.iter().rfind(|name| topic(name) == Some(wanted))
}
