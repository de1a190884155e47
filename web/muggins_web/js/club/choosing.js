// The reader's clubs, and how to begin one.

import { openAccount } from "../account/overview.js";
import { account, isRegistered } from "../account/stored.js";
import { html } from "../dom.js";
import { entry, listOf } from "../lists.js";
import { isAway, isRegistrationOpen } from "../service.js";
import { isolated, plainName } from "../words.js";
import { enterFirstResult } from "./entering.js";
import { action } from "./notices.js";

const WHAT =
  "A club keeps a season together: its standings, its evenings and every result, on real boards or online.";
const HOW = "It begins with its first result or its first evening, where you give it a name.";
const FOR_MEMBERS = "To see a club that someone else runs, ask its secretary for the link.";
/** @type {Record<string, string>} */
const ROLES = { owner: "You run it", helper: "You are a helper", member: "You are a member" };

/** @param {string} words */
const paragraph = (words) => html("p", {}, words);

export const accountButton = () =>
  action("Your account", { id: "club-account", class: "primary" }, openAccount);

/**
 * @param {Schemas["Club"][]} clubs
 * @param {AbortSignal} signal
 */
export function clubChoices(clubs, signal) {
  const list = [listOf(clubs.map(clubEntry)), html("h3", {}, "Begin another")];
  const ways = isAway() && !isRegistered() ? accountNeeded() : waysToBegin(signal);
  return [
    ...(clubs.length ? list : [paragraph(WHAT)]),
    ...ways,
    html("p", { class: "aside" }, FOR_MEMBERS),
  ];
}

/** @param {Schemas["Club"]} club */
function clubEntry({ id, name, role, owner, home }) {
  const link = html("a", { href: `#club/${id}` }, html("bdi", {}, plainName(name)));
  const whose = home
    ? "Shared by everyone at home"
    : owner && role !== "owner" && `${isolated(owner)}’s`;
  return entry(link, [ROLES[role], whose].filter(Boolean).join(" · "));
}

function accountNeeded() {
  const [why, how] = account()
    ? ["You are only visiting, and a visitor can’t own a club.", "Keep my account"]
    : ["To run one from here, you need an account.", "Make an account"];
  const remedy = isRegistrationOpen()
    ? `Under Your account, choose ${how}, or Sign in if you have one.`
    : "This site isn’t taking new accounts. If you have one, choose Sign in under Your account.";
  return [paragraph(`${why} ${remedy}`), accountButton()];
}

/** @param {AbortSignal} signal */
function waysToBegin(signal) {
  const byResult = action(
    "Enter its first result",
    { id: "first-result", class: "primary" },
    async () => {
      const id = await enterFirstResult(signal);
      if (id) location.hash = `club/${id}`;
    },
  );
  const byEvening = html("a", { id: "first-evening", href: "#organise/" }, "Run its first evening");
  return [paragraph(HOW), html("div", { class: "ways" }, byResult, byEvening)];
}
