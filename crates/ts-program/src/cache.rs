//! Maps that threads fill together. Two may work out the same value; the first to finish is kept.

use std::{
    borrow::Borrow,
    hash::Hash,
    sync::{PoisonError, RwLock},
};

use rustc_hash::FxHashMap;

/// Hands out copies, and can forget.
pub struct Cache<K, V>(RwLock<FxHashMap<K, V>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    /// A copy of the value, if there is one.
    pub fn get<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(key).cloned()
    }

    /// A copy of the value. `make` runs outside the lock, so it may use the cache too.
    pub fn get_or_insert<Q>(&self, key: &Q, make: impl FnOnce() -> V) -> V
    where
        Q: Eq + Hash + ToOwned<Owned = K> + ?Sized,
        K: Borrow<Q>,
    {
        self.get(key).unwrap_or_else(|| {
            let value = make();
            self.0
                .write()
                .unwrap_or_else(PoisonError::into_inner)
                .entry(key.to_owned())
                .or_insert(value)
                .clone()
        })
    }

    /// The map itself, from which to forget.
    pub fn entries(&mut self) -> &mut FxHashMap<K, V> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Hands out references, and only grows.
pub struct Table<K, V> {
    places: Cache<K, usize>,
    values: boxcar::Vec<V>,
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self { places: Cache::default(), values: boxcar::Vec::new() }
    }
}

impl<K: Eq + Hash + Clone, V> Table<K, V> {
    /// The value, if there is one.
    pub fn get(&self, key: &K) -> Option<&V> {
        self.values.get(self.places.get(key)?)
    }

    /// The value. `make` runs outside the lock, so it may use the table too.
    pub fn get_or_insert(&self, key: &K, make: impl FnOnce() -> V) -> &V {
        &self.values[self.places.get_or_insert(key, || self.values.push(make()))]
    }
}
