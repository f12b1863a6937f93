//! `@defer (triggers) {} @placeholder (minimum t) {} @loading (after t; minimum t) {} @error {}`

use ngcast_pipeline::CompileControl;
use ngcast_proto_view::{BlockKind, ViewKind};

use super::{Written, connected_names, parameter::after_keyword, triggers};

pub(super) fn split<'d>(
    block: Written<'d>,
    connected: impl Iterator<Item = Written<'d>> + Clone,
    control: &mut CompileControl<'d>,
) -> BlockKind {
    let defer = triggers::parse(block, control);
    block.add_view(ViewKind::Deferred, control);
    for &name in connected_names("defer") {
        for (index, block) in connected.clone().filter(|block| block.name() == name).enumerate() {
            if index > 0 {
                block.report_repeat("defer", control);
            }
            block.add_view(view_kind(block, control), control);
        }
    }
    BlockKind::Defer(Box::new(defer))
}

fn view_kind(block: Written<'_>, control: &mut CompileControl<'_>) -> ViewKind {
    match block.name() {
        "placeholder" => {
            let [minimum] = times(block, ["minimum"], control);
            ViewKind::Placeholder { minimum }
        }
        "loading" => {
            let [after, minimum] = times(block, ["after", "minimum"], control);
            ViewKind::Loading { after, minimum }
        }
        _ => {
            block.forbid_parameters(control);
            ViewKind::LoadError
        }
    }
}

/// The time that the block gives after each keyword.
fn times<const N: usize>(
    block: Written<'_>,
    keywords: [&str; N],
    control: &mut CompileControl<'_>,
) -> [Option<f64>; N] {
    let mut times = [None; N];
    for parameter in block.parameters() {
        let found =
            (0..N).find_map(|index| Some((index, after_keyword(parameter.0, keywords[index])?)));
        let message = match found.map(|(index, text)| (index, triggers::milliseconds(text.text())))
        {
            None => format!("`@{}` has no parameter `{}`", block.name(), parameter.0.text()),
            Some((index, _)) if times[index].is_some() => {
                format!("this block already has `{}`", keywords[index])
            }
            Some((index, None)) => format!("`{}` needs a time", keywords[index]),
            Some((index, time)) => {
                times[index] = time;
                continue;
            }
        };
        let form = keywords.map(|keyword| format!("{keyword} 500ms")).join("; ");
        block.error(message, format!("write `@{} ({form})`", block.name()), control);
    }
    times
}
