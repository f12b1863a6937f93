//! Turns one partial declaration into its definition.

mod component;
mod directive;
mod injection;
mod module;

use ngcast_capabilities::{AngularVersion, Capabilities};
use ngcast_definitions::{
    Class, ClassMetadata, Pipe, Printer,
    partial::{Kind, Word, field},
};
use ngcast_diagnostics::{Diagnostic, Diagnostics, TextRange};
use ngcast_ivy::{Code, Pool};

use crate::{
    LinkOptions,
    codes::{MALFORMED, TOO_NEW},
    value::{Object, Read},
};

/// A declaration's argument, and where its definition goes.
pub(crate) struct Declaration<'d, 'a> {
    pub(crate) fields: Object<'a>,
    /// The whole file.
    pub(crate) source: &'a str,
    pub(crate) options: &'d LinkOptions,
    /// See [`capabilities_of`].
    pub(crate) capabilities: Capabilities,
    pub(crate) code: &'d mut Code,
    pub(crate) pool: &'d mut Pool,
    pub(crate) diagnostics: &'d mut Diagnostics,
    /// The literal of each template so far. Mappings name them by index.
    pub(crate) templates: &'d mut Vec<TextRange>,
}

/// What the version that built a declaration allows, in this application.
pub(crate) fn capabilities_of(fields: Object, options: &LinkOptions) -> Read<Capabilities> {
    let version = |name| {
        let value = fields.require(name)?;
        value
            .string()?
            .parse::<AngularVersion>()
            .map_err(|_| value.expected("a version such as 22.3.4"))
    };
    let (needed, mut built_with) = (version(field::MIN_VERSION)?, version(field::VERSION)?);
    let application = options.capabilities.application();
    if needed > application && built_with != application {
        let message = format!(
            "this library needs Angular {needed} or later, and the application has {application}"
        );
        return Err(Diagnostic::error(
            TOO_NEW,
            fields.require(field::MIN_VERSION)?.range(),
            message,
        )
        .with_hint("update Angular, or use an earlier release of the library"));
    }
    // Standalone became the default during the prereleases of 19, which spell out
    // `isStandalone: true`.
    if fields.string(field::VERSION)?.starts_with("19.0.0-") {
        built_with = AngularVersion::new(18, 2, 0);
    }
    Ok(options.capabilities.linking(built_with))
}

impl<'a> Declaration<'_, 'a> {
    /// Appends the definition for `ɵɵngDeclare` + `kind`, which stands at `range`.
    pub(crate) fn link(&mut self, kind: &str, range: TextRange) -> Read<()> {
        let Some(kind) = Kind::from_word(kind) else {
            return Err(Diagnostic::error(
                MALFORMED,
                range,
                format!("`ɵɵngDeclare{kind}` is not a known declaration"),
            ));
        };
        match kind {
            Kind::Factory => self.factory(),
            Kind::ClassMetadata | Kind::ClassMetadataAsync if !self.options.class_metadata => {
                self.code.push("(void 0)");
                Ok(())
            }
            Kind::ClassMetadata => self.class_metadata(),
            Kind::ClassMetadataAsync => self.async_class_metadata(),
            Kind::Component => self.component(),
            Kind::Directive => self.directive(),
            Kind::Pipe => self.pipe(),
            Kind::Injectable => self.injectable(),
            Kind::Service => self.service(),
            Kind::Injector => self.injector(),
            Kind::NgModule => self.ng_module(),
        }
    }

    fn printer(&mut self) -> Printer<'_> {
        Printer::new(self.code, self.pool, self.capabilities)
    }

    fn class(&self) -> Read<Class<'a>> {
        let class = self.fields.require(field::TYPE)?;
        Ok(Class { name: class.name()?, reference: class.js() })
    }

    fn is_standalone(&self) -> Read<bool> {
        self.fields.flag(field::IS_STANDALONE, self.capabilities.standalone_by_default())
    }

    fn pipe(&mut self) -> Read<()> {
        let pipe = Pipe {
            class: self.class()?,
            name: self.fields.string(field::NAME)?,
            pure: self.fields.flag(field::PURE, true)?,
            standalone: self.is_standalone()?,
        };
        self.printer().pipe(&pipe);
        Ok(())
    }

    fn class_metadata(&mut self) -> Read<()> {
        let metadata = self.decorators(self.fields)?;
        self.printer().class_metadata(&metadata);
        Ok(())
    }

    fn async_class_metadata(&mut self) -> Read<()> {
        let resolve = self.fields.require(field::RESOLVE_METADATA)?;
        let metadata = self.decorators(resolve.result()?.object()?)?;
        let load = self.fields.require(field::RESOLVE_DEFERRED_DEPS)?.js();
        self.printer().async_class_metadata(&metadata, load, &resolve.parameter_names()?);
        Ok(())
    }

    fn decorators(&self, holder: Object<'a>) -> Read<ClassMetadata<'a>> {
        Ok(ClassMetadata {
            class: self.fields.require(field::TYPE)?.js(),
            decorators: holder.require(field::DECORATORS)?.js(),
            constructor_parameters: holder.js(field::CTOR_PARAMETERS),
            member_decorators: holder.js(field::PROP_DECORATORS),
        })
    }
}
