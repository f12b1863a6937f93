//! Finds a directive's inputs or outputs by the names that templates use, in a time that stays flat
//! as they grow.

use std::sync::OnceLock;

use ngcast_diagnostics::SmolStr;

use crate::Ids;

/// Up to this many names, looking at each is faster than sorting them.
const MOST_SCANNED: usize = 64;

/// The places of some names in the order of those names, made when first needed.
#[derive(Debug, Default)]
pub(crate) struct NameIndex(OnceLock<Box<[u32]>>);

impl NameIndex {
    /// The places below `count` at which `name_at` gives `wanted`, in rising order.
    #[inline]
    pub(crate) fn find<'a>(
        &self,
        wanted: &SmolStr,
        count: usize,
        name_at: impl Fn(usize) -> &'a SmolStr,
    ) -> Ids<u32> {
        let name = |place: &u32| name_at(*place as usize);
        if count <= MOST_SCANNED {
            return (0..count as u32).filter(|place| name(place) == wanted).collect();
        }
        let sorted = self.0.get_or_init(|| {
            let mut places: Box<[u32]> = (0..count as u32).collect();
            places.sort_by_key(name);
            places
        });
        let rest = &sorted[sorted.partition_point(|place| name(place) < wanted)..];
        rest.iter().copied().take_while(|place| name(place) == wanted).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_number_of_names_gives_every_place(names in vec("[a-e]{1,2}", 0..2 * MOST_SCANNED), wanted in "[a-f]{1,2}") {
            let names: Vec<SmolStr> = names.into_iter().map(SmolStr::from).collect();
            let expected: Ids<u32> = (0..).zip(&names).filter(|(_, name)| **name == wanted).map(|(place, _)| place).collect();
            prop_assert_eq!(NameIndex::default().find(&wanted.into(), names.len(), |place| &names[place]), expected);
        }
    }
}
