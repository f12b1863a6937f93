//! The answers of `ngcast_ide` in the protocol's terms. Its positions count UTF-16 units from 0.

use std::collections::HashMap;

use gen_lsp_types as lsp;
use ngcast_diagnostics::{Severity, TextRange, TextSize};
use ngcast_files::{FileDiagnostic, Position, SourceFile};
use ngcast_ide::{
    Completion, CompletionKind, Edit, Hint, HintKind, Location, SignatureHelp, Symbol, SymbolKind,
    Token,
};

use crate::documents::Documents;

pub(crate) fn offset(file: &SourceFile, at: lsp::Position) -> TextSize {
    file.offset(Position {
        line: at.line.saturating_add(1),
        column: at.character.saturating_add(1),
    })
}

pub(crate) fn text_range(file: &SourceFile, range: lsp::Range) -> TextRange {
    let (start, end) = (offset(file, range.start), offset(file, range.end));
    TextRange::new(start.min(end), start.max(end))
}

pub(crate) fn position(file: &SourceFile, at: TextSize) -> lsp::Position {
    let Position { line, column } = file.position(at);
    lsp::Position { line: line - 1, character: column - 1 }
}

pub(crate) fn range(file: &SourceFile, range: TextRange) -> lsp::Range {
    lsp::Range { start: position(file, range.start()), end: position(file, range.end()) }
}

pub(crate) fn locations(documents: &Documents, locations: &[Location]) -> Vec<lsp::Location> {
    let convert = |it: &Location| {
        Some(lsp::Location {
            uri: documents.uri(it.file.path())?,
            range: range(&it.file, it.range),
        })
    };
    locations.iter().filter_map(convert).collect()
}

pub(crate) fn workspace_edit(documents: &Documents, edits: Vec<Edit>) -> lsp::WorkspaceEdit {
    let mut changes = HashMap::<_, Vec<_>>::new();
    for Edit { location, text } in edits {
        if let Some(uri) = documents.uri(location.file.path()) {
            let range = range(&location.file, location.range);
            changes.entry(uri).or_default().push(lsp::TextEdit { range, new_text: text });
        }
    }
    lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() }
}

pub(crate) fn diagnostic(found: &FileDiagnostic) -> lsp::Diagnostic {
    let FileDiagnostic { file, diagnostic } = found;
    let mut message = diagnostic.message.clone();
    if let Some(hint) = &diagnostic.hint {
        message = format!("{message}\nhelp: {hint}");
    }
    lsp::Diagnostic {
        range: range(file, diagnostic.range),
        severity: Some(match diagnostic.severity {
            Severity::Error => lsp::DiagnosticSeverity::Error,
            Severity::Warning => lsp::DiagnosticSeverity::Warning,
        }),
        code: Some(diagnostic.code.to_string().into()),
        source: Some("ngcast".into()),
        message: message.into(),
        ..Default::default()
    }
}

pub(crate) fn completion(
    item: &Completion,
    replaced: lsp::Range,
    takes_snippets: bool,
) -> lsp::CompletionItem {
    use lsp::CompletionItemKind as Kind;
    let kind = match item.kind {
        CompletionKind::Variable => Kind::Variable,
        CompletionKind::Property => Kind::Field,
        CompletionKind::Method => Kind::Method,
        CompletionKind::Value => Kind::Value,
        CompletionKind::Pipe => Kind::Function,
        CompletionKind::Component | CompletionKind::Directive => Kind::Class,
        CompletionKind::Input | CompletionKind::DomProperty => Kind::Property,
        CompletionKind::Output | CompletionKind::DomEvent => Kind::Event,
        CompletionKind::Block | CompletionKind::Keyword => Kind::Keyword,
        CompletionKind::Element => Kind::Struct,
    };
    let (mut new_text, mut format) = (item.text.clone(), None);
    if takes_snippets && let Some(snippet) = item.snippet {
        new_text = new_text.replace('\\', r"\\").replace('$', r"\$") + snippet;
        format = Some(lsp::InsertTextFormat::Snippet);
    }
    let origin = match &item.import {
        Some(import) => Some(format!("import {}", import.name)),
        None => item.origin.clone(),
    };
    let needs_import = u8::from(item.import.is_some());
    lsp::CompletionItem {
        label: item.label.clone(),
        label_details: origin
            .map(|it| lsp::CompletionItemLabelDetails { detail: None, description: Some(it) }),
        kind: Some(kind),
        sort_text: Some(format!("{needs_import}{:02}{}", item.kind as u8, item.label)),
        filter_text: (item.text != item.label).then(|| item.text.clone()),
        insert_text_format: format,
        text_edit: Some(lsp::TextEdit { range: replaced, new_text }.into()),
        data: item.origin.clone().map(Into::into),
        ..Default::default()
    }
}

/// The edit that turns the `.` before a name into `?.`.
pub(crate) fn safe_access(file: &SourceFile, name: TextRange) -> Option<Vec<lsp::TextEdit>> {
    let before = file.text().get(..name.start().into())?.trim_end().strip_suffix('.')?;
    if before.ends_with('?') {
        return None;
    }
    let dot = TextRange::empty(TextSize::of(before));
    Some(vec![lsp::TextEdit { range: range(file, dot), new_text: "?".into() }])
}

pub(crate) fn signature_help(help: SignatureHelp) -> lsp::SignatureHelp {
    let signature = |it: &ngcast_ide::Signature| {
        let units = |at: usize| it.label[..at].encode_utf16().count() as u32;
        let parameters = it.parameters.iter().map(|range| lsp::ParameterInformation {
            label: lsp::ParameterInformationLabel::Tuple((units(range.start), units(range.end))),
            documentation: None,
        });
        lsp::SignatureInformation {
            label: it.label.clone(),
            // A bare string is plain text.
            documentation: Some(help.documentation.clone().into()),
            parameters: Some(parameters.collect()),
            active_parameter: None,
        }
    };
    lsp::SignatureHelp {
        signatures: help.signatures.iter().map(signature).collect(),
        active_signature: Some(help.active_signature as u32),
        active_parameter: Some(lsp::ActiveParameter::Int(help.active_parameter as u32)),
    }
}

pub(crate) fn hint(file: &SourceFile, hint: Hint) -> lsp::InlayHint {
    lsp::InlayHint {
        position: position(file, hint.at),
        label: hint.text.into(),
        kind: Some(match hint.kind {
            HintKind::Type => lsp::InlayHintKind::Type,
            HintKind::Parameter => lsp::InlayHintKind::Parameter,
        }),
        padding_right: Some(hint.kind == HintKind::Parameter),
        padding_left: None,
        text_edits: None,
        tooltip: None,
        data: None,
    }
}

pub(crate) fn symbol(file: &SourceFile, symbol: Symbol) -> lsp::DocumentSymbol {
    #[allow(deprecated, reason = "the struct has no default")]
    lsp::DocumentSymbol {
        name: symbol.name,
        kind: match symbol.kind {
            SymbolKind::Element => lsp::SymbolKind::Field,
            SymbolKind::Block => lsp::SymbolKind::Struct,
            SymbolKind::Variable => lsp::SymbolKind::Variable,
        },
        range: range(file, symbol.range),
        selection_range: range(file, symbol.name_range),
        children: Some(symbol.children.into_iter().map(|it| self::symbol(file, it)).collect()),
        detail: None,
        tags: None,
        deprecated: None,
    }
}

/// The line of the closing tag or brace stays in sight. None if that leaves nothing to hide.
pub(crate) fn fold(file: &SourceFile, folded: TextRange) -> Option<lsp::FoldingRange> {
    let lsp::Range { start, end } = range(file, folded);
    if end.line <= start.line + 1 {
        return None;
    }
    Some(lsp::FoldingRange { start_line: start.line, end_line: end.line - 1, ..Default::default() })
}

/// Each token is given by its distance from the one before it.
pub(crate) fn tokens(file: &SourceFile, tokens: &[Token]) -> lsp::SemanticTokens {
    let (mut data, mut last) = (Vec::new(), lsp::Position::default());
    for token in tokens {
        let lsp::Range { start, end } = range(file, token.range);
        if start.line != end.line {
            continue;
        }
        let column = if start.line == last.line { last.character } else { 0 };
        data.push(lsp::SemanticToken {
            delta_line: start.line - last.line,
            delta_start: start.character - column,
            length: end.character - start.character,
            token_type: token.kind as u32,
            token_modifiers_bitset: 0,
        });
        last = start;
    }
    lsp::SemanticTokens { result_id: None, data }
}
