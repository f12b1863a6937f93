use std::{cell::RefCell, rc::Rc};

use expect_test::expect;
use ngcast_runtime::{
    Dialect, Directive, DirectiveKind, DirectiveMetadata, Host, Lookup, Object, Registry, Result,
    TemplateRef, Value,
};
use serde_json::json;

use crate::{built_in, check, show};

fn decorator(name: &str, selector: &str) -> DirectiveMetadata {
    DirectiveMetadata::new(name, selector, DirectiveKind::Decorator)
}

/// Keeps whatever it is given, and emits what `emit(name, value)` says.
#[derive(Default)]
struct Bag(Object);

impl Directive for Bag {
    fn get(&self, name: &str) -> Option<Value> {
        self.0.get(name)
    }

    fn set(&mut self, name: &str, value: Value) -> Result<()> {
        self.0.set(name, value);
        Ok(())
    }

    fn call(&mut self, _: &str, args: &[Value], host: &mut Host<'_>) -> Result<Value> {
        host.emit(&args[0].to_text()?, args[1].clone());
        Ok(Value::Undefined)
    }
}

/// Shows in its title the `name` of the bag that it was given.
struct Probe(Option<Rc<RefCell<Bag>>>);

impl Directive for Probe {
    fn check(&mut self, host: &mut Host<'_>) -> Result<()> {
        host.set(
            "title",
            &self.0.as_ref().and_then(|bag| bag.borrow().get("name")).unwrap_or("-".into()),
        )
    }
}

struct Hen;
struct Egg;
impl Directive for Hen {}
impl Directive for Egg {}

fn with_component(registry: Registry, tag: &str, template: &str) -> Registry {
    registry
        .component(decorator(tag, tag).with_input("name", "name"), template, |_| Ok(Bag::default()))
}

fn injection() -> Registry {
    let lookups = [
        ("own", Lookup::Own),
        ("parent", Lookup::Parent),
        ("above", Lookup::Ancestors),
        ("host", Lookup::Host),
    ];
    let registry = lookups.into_iter().fold(built_in(), |registry, (name, lookup)| {
        registry.directive(decorator(name, &format!("[{name}]")), move |injector| {
            injector.optional(lookup).map(Probe)
        })
    });
    with_component(registry, "x-box", r#"<p bag="inner"><i host></i></p><b above></b>"#)
        .directive(decorator("Bag", "[bag]").with_input("name", "bag"), |_| Ok(Bag::default()))
        .directive(decorator("Needy", "[needy]"), |injector| {
            injector.get(Lookup::Nearest).map(|bag| Probe(Some(bag)))
        })
        .directive(decorator("Hen", "[hen]"), |injector| {
            injector.get::<Egg>(Lookup::Own).map(|_| Hen)
        })
        .directive(decorator("Egg", "[egg]"), |injector| {
            injector.get::<Hen>(Lookup::Own).map(|_| Egg)
        })
}

#[test]
fn injectors_look_where_they_are_told() {
    check(
        injection,
        json!({}),
        expect![[r#"
            <p bag="a"><i own bag="b"></i><i own></i></p> ⇒ <p bag="a"><i own="" bag="b" title="b"></i><i own="" title="-"></i></p>
            <p bag="a"><i parent bag="b"></i><b><i parent></i></b></p> ⇒ <p bag="a"><i parent="" bag="b" title="a"></i><b><i parent="" title="-"></i></b></p>
            <p bag="a"><b>@if (true) {<i *ngIf="true" above bag="b"></i>}</b></p> ⇒ <p bag="a"><b><i above="" bag="b" title="a"></i></b></p>
            <p bag="a"><ng-template #t><i above></i></ng-template></p><p bag="b"><ng-container *ngTemplateOutlet="t" /></p> ⇒ <p bag="a"></p><p bag="b"><i above="" title="a"></i></p>
            <x-box name="box" bag="hidden" /><i host></i> ⇒ <x-box name="box" bag="hidden"><p bag="inner"><i host="" title="box"></i></p><b above="" title="box"></b></x-box><i host="" title="-"></i>
            <p needy></p> ⇒ NC0405 at «<p needy>»: `Needy` needs a `Bag`, and there is none on its element or around it
            <p hen egg></p> ⇒ NC0405 at «<p hen egg>»: these directives inject each other: Hen -> Egg -> Hen
        "#]],
    );
}

fn projection() -> Registry {
    let card = r#"<h1><ng-content select="b, .title">{{name}}</ng-content></h1><ng-content />"#;
    let registry = with_component(built_in(), "x-card", card);
    let registry = with_component(
        registry,
        "x-outer",
        r#"<x-card name="outer"><ng-content ngProjectAs="b" /></x-card>"#,
    );
    with_component(registry, "x-loop", "<x-loop />")
}

#[test]
fn components_project_their_content() {
    check(
        projection,
        json!({"name": "mine"}),
        expect![[r#"
            <x-card [name]="'fallback'">{{name}}</x-card> ⇒ <x-card><h1>fallback</h1>mine</x-card>
            <x-card>a<b *ngIf="true">b</b>c<i class="title">d</i>@if (false) {e} @else {<b>f</b>}</x-card> ⇒ <x-card><h1><b>b</b><i class="title">d</i><b>f</b></h1>ac</x-card>
            <x-outer><i>{{name}}</i></x-outer> ⇒ <x-outer><x-card name="outer"><h1><i>mine</i></h1></x-card></x-outer>
            <x-card #card name="n" />{{card.name}} {{card.age}} ⇒ NC0402 at «card.age»: `Bag` has no member `age`
        "#]],
    );
    let mut view = projection().build().unwrap().compile("<x-loop />").unwrap().instantiate();
    let error = view.hydrate(Object::default(), None).unwrap_err();
    assert!(error.to_string().contains("includes itself"));
    assert_eq!(error.location().unwrap().component.as_deref(), Some("x-loop"));
}

#[test]
fn outputs_reach_listeners_and_two_way_bindings() {
    let metadata =
        decorator("Step", "x-step").with_input("n", "n").with_output("nChange", "nChange");
    let registry =
        built_in().component(metadata, r#"<b (click)="emit('nChange', n + 1)">{{n}}</b>"#, |_| {
            Ok(Bag::default())
        });
    let mut view = show(
        registry,
        r#"<x-step #step [(n)]="count" (nChange)="old = step.n" />{{old}}"#,
        json!({"count": 1}),
    );
    view.dispatch(view.query("b").unwrap()[0], "click", Value::Undefined).unwrap();
    view.detect_changes().unwrap();
    assert_eq!(view.to_html(), "<x-step><b>2</b></x-step>1");
    let step = view.directive::<Bag>(view.query("x-step").unwrap()[0]).unwrap().unwrap();
    assert_eq!(step.borrow().get("n"), Some(2.into()));
}

#[test]
fn a_classic_input_passes_through_its_pipes() {
    let mut metadata = decorator("Bag", "[bag]").with_input("name", "bag");
    metadata.inputs[0].pipes.push("uppercase".into());
    let mut view = show(
        Registry::new(Dialect::CLASSIC).directive(metadata, |_| Ok(Bag::default())),
        r#"<p bag="a"></p>"#,
        json!({}),
    );
    let bag = view.directive::<Bag>(view.query("p").unwrap()[0]).unwrap().unwrap();
    assert_eq!(bag.borrow().get("name"), Some("A".into()));
}

/// Edits its container once, and counts its own destruction.
struct Shuffle(TemplateRef, Rc<RefCell<usize>>);

impl Directive for Shuffle {
    fn check(&mut self, host: &mut Host<'_>) -> Result<()> {
        let mut container = host.container()?;
        for (index, letter) in ["a", "b", "c"].into_iter().enumerate() {
            container.insert(index, self.0, Object::from_iter([("$implicit", letter)]).into())?;
        }
        assert!(container.remove(3).is_err());
        container.move_view(0, 2)?;
        container.remove(0)
    }

    fn destroy(&mut self) {
        *self.1.borrow_mut() += 1;
    }
}

#[test]
fn a_directive_inserts_moves_and_removes_views_and_is_destroyed() {
    let destroyed = Rc::new(RefCell::new(0));
    let counter = destroyed.clone();
    let registry = built_in().directive(decorator("Shuffle", "[shuffle]"), move |injector| {
        Ok(Shuffle(injector.template()?, counter.clone()))
    });
    let view = show(
        registry,
        r#"@if (true) {<ng-container *shuffle="let letter">{{letter}}</ng-container>}"#,
        json!({}),
    );
    assert_eq!((view.to_html(), *destroyed.borrow()), ("ca".into(), 0));
    drop(view);
    assert_eq!(*destroyed.borrow(), 1);
}
