//! What is checked, as `angularCompilerOptions` and the version of Angular decide.

use ngcast_capabilities::Capabilities;
use ngcast_diagnostics::{Code, Diagnostic, Diagnostics, Severity, TextRange};
use serde_json::{Map, Value};

use crate::rules::near_hint;

/// The strictness flags and the severity of each warning. The default is that of the latest
/// Angular.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Options {
    pub(crate) capabilities: Capabilities,
    /// Whether templates and control-flow blocks are looked into, and pipes, references and
    /// literals keep their types.
    pub(crate) full: bool,
    pub(crate) input_types: bool,
    pub(crate) input_access_modifiers: bool,
    pub(crate) null_input_types: bool,
    pub(crate) attribute_types: bool,
    pub(crate) output_event_types: bool,
    pub(crate) dom_event_types: bool,
    pub(crate) dom_reference_types: bool,
    pub(crate) safe_navigation_types: bool,
    pub(crate) context_generics: bool,
    pub(crate) literal_types: bool,
    pub(crate) ng_template_bindings: bool,
    pub(crate) unclaimed_events: bool,
    pub(crate) unknown_elements: bool,
    pub(crate) unchecked_indexed_access: bool,
    host_bindings: bool,
    severities: [Option<Severity>; Warning::ALL.len()],
}

impl Options {
    /// Reads a tsconfig's two sets of options. What is wrong with them is reported with an empty
    /// range.
    pub fn new(
        angular: &Map<String, Value>,
        typescript: &Map<String, Value>,
        capabilities: Capabilities,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let flag = |name: &str| angular.get(name).and_then(Value::as_bool);
        let typescript_flag = |name: &str| typescript.get(name).and_then(Value::as_bool);
        let modern = capabilities.strict_templates_by_default();
        let strict = flag("strictTemplates").unwrap_or(modern);
        let full = strict || (!modern && flag("fullTemplateTypeCheck") == Some(true));
        let strict_nulls =
            typescript_flag("strictNullChecks").or(typescript_flag("strict")) == Some(true);
        validate(angular, capabilities, diagnostics);
        Self {
            capabilities,
            full,
            input_types: flag("strictInputTypes").unwrap_or(strict),
            input_access_modifiers: flag("strictInputAccessModifiers").unwrap_or(false),
            null_input_types: flag("strictNullInputTypes").unwrap_or(strict),
            attribute_types: flag("strictAttributeTypes").unwrap_or(strict),
            output_event_types: flag("strictOutputEventTypes").unwrap_or(strict),
            dom_event_types: flag("strictDomEventTypes").unwrap_or(strict),
            dom_reference_types: full && flag("strictDomLocalRefTypes").unwrap_or(strict),
            safe_navigation_types: flag("strictSafeNavigationTypes").unwrap_or(strict),
            context_generics: flag("strictContextGenerics").unwrap_or(strict),
            literal_types: flag("strictLiteralTypes").unwrap_or(full),
            ng_template_bindings: capabilities.stricter_schema_checks()
                && flag("strictNgTemplateTypes") == Some(true),
            unclaimed_events: capabilities.event_name_checks()
                && flag("strictUnclaimedEventNames") == Some(true),
            unknown_elements: capabilities.stricter_schema_checks()
                && flag("strictUnknownElements") == Some(true),
            unchecked_indexed_access: typescript_flag("noUncheckedIndexedAccess") == Some(true),
            host_bindings: flag("typeCheckHostBindings")
                .unwrap_or(capabilities.host_checks_by_default()),
            severities: Warning::ALL.map(|warning| {
                warning
                    .applies(capabilities, strict, strict_nulls)
                    .then(|| chosen_severity(angular, warning))
                    .flatten()
            }),
        }
    }

    /// Every type kept and no warnings, whatever the project has chosen.
    pub(crate) fn for_navigation(&self) -> Self {
        Self {
            full: true,
            input_types: true,
            input_access_modifiers: false,
            null_input_types: true,
            attribute_types: true,
            output_event_types: true,
            dom_event_types: true,
            dom_reference_types: true,
            safe_navigation_types: true,
            context_generics: true,
            literal_types: true,
            ng_template_bindings: false,
            host_bindings: true,
            severities: [None; Warning::ALL.len()],
            ..self.clone()
        }
    }

    /// Whether a template may read the `private` members of its component.
    pub fn reads_private_members(&self) -> bool {
        self.capabilities.private_members_in_templates()
    }

    /// Whether host bindings are checked.
    pub fn checks_host_bindings(&self) -> bool {
        self.host_bindings
    }

    /// The severity of NG8113, on unused `imports`, unless it is suppressed.
    pub fn unused_imports(&self) -> Option<Severity> {
        self.severity(Warning::UnusedImports)
    }

    pub(crate) fn severity(&self, warning: Warning) -> Option<Severity> {
        self.severities[warning as usize]
    }

    /// The warning as a diagnostic of its configured severity, unless it is suppressed.
    pub(crate) fn warning(
        &self,
        warning: Warning,
        range: TextRange,
        message: String,
    ) -> Option<Diagnostic> {
        let severity = self.severity(warning)?;
        Some(Diagnostic {
            severity,
            ..Diagnostic::warning(Code::Angular(warning.code()), range, message)
        })
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new(&Map::new(), &Map::new(), Capabilities::LATEST, &mut Diagnostics::default())
    }
}

macro_rules! warnings {
    ($($variant:ident = $code:literal $name:literal,)*) => {
        /// An extended diagnostic.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Warning {
            $($variant,)*
        }

        impl Warning {
            const ALL: [Self; [$($code),*].len()] = [$(Self::$variant),*];

            fn code(self) -> u32 {
                [$($code),*][self as usize]
            }

            /// Its key in `extendedDiagnostics.checks`.
            fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

warnings! {
    BlockedProjection = 8011 "controlFlowPreventingContentProjection",
    NeedlessTrigger = 8021 "deferTriggerMisconfiguration",
    BananaOutOfBox = 8101 "invalidBananaInBox",
    NeedlessNullish = 8102 "nullishCoalescingNotNullable",
    MissingControlFlow = 8103 "missingControlFlowDirective",
    TextAttribute = 8104 "textAttributeNotBinding",
    MissingLet = 8105 "missingNgForOfLet",
    AttributeUnit = 8106 "suffixNotSupported",
    NeedlessSafeAccess = 8107 "optionalChainNotNullable",
    SkipHydration = 8108 "skipHydrationNotStatic",
    UncalledSignal = 8109 "interpolatedSignalNotInvoked",
    UncalledHandler = 8111 "uninvokedFunctionInEventBinding",
    UnusedLet = 8112 "unusedLetDeclaration",
    UnusedImports = 8113 "unusedStandaloneImports",
    MixedNullish = 8114 "unparenthesizedNullishCoalescing",
    UncalledTrack = 8115 "uninvokedTrackFunction",
    MissingStructural = 8116 "missingStructuralDirective",
    UncalledText = 8117 "uninvokedFunctionInTextInterpolation",
    MissingUnit = 8119 "numericCssPropertyRequiresUnit",
}

impl Warning {
    fn applies(
        self,
        capabilities: Capabilities,
        strict_templates: bool,
        strict_nulls: bool,
    ) -> bool {
        let is_older = !capabilities.fewer_typed_warnings();
        match self {
            Self::BlockedProjection | Self::UnusedImports => true,
            _ if !strict_templates => false,
            Self::NeedlessNullish | Self::NeedlessSafeAccess => is_older && strict_nulls,
            Self::UncalledTrack | Self::UncalledText => is_older,
            Self::MissingUnit => !is_older,
            Self::NeedlessTrigger => capabilities.defer_trigger_checks(),
            _ => true,
        }
    }
}

const CATEGORIES: [(&str, Option<Severity>); 3] =
    [("warning", Some(Severity::Warning)), ("error", Some(Severity::Error)), ("suppress", None)];

fn category(value: &Value) -> Option<Option<Severity>> {
    CATEGORIES.iter().find(|(name, _)| value == name).map(|&(_, severity)| severity)
}

fn chosen_severity(angular: &Map<String, Value>, warning: Warning) -> Option<Severity> {
    let extended = angular.get("extendedDiagnostics").unwrap_or(&Value::Null);
    let chosen = category(&extended["checks"][warning.name()])
        .or_else(|| category(&extended["defaultCategory"]));
    chosen.unwrap_or(Some(Severity::Warning))
}

fn validate(
    angular: &Map<String, Value>,
    capabilities: Capabilities,
    diagnostics: &mut Diagnostics,
) {
    let error = |code, message: String| {
        Diagnostic::error(Code::Angular(code), TextRange::default(), message)
    };
    let is = |name: &str, value: bool| angular.get(name) == Some(&Value::Bool(value));
    if !capabilities.strict_templates_by_default()
        && is("strictTemplates", true)
        && is("fullTemplateTypeCheck", false)
    {
        let message = "`strictTemplates` implies `fullTemplateTypeCheck`, which is turned off";
        diagnostics.push(error(4002, message.into()).with_hint("remove `fullTemplateTypeCheck`"));
    }
    let Some(extended) = angular.get("extendedDiagnostics").filter(|extended| !extended.is_null())
    else {
        return;
    };
    if is("strictTemplates", false) {
        let message = "`extendedDiagnostics` needs `strictTemplates`, which is turned off";
        diagnostics.push(error(4003, message.into()).with_hint("remove one of the two"));
    }
    let checks = extended["checks"].as_object().into_iter().flatten();
    for (name, _) in
        checks.clone().filter(|(name, _)| Warning::ALL.iter().all(|known| known.name() != *name))
    {
        let hint = near_hint(name, Warning::ALL.map(Warning::name));
        diagnostics.push(Diagnostic {
            hint,
            ..error(4005, format!("`extendedDiagnostics` has no check `{name}`"))
        });
    }
    for value in checks.map(|(_, value)| value).chain(extended.get("defaultCategory")) {
        if category(value).is_none() {
            let message = format!("{value} is not a category of `extendedDiagnostics`");
            diagnostics.push(
                error(4004, message).with_hint("write \"warning\", \"error\" or \"suppress\""),
            );
        }
    }
}
