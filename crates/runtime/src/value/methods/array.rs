//! The methods of arrays.

use super::{Arguments, Invoke, at, index_or_minus_one, slice_range};
use crate::{
    Array, Fault, Result, Value,
    limits::MAX_VALUE_DEPTH,
    value::{check_length, utf16},
};

pub(super) const INHERITED: &str = "at concat copyWithin entries every fill filter find findIndex findLast findLastIndex \
    flat flatMap forEach includes indexOf join keys lastIndexOf map pop push reduce reduceRight reverse shift slice some \
    sort splice toReversed toSorted toSpliced unshift values with";

pub(super) fn call(
    receiver: &Value,
    array: &Array,
    name: &str,
    args: Arguments<'_>,
    invoke: &mut Invoke<'_>,
) -> Result<Option<Value>> {
    let length = array.len();
    Ok(Some(match name {
        "at" => at(receiver, length, args)?,
        "slice" => slice_range(args.0, length)?
            .filter_map(|index| array.get(index))
            .collect::<Array>()
            .into(),
        "includes" => {
            let sought = args.get(0);
            array
                .iter()
                .skip(args.place(1, 0, length)?)
                .any(|item| item == *sought || item.strictly_equals(sought))
                .into()
        }
        "indexOf" => index_or_minus_one(
            (args.place(1, 0, length)?..length)
                .find(|&at| receiver.item(at).strictly_equals(args.get(0))),
        ),
        "join" => join(array, &args.text_or(0, ",")?)?,
        "concat" => {
            let mut items: Vec<_> = array.iter().collect();
            for arg in args.0 {
                match arg {
                    Value::Array(_) => arg.spread_into(&mut items, "`concat`")?,
                    _ => items.push(arg.clone()),
                }
            }
            Array::from(items).into()
        }
        "lastIndexOf" => {
            let last = if args.0.len() > 1 { args.integer(1, 0.0)? } else { -1.0 };
            let end = (if last < 0.0 { last + length as f64 } else { last } + 1.0) as usize;
            index_or_minus_one(
                (0..end.min(length)).rfind(|&at| receiver.item(at).strictly_equals(args.get(0))),
            )
        }
        "flat" => flat(array, args.integer(0, 1.0)?)?,
        "constructor" => construct(args)?,
        "reduce" => reduce(receiver, array.iter().enumerate(), args, invoke)?,
        "reduceRight" => {
            reduce(receiver, (0..length).rev().map(|at| (at, receiver.item(at))), args, invoke)?
        }
        "toSorted" | "toReversed" | "toSpliced" => {
            let copy = Array::from_iter(array.iter());
            change(&copy, name, args, invoke)?;
            copy.into()
        }
        _ => match change(array, name, args, invoke)? {
            Some(result) => result,
            None => return with_callback(receiver, length, name, args.get(0), invoke),
        },
    }))
}

/// The methods that change an array in place.
fn change(
    array: &Array,
    name: &str,
    args: Arguments<'_>,
    invoke: &mut Invoke<'_>,
) -> Result<Option<Value>> {
    let length = array.len();
    let splice = |range, new: &[Value]| {
        array.edit(|items| Array::from_iter(items.splice(range, new.iter().cloned())))
    };
    match name {
        "push" | "unshift" => {
            splice(if name == "push" { length..length } else { 0..0 }, args.0);
            return Ok(Some(array.len().into()));
        }
        "pop" => return Ok(Some(array.edit(Vec::pop).unwrap_or_default())),
        "shift" => return Ok(Some(splice(0..length.min(1), &[]).get(0).unwrap_or_default())),
        "splice" | "toSpliced" => {
            let start = args.place(0, 0, length)?;
            let count =
                args.clamped(1, if args.0.len() == 1 { length } else { 0 }, length - start)?;
            return Ok(Some(
                splice(start..start + count, args.0.get(2..).unwrap_or_default()).into(),
            ));
        }
        "reverse" | "toReversed" => array.edit(|items| items.reverse()),
        "sort" | "toSorted" => {
            let sorted = sorted(array.iter().collect(), args.get(0), invoke)?;
            array.edit(|items| *items = sorted);
        }
        "fill" => {
            let range = slice_range(args.0.get(1..).unwrap_or_default(), length)?;
            array.edit(|items| items[range].fill(args.get(0).clone()));
        }
        _ => return Ok(None),
    }
    Ok(Some(array.clone().into()))
}

/// A stable sort by text, or by a template's function, with undefined last.
pub(crate) fn sorted(
    items: Vec<Value>,
    compare: &Value,
    invoke: &mut Invoke<'_>,
) -> Result<Vec<Value>> {
    let (undefined, defined) =
        items.into_iter().partition::<Vec<_>, _>(|item| *item == Value::Undefined);
    let mut sorted = merge_sort(defined, &mut |later, earlier| {
        Ok(match compare {
            Value::Undefined => utf16::compare(&later.to_text()?, &earlier.to_text()?).is_lt(),
            _ => invoke(compare, &[later.clone(), earlier.clone()])?.to_number()? < 0.0,
        })
    })?;
    sorted.extend(undefined);
    Ok(sorted)
}

// The standard sort needs an order that is total and cannot fail, which a template's function need
// not be.
fn merge_sort(
    mut items: Vec<Value>,
    precedes: &mut dyn FnMut(&Value, &Value) -> Result<bool>,
) -> Result<Vec<Value>> {
    if items.len() < 2 {
        return Ok(items);
    }
    let mut merged = Vec::with_capacity(items.len());
    let mut second_half =
        merge_sort(items.split_off(items.len() / 2), precedes)?.into_iter().peekable();
    for earlier in merge_sort(items, precedes)? {
        while second_half.peek().map_or(Ok(false), |later| precedes(later, &earlier))? {
            merged.extend(second_half.next());
        }
        merged.push(earlier);
    }
    merged.extend(second_half);
    Ok(merged)
}

fn flat(array: &Array, depth: f64) -> Result<Value> {
    let (mut items, mut stack) = (Vec::new(), vec![(array.clone(), 0..array.len())]);
    while let Some((array, places)) = stack.last_mut() {
        match places.next().and_then(|at| array.get(at)) {
            Some(_) if stack.len() > MAX_VALUE_DEPTH => return Err(Fault::ValueTooDeep.into()),
            Some(Value::Array(inner)) if stack.len() as f64 <= depth => {
                stack.push((inner.clone(), 0..inner.len()))
            }
            Some(item) => items.push(item),
            None => drop(stack.pop()),
        }
        check_length(items.len())?;
    }
    Ok(Array::from(items).into())
}

/// `[].constructor(n)`, the usual way to repeat a view.
fn construct(args: Arguments<'_>) -> Result<Value> {
    let &[Value::Number(length)] = args.0 else { return Ok(Array::from(args.0.to_vec()).into()) };
    if length as usize as f64 != length {
        return Err(args.get(0).wrong_type("`constructor`", "a whole length of 0 or more"));
    }
    check_length(length as usize)?;
    Ok(Array::from(vec![Value::Undefined; length as usize]).into())
}

fn join(array: &Array, separator: &str) -> Result<Value> {
    let mut text = String::new();
    for (index, item) in array.iter().enumerate() {
        text.extend([if index > 0 { separator } else { "" }, &item.to_shown_text()?]);
        check_length(text.len())?;
    }
    Ok(text.into())
}

fn reduce(
    receiver: &Value,
    mut items: impl Iterator<Item = (usize, Value)>,
    args: Arguments<'_>,
    invoke: &mut Invoke<'_>,
) -> Result<Value> {
    let first = args.0.get(1).cloned().or_else(|| items.next().map(|(_, item)| item));
    let first = first.ok_or(Fault::WrongType {
        user: "`reduce`".into(),
        expected: "a first value",
        found: "an empty array",
    })?;
    items.try_fold(first, |sum, (index, item)| {
        invoke(args.get(0), &[sum, item, index.into(), receiver.clone()])
    })
}

fn with_callback(
    receiver: &Value,
    length: usize,
    name: &str,
    callback: &Value,
    invoke: &mut Invoke<'_>,
) -> Result<Option<Value>> {
    let if_undecided = match name {
        "map" | "flatMap" | "filter" => None,
        "find" | "findLast" | "forEach" => Some(Value::Undefined),
        "findIndex" | "findLastIndex" => Some(index_or_minus_one(None)),
        "some" | "every" => Some((name == "every").into()),
        _ => return Ok(None),
    };
    let mut kept = Vec::new();
    for step in 0..length {
        let index = if name.starts_with("findLast") { length - 1 - step } else { step };
        let item = receiver.item(index);
        let result = invoke(callback, &[item.clone(), index.into(), receiver.clone()])?;
        match (name, result.is_truthy()) {
            ("flatMap", _) if matches!(result, Value::Array(_)) => {
                result.spread_into(&mut kept, "`flatMap`")?
            }
            ("map" | "flatMap", _) => kept.push(result),
            ("filter", true) => kept.push(item),
            ("find" | "findLast", true) => return Ok(Some(item)),
            ("findIndex" | "findLastIndex", true) => return Ok(Some(index.into())),
            ("some", decided @ true) | ("every", decided @ false) => {
                return Ok(Some(decided.into()));
            }
            _ => {}
        }
    }
    Ok(Some(if_undecided.unwrap_or_else(|| Array::from(kept).into())))
}
