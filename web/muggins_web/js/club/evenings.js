// The club's tournaments, running and finished.

import { html } from "../dom.js";
import { entry, listOf, PagedList } from "../lists.js";
import { isolated, plainName } from "../words.js";
import { dateInWords } from "./days.js";
import { notices } from "./notices.js";

/** @type {import("./parts.js").Part} */
export function eveningsPart({ routes }) {
  const list = new PagedList(notices, {
    name: "evenings",
    read: (query) => routes.evenings(query),
    draw: (evenings) => listOf(evenings.map(eveningEntry)),
    empty: () => "There have been no evenings yet.",
  });
  return { children: [list.element], refresh: () => list.refresh() };
}

/** @param {Tournament} evening */
function eveningEntry(evening) {
  const { id, name, format, play, partners } = evening;
  const link = html("a", { href: `#tournament/${id}` }, html("bdi", {}, plainName(name)));
  const facts = [
    dateInWords(evening.finished_at ?? evening.starts_at ?? evening.created_at),
    format === "knockout" && "Knockout",
    partners && "Pairs",
    play === "boards" ? "On boards" : "Online",
    progressOf(evening),
  ];
  return entry(link, facts.filter(Boolean).join(" · "));
}

/** @param {Tournament} evening */
function progressOf({ status, winner_name: winner }) {
  if (status === "entering") return "Not started";
  if (status === "playing") return "Running now";
  return winner ? `Won by ${isolated(winner)}` : "Ended with no winner";
}
