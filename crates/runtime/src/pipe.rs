//! What a user implements to transform values in bindings.

use crate::{Result, Value, tree::Tree};

/// A pipe. One instance serves every use. A closure over the input and the arguments is a pure
/// pipe.
pub trait Pipe: 'static {
    /// The result for an input and its arguments.
    fn transform(&self, call: &mut PipeCall<'_>) -> Result<Value>;

    /// A pure pipe runs only when its input or an argument is another value than before; an impure
    /// one runs on every detection.
    fn is_pure(&self) -> bool {
        true
    }
}

impl<F: Fn(&Value, &[Value]) -> Result<Value> + 'static> Pipe for F {
    fn transform(&self, call: &mut PipeCall<'_>) -> Result<Value> {
        self(call.input, call.args)
    }
}

/// One run of a pipe.
pub struct PipeCall<'a> {
    /// What stands before the `|`.
    pub input: &'a Value,
    /// What stands after the colons.
    pub args: &'a [Value],
    /// What this use gave last time. An impure pipe returns it to say that nothing changed.
    pub previous: &'a Value,
    /// Whether the input and the arguments are the same values as last time, though they may have
    /// changed in place.
    pub same_inputs: bool,
    pub(crate) tree: &'a mut Tree,
}

impl PipeCall<'_> {
    /// Calls a function that was given as an argument.
    pub fn invoke(&mut self, function: &Value, args: &[Value]) -> Result<Value> {
        self.tree.invoke(function, &Value::Undefined, args)
    }
}
