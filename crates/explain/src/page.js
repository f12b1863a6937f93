// Links the panes. Each row and each stretch of code names a part of the template; selecting a
// part marks its own items as `same`, and those of the parts below it as `inside`.

const main = document.querySelector('main');
const status = document.querySelector('[role=status]');
const invitation = status.textContent;
/** The parent of each part. Parents come before their children. */
const parents = main.dataset.parents.split(' ').map(Number);
const panes = [...document.querySelectorAll('.rows')].map((scroller) => ({
  scroller,
  items: [...scroller.querySelectorAll('[data-part]')],
}));

/** @type {number | undefined} */
let selected;
let isPinned = false;

const partOf = (item) => Number(item.dataset.part);
const shownItems = (pane) => pane.items.filter((item) => !item.hidden);

/** Marks a part in all panes, and scrolls to it in all but the one in use. */
function select(part, paneInUse) {
  selected = part;
  const isInside = new Uint8Array(parents.length);
  for (let id = part + 1; id < parents.length; id++) {
    isInside[id] = parents[id] === part || isInside[parents[id]];
  }
  for (const pane of panes) {
    for (const item of pane.items) {
      item.classList.toggle('same', partOf(item) === part);
      item.classList.toggle('inside', isInside[partOf(item)] === 1);
    }
    if (pane !== paneInUse) reveal(pane);
  }
}

/** The first marked item of a pane. A view's function or title comes before where it is created. */
function firstMarked({ scroller }) {
  return scroller.querySelector('.same:not([hidden])') ?? scroller.querySelector('.inside:not([hidden])');
}

/** Unless the marked rows are all in sight, scrolls so that as many as can be follow the first. */
function reveal(pane) {
  const first = firstMarked(pane);
  if (!first) return;
  const items = shownItems(pane);
  let last = items.indexOf(first);
  while (items[last + 1]?.matches('.same, .inside')) last++;
  const box = pane.scroller.getBoundingClientRect();
  const [{ top }, { bottom }] = [first, items[last]].map((item) => item.getBoundingClientRect());
  if (top >= box.top && bottom <= box.bottom) return;
  const spare = Math.max(0, box.height - (bottom - top));
  pane.scroller.scrollTop += top - box.top - Math.max(4, spare / 3);
}

/** Holds the selection on a part, so that the pointer can travel. With no part, releases it. */
function pin(part, paneInUse) {
  isPinned = part !== undefined;
  main.classList.toggle('pinned', isPinned);
  status.textContent = invitation;
  if (!isPinned) return;
  select(part, paneInUse);
  const line = firstMarked(panes[0])?.closest('.line').dataset.line;
  status.textContent = `Pinned${line ? ` at line ${line}` : ''}. Escape releases.`;
}

const togglePin = (part, pane) => pin(isPinned && part === selected ? undefined : part, pane);

/** Gives an item the focus, and selects it unless something is pinned. */
function visit(item, pane) {
  item.tabIndex = -1;
  item.focus();
  if (!isPinned) select(partOf(item), pane);
}

function onKey(event, pane) {
  const items = shownItems(pane);
  const at = items.indexOf(event.target);
  const entry = Math.max(0, items.indexOf(firstMarked(pane)));
  const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity };
  if (event.key in steps && items.length) {
    const next = at < 0 && event.key.startsWith('Arrow') ? entry : at + steps[event.key];
    visit(items[Math.min(Math.max(next, 0), items.length - 1)], pane);
  } else if (event.key === 'ArrowLeft' && selected !== undefined) {
    if (isPinned) pin(parents[selected]);
    else select(parents[selected]);
    pane.scroller.focus();
  } else if (event.key === 'Enter') {
    togglePin(at < 0 ? selected : partOf(event.target), pane);
  } else {
    return;
  }
  event.preventDefault();
}

for (const pane of panes) {
  const itemOf = (event) => event.target.closest('[data-part]');
  // Not `pointerover`, which also fires when a pane scrolls under a pointer that is at rest.
  pane.scroller.addEventListener('pointermove', (event) => {
    const item = itemOf(event);
    if (item && !isPinned && partOf(item) !== selected) select(partOf(item), pane);
  });
  pane.scroller.addEventListener('click', (event) => {
    const item = itemOf(event);
    // A drag that selects text to copy is no click.
    if (item && getSelection().isCollapsed) togglePin(partOf(item), pane);
  });
  pane.scroller.addEventListener('keydown', (event) => onKey(event, pane));
}
addEventListener('keydown', (event) => {
  if (event.key === 'Escape') pin(undefined);
});

const steps = panes.find(({ scroller }) => scroller.closest('#steps'));
document.querySelector('select').addEventListener('change', ({ target: { value } }) => {
  for (const row of document.querySelectorAll('.wrote')) {
    row.hidden = value !== '' && !row.classList.contains(value);
  }
  reveal(steps);
});

// A narrow window shows one of these panes at a time.
const tabs = panes.slice(1).map((pane) => {
  const section = pane.scroller.closest('section');
  const button = document.createElement('button');
  button.textContent = section.id === 'javascript' ? 'JavaScript' : section.id;
  button.addEventListener('click', () => {
    for (const tab of tabs) {
      tab.button.ariaPressed = String(tab.button === button);
      tab.section.classList.toggle('shown', tab.section === section);
    }
    reveal(pane);
  });
  document.querySelector('nav').append(button);
  return { section, button };
});
tabs[0].button.click();
