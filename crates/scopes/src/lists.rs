//! Lists of classes that hold other lists instead of copying them.
//!
//! In a chain of NgModules that each export the one before, the copies would grow with the square
//! of the chain.

use std::sync::Arc;

use ngcast_ts_program::{evaluate::ClassReference, syntax::ClassId};
use rustc_hash::{FxHashMap, FxHashSet};

/// All the lists of a program.
#[derive(Default)]
pub(crate) struct Lists {
    /// Each comes after those that it holds.
    all: Vec<List>,
    /// The first list that names each class. None before it can lead to that class.
    first_holders: FxHashMap<ClassId, ListId>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ListId(usize);

struct List {
    items: Vec<Item>,
    repeats: Repeats,
    /// How many classes it holds, counting each as often as it is reached.
    length: usize,
}

pub(crate) enum Item {
    Class(Arc<ClassReference>),
    List(ListId),
}

/// A class that is reached twice keeps its first place. This says whose route, and so whose import,
/// it keeps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Repeats {
    /// As in the `imports` of a standalone component.
    FirstWins,
    /// As in an NgModule of the program.
    LastWins,
    /// As in the list that holds this one, which is how it is for a library's NgModule.
    LikeHolder,
}

impl Lists {
    pub(crate) fn add(&mut self, items: Vec<Item>, repeats: Repeats) -> ListId {
        let (id, mut length) = (ListId(self.all.len()), 0_usize);
        for item in &items {
            length = length.saturating_add(match item {
                Item::Class(reference) => {
                    self.first_holders.entry(reference.class).or_insert(id);
                    1
                }
                Item::List(inner) => self.length(*inner),
            });
        }
        self.all.push(List { items, repeats, length });
        id
    }

    /// At least the number of its classes.
    pub(crate) fn length(&self, list: ListId) -> usize {
        self.all[list.0].length
    }

    /// The classes of `items`, each once.
    pub(crate) fn flatten(&self, items: &[Item]) -> Vec<Arc<ClassReference>> {
        self.collect(items, ListId(0), |_| true)
    }

    /// Those of the same that are `wanted`.
    pub(crate) fn find(
        &self,
        items: &[Item],
        wanted: &FxHashSet<ClassId>,
    ) -> Vec<Arc<ClassReference>> {
        let first = wanted.iter().filter_map(|class| self.first_holders.get(class)).min();
        self.collect(items, first.copied().unwrap_or(ListId(self.all.len())), |class| {
            wanted.contains(&class)
        })
    }

    fn collect(
        &self,
        items: &[Item],
        first: ListId,
        is_wanted: impl Fn(ClassId) -> bool,
    ) -> Vec<Arc<ClassReference>> {
        let mut winners = FxHashMap::default();
        self.walk(items, first, true, |reference| {
            if is_wanted(reference.class) {
                winners.entry(reference.class).or_insert(reference);
            }
        });
        if winners.len() <= 1 {
            return winners.into_values().cloned().collect();
        }
        let mut flat = Vec::with_capacity(winners.len());
        self.walk(items, first, false, |reference| {
            flat.extend(winners.remove(&reference.class).cloned())
        });
        flat
    }

    /// Visits the classes from left to right, or with `winners_first` backwards in each list whose
    /// last wins. It skips the lists before `first`, and any that it has walked already.
    fn walk<'l>(
        &'l self,
        items: &'l [Item],
        first: ListId,
        winners_first: bool,
        mut visit: impl FnMut(&'l Arc<ClassReference>),
    ) {
        let mut seen = FxHashSet::default();
        let mut open = vec![(items.iter(), false)];
        while let Some((rest, is_backwards)) = open.last_mut() {
            match if *is_backwards { rest.next_back() } else { rest.next() } {
                None => drop(open.pop()),
                Some(Item::Class(reference)) => visit(reference),
                Some(&Item::List(id)) => {
                    let list = &self.all[id.0];
                    let is_backwards = match list.repeats {
                        Repeats::FirstWins => false,
                        Repeats::LastWins => winners_first,
                        Repeats::LikeHolder => *is_backwards,
                    };
                    if id >= first && seen.insert(id) {
                        open.push((list.items.iter(), is_backwards));
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use indexmap::IndexMap;
    use ngcast_ts_program::{
        evaluate::{Owner, Route},
        syntax::ModuleId,
    };
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    /// A mention of a class, told apart from every other by its route.
    fn mention(class: u32, serial: usize) -> Arc<ClassReference> {
        let owner = Some(Owner { specifier: serial.to_string().into(), from: ModuleId(0) });
        let class = ClassId { module: ModuleId(0), index: class };
        Arc::new(ClassReference { class, route: Route { owner, ..Route::default() } })
    }

    /// The plain way: each list copies those that it holds.
    fn without_repeats(
        all: Vec<Arc<ClassReference>>,
        repeats: Repeats,
    ) -> Vec<Arc<ClassReference>> {
        let mut kept = IndexMap::new();
        for reference in &all {
            match repeats {
                Repeats::FirstWins => drop(kept.entry(reference.class).or_insert(reference)),
                Repeats::LastWins => drop(kept.insert(reference.class, reference)),
                Repeats::LikeHolder => return all,
            }
        }
        kept.into_values().cloned().collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn sharing_gives_what_copying_does(
            shapes in prop::collection::vec(prop::collection::vec((any::<bool>(), 0..6_u32), 0..5), 1..9),
            libraries in 0..4_usize,
            last_is_standalone: bool,
        ) {
            let (mut lists, mut copies, mut serial) = (Lists::default(), Vec::<Vec<_>>::new(), 0);
            for (index, shape) in shapes.iter().enumerate() {
                let is_last = index + 1 == shapes.len();
                let repeats = match () {
                    () if is_last && last_is_standalone => Repeats::FirstWins,
                    () if !is_last && index < libraries => Repeats::LikeHolder,
                    () => Repeats::LastWins,
                };
                let (mut items, mut copy) = (Vec::new(), Vec::new());
                for &(is_list, number) in shape {
                    if is_list && index > 0 {
                        items.push(Item::List(ListId(number as usize % index)));
                        copy.extend(copies[number as usize % index].iter().cloned());
                    } else {
                        serial += 1;
                        items.push(Item::Class(mention(number, serial)));
                        copy.push(mention(number, serial));
                    }
                }
                lists.add(items, repeats);
                copies.push(without_repeats(copy, repeats));
            }
            let last = [Item::List(ListId(shapes.len() - 1))];
            let mut expected = copies.pop().unwrap();
            prop_assert_eq!(&lists.flatten(&last), &expected);
            let wanted: FxHashSet<_> = [1, 2, 5].map(|class| mention(class, 0).class).into_iter().collect();
            expected.retain(|reference| wanted.contains(&reference.class));
            prop_assert_eq!(lists.find(&last, &wanted), expected);
        }
    }
}
