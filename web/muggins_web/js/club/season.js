// The dates between which a club's standings and results are read. The device remembers them.

import { html } from "../dom.js";
import { read, write } from "../saved.js";
import { DAYS, dayOf, isDay, timeOn } from "./days.js";

export class Season {
  #from = html("input", { id: "season-from", type: "date", ...DAYS });
  #to = html("input", { id: "season-to", type: "date", ...DAYS });
  #error = html("p", { id: "season-error", class: "error", role: "alert" });
  #all = html("button", { id: "all-dates", type: "button", class: "link" }, "Show all dates");
  #key;
  #onChange;
  /** The last that made sense. Either may be empty, for no limit. */
  days = { from: "", to: "" };

  /**
   * @param {string} clubId
   * @param {() => void} onChange
   */
  constructor(clubId, onChange) {
    this.#key = `season.${clubId}`;
    this.#onChange = onChange;
    const saved = read("localStorage", this.#key);
    this.#from.value = isDay(saved?.from) ? saved.from : "";
    this.#to.value = isDay(saved?.to) ? saved.to : "";
    this.#takeDays();
    this.element = html(
      "fieldset",
      { class: "season", "aria-label": "The season’s dates" },
      html("label", {}, "Season from", this.#from),
      html("label", {}, "Up to", this.#to),
      this.#error,
      this.#all,
    );
    this.element.addEventListener("change", () => this.#change());
    this.#all.addEventListener("click", () => {
      this.#from.value = this.#to.value = "";
      this.#change();
      this.element.tabIndex = -1;
      this.element.focus();
    });
  }

  get isAllTime() {
    return !this.days.from && !this.days.to;
  }

  /** @returns {import("./routes.js").Query} */
  get query() {
    const { from, to } = this.days;
    return { ...(from && { since: timeOn(from, 0) }), ...(to && { until: timeOn(to, 24) }) };
  }

  /** @param {string} moment */
  includes(moment) {
    const [day, { from, to }] = [dayOf(moment), this.days];
    return day >= from && (!to || day <= to);
  }

  #change() {
    if (!this.#takeDays()) return;
    write("localStorage", this.#key, this.days);
    this.#onChange();
  }

  #takeDays() {
    // A year that is being typed passes through 0002, 0020 and 0202.
    if (!this.#from.validity.valid || !this.#to.validity.valid) return false;
    const [from, to] = [this.#from.value, this.#to.value];
    const isBackwards = Boolean(from && to) && from > to;
    this.#error.textContent = isBackwards ? "The season can’t end before it begins." : "";
    if (!isBackwards) this.days = { from, to };
    this.#all.hidden = !from && !to;
    return !isBackwards;
  }
}
