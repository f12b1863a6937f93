//! Drops nested values in a loop. A template can nest them without bound, as
//! `list.reduce(inner => [inner], 0)` does.

use std::rc::Rc;

use super::{Array, Callable, Function, Object, Value};

/// A shared value that holds others.
pub(super) trait Holder {
    /// If no other handle to it is left, moves out those of its values that may hold more.
    fn give_up(&mut self, doomed: &mut Vec<Value>);
}

impl Holder for Function {
    fn give_up(&mut self, doomed: &mut Vec<Value>) {
        if let Some(Callable::Arrow { scope, .. }) = Rc::get_mut(&mut self.0) {
            scope.give_up_arguments(doomed);
        }
    }
}

#[inline]
fn release(holder: &mut impl Holder) {
    let mut doomed = Vec::new();
    holder.give_up(&mut doomed);
    while let Some(mut value) = doomed.pop() {
        match &mut value {
            Value::Array(array) => array.give_up(&mut doomed),
            Value::Object(object) => object.give_up(&mut doomed),
            Value::Function(function) => function.give_up(&mut doomed),
            _ => {}
        }
    }
}

impl Drop for Array {
    fn drop(&mut self) {
        release(self);
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        release(self);
    }
}

impl Drop for Function {
    fn drop(&mut self) {
        release(self);
    }
}
