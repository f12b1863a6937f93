//! Renames a variable, a member or a pipe everywhere, or says why that would break the program.

use std::path::Path;

use ngcast_binding_syntax::{Expr, PropertyKind};
use ngcast_diagnostics::{TextRange, TextSize, offset};
use ngcast_proto_view::VariableKind;
use ngcast_ts_program::syntax::{ClassId, Expression, Member};
use ngcast_typecheck::{Mark, Role};

use crate::{
    Edit, IdeError, Location, Workspace,
    context::{Context, Marked},
    error::Result,
    location::{is_installed, is_name_letter, sort_and_dedup, text_at},
    references::{Local, Target, Uses},
    typescript::Usage,
};

/// The words that mean something else in a template.
const KEYWORDS: [&str; 14] = [
    "as",
    "else",
    "false",
    "if",
    "in",
    "instanceof",
    "let",
    "null",
    "this",
    "true",
    "typeof",
    "undefined",
    "var",
    "void",
];

/// What a rename is about.
enum Renamed {
    Local,
    Member(Target),
    /// By its class.
    Pipe(Target),
}

impl Workspace {
    /// The name that a rename at an offset would change. None if it is not one that a template
    /// can use, so that the editor may ask its TypeScript.
    pub fn prepare_rename(&mut self, path: &Path, at: TextSize) -> Result<Option<Location>> {
        Ok(self.context(path)?.renamed_at(path, at)?.map(|(token, _)| token))
    }

    /// The edits that give the name at an offset a new one.
    ///
    /// # Errors
    /// [`IdeError::Refused`] if no set of edits would keep the program's meaning.
    pub fn rename(&mut self, path: &Path, at: TextSize, new: &str) -> Result<Option<Vec<Edit>>> {
        let mut context = self.context(path)?;
        let Some((token, renamed)) = context.renamed_at(path, at)? else { return Ok(None) };
        let is_name = !new.starts_with(|first: char| first.is_ascii_digit())
            && new.chars().all(|it| it.is_ascii() && is_name_letter(it));
        if new.is_empty() || !is_name || KEYWORDS.contains(&new) {
            return refuse(format!("`{new}` is not a name that a template can use"));
        }
        let mut edits = Vec::new();
        let projects = match renamed {
            _ if token.text() == new => Vec::new(),
            Renamed::Local => {
                edits = context.rename_local(path, at, new)?;
                // Its uses are all in its own template, so no project needs a check.
                Vec::new()
            }
            Renamed::Member(target) => self.search(path, &target, "", |context, uses| {
                context.rename_member(&target, uses, new, &mut edits)
            })?,
            Renamed::Pipe(class) => {
                edits.extend(context.pipe_name_literal(&class).map(|it| it.replace_with(new)));
                self.search(path, &class, token.text(), |context, uses| {
                    for (marked, marks) in &uses.in_templates {
                        let check = context.project.template_check(marked.template.class);
                        if check.is_some_and(|it| it.subject().scope.pipe(new).is_some()) {
                            return refuse(format!("there is a pipe `{new}` already"));
                        }
                        let names = marks.iter().map(|mark| marked.locate(mark.source));
                        edits.extend(names.map(|it| it.replace_with(new)));
                    }
                    Ok(())
                })?
            }
        };
        sort_and_dedup(&mut edits, |edit| &edit.location);
        // References miss what is tied to the name only by its shape, such as `let filter = {}`
        // that is later given `{ tag }` and passed for a `Filter`.
        if let Some(error) = self.first_error_after(&edits, token.text(), &projects)? {
            return refuse(format!(
                "`{}` is also used in a way that a rename cannot follow, as by an object with no \
                 declared type. Renaming it would cause an error at {}:{}: {}",
                token.text(),
                error.file.path().display(),
                error.position().line,
                error.diagnostic.message
            ));
        }
        Ok(Some(edits))
    }
}

impl Context<'_> {
    fn renamed_at(&mut self, path: &Path, at: TextSize) -> Result<Option<(Location, Renamed)>> {
        let in_template = self.marks_at(path, at);
        if let Some((marked, marks)) = &in_template {
            if let Some(local) = Local::at(marked, marks, at) {
                let Some(declaration) = local.declaration else {
                    return refuse("Angular gives this name; declare an alias with `let` instead");
                };
                let mut uses = local.uses.iter().map(|&range| marked.locate(range));
                let token = uses.find(|it| it.range.contains_inclusive(at));
                return Ok(Some((token.unwrap_or(marked.locate(declaration)), Renamed::Local)));
            }
            if let Some(mark @ Mark { role: Role::Pipe(class), .. }) = marks.first() {
                let Some(class) = self.class_at(class) else { return Ok(None) };
                return self.pipe(marked.locate(mark.source), class).map(Some);
            }
        } else if let Some((literal, class)) = self.pipe_named_at(path, at) {
            return self.pipe(literal, class).map(Some);
        }
        let (token, mut targets) = self.targets_at(path, at)?;
        targets.retain(|it| it.is_member && !it.declarations.is_empty());
        let Some(target) = targets.into_iter().next() else {
            return match in_template {
                Some(_) => refuse("only a variable, a member or a pipe can be renamed here"),
                None => Ok(None),
            };
        };
        for (declaration, _) in &target.declarations {
            refuse_in_library(&target.name, declaration)?;
        }
        // No template can read a `#name`.
        if target.declarations.iter().any(|(it, _)| it.text().starts_with('#')) {
            return Ok(None);
        }
        if token.text() != target.name {
            return refuse(format!(
                "`{}` is another name for the member `{}`; rename that in its class",
                token.text(),
                target.name
            ));
        }
        Ok(Some((token, Renamed::Member(target))))
    }

    fn pipe(&self, token: Location, class: ClassId) -> Result<(Location, Renamed)> {
        let target = Target::of_class(self.class_location(class));
        refuse_in_library(token.text(), &target.declarations[0].0)?;
        if self.pipe_name_literal(&target).is_none() {
            return refuse("the name of this pipe is computed, so it must be changed by hand");
        }
        Ok((token, Renamed::Pipe(target)))
    }

    /// The content of the string in `@Pipe({ name: '...' })`.
    fn pipe_name_literal(&self, pipe: &Target) -> Option<Location> {
        self.name_literal(self.class_around(&pipe.declarations.first()?.0)?)
    }

    fn name_literal(&self, class: ClassId) -> Option<Location> {
        self.pipe_name(class)?;
        let name = self.decorator_objects(class).find_map(|it| it.get("name"))?;
        name.as_string()?;
        let quote = TextSize::of('"');
        let content = TextRange::new(name.range.start() + quote, name.range.end() - quote);
        Some(Location::new(&self.snapshot.hierarchy.module(class).source, content))
    }

    fn pipe_named_at(&self, path: &Path, at: TextSize) -> Option<(Location, ClassId)> {
        let here = Location::new(&self.project.text_of(path)?, TextRange::empty(at));
        let class = self.class_around(&here)?;
        let literal = self.name_literal(class).filter(|it| it.range.contains_inclusive(at))?;
        Some((literal, class))
    }

    fn rename_local(&self, path: &Path, at: TextSize, new: &str) -> Result<Vec<Edit>> {
        let Some((marked, marks)) = self.marks_at(path, at) else { return Ok(Vec::new()) };
        let Some(local) = Local::at(&marked, &marks, at) else { return Ok(Vec::new()) };
        let model = marked.template.model;
        let is_read =
            model.exprs.iter().any(|(_, it)| matches!(it, Expr::Name(name) if name == new));
        if is_read || declares(&marked, new) {
            return refuse(format!("this template has a `{new}` already"));
        }
        let mut edits: Vec<_> = local.uses.iter().map(|&it| value_edit(&marked, it, new)).collect();
        if let Some(variable) = local.variable.map(|id| &model[id])
            && matches!(variable.kind, VariableKind::Reference { .. })
        {
            let queries = self.queries_for(marked.template.class, &variable.name);
            edits.extend(queries.into_iter().map(|it| it.replace_with(new)));
        }
        Ok(edits)
    }

    /// The `box` of each `@ViewChild('box')` and `viewChild('box')` in a class and its bases.
    fn queries_for(&self, class: ClassId, reference: &str) -> Vec<Location> {
        let hierarchy = self.snapshot.hierarchy;
        let mut found = Vec::new();
        for class in hierarchy.lineage(class) {
            let module = hierarchy.module(class);
            for (callee, arguments) in hierarchy.syntax(class).members.iter().flat_map(calls_of) {
                if module.text(callee.range).to_ascii_lowercase().contains("viewchild")
                    && let Some(first) = arguments.first()
                    && first.as_string().is_some_and(|it| it == reference)
                {
                    let start = first.range.start() + TextSize::of('"');
                    let content = TextRange::at(start, TextSize::of(reference));
                    found.push(Location::new(&module.source, content));
                }
            }
        }
        found
    }

    fn rename_member(
        &self,
        target: &Target,
        uses: Uses<'_>,
        new: &str,
        edits: &mut Vec<Edit>,
    ) -> Result<()> {
        let old = target.name.as_str();
        let mut has_alias = false;
        for (location, usage) in uses.in_sources {
            // `this` and `super` are among the references of some members.
            if location.text() != old {
                continue;
            }
            refuse_in_library(old, &location)?;
            if let Some((class, member)) = self.member_named_at(&location) {
                self.refuse_if_listed(class, old)?;
                if self.snapshot.hierarchy.syntax(class).members.iter().any(|it| it.name == new) {
                    return refuse(format!("the class has a member `{new}` already"));
                }
                has_alias |= has_written_alias(member);
            }
            let text = match usage {
                Usage::Plain => new.into(),
                // `constructor(public user) { load({ user }) }` reads the parameter.
                Usage::ShorthandValue if self.is_parameter_in(target, &location) => {
                    format!("{old}: {new}")
                }
                Usage::ShorthandValue | Usage::ShorthandPattern => format!("{new}: {old}"),
            };
            edits.push(location.replace_with(text));
        }
        for (marked, marks) in &uses.in_templates {
            for mark in marks {
                let is_binding = matches!(mark.role, Role::Input(_) | Role::Output(_));
                if is_binding && !has_alias {
                    edits.extend(binding_edits(marked, marks, mark, old, new)?);
                } else if !is_binding {
                    edits.extend(expression_edit(marked, mark, old, new)?);
                }
            }
        }
        Ok(())
    }

    fn member_named_at(&self, name: &Location) -> Option<(ClassId, &Member)> {
        let class = self.class_around(name)?;
        let members = &self.snapshot.hierarchy.syntax(class).members;
        Some((class, members.iter().find(|it| it.name_range.contains_range(name.range))?))
    }

    /// Whether the target is a constructor's parameter, and `location` is in the same class.
    fn is_parameter_in(&self, target: &Target, location: &Location) -> bool {
        let Some(class) = self.class_around(location) else { return false };
        let parameters = self.snapshot.hierarchy.syntax(class).constructor.iter().flatten();
        let is_target = |range: TextRange| {
            let mut declarations = target.declarations.iter().map(|(it, _)| it);
            declarations
                .any(|it| it.file.path() == location.file.path() && range.contains_range(it.range))
        };
        parameters.map(|it| it.name_range).any(is_target)
    }

    /// A member that metadata names in a string is beyond TypeScript's references.
    fn refuse_if_listed(&self, class: ClassId, name: &str) -> Result<()> {
        let hierarchy = self.snapshot.hierarchy;
        let lists =
            self.decorator_objects(class).flat_map(|it| [it.get("inputs"), it.get("outputs")]);
        let module = hierarchy.module(class);
        let mut words =
            lists.flatten().flat_map(|it| module.text(it.range).split(|it| !is_name_letter(it)));
        let hosts =
            hierarchy.classes.decorated.iter().filter_map(|&it| hierarchy.info(it).directive());
        let mut hosted = hosts.flat_map(|it| &it.host_directives);
        let companions = [format!("ngAcceptInputType_{name}"), format!("ngTemplateGuard_{name}")];
        if words.any(|word| word == name)
            || companions.iter().any(|it| hierarchy.syntax(class).static_member(it).is_some())
            || hosted.any(|it| {
                it.reference.class == class
                    && (it.inputs.contains_key(name) || it.outputs.contains_key(name))
            })
        {
            return refuse(format!(
                "`{name}` is also named by `inputs`, `outputs`, `hostDirectives` or a static \
                 member for Angular, so it must be renamed by hand"
            ));
        }
        Ok(())
    }
}

/// The edit of a member's name in an expression.
fn expression_edit(marked: &Marked, mark: &Mark, old: &str, new: &str) -> Result<Option<Edit>> {
    let (location, model) = (marked.locate(mark.source), marked.template.model);
    if let Some(quoted) = location.text().strip_prefix(['\'', '"']) {
        let start = location.range.start() + TextSize::of('"');
        let content = Location::new(&location.file, TextRange::at(start, TextSize::of(old)));
        return Ok(quoted.starts_with(old).then(|| content.replace_with(new)));
    }
    if location.text() != old {
        // What `@HostListener` stands for is written nowhere, and follows its method.
        if marked.template.is_host {
            return Ok(None);
        }
        return refuse(format!("Angular looks for `{old}` by that name"));
    }
    if mark.role == Role::Key {
        let text =
            if is_shorthand(marked, mark.source) { format!("{new}: {old}") } else { new.into() };
        return Ok(Some(location.replace_with(text)));
    }
    let is_bare = model
        .exprs
        .iter()
        .any(|(id, expr)| matches!(expr, Expr::Name(_)) && model.exprs.range(id) == mark.source);
    if is_bare && declares(marked, new) {
        let file = location.file.path().display();
        return refuse(format!("a variable `{new}` in {file} would hide the member"));
    }
    Ok(Some(value_edit(marked, mark.source, new)))
}

/// The edits of a binding to an input or output that has its member's name.
fn binding_edits(
    marked: &Marked,
    uses: &[Mark],
    mark: &Mark,
    old: &str,
    new: &str,
) -> Result<Vec<Edit>> {
    let location = marked.locate(mark.source);
    let file = location.file.path().display();
    let mut others = marked.marks().iter().filter(|it| it.source == mark.source);
    if others.any(|other| !uses.contains(other)) {
        return refuse(format!(
            "`{}` in {file} also stands for a selector or for another input or output; \
             give `{old}` an alias first",
            location.text()
        ));
    }
    // `model()` has the output `nameChange`.
    let Some(suffix @ ("" | "Change")) = location.text().strip_prefix(old) else {
        return refuse(format!(
            "{file} binds `{old}` as `{}`; give it an alias first",
            location.text()
        ));
    };
    let mut edits = vec![location.clone().replace_with(format!("{new}{suffix}"))];

    // `i18n-title` marks `title`.
    let dom = &marked.template.model.dom;
    let has_it = |id| dom.attributes(id).iter().any(|it| it.name_range.contains_range(mark.source));
    if let Some(element) = dom.ids().find(|&id| has_it(id))
        && let Some(i18n) = dom.attribute(element, &format!("i18n-{old}"))
    {
        let name = TextRange::at(i18n.name_range.end() - offset(old.len()), offset(old.len()));
        edits.push(marked.locate(name).replace_with(new));
    }
    Ok(edits)
}

/// `{ name }` keeps its key when its value is renamed.
fn value_edit(marked: &Marked, range: TextRange, new: &str) -> Edit {
    let old = text_at(marked.template.text, range);
    let text = if is_shorthand(marked, range) { format!("{old}: {new}") } else { new.into() };
    marked.locate(range).replace_with(text)
}

fn is_shorthand(marked: &Marked, range: TextRange) -> bool {
    marked.template.model.exprs.iter().any(|(_, expr)| {
        let Expr::Object(properties) = expr else { return false };
        properties.iter().any(|it| it.kind == PropertyKind::Shorthand && it.key_range == range)
    })
}

fn declares(marked: &Marked, name: &str) -> bool {
    let is_parameter = |mark: &Mark| matches!(mark.role, Role::Parameter { .. });
    marked.template.model.variables.iter().any(|it| it.name == name)
        || marked.marks().iter().any(|it| is_parameter(it) && marked.written(it) == name)
}

/// The callee and arguments of a member's decorators, and of the call that gives its value.
fn calls_of(member: &Member) -> impl Iterator<Item = (&Expression, &[Expression])> {
    let decorators = member.decorators.iter().map(|it| (&it.callee, it.arguments()));
    decorators.chain(member.value.as_ref().and_then(|it| it.unwrapped().as_call()))
}

/// `@Input('name')`, `@Output('name')`, or `alias` in the options of any input or output.
fn has_written_alias(member: &Member) -> bool {
    let is_named = |decorator: &ngcast_ts_program::syntax::Decorator| {
        decorator.callee.as_name().is_some_and(|it| it == "Input" || it == "Output")
            && decorator.arguments().first().is_some_and(|it| !it.unwrapped().is_object())
    };
    let mut options = calls_of(member).filter_map(|(_, arguments)| arguments.last());
    member.decorators.iter().any(is_named)
        || options.any(|it| it.unwrapped().get("alias").is_some())
}

fn refuse_in_library(name: &str, location: &Location) -> Result<()> {
    let path = location.file.path();
    if is_installed(path) {
        return refuse(format!("`{name}` belongs to a library: {}", path.display()));
    }
    Ok(())
}

fn refuse<T>(reason: impl Into<String>) -> Result<T> {
    Err(IdeError::Refused(reason.into()))
}
