//! A to-do component, driven through its events. `cargo run -p ngcast-runtime --example todo`
//! prints each state.

use std::{cell::RefCell, rc::Rc};

use ngcast_runtime::{
    Array, Dialect, Directive, DirectiveKind, DirectiveMetadata, Host, Lookup, Object, Registry,
    Result, Value,
};

const TEMPLATE: &str = r#"
<input #entry (keyup.enter)="add(entry.value); entry.value = ''">
<ul>
  @for (todo of todos; track todo.id) {
    <li [class.done]="todo.done" (click)="todo.done = !todo.done">{{ todo.title }}<button [remove]="todo">x</button></li>
  } @empty {
    <li>Nothing to do</li>
  }
</ul>
<p>{{ todos.filter(todo => !todo.done).length }} left</p>"#;

#[derive(Default)]
struct TodoList {
    todos: Array,
    next_id: usize,
}

impl Directive for TodoList {
    fn get(&self, name: &str) -> Option<Value> {
        (name == "todos").then(|| self.todos.clone().into())
    }

    fn call(&mut self, name: &str, args: &[Value], _: &mut Host<'_>) -> Result<Value> {
        let ("add", [title]) = (name, args) else { return Err(self.unknown(name)) };
        self.next_id += 1;
        let todo = Object::from_iter([("id", self.next_id.into()), ("title", title.clone())]);
        self.todos.edit(|todos| todos.push(todo.into()));
        Ok(Value::Undefined)
    }
}

/// Takes its to-do out of the list that it injects.
struct RemoveButton {
    list: Rc<RefCell<TodoList>>,
    todo: Value,
}

impl Directive for RemoveButton {
    fn set(&mut self, _: &str, todo: Value) -> Result<()> {
        self.todo = todo;
        Ok(())
    }

    fn call(&mut self, _: &str, _: &[Value], _: &mut Host<'_>) -> Result<Value> {
        self.list.borrow().todos.edit(|todos| todos.retain(|todo| *todo != self.todo));
        Ok(Value::Undefined)
    }
}

fn registry() -> Registry {
    let list = DirectiveMetadata::new("TodoList", "todo-list", DirectiveKind::Component);
    let mut remove = DirectiveMetadata::new("RemoveButton", "[remove]", DirectiveKind::Decorator)
        .with_input("todo", "remove");
    remove.host_listeners.insert("click".into(), "remove()".into());
    Registry::new(Dialect::ANGULAR)
        .component(list, TEMPLATE, |_| Ok(TodoList::default()))
        .directive(remove, |injector| {
            Ok(RemoveButton { list: injector.get(Lookup::Ancestors)?, todo: Value::Undefined })
        })
}

/// The HTML at first and after each thing that a user does.
fn states() -> Result<Vec<String>, Box<dyn std::error::Error>> {
    let mut view = registry().build()?.compile("<todo-list />")?.instantiate();
    view.hydrate(Object::default(), None)?;
    view.detect_changes()?;
    let mut states = vec![view.to_html()];

    let input = view.query("input")?[0];
    for title in ["Buy milk", "Fix <b>"] {
        view.set_property(input, "value", title)?;
        view.dispatch(input, "keyup", Object::from_iter([("key", "Enter")]))?;
        view.detect_changes()?;
        states.push(view.to_html());
    }
    for (selector, index) in [("li", 1), ("button", 0)] {
        view.dispatch(view.query(selector)?[index], "click", Value::Undefined)?;
        view.detect_changes()?;
        states.push(view.to_html());
    }
    Ok(states)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    states()?.iter().for_each(|html| println!("{html}"));
    Ok(())
}

#[test]
fn events_drive_the_list() {
    expect_test::expect![[r#"
        <todo-list><input><ul><li>Nothing to do</li></ul><p>0 left</p></todo-list>
        <todo-list><input value=""><ul><li>Buy milk<button>x</button></li></ul><p>1 left</p></todo-list>
        <todo-list><input value=""><ul><li>Buy milk<button>x</button></li><li>Fix &lt;b&gt;<button>x</button></li></ul><p>2 left</p></todo-list>
        <todo-list><input value=""><ul><li>Buy milk<button>x</button></li><li class="done">Fix &lt;b&gt;<button>x</button></li></ul><p>1 left</p></todo-list>
        <todo-list><input value=""><ul><li class="done">Fix &lt;b&gt;<button>x</button></li></ul><p>0 left</p></todo-list>"#]].assert_eq(&states().unwrap().join("\n"));
}
