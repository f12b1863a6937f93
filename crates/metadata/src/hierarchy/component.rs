//! What `@Component` says beyond `@Directive`: template, styles and imports.

use std::path::{Path, PathBuf};

use ngcast_diagnostics::{Diagnostic, MappedText, SmolStr, TextRange};
use ngcast_files::{FileSystem, paths};
use ngcast_proto_view::{ChangeDetection, Encapsulation};
use ngcast_ts_program::{
    evaluate::Value,
    syntax::{Decorator, Expression, ExpressionKind},
};

use super::{
    ClassBuilder, Component, Directive, Fields, TemplateSource,
    reading::{self, Read, wrong_value},
};
use crate::{CORE, Settings, calls::ANGULAR_CALLS, codes};

/// Fields that Angular's compiler reads but its public types do not have, or no longer have.
const UNSUPPORTED_FIELDS: [&str; 2] = ["deferredImports", "foreignImports"];

/// The file that the component in `from` names with `url`. A stylesheet may have been compiled to
/// CSS beside it.
pub fn find_resource(
    files: &dyn FileSystem,
    settings: &Settings,
    from: &Path,
    url: &str,
    origin: TextRange,
) -> Read<PathBuf> {
    let own_folder = paths::folder(from);
    let mut folders = vec![own_folder.to_owned()];
    if url.starts_with('/') {
        // To Angular's builder the slash means nothing, and to ngc it means the project's root.
        folders.extend_from_slice(&settings.path_roots);
    } else {
        // `rootDirs` lays its folders over one another: `src/app` may go on in `generated/app`.
        let roots = &settings.path_roots;
        for inner in roots.iter().filter_map(|root| own_folder.strip_prefix(root).ok()) {
            folders.extend(roots.iter().map(|root| root.join(inner)));
        }
    }
    let with_fallback = |path: PathBuf| {
        let is_preprocessed = path
            .extension()
            .is_some_and(|it| ["scss", "sass", "less", "styl"].iter().any(|known| it == *known));
        let compiled = is_preprocessed.then(|| path.with_extension("css"));
        [path].into_iter().chain(compiled)
    };
    let mut candidates = folders
        .iter()
        .flat_map(|folder| with_fallback(paths::join(folder, url.trim_start_matches('/'))));
    candidates
        .find(|path| files.is_file(path))
        .ok_or_else(|| missing_resource(files, &paths::join(own_folder, url), url, origin))
}

fn missing_resource(
    files: &dyn FileSystem,
    path: &Path,
    url: &str,
    origin: TextRange,
) -> Diagnostic {
    let neighbours = files.list(paths::folder(path)).into_iter();
    let names: Vec<_> = neighbours.map(|(name, _)| name.to_string_lossy().into_owned()).collect();
    let wanted = path.file_name().unwrap_or_default().to_string_lossy();
    let hint = ngcast_diagnostics::nearest_name(&wanted, names.iter().map(String::as_str))
        .map(|near| format!("did you mean `{near}`?"));
    Diagnostic {
        hint,
        ..Diagnostic::error(
            codes::MISSING_RESOURCE,
            origin,
            format!("cannot find the file `{url}`"),
        )
    }
}

impl<'p> ClassBuilder<'p> {
    pub(super) fn component(
        &mut self,
        decorator: &Decorator,
        fields: &'p Expression,
        directive: &Directive,
    ) -> Component {
        let mut component = Component {
            animations: fields.get("animations").map(|field| self.evaluator.snippet(field)),
            view_providers: self.providers(fields.get("viewProviders")),
            ..Component::default()
        };
        self.attempt(|class| class.view_options(fields, &mut component));
        self.attempt(|class| class.styles(fields, &mut component));
        if let Err(diagnostic) = self.template(decorator, fields, &mut component) {
            self.report(diagnostic);
        }
        if directive.is_standalone {
            if let Some(field) = fields.get("imports") {
                self.imports(field, &mut component);
            }
            component.schemas =
                self.attempt(|class| class.evaluator.schemas(fields)).unwrap_or_default();
        } else {
            component.is_poisoned = fields.get("imports").is_some();
            self.refuse_standalone_fields(fields);
        }
        if matches!(
            component.encapsulation,
            Encapsulation::ShadowDom | Encapsulation::IsolatedShadowDom
        ) {
            self.check_shadow_host(fields, directive);
        }
        component
    }

    fn find_resource(&self, url: &str, origin: TextRange) -> Read<PathBuf> {
        find_resource(
            self.evaluator.namespace.file_system(),
            self.settings,
            self.path(),
            url,
            origin,
        )
    }

    fn view_options(&self, fields: &'p Expression, component: &mut Component) -> Read<()> {
        if let Some((name, field)) =
            UNSUPPORTED_FIELDS.iter().find_map(|name| Some((name, fields.get(name)?)))
        {
            return Err(reading::unsupported(
                field,
                &format!("`{name}` is not supported: it is not part of Angular's public API"),
            ));
        }
        let preserve = self.evaluator.boolean_field(fields, "preserveWhitespaces")?;
        component.preserve_whitespace = preserve.unwrap_or(self.settings.preserve_whitespaces);
        if !self.settings.capabilities.fixed_interpolation_markers()
            && let Some(field) = fields.get("interpolation")
        {
            let value = self.evaluator.value(field);
            let markers = reading::strings(field.range, &value, "`interpolation`")?.try_into();
            component.markers = Some(markers.map_err(|_| {
                wrong_value(field.range, &value, "`interpolation` must hold two strings")
            })?);
        }
        component.encapsulation =
            match self.core_enum(fields, "encapsulation", "ViewEncapsulation")? {
                Some(2) => Encapsulation::None,
                Some(3) => Encapsulation::ShadowDom,
                Some(4) => Encapsulation::IsolatedShadowDom,
                _ => Encapsulation::Emulated,
            };
        let strategy = self.core_enum(fields, "changeDetection", "ChangeDetectionStrategy")?;
        component.change_detection = strategy
            .map(|it| if it == 0 { ChangeDetection::OnPush } else { ChangeDetection::Eager });
        Ok(())
    }

    fn core_enum(&self, fields: &'p Expression, name: &str, enumeration: &str) -> Read<Option<u8>> {
        let Some(field) = fields.get(name) else { return Ok(None) };
        let value = self.evaluator.value(field);
        match (&value, value.plain()) {
            (Value::EnumMember(member), &Value::Number(number))
                if member.0.is(CORE, enumeration) =>
            {
                Ok(Some(number as u8))
            }
            _ => Err(wrong_value(
                field.range,
                &value,
                &format!("`{name}` must be a member of `{enumeration}`"),
            )),
        }
    }

    fn template(
        &self,
        decorator: &Decorator,
        fields: &'p Expression,
        component: &mut Component,
    ) -> Read<()> {
        let source = if let Some(field) = fields.get("templateUrl") {
            component.template_origin = field.range;
            let url = self.evaluator.string(field, "`templateUrl`")?;
            TemplateSource::File(self.find_resource(&url, field.range)?)
        } else if let Some(field) = fields.get("template") {
            component.template_origin = field.range;
            match self.literal(field) {
                Some(text) => TemplateSource::Literal(text),
                None => TemplateSource::Computed(self.evaluator.string(field, "`template`")?),
            }
        } else {
            let diagnostic = Diagnostic::error(
                codes::MISSING_TEMPLATE,
                decorator.range,
                "this component has no template",
            );
            return Err(diagnostic.with_hint("add `template` or `templateUrl`"));
        };
        component.template = Some(source);
        Ok(())
    }

    /// The text of a string literal, with the way back to its source.
    pub(super) fn literal(&self, expression: &Expression) -> Option<MappedText> {
        let raw = self.module().text(expression.range);
        let is_quoted = expression.as_string().is_some() && raw.starts_with(['"', '\'', '`']);
        if is_quoted { ngcast_js_text::string_literal(raw, expression.range.start()) } else { None }
    }

    fn styles(&mut self, fields: &'p Expression, component: &mut Component) -> Read<()> {
        if let Some(field) = fields.get("styles") {
            component.inline_styles = match self.evaluator.value(field) {
                Value::String(only) => vec![only],
                list => reading::strings(field.range, &list, "`styles`")?,
            };
        }
        let urls = match (fields.get("styleUrl"), fields.get("styleUrls")) {
            (Some(field), Some(_)) => {
                return Err(Diagnostic::error(
                    codes::BOTH_STYLE_URLS,
                    field.range,
                    "a component cannot have both `styleUrl` and `styleUrls`",
                ));
            }
            (Some(field), None) => vec![(self.evaluator.string(field, "`styleUrl`")?, field.range)],
            (None, Some(field)) => self.style_urls(field)?,
            (None, None) => Vec::new(),
        };
        for (url, origin) in urls {
            match self.find_resource(&url, origin) {
                Ok(path) => component.style_files.push((path, origin)),
                Err(diagnostic) => self.report(diagnostic),
            }
        }
        Ok(())
    }

    fn style_urls(&self, list: &'p Expression) -> Read<Vec<(SmolStr, TextRange)>> {
        let Some(elements) = list.as_array() else {
            let urls = reading::strings(list.range, &self.evaluator.value(list), "`styleUrls`")?;
            return Ok(urls.into_iter().map(|url| (url, list.range)).collect());
        };
        let mut urls = Vec::new();
        for element in elements {
            match &element.kind {
                ExpressionKind::Spread(inner) => urls.extend(self.style_urls(inner)?),
                _ => urls
                    .push((self.evaluator.string(element, "a stylesheet's URL")?, element.range)),
            }
        }
        Ok(urls)
    }

    fn imports(&mut self, field: &'p Expression, component: &mut Component) {
        const EXPECTED: &str =
            "`imports` must be an array of components, directives, pipes and NgModules";
        let faults_before = self.info.diagnostics.len();
        let list = self.evaluator.value_within(field, ANGULAR_CALLS);
        let here = self.module().id;
        let inside = |module, range| {
            if module == here && field.range.contains_range(range) { range } else { field.range }
        };
        component.imports.range = field.range;
        let written = field
            .as_array()
            .filter(|written| Some(written.len()) == list.as_array().map(<[_]>::len));
        for (index, element) in list.as_array().into_iter().flatten().enumerate() {
            let place = written.map_or(field.range, |written| written[index].range);
            element.flatten(&mut |value| match (value.to_class(), value) {
                (Some(reference), _) => component.imports.classes.push(reference),
                (_, Value::Wrapped(_, call)) => {
                    self.report(imports_providers(inside(call.module, call.range)))
                }
                _ if value.get("ngModule").is_some() => self.report(imports_providers(field.range)),
                _ => self.report(wrong_value(place, value, EXPECTED)),
            });
        }
        if list.as_array().is_none() {
            self.report(wrong_value(field.range, &list, EXPECTED));
        }
        component.is_poisoned = self.info.diagnostics.len() > faults_before;
    }

    fn refuse_standalone_fields(&mut self, fields: &Expression) {
        for (name, field) in
            ["imports", "schemas"].into_iter().filter_map(|name| Some((name, fields.get(name)?)))
        {
            let diagnostic = Diagnostic::error(
                codes::NOT_STANDALONE,
                field.range,
                format!("only a standalone component can have `{name}`"),
            );
            self.report(
                diagnostic.with_hint(
                    "move it to the component's NgModule, or remove `standalone: false`",
                ),
            );
        }
    }

    /// A browser attaches a shadow root only to a custom element, or to some elements that a class
    /// or attribute may pick.
    fn check_shadow_host(&mut self, fields: &Expression, directive: &Directive) {
        let (Some(selector), Some(field)) = (&directive.selector, fields.get("selector")) else {
            return;
        };
        let is_custom_tag = selector.starts_with(|first: char| first.is_ascii_lowercase())
            && selector.contains('-')
            && !selector.contains(|letter: char| letter.is_ascii_uppercase());
        if !is_custom_tag && !selector.contains(['.', '[']) {
            let message = "the tag of a component with a shadow root must be in lower case, begin with a letter and hold a hyphen";
            self.report(Diagnostic::error(codes::SHADOW_DOM_SELECTOR, field.range, message));
        }
    }
}

fn imports_providers(range: TextRange) -> Diagnostic {
    Diagnostic::error(codes::UNKNOWN_IMPORT, range, "a component cannot import an NgModule with providers")
        .with_hint("import the NgModule itself, and give the providers to the application with `importProvidersFrom`")
}
