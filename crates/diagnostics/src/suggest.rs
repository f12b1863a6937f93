//! "Did you mean" for hints.

/// The candidate that `name` most likely misspells, if any is close enough to suggest.
pub fn nearest_name<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 128;
    if name.len() > LONGEST_COMPARED {
        return None;
    }
    let allowed = (name.len() / 3).max(1);
    candidates
        .into_iter()
        .filter(|candidate| *candidate != name && candidate.len().abs_diff(name.len()) <= allowed)
        .map(|candidate| {
            (strsim::osa_distance(&name.to_lowercase(), &candidate.to_lowercase()), candidate)
        })
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

#[test]
fn suggests_only_near_names() {
    assert_eq!(nearest_name("vlaue", ["title", "value"]), Some("value"));
    assert_eq!(nearest_name("innerhtml", ["innerHTML"]), Some("innerHTML"));
    assert_eq!(nearest_name("colour", ["title", "value"]), None);
}
