// Lists that are read a page at a time, and drawn again without losing the reader's place.

import { html } from "./dom.js";

/**
 * The focus goes to the control that has the same id, or else to the box.
 * @param {HTMLElement} box
 * @param {(Node | string)[]} children
 */
export function refill(box, ...children) {
  const focused = box.contains(document.activeElement) ? document.activeElement : null;
  box.replaceChildren(...children);
  if (!focused) return;
  box.tabIndex = -1;
  (document.getElementById(focused.id) ?? box).focus({ preventScroll: true });
}

/**
 * One entry of a list: what it is, a note under that, and what can be done with it.
 * @param {Node | string} title
 * @param {string} note
 * @param {Node[]} controls
 */
export function entry(title, note, ...controls) {
  const words = html("div", {}, html("p", {}, title), html("small", {}, note));
  const actions = controls.length ? [html("div", { class: "actions" }, ...controls)] : [];
  return html("li", {}, words, ...actions);
}

/** @param {Node[]} entries */
export const listOf = (entries) => html("ul", { class: "entries" }, ...entries);

/** @template Item */
export class PagedList {
  /** @type {Item[]} */
  #items = [];
  /** @type {string | null} */
  #cursor = null;
  #readings = 0;
  #source;
  #box = html("div", {}, html("p", { class: "aside" }, "Loading…"));
  #more;

  /**
   * @param {import("./notices.js").Notices} notices Those of its page.
   * @param {object} source
   * @param {string} source.name Such as "results".
   * @param {(query: Record<string, string>) => Promise<{items: Item[], next_cursor: string | null}>} source.read
   * @param {(items: Item[]) => Node} source.draw
   * @param {() => string} source.empty What to say when there are none.
   */
  constructor({ page, action }, source) {
    this.#source = source;
    this.#more = action(`More ${source.name}`, { class: "more", hidden: "" }, () => this.#extend());
    this.element = html(
      "div",
      { id: `${page}-${source.name}`, class: "stack-of" },
      this.#box,
      this.#more,
    );
  }

  /** Reads again as many as are on show. */
  refresh() {
    return this.#read([], null, this.#items.length);
  }

  async #extend() {
    const shown = this.#items.length;
    await this.#read(this.#items, this.#cursor, shown + 1);
    const first = this.#box.querySelectorAll("li, tbody tr")[shown] ?? this.#box;
    first.setAttribute("tabindex", "-1");
    if (first instanceof HTMLElement) first.focus();
  }

  /**
   * A page may be short, or even empty, with more to come.
   * @param {Item[]} known
   * @param {string | null} cursor
   * @param {number} wanted
   */
  async #read(known, cursor, wanted) {
    const [reading, items] = [++this.#readings, [...known]];
    let next = cursor;
    // Until this ends, the cursor may be that of other dates.
    this.#more.hidden ||= !cursor;
    do {
      const page = await this.#source.read(next ? { cursor: next } : {});
      if (reading !== this.#readings) return;
      items.push(...page.items);
      next = page.next_cursor;
    } while (next && items.length < Math.max(wanted, 1));
    this.#items = items;
    this.#cursor = next;
    const { draw, empty } = this.#source;
    refill(this.#box, items.length ? draw(items) : html("p", {}, empty()));
    this.#more.hidden = !next;
  }
}
