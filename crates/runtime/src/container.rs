//! View containers: the places where embedded views are inserted, moved and removed.

use ngcast_binding_syntax::ExprId;
use ngcast_proto_view::ViewId;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{
    Array, ElementRef, Fault, Result, TemplateRef, Value, ViewRef,
    detect::Scope,
    tree::{Row, Tree},
};

/// A list of embedded views. A new view gets its bound values when changes are next detected in it.
pub struct ViewContainer<'a> {
    tree: &'a mut Tree,
    view: ViewRef,
    index: usize,
}

/// What gives a row its identity.
#[derive(Clone, Copy)]
pub(crate) enum Track<'a> {
    Item,
    Function(&'a Value),
    Expression(ExprId),
}

impl Tree {
    pub(crate) fn container_of(&mut self, element: ElementRef) -> Result<ViewContainer<'_>> {
        let planned = self.view(element.view)?.view_plan().elements.get(element.index as usize);
        let index = planned.and_then(|planned| planned.container).ok_or(Fault::DeadView)?;
        Ok(ViewContainer { tree: self, view: element.view, index })
    }

    /// The container of `view` that holds the instances of a block's branch or of a fallback.
    pub(crate) fn block_container(
        &mut self,
        view: ViewRef,
        nested: ViewId,
    ) -> Result<ViewContainer<'_>> {
        let index = self.view(view)?.plan.views[nested.index()].container;
        Ok(ViewContainer { tree: self, view, index })
    }
}

impl ViewContainer<'_> {
    /// Its views, in order.
    pub fn views(&self) -> &[ViewRef] {
        self.tree.view(self.view).map_or(&[], |data| &data.containers[self.index])
    }

    fn views_mut(&mut self) -> Result<&mut Vec<ViewRef>> {
        Ok(&mut self.tree.view_mut(self.view)?.containers[self.index])
    }

    fn check_place(&self, index: usize, spare: usize) -> Result<()> {
        let length = self.views().len();
        if index < length + spare {
            Ok(())
        } else {
            Err(Fault::NoSuchPlace { index, length }.into())
        }
    }

    /// Inserts a view whose `let-` variables are the members of `context`.
    pub fn insert(
        &mut self,
        index: usize,
        template: TemplateRef,
        context: Value,
    ) -> Result<ViewRef> {
        self.check_place(index, 1)?;
        let view = self.tree.create_embedded(template, self.view, context)?;
        self.views_mut()?.insert(index, view);
        Ok(view)
    }

    /// Moves a view, with its state, so that it ends up at `to`.
    pub fn move_view(&mut self, from: usize, to: usize) -> Result<()> {
        self.check_place(from.max(to), 0)?;
        let views = self.views_mut()?;
        let view = views.remove(from);
        views.insert(to, view);
        Ok(())
    }

    /// Removes and destroys a view.
    pub fn remove(&mut self, index: usize) -> Result<()> {
        self.check_place(index, 0)?;
        let view = self.views_mut()?.remove(index);
        self.tree.destroy(view);
        Ok(())
    }

    /// Removes every view.
    pub fn clear(&mut self) -> Result<()> {
        while let Some(view) = self.views_mut()?.pop() {
            self.tree.destroy(view);
        }
        Ok(())
    }

    fn is_made_from(&self, view: ViewRef, template: TemplateRef) -> bool {
        self.tree.view(view).is_ok_and(|data| {
            data.proto == template.proto && data.declaration == Some(template.declaration)
        })
    }

    /// Holds one view of a template, or none. A view of that template that is already there gets
    /// the new context.
    pub fn show(&mut self, template: Option<TemplateRef>, context: Value) -> Result<()> {
        if let (&[shown], Some(template)) = (self.views(), template)
            && self.is_made_from(shown, template)
        {
            self.tree.view_mut(shown)?.locals = context;
            return Ok(());
        }
        self.clear()?;
        template.map_or(Ok(()), |template| self.insert(0, template, context).map(drop))
    }

    /// Shows a view that the container's own view declares.
    pub(crate) fn show_own(&mut self, proto: ViewId, context: Value) -> Result<()> {
        self.show(Some(TemplateRef { declaration: self.view, proto }), context)
    }

    /// Holds one view for each item, keeping those whose key is still there. The key is the item,
    /// or what `track_by(index, item)` gives. Each view sees `$implicit`, `index`, `count`,
    /// `first`, `last`, `even`, `odd` and `ngForOf`.
    pub fn repeat(
        &mut self,
        template: TemplateRef,
        items: &Array,
        track_by: Option<&Value>,
    ) -> Result<()> {
        self.reconcile(template, items, track_by.map_or(Track::Item, Track::Function)).map(drop)
    }

    /// Gives whether any view was inserted, moved or removed.
    pub(crate) fn reconcile(
        &mut self,
        template: TemplateRef,
        items: &Array,
        track: Track<'_>,
    ) -> Result<bool> {
        let mut changed =
            self.views().first().is_some_and(|&first| !self.is_made_from(first, template));
        if changed {
            self.clear()?;
        }
        // The old views from the first that is out of place, by key. A list that only grows never
        // needs it.
        let mut displaced: Option<Displaced> = None;
        let placed = (0..items.len()).try_for_each(|index| {
            let item = items.get(index).unwrap_or_default();
            let key = self.key(template.proto, track, index, &item)?;
            let row = Row { key, items: items.clone().into(), index, count: items.len() };
            changed |= self.place(template, item, row, &mut displaced)?;
            Ok(())
        });
        let mut unwanted: Vec<_> =
            displaced.into_iter().flat_map(|by_key| by_key.into_values().flatten()).collect();
        unwanted.sort_unstable_by_key(|&view| {
            self.tree.view(view).ok().and_then(|data| Some(data.row.as_ref()?.index))
        });
        let views = self.views_mut()?;
        unwanted.extend(views.drain(items.len().min(views.len())..));
        changed |= !unwanted.is_empty();
        unwanted.into_iter().for_each(|view| self.tree.destroy(view));
        placed.map(|()| changed)
    }

    fn key(
        &mut self,
        proto: ViewId,
        track: Track<'_>,
        index: usize,
        item: &Value,
    ) -> Result<Value> {
        match track {
            Track::Item => Ok(item.clone()),
            Track::Function(function) => {
                self.tree.invoke(function, &Value::Undefined, &[index.into(), item.clone()])
            }
            Track::Expression(expr) => {
                self.tree.evaluate(expr, &Scope::tracking(self.view, proto, item.clone(), index))
            }
        }
    }

    /// Puts the view of a row in its place, and gives whether it was not there before.
    fn place(
        &mut self,
        template: TemplateRef,
        item: Value,
        row: Row,
        displaced: &mut Option<Displaced>,
    ) -> Result<bool> {
        let key_of = |tree: &Tree, view| Some(tree.view(view).ok()?.row.as_ref()?.key.clone());
        let standing = self.views().get(row.index).copied();
        let kept = standing.filter(|&view| key_of(self.tree, view).as_ref() == Some(&row.key));
        if standing.is_some() && kept.is_none() {
            for view in self.views_mut()?.split_off(row.index).into_iter().rev() {
                displaced
                    .get_or_insert_default()
                    .entry(key_of(self.tree, view))
                    .or_default()
                    .push(view);
            }
        }
        let moved = || displaced.as_mut()?.get_mut(&Some(row.key.clone()))?.pop();
        let view = match kept.or_else(moved) {
            Some(view) => view,
            None => self.tree.create_embedded(template, self.view, Value::Undefined)?,
        };
        let data = self.tree.view_mut(view)?;
        (data.locals, data.row) = (item, Some(row));
        if kept.is_none() {
            self.views_mut()?.push(view);
        }
        Ok(kept.is_none())
    }
}

/// Views by their key, the last first. One that was inserted by hand has no key.
type Displaced = FxHashMap<Option<Value>, SmallVec<[ViewRef; 1]>>;
