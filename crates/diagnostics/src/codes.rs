//! The one table of `NC` codes: the faults that only ngcast reports. Each hundred is one subject.

use crate::Code;

impl Code {
    /// A template breaks the grammar. This one is Angular's, and every stage reports it.
    pub const SYNTAX: Self = Self::Angular(5002);

    /// The input is past one of the [`limits`](crate::limits).
    pub const LIMIT: Self = Self::Ngcast(1);
    /// The input holds NUL or is otherwise not text.
    pub const NOT_TEXT: Self = Self::Ngcast(2);
    /// The input is valid Angular that ngcast cannot compile.
    pub const UNSUPPORTED: Self = Self::Ngcast(3);
    /// A warning: nothing closes a `{{`, so it is shown as text.
    pub const UNCLOSED_INTERPOLATION: Self = Self::Ngcast(4);
    /// Classic dialect: two components, or two template directives, match one element.
    pub const TWO_OF_A_KIND: Self = Self::Ngcast(10);
    /// Classic dialect: a template directive is on an element, or another directive on a template.
    pub const MISPLACED_DIRECTIVE: Self = Self::Ngcast(11);
    /// Classic dialect: no template directive matches a template.
    pub const NO_TEMPLATE_DIRECTIVE: Self = Self::Ngcast(12);
    /// Classic dialect: neither the element nor a directive takes a bound property.
    pub const UNKNOWN_PROPERTY: Self = Self::Ngcast(13);
    /// A JSON input is malformed, or has the wrong shape.
    pub const BAD_JSON: Self = Self::Ngcast(20);
    /// A selector in the list of directives is wrong.
    pub const BAD_SELECTOR: Self = Self::Ngcast(21);
    /// A partial declaration does not have the shape that Angular's compiler gives it.
    pub const MALFORMED_DECLARATION: Self = Self::Ngcast(100);
    /// A partial declaration needs a later Angular than the application's.
    pub const DECLARATION_TOO_NEW: Self = Self::Ngcast(101);
    /// A library is not valid JavaScript.
    pub const JAVASCRIPT_SYNTAX: Self = Self::Ngcast(102);
    /// A TypeScript syntax error that has no `TS` code.
    pub const TYPESCRIPT_SYNTAX: Self = Self::Ngcast(201);
    /// An imported file cannot be read.
    pub const UNREADABLE: Self = Self::Ngcast(202);
    /// Sass refuses a component's style sheet.
    pub const SASS_ERROR: Self = Self::Ngcast(203);
    /// A TypeScript transformer in `plugins` does not run.
    pub const IGNORED_TRANSFORMER: Self = Self::Ngcast(204);
    /// TypeScript gave up following a template's conditions.
    pub const TOO_MANY_CONDITIONS: Self = Self::Ngcast(301);
    /// TypeScript cannot reach a class that a template uses.
    pub const UNREACHABLE_CLASS: Self = Self::Ngcast(302);
    /// `@angular/core` declares `ProviderToken` in an unknown way.
    pub const UNKNOWN_PROVIDER_TOKEN: Self = Self::Ngcast(303);
    /// A member is `any`, since TypeScript 7 sees a cycle in its type.
    pub const CYCLIC_MEMBER: Self = Self::Ngcast(304);
    /// Rendering reads through null or undefined.
    pub const READ_THROUGH_NULL: Self = Self::Ngcast(401);
    /// Rendering meets a value of the wrong type, or an unknown member of a directive.
    pub const WRONG_TYPE: Self = Self::Ngcast(402);
    /// Rendering needs something that is not built in or registered.
    pub const NOT_REGISTERED: Self = Self::Ngcast(403);
    /// Data is bound to a resource URL, or to an attribute that must stay static.
    pub const UNSAFE_BINDING: Self = Self::Ngcast(404);
    /// A dependency is missing or cyclic.
    pub const BAD_DEPENDENCY: Self = Self::Ngcast(405);
    /// A view is not hydrated or is gone, or a directive is already borrowed.
    pub const VIEW_UNAVAILABLE: Self = Self::Ngcast(406);
    /// A user's directive, pipe or function has failed.
    pub const USER_ERROR: Self = Self::Ngcast(407);
    /// Entry points of a library import each other, or one imports itself.
    pub const ENTRY_POINT_CYCLE: Self = Self::Ngcast(501);
    /// An entry point of a library reaches into the files of another.
    pub const FOREIGN_FILE: Self = Self::Ngcast(502);
    /// A library imports a part of itself by a name that is no entry point.
    pub const UNKNOWN_ENTRY_POINT: Self = Self::Ngcast(503);
    /// A part of a message cannot be translated.
    pub const UNTRANSLATABLE_PART: Self = Self::Ngcast(600);
    /// `i18n` or `i18n-*` stands on `<ng-content>`.
    pub const TRANSLATED_PROJECTION: Self = Self::Ngcast(601);
}
