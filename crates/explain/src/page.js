// Links the panes by source range, and shows one step at a time.

/** @typedef {{ element: HTMLElement, from: number, to: number }} Ranged */

/** @type {{ scroller: HTMLElement, items: Ranged[] }[]} The source comes first. */
const panes = [...document.querySelectorAll('.rows')].map((scroller) => ({
  scroller,
  items: [...scroller.querySelectorAll('[data-from]')].map((element) => ({
    element,
    from: Number(element.dataset.from),
    to: Number(element.dataset.to),
  })),
}));
const [source, ...lists] = panes;
const rowsBySize = lists.flatMap((pane) => pane.items).toSorted((a, b) => a.to - a.from - (b.to - b.from));

/** @type {(outer: { from: number, to: number }, inner: { from: number, to: number }) => boolean} */
const contains = (outer, inner) => outer.from <= inner.from && inner.to <= outer.to;

/** @type {(scroller: HTMLElement, element: HTMLElement) => void} */
function reveal(scroller, element) {
  const [box, { top }] = [scroller.getBoundingClientRect(), element.getBoundingClientRect()];
  if (top < box.top || top > box.bottom - 20) scroller.scrollTop += top - box.top - box.height / 3;
}

/** Marks what has this range, and more faintly what lies inside it. Only the other panes scroll. */
function highlight(/** @type {{ from: number, to: number }} */ range, /** @type {HTMLElement} */ pointedAt) {
  for (const marked of document.querySelectorAll('.same, .inside')) marked.classList.remove('same', 'inside');
  const firsts = panes.map((pane) => {
    const inside = pane.items.filter((item) => !item.element.hidden && contains(range, item));
    const same = inside.filter((item) => pane === source || contains(item, range));
    for (const item of inside) item.element.classList.add('inside');
    for (const item of same) item.element.classList.replace('inside', 'same');
    const around = inside.length ? undefined : pane.items.findLast((item) => !item.element.hidden && contains(item, range));
    around?.element.classList.add('inside');
    return same[0] ?? inside[0] ?? around;
  });
  panes.forEach(({ scroller }, at) => {
    if (firsts[at] && scroller !== pointedAt) reveal(scroller, firsts[at].element);
  });
}

for (const pane of panes) {
  pane.scroller.addEventListener('pointerover', (event) => {
    const data = event.target.closest('[data-from]')?.dataset;
    if (!data) return;
    const range = { from: Number(data.from), to: Number(data.to) };
    highlight(pane === source ? (rowsBySize.find((row) => contains(row, range)) ?? range) : range, pane.scroller);
  });
}

const buttons = document.querySelectorAll('nav button');
for (const button of buttons) {
  button.addEventListener('click', () => {
    for (const other of buttons) other.ariaPressed = String(other === button);
    for (const row of document.querySelectorAll('.wrote')) row.hidden = button.value !== '' && !row.classList.contains(button.value);
  });
}
