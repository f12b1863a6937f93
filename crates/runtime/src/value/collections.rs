//! Arrays and objects: shared, and changed in place.

use std::{cell::RefCell, fmt, rc::Rc};

use indexmap::IndexMap;
use ngcast_diagnostics::SmolStr;
use rustc_hash::FxBuildHasher;

use super::{Value, release::Holder};

/// A JavaScript array. Its clones are the same array.
#[derive(Clone, Default)]
pub struct Array(Rc<RefCell<Vec<Value>>>);

impl Array {
    /// How many items it has.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.borrow().len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The item at a place.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Value> {
        self.0.borrow().get(index).cloned()
    }

    /// Its items. It may be changed between two of them.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Value> + Clone {
        (0..self.len()).map_while(|index| self.get(index))
    }

    /// Changes it in place.
    ///
    /// # Panics
    /// If `change` uses this array through another handle.
    pub fn edit<R>(&self, change: impl FnOnce(&mut Vec<Value>) -> R) -> R {
        change(&mut self.0.borrow_mut())
    }

    pub(super) fn address(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }
}

impl Holder for Array {
    #[inline]
    fn give_up(&mut self, doomed: &mut Vec<Value>) {
        if let Some(items) = Rc::get_mut(&mut self.0) {
            doomed.extend(items.get_mut().drain(..).filter(|item| !item.is_primitive()));
        }
    }
}

impl From<Vec<Value>> for Array {
    fn from(items: Vec<Value>) -> Self {
        Self(Rc::new(RefCell::new(items)))
    }
}

impl<T: Into<Value>> FromIterator<T> for Array {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        items.into_iter().map(Into::into).collect::<Vec<_>>().into()
    }
}

/// A plain JavaScript object. Its clones are the same object.
///
/// Keys are in JavaScript's order: array indices rising, then the rest as they were added.
#[derive(Clone, Default)]
pub struct Object(Rc<RefCell<IndexMap<SmolStr, Value, FxBuildHasher>>>);

impl Object {
    /// How many properties it has.
    pub fn len(&self) -> usize {
        self.0.borrow().len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A property.
    #[inline]
    pub fn get(&self, key: &str) -> Option<Value> {
        self.inspect(key, |value| value.cloned())
    }

    /// Looks at a property without cloning it.
    #[inline]
    pub(crate) fn inspect<R>(&self, key: &str, look: impl FnOnce(Option<&Value>) -> R) -> R {
        const FASTER_TO_SCAN: usize = 8;
        let properties = self.0.borrow();
        look(match properties.len() {
            ..=FASTER_TO_SCAN => {
                properties.iter().find(|(name, _)| *name == key).map(|(_, value)| value)
            }
            _ => properties.get(key),
        })
    }

    /// Adds or replaces a property.
    pub fn set(&self, key: &str, value: impl Into<Value>) {
        let value = value.into();
        let mut properties = self.0.borrow_mut();
        if let Some(existing) = properties.get_mut(key) {
            *existing = value;
        } else {
            let rank = rank(key);
            let place = properties.partition_point(|other, _| self::rank(other) <= rank);
            properties.shift_insert(place, key.into(), value);
        }
    }

    /// Removes a property.
    pub fn remove(&self, key: &str) -> Option<Value> {
        self.0.borrow_mut().shift_remove(key)
    }

    /// Its properties. It may be changed between two of them.
    pub fn iter(&self) -> impl Iterator<Item = (SmolStr, Value)> + Clone {
        (0..self.len()).map_while(|at| {
            self.0.borrow().get_index(at).map(|(key, value)| (key.clone(), value.clone()))
        })
    }

    pub(super) fn address(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }
}

impl Holder for Object {
    #[inline]
    fn give_up(&mut self, doomed: &mut Vec<Value>) {
        if let Some(properties) = Rc::get_mut(&mut self.0) {
            doomed.extend(properties.take().into_values().filter(|value| !value.is_primitive()));
        }
    }
}

impl<K: Into<SmolStr>, V: Into<Value>> FromIterator<(K, V)> for Object {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut properties: IndexMap<SmolStr, _, _> =
            entries.into_iter().map(|(key, value)| (key.into(), value.into())).collect();
        if !properties.keys().is_sorted_by_key(|key| rank(key)) {
            properties.sort_by_cached_key(|key, _| rank(key));
        }
        Self(Rc::new(RefCell::new(properties)))
    }
}

/// The place in an array that a key stands for.
pub(super) fn array_index(key: &str) -> Option<usize> {
    let canonical = key == "0" || key.starts_with(|first| matches!(first, '1'..='9'));
    key.parse::<u32>()
        .ok()
        .filter(|&index| canonical && index < u32::MAX)
        .map(|index| index as usize)
}

fn rank(key: &str) -> usize {
    array_index(key).unwrap_or(usize::MAX)
}

// Neither shows what it holds, since that may be itself.
impl fmt::Debug for Array {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{} items]", self.len())
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(|(key, _)| key)).finish()
    }
}
