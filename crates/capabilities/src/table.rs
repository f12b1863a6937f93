//! The table: one row for each thing that a version of Angular introduced.

use crate::{AngularVersion, VersionError};

/// What a template may say and what its output may call. The default is that of
/// [`AngularVersion::LATEST`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Capabilities {
    application: AngularVersion,
    source: AngularVersion,
}

/// Each row becomes a method that is true from that version on. A fix that several lines of
/// releases got lists a version for each: `(20, 3, 15) | (21, 0, 2)` is false for 21.0.1.
macro_rules! table {
    ($(
        $(#[$doc:meta])*
        $name:ident: $whose:ident >= $(($major:literal, $minor:literal $(, $patch:literal)?))|+;
    )*) => {
        impl Capabilities {
            $(
                $(#[$doc])*
                #[doc = concat!(
                    "\n\nTrue if the ", stringify!($whose), " is of Angular",
                    $(" ", $major, ".", $minor, $(".", $patch,)? ",",)+ " or later."
                )]
                #[inline]
                pub const fn $name(self) -> bool {
                    self.$whose.has_reached_its_own(&[
                        $(AngularVersion::new($major, $minor, [$($patch,)? 0][0])),+
                    ])
                }
            )*
        }
    };
}

// `cargo xtask conformance versions` reads these rows, and holds each against Angular's compiler.
table! {
    /// `@if` and the other blocks. Before, `@` and `}` are text.
    block_syntax: source >= (17, 0);
    /// `@let`.
    let_syntax: source >= (18, 1);
    /// A component, directive or pipe is standalone unless it says otherwise.
    standalone_by_default: source >= (19, 0);
    /// A component is `OnPush` unless it says otherwise.
    on_push_by_default: source >= (22, 0);
    /// `a?.b` is JavaScript's own and gives `undefined`. Before, it gives `null`.
    native_optional_chaining: source >= (22, 0);

    /// `animate.leave` no longer needs `ɵɵAnimationsFeature`.
    no_animations_feature: application >= (20, 3, 1);
    /// `[ariaLabel]` is a property like any other. Before, it is treated as `[aria-label]`.
    plain_aria_properties: application >= (20, 3, 3);
    /// `[attr.x]` on `<ng-container>` is an error.
    bans_container_attributes: application >= (20, 3, 3);
    /// Class metadata records signal inputs, outputs and queries as decorators.
    signal_member_metadata: application >= (20, 3, 5);
    /// The `interpolation` option of a component is gone.
    fixed_interpolation_markers: application >= (21, 0);
    /// Regular expression literals.
    regular_expressions: application >= (21, 0);
    /// An options object in `on viewport(...)`.
    viewport_options: application >= (21, 0);
    /// `ɵɵcontrolCreate` and `ɵɵcontrol`.
    control_instructions: application >= (21, 0);
    /// `ViewEncapsulation.ExperimentalIsolatedShadowDom`.
    isolated_shadow_dom: application >= (21, 0);
    /// Host bindings are type-checked unless `typeCheckHostBindings` is turned off.
    host_checks_by_default: application >= (21, 0);
    /// NG8021, on needless `@defer` triggers.
    defer_trigger_checks: application >= (21, 0);
    /// NG8116 looks for the attribute in a selector, and NG8102 and NG8107 also look inside `*`
    /// attributes.
    thorough_structural_checks: application >= (21, 0);
    /// Style scoping reads a comma or a second level of parentheses inside `:host(...)` and
    /// `:host-context(...)` rightly.
    nested_host_arguments: application >= (21, 0);
    /// NG2027: `animations` cannot be mixed with `animate.enter` and `animate.leave`.
    checks_mixed_animations: application >= (21, 0);
    /// `ɵɵcontrolCreate` follows the end of its element, until [`Self::control_created_at_start`].
    control_created_at_end: application >= (21, 0, 3);
    /// `[formField]` is a control, and `ɵɵcontrol` is told its name.
    form_field_control: application >= (21, 0, 7);
    /// `[field]` is no longer a control.
    plain_field_property: application >= (21, 0, 9);
    /// `ɵɵcontrol` follows all of an element's other bindings. Before, none is moved past it.
    control_updated_last: application >= (21, 0, 9);
    /// `...` in arrays, objects and calls.
    spread: application >= (21, 1);
    /// Several `@case`s that share one body.
    stacked_cases: application >= (21, 1);
    /// Query instructions are chained, those of signal queries first.
    chained_queries: application >= (21, 0, 4);
    /// The `when` of `@defer` is type-checked as a condition.
    defer_conditions_checked: application >= (21, 1, 6);
    /// Arrow functions, and `ɵɵarrowFunction`.
    arrow_functions: application >= (21, 2);
    /// The `instanceof` operator.
    instanceof: application >= (21, 2);
    /// `ChangeDetectionStrategy.Eager`, the new name of `Default`.
    eager_strategy: application >= (21, 2);
    /// `@default never;`.
    exhaustive_switch: application >= (21, 2);
    /// `ɵɵControlFeature`.
    control_feature: application >= (21, 2);
    /// A style's comment leaves only its own line breaks. Before, it leaves one more.
    comments_add_no_line: application >= (21, 2, 6);
    /// A listener that reads nothing of its view does not restore it.
    skips_needless_view_restore: application >= (21, 2);
    /// `ɵɵcontrol` takes no arguments and follows the property's own instruction.
    bare_control_instruction: application >= (21, 2);
    /// A type error in an object literal is placed at its key.
    errors_at_object_keys: application >= (21, 2);
    /// In type checking, a `||` bound to a structural directive escapes that directive's context
    /// guard.
    loose_template_guards: application >= (21, 2, 2);
    /// Under `strictNullInputTypes: false`, a literal bound to an input is checked as a whole.
    whole_literal_inputs: application >= (21, 2, 2);
    /// The runtime takes a definition without `changeDetection` to be `OnPush`.
    runtime_defaults_to_on_push: application >= (22, 0);
    /// `@Service` and `ɵɵdefineService`.
    services: application >= (22, 0);
    /// `//` and `/* */` comments inside an opening tag.
    comments_in_tags: application >= (22, 0);
    /// A timeout in `on idle(...)`.
    idle_timeout: application >= (22, 0);
    /// `ɵɵenableIncrementalHydrationRuntime`.
    incremental_hydration_runtime: application >= (22, 0);
    /// Style scoping leaves `:host(a, b)`, a bare `:host-context`, `::shadow` and `::content` as
    /// they are.
    strict_host_selectors: application >= (22, 0);
    /// A component's definition no longer repeats the attributes of its selector in `attrs`.
    no_selector_attributes: application >= (22, 0);
    /// `formControl`, `formControlName` and `ngModel` are controls, like `formField`.
    classic_form_controls: application >= (22, 0);
    /// A sticky regular expression is not shared between uses.
    unshared_sticky_expressions: application >= (22, 0, 1);
    /// `strictTemplates` is on unless it is turned off, and `fullTemplateTypeCheck` is gone.
    strict_templates_by_default: application >= (22, 0);
    /// NG8023 and NG8024, on directives that clash on one element.
    directive_clash_checks: application >= (22, 0);
    /// NG8109 looks inside conditionals, and NG8021 knows more needless `prefetch` triggers.
    thorough_warnings: application >= (22, 0);
    /// NG1054: two members cannot be the same input or output.
    checks_duplicate_bindings: application >= (22, 0);
    /// Custom properties become `--%NS%name`.
    namespaced_custom_properties: application >= (22, 1);
    /// So does the name after `@property`.
    namespaced_property_rules: application >= (22, 1, 6);
    /// `@content`, for foreign components.
    content_blocks: application >= (22, 1);
    /// An `animation` declaration is found straight after a `{`, and ends at a `}`.
    animations_in_minified_blocks: application >= (22, 1, 4);
    /// NG8109 covers template variables.
    warns_of_uncalled_variables: application >= (22, 1, 5);
    /// NG8115 spares a signal in `track`.
    tracks_signals_quietly: application >= (22, 1, 6);
    /// NG8102 and NG8107 spare what is read through an index.
    spares_indexed_reads: application >= (22, 1, 7);
    /// In a `.d.ts` file, `ɵprov` no longer names its class.
    untyped_injectable_declarations: application >= (22, 1, 6);
    /// When types are checked, `a?.b.c` is one chain that stops at `a`.
    /// In 22.1.2 and 22.1.3, ngc still gives a false error for `a?.b.c.d`, which ngcast does not.
    whole_optional_chains: application >= (22, 1, 2);
    /// `ɵɵcontrolCreate` follows the start of its element, not the end.
    control_created_at_start: application >= (22, 1, 8);
    /// Messages past the 250th of a template get functions of their own.
    hoisted_messages: application >= (22, 1, 8);
    /// `@boundary`.
    boundary_blocks: application >= (22, 2);
    /// The selectors of nested style rules are scoped.
    nested_rule_scoping: application >= (22, 2);
    /// A comment between the parts of a selector is not scoped as if it were one.
    unscoped_comments: application >= (22, 2, 3);
    /// A template may read the `private` members of its component.
    private_members_in_templates: application >= (22, 2);
    /// The option `strictUnclaimedEventNames`.
    event_name_checks: application >= (22, 2);
    /// A block copies the tag of its root element without the namespace.
    bare_block_root_tag: application >= (22, 2, 2);
    /// A dot in `[class.a.b]` is part of the class name.
    dotted_host_classes: application >= (22, 2, 3);
    /// A constructor parameter's token is reached through the author's own import.
    reuses_token_imports: application >= (22, 3);
    /// A constant that is declared as `Mixin & typeof Base` stands for `Base`, so a class that
    /// extends it inherits.
    evaluates_intersections: application >= (22, 3);
    /// `++` and `--`.
    increment_operators: application >= (22, 3);
    /// `ɵɵinvalid`, for a name that may not be read where it stands.
    invalid_instruction: application >= (22, 3);
    /// NG8102, NG8107, NG8115 and NG8117 are gone, and NG8119 is new.
    fewer_typed_warnings: application >= (22, 3);
    /// NG8111 is only for arrow functions.
    spares_uncalled_handlers: application >= (22, 3, 2);
    /// An error in what a `@for` runs over is placed at that whole expression.
    errors_at_loop_expressions: application >= (22, 3);
    /// A class that was named as `namespace.Class` is named so in definitions too.
    reuses_namespace_members: application >= (22, 3);
    /// The options `strictNgTemplateTypes` and `strictUnknownElements`.
    stricter_schema_checks: application >= (22, 3);

    // Security. A runtime counts on its own compiler's sanitizers: it unwraps a trusted value only
    // in a sanitizer, and `ɵɵsanitizeUrlOrResourceUrl` has changed its meaning.

    /// `ɵɵvalidateAttribute` replaces `ɵɵvalidateIframeAttribute` and guards `attributeName` too.
    /// `xlink:href` on `<a>`, and links in MathML, are URLs.
    attribute_validation: application >= (20, 3, 15) | (21, 0, 2);
    /// `href` on `<script>` is a resource URL.
    script_href_sinks: application >= (20, 3, 16) | (21, 0, 7);
    /// `src` on an `<iframe>` may not be translated.
    untranslatable_frame_source: application >= (20, 3, 18) | (21, 2, 4);
    /// `[attr.onclick]`, and `[onclick]` on a host, are errors.
    bans_handler_bindings: application >= (20, 3, 20) | (21, 2, 13);
    /// `src` on `<audio>`, `poster`, `cite`, `ping` and those of obsolete elements are not
    /// sanitized.
    fewer_url_sinks: application >= (20, 3, 22) | (21, 0, 6);
    /// `to`, `from` and `values` of an SVG animation may not be bound.
    animated_value_sinks: application >= (20, 3, 22) | (21, 2, 7);
    /// What is sanitized depends on the element's namespace, and `<script>` is dropped from SVG
    /// too.
    namespaced_sinks: application >= (20, 3, 22) | (21, 2, 14);
    /// Links and `<style>` in SVG work again, which [`Self::namespaced_sinks`] had overlooked.
    svg_link_sinks: application >= (20, 3, 22) | (21, 2, 15);
    /// The translation of a static attribute is sanitized.
    sanitized_translations: application >= (20, 3, 22) | (21, 2, 15);
    /// `[(href)]` is sanitized like `[href]`.
    sanitized_two_way_bindings: application >= (20, 3, 25) | (21, 2, 17) | (22, 0, 1);
    /// An attribute that begins with `on` may not be translated.
    untranslatable_handlers: application >= (20, 3, 27) | (21, 2, 19) | (22, 0, 1);
    /// `href` is a URL on every element in MathML, not only on the usual ones.
    sinks_on_all_math: application >= (20, 3, 28) | (21, 2, 20) | (22, 0, 1);
    /// A host binding is sanitized as on any element, not only on those that its selector matches.
    sinks_on_any_host: application >= (20, 3, 28) | (21, 2, 20) | (22, 1);
    /// An element in SVG or MathML is also sanitized like the HTML element of its name.
    html_sinks_in_any_namespace: application >= (22, 0, 2);
    /// `credentialless` on an `<iframe>` may not be bound.
    guarded_credentialless: application >= (22, 0, 2);
    /// `<script>` is dropped from MathML.
    drops_math_scripts: application >= (22, 1, 2);
    /// A static attribute outside SVG is also sanitized as on the SVG element of the same name.
    svg_sinks_in_html: application >= (22, 1, 5);
    /// `<script>` is dropped in every namespace.
    drops_all_scripts: application >= (22, 2, 2);
    /// `src` on `<img>` and `<video>` is not sanitized.
    inert_media_sources: application >= (22, 2, 2);
    /// `xlink:href="{{a}}"` sets an attribute. Before, it binds the property `:xlink:href`.
    prefixed_interpolations: application >= (22, 3);
    /// `[attr.x:onclick]` and `[attr.:x]` are errors.
    bans_prefixed_bindings: application >= (22, 3);
}

/// In the order in which they were introduced.
const BLOCK_NAMES: [&str; 13] = [
    "if",
    "else",
    "for",
    "switch",
    "case",
    "default",
    "empty",
    "defer",
    "placeholder",
    "loading",
    "error",
    "content",
    "boundary",
];

impl Capabilities {
    /// Those of [`AngularVersion::LATEST`].
    pub const LATEST: Self =
        Self { application: AngularVersion::LATEST, source: AngularVersion::LATEST };

    /// Those of an application's own source.
    ///
    /// # Errors
    /// If ngcast cannot emit code for that version.
    pub fn of(application: AngularVersion) -> Result<Self, VersionError> {
        let latest = AngularVersion::LATEST;
        if application < AngularVersion::OLDEST
            || (application.major, application.minor) > (latest.major, latest.minor)
        {
            return Err(VersionError::Unsupported(application));
        }
        Ok(Self { application, source: application })
    }

    /// Those of a declaration that was built with `library` and is linked into this application.
    #[must_use]
    pub const fn linking(self, library: AngularVersion) -> Self {
        Self { source: library, ..self }
    }

    /// The version that runs the output.
    pub const fn application(self) -> AngularVersion {
        self.application
    }

    /// The names, without `@`, with which a block may begin. Any other `@word` is text.
    pub fn block_names(self) -> &'static [&'static str] {
        if !self.block_syntax() {
            return &[];
        }
        let missing = usize::from(!self.content_blocks()) + usize::from(!self.boundary_blocks());
        &BLOCK_NAMES[..BLOCK_NAMES.len() - missing]
    }
}

impl Default for Capabilities {
    fn default() -> Self {
        Self::LATEST
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(version: &str) -> Result<Capabilities, VersionError> {
        Capabilities::of(version.parse()?)
    }

    #[test]
    fn applications_outside_the_range_are_refused() {
        assert!(of("20.3.0").is_ok() && of("22.3.99").is_ok());
        assert!(of("20.2.9").is_err() && of("23.0.0").is_err());
        let message = of("22.4.0-next.1").unwrap_err().to_string();
        assert_eq!(message, "Angular 22.4.0 is not supported: ngcast compiles for 20.3 to 22.3");
    }

    #[test]
    fn a_version_without_a_patch_is_the_last_of_its_line() {
        let validates = |version| of(version).unwrap().attribute_validation();
        assert_eq!(
            ["20.3.14", "20.3", "21.0.1", "21.0.2"].map(validates),
            [false, true, false, true]
        );
        assert_eq!(
            ["22.1.7", "22.1"].map(|version| of(version).unwrap().hoisted_messages()),
            [false, true]
        );
    }

    #[test]
    fn block_names_grow_with_the_version() {
        let last = |version| of(version).unwrap().block_names().last().copied();
        assert_eq!(
            [last("22.0"), last("22.1"), last("22.2")],
            [Some("error"), Some("content"), Some("boundary")]
        );
    }

    #[test]
    fn a_library_keeps_its_own_syntax_and_defaults() {
        let library = Capabilities::LATEST.linking(AngularVersion::new(18, 0, 7));
        assert!(
            library.block_syntax() && !library.let_syntax() && !library.standalone_by_default()
        );
        assert!(!library.on_push_by_default() && library.runtime_defaults_to_on_push());
    }
}
