// Building and finding elements. Text only ever goes in as text, so a name can't become markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} made
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function byIdAs(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page lacks #${id}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => byIdAs(id, HTMLElement);

/** @param {string} id */
export const button = (id) => byIdAs(id, HTMLButtonElement);

/**
 * Leaves the same text alone, which a screen reader would otherwise read out again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Only when the facts have changed, since a new button would lose the focus or a tap that has begun.
 * @param {string} id
 * @param {unknown} facts
 * @param {() => (Node | string)[]} draw
 */
export function redraw(id, facts, draw) {
  const [parent, key] = [byId(id), JSON.stringify(facts)];
  if (drawnFrom.get(parent) === key) return;
  drawnFrom.set(parent, key);
  parent.replaceChildren(...draw());
}

/**
 * It keeps what was chosen, if that is still there.
 * @param {HTMLSelectElement} select
 * @param {(string | number)[][]} options Each a value and its words.
 */
export function fillSelect(select, options) {
  const shown = [...select.options].map(({ value, textContent }) => [value, textContent]);
  // A list that is open would close.
  if (String(shown) === String(options)) return;
  const chosen = select.value;
  select.replaceChildren(
    ...options.map(([value = "", words]) => html("option", { value }, String(words))),
  );
  select.value = chosen;
  if (select.selectedIndex < 0) select.selectedIndex = 0;
}

/**
 * A table whose first column heads each row.
 * @param {string} caption
 * @param {string[]} headings
 * @param {(Node | string)[][]} rows
 */
export function tableOf(caption, headings, rows) {
  const body = rows.map(([first = "", ...rest]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, first),
      ...rest.map((cell) => html("td", {}, cell)),
    ),
  );
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  return html(
    "table",
    {},
    html("caption", {}, caption),
    html("thead", {}, head),
    html("tbody", {}, ...body),
  );
}

/**
 * A row of large figures.
 * @param {Record<string, string | number>} figures By what each is.
 * @param {Attributes} [attributes]
 */
export function tilesOf(figures, attributes = {}) {
  const tiles = Object.entries(figures).map(([what, figure]) =>
    html("div", {}, html("dt", {}, what), html("dd", {}, String(figure))),
  );
  return html("dl", { class: "tiles", ...attributes }, ...tiles);
}

/**
 * Shows one of the main screens.
 * @param {string} name Its id.
 */
export function showScreen(name) {
  if (byId(name).hidden) byId(name).parentElement?.scrollTo(0, 0);
  for (const each of document.querySelectorAll("main > [id]")) {
    each.toggleAttribute("hidden", each.id !== name);
  }
}

/**
 * For controls that make a move: the second click of a double click is not another.
 * @param {HTMLElement} control
 * @param {(event: MouseEvent) => void} act
 */
export function onSingleClick(control, act) {
  control.addEventListener("click", (event) => event.detail < 2 && act(event));
}

/**
 * @param {Attributes} attributes
 * @param {() => void} act
 * @param {(Node | string)[]} children
 */
export function buttonTo(attributes, act, ...children) {
  const control = html("button", { type: "button", ...attributes }, ...children);
  onSingleClick(control, act);
  return control;
}

/**
 * Any sign that the player is using the page.
 * @param {() => void} act
 * @param {AbortSignal} signal
 */
export function onActivity(act, signal) {
  for (const sign of ["pointerdown", "wheel", "keydown"]) {
    addEventListener(sign, act, { signal, passive: true });
  }
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
