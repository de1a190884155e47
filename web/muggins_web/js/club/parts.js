// One club: what its secretary can do, and the choice of standings, evenings, results or members.

import { html } from "../dom.js";
import { read, write } from "../saved.js";
import { choices } from "./dialog.js";
import { enterAtForm } from "./entering.js";
import { eveningsPart } from "./evenings.js";
import { membersPart } from "./members.js";
import { action, attempt, tell } from "./notices.js";
import { resultsPart } from "./results.js";
import { Season } from "./season.js";
import { standingsPart } from "./standings.js";

/**
 * @typedef {object} Visit
 * @property {Schemas["Club"]} club
 * @property {import("./routes.js").ClubRoutes} routes
 * @property {Season} season
 * @property {boolean} runsIt Whether the reader is its owner or a helper.
 * @property {() => Promise<unknown>} refresh Reads the part that is on show again.
 *
 * @typedef {(visit: Visit) => {children: Node[], refresh: () => Promise<unknown>}} Part
 */

/**
 * @param {Schemas["Club"]} club
 * @param {import("./routes.js").ClubRoutes} routes
 */
export function clubParts(club, routes) {
  /** @type {Record<string, Part>} */
  const parts = {
    Standings: standingsPart,
    Evenings: eveningsPart,
    Results: resultsPart,
    ...(club.role === "owner" && { Members: membersPart }),
  };
  const names = Object.keys(parts);
  const savedAs = `part.${club.id}`;
  const last = names.find((name) => name === read("sessionStorage", savedAs)) ?? "Standings";
  const chooser = choices(
    "Show",
    "part",
    names.map((name) => [name, name]),
    last,
  );
  chooser.element.classList.add("chooser");
  const box = html("div", { id: "club-part", class: "stack-of" });
  /** @type {ReturnType<Part>} */
  let shown;

  /** @type {Visit} */
  const visit = {
    club,
    routes,
    season: new Season(club.id, () => {
      tell();
      attempt(visit.refresh);
    }),
    runsIt: ["owner", "helper"].includes(club.role),
    refresh: () => shown.refresh(),
  };

  function show() {
    shown = (parts[chooser.value()] ?? standingsPart)(visit);
    box.replaceChildren(...shown.children);
    attempt(visit.refresh);
  }

  chooser.element.addEventListener("change", () => {
    write("sessionStorage", savedAs, chooser.value());
    tell();
    show();
  });
  show();
  return [...(visit.runsIt ? [secretarysWays(visit)] : []), chooser.element, box];
}

/** @param {Visit} visit */
function secretarysWays(visit) {
  return html(
    "div",
    { class: "ways" },
    action("Enter a result", { id: "enter-result", class: "primary" }, () => enterAtForm(visit)),
    html("a", { id: "new-evening", href: `#organise/${visit.club.id}` }, "New evening"),
  );
}
