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
 * Shows one of the main screens.
 * @param {"menu" | "trivia" | "waiting" | "table" | "results" | "organise" | "tournament"} name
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
