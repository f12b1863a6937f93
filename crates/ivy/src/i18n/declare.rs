//! The statements that give each message its text, at the start of the function that `consts` then
//! is.

use ngcast_diagnostics::{Code as ErrorCode, SmolStr, TextRange, TextSize};
use ngcast_i18n::{Message, closure_name, public_name};
use ngcast_js_text::quoted;

use super::{Need, Translation};
use crate::{Code, emitter::Emitter};

/// Angular gives each further message a function of its own.
const MOST_INLINE_MESSAGES: usize = 250;

/// A list of markers stands at each of their places. A longer one gets a name, or the output would
/// grow as its square.
const LONGEST_REPEATED_LIST: usize = 32;

/// The JavaScript value of each placeholder.
type Values<'t> = Vec<(&'t str, String)>;

impl<'t> Emitter<'t> {
    /// Writes the declarations of the messages, and notes how each is referred to.
    pub(crate) fn declare_messages(&mut self, statements: &mut Code) {
        let mut translations = std::mem::take(&mut self.translations.list);
        let mut order: Vec<usize> = (0..translations.len()).collect();
        order.sort_by_key(|&index| translations[index].place);
        let mut is_hoisted = vec![false; order.len()];
        for &index in order.iter().skip(MOST_INLINE_MESSAGES) {
            is_hoisted[index] = self.options.capabilities.hoisted_messages();
        }
        self.layout.messages = vec![SmolStr::default(); order.len()];
        for index in order {
            if translations[index].place.1 == Need::InnerIcu {
                continue;
            }
            translations[index].icus.sort_by_key(|&(rank, ..)| rank);
            let icus: Vec<_> =
                translations[index].icus.iter().map(|&(.., icu)| icu as usize).collect();
            for index in icus.into_iter().chain([index]) {
                self.layout.messages[index] =
                    self.declare_message(&mut translations[index], is_hoisted[index], statements);
            }
        }
    }

    /// Returns the expression that gives the message.
    fn declare_message(
        &mut self,
        translation: &mut Translation<'t>,
        is_hoisted: bool,
        statements: &mut Code,
    ) -> SmolStr {
        let name = self.pool.message_name();
        if !is_hoisted {
            self.write_message(translation, &name, statements);
            return name;
        }
        let mut function = Code::default();
        self.write_message(
            translation,
            "message",
            function.push("function ").push(&name).push("() {\n"),
        );
        Code::append(&mut self.hoisted, function.push("  return message;\n}\n"));
        SmolStr::from_iter([&name, "()"])
    }

    fn write_message(
        &mut self,
        translation: &mut Translation<'t>,
        variable: &str,
        code: &mut Code,
    ) {
        let message = &self.translations.messages[translation.message];
        let (values, late_values, has_lists) = self.values(translation);
        code.push("  let ").push(variable).push(";\n");
        code.push("  if (typeof ngI18nClosureMode !== \"undefined\" && ngI18nClosureMode) {\n    const MSG_0 = ");
        write_closure_call(message, &values, code);
        code.push(";\n    ")
            .push(variable)
            .push(" = MSG_0;\n  } else {\n    ")
            .push(variable)
            .push(" = ");
        if write_localize(message, &values, self.instructions.source, code).is_none() {
            self.untranslatable(translation.range);
        }
        code.push(";\n  }\n");
        if has_lists || !late_values.is_empty() {
            code.push("  ")
                .push(variable)
                .push(" = ")
                .push(&self.instructions.prefix)
                .push("i18nPostprocess(")
                .push(variable);
            if !late_values.is_empty() {
                code.push(", {").list(&late_values, |code, (name, value)| {
                    _ = code.string(&public_name(name)).push(": ").push(value)
                });
                code.push("}");
            }
            code.push(");\n");
        }
    }

    /// The values for the translator's placeholders, those put in afterwards, and whether any is a
    /// list of markers.
    fn values(&mut self, translation: &mut Translation<'t>) -> (Values<'t>, Values<'t>, bool) {
        let (mut values, mut has_lists) = (Values::new(), false);
        translation.markers.sort_by_key(|marker| (marker.placeholder, marker.rank));
        for markers in translation.markers.chunk_by(|a, b| a.placeholder == b.placeholder) {
            let texts =
                markers.iter().map(|marker| marker.text.as_str()).collect::<Vec<_>>().join("|");
            has_lists |= markers.len() > 1;
            let value = match markers.len() {
                1 => quoted(&texts),
                ..=LONGEST_REPEATED_LIST => quoted(&format!("[{texts}]")),
                _ => self.pool.constant(&quoted(&format!("[{texts}]"))).into(),
            };
            values.push((markers[0].placeholder, value));
        }
        let mut late_values: Values<'t> =
            translation.icu_values.iter().map(|(name, text)| (*name, quoted(text))).collect();
        translation.icus.sort_by_key(|&(_, placeholder, _)| placeholder);
        for icus in translation.icus.chunk_by(|a, b| a.1 == b.1) {
            let placeholder = icus[0].1;
            let messages = icus
                .iter()
                .map(|&(.., icu)| self.layout.messages[icu as usize].as_str())
                .collect::<Vec<_>>()
                .join(", ");
            if icus.len() == 1 {
                values.push((placeholder, messages));
            } else {
                values.push((
                    placeholder,
                    quoted(&format!("\u{fffd}I18N_EXP_{placeholder}\u{fffd}")),
                ));
                late_values.push((placeholder, format!("[{messages}]")));
            }
        }
        for values in [&mut values, &mut late_values] {
            values.sort_by(|a, b| compare_names(a.0, b.0));
        }
        (values, late_values, has_lists)
    }

    /// Reports a part of a message that Angular has no instruction to put into it.
    #[cold]
    pub(crate) fn untranslatable(&mut self, range: TextRange) {
        let hint = "a message cannot hold `@boundary`, a `@case` without a body, `<style>`, `<script>`, \
                    or anything but plain text under `ngNonBindable` or in the fallback of `<ng-content>`";
        self.refuse(
            ErrorCode::UNTRANSLATABLE_PART,
            range,
            "a part of this message cannot be translated",
            hint,
        );
    }
}

/// Angular sorts the entries as text, in which a comma follows the name.
fn compare_names(a: &str, b: &str) -> std::cmp::Ordering {
    let shared = a.len().min(b.len());
    let [(a, rest_of_a), (b, rest_of_b)] = [a, b].map(|name| name.as_bytes().split_at(shared));
    a.cmp(b).then_with(|| rest_of_a.iter().chain(b",").cmp(rest_of_b.iter().chain(b",")))
}

fn write_closure_call(message: &Message, values: &Values<'_>, code: &mut Code) {
    code.push("goog.getMsg(").string(&message.closure_text);
    if !values.is_empty() {
        let keyed: Vec<_> =
            values.iter().map(|(name, value)| (closure_name(name), name, value)).collect();
        code.push(", {")
            .list(&keyed, |code, (key, _, value)| _ = code.string(key).push(": ").push(value));
        code.push("}, {original_code: {").list(&keyed, |code, (key, name, _)| {
            code.string(key).push(": ").string(message.original_code(name).unwrap_or_default());
        });
        code.push("}}");
    }
    code.push(")");
}

/// Gives `None` if a placeholder has no value.
///
/// Both ends of the literal and of each value are mapped: extraction reads a message's location
/// and a placeholder's equivalent text from the source map.
fn write_localize(
    message: &Message,
    values: &Values<'_>,
    source: Option<u32>,
    code: &mut Code,
) -> Option<()> {
    let map = |code: &mut Code, at: TextSize| {
        if let Some(source) = source {
            code.map(source, TextRange::empty(at));
        }
    };
    map(code.push("$localize"), message.range.start());
    code.push("`");
    for (index, part) in message.localize.parts.iter().enumerate() {
        code.push(part);
        if let Some(placeholder) = message.localize.placeholders.get(index) {
            let at = values.binary_search_by(|(name, _)| compare_names(name, placeholder)).ok()?;
            let original = message.original_range(placeholder).unwrap_or(message.range);
            map(code.push("${"), original.start());
            map(code.push(&values[at].1), original.end());
            code.push("}");
        }
    }
    map(code.push("`"), message.range.end());
    Some(())
}
