// The club's members, as its owner sees them.

import { ask } from "../asking.js";
import { html } from "../dom.js";
import { entry, listOf, refill } from "../lists.js";
import { isolated, plainName } from "../words.js";
import { mergeAtForm, mergeableWith, namesakeWarnings } from "./merging.js";
import { described, hasRegistered, isOutside, kindOf } from "./names.js";
import { action, tell } from "./notices.js";
import { publishing } from "./publishing.js";

/** @typedef {Schemas["Member"]} Member */
/** @typedef {import("./parts.js").Visit} Visit */

const WHO =
  "Everyone who plays in the club, or is named in a result, is a member. A helper enters results and runs evenings, and must first play here online with a registered account.";
/** @type {Record<string, string>} */
const ROLES = {
  owner: "Owner",
  helper: "Helper",
  member: "Member",
  outsider: "Not a member",
  removed: "Removed",
};

/** @type {import("./parts.js").Part} */
export function membersPart(visit) {
  const list = html("div", { id: "club-members", class: "stack-of" });
  return {
    children: [
      publishing(visit),
      html("h3", {}, "Members"),
      html("p", { class: "aside" }, WHO),
      list,
    ],
    refresh: async () => {
      const members = await visit.routes.members();
      const entries = members.map((member) => memberEntry(visit, member, members));
      refill(list, ...namesakeWarnings(visit, members), listOf(entries));
    },
  };
}

/**
 * @param {Visit} visit
 * @param {Member} member
 * @param {Member[]} members
 */
function memberEntry(visit, member, members) {
  const { id, name, role } = member;
  /** @type {(job: string, words: string, act: () => unknown) => HTMLElement} */
  const control = (job, words, act) =>
    action(words, { id: `${job}-${id}`, "aria-label": `${words}: ${described(member)}` }, act);
  /** @type {(next: "helper" | "member") => () => Promise<unknown>} */
  const make = (next) => async () => {
    await visit.routes.setRole(id, next);
    tell(`${isolated(name)} is now a ${next}.`);
    return visit.refresh();
  };
  const others = mergeableWith(member, members);
  const controls = [
    others.length > 0 && control("merge", "Merge", () => mergeAtForm(visit, member, others)),
    role === "member" && hasRegistered(member) && control("role", "Make a helper", make("helper")),
    role === "helper" && control("role", "Make a member", make("member")),
    isOutside(member) && control("door", "Let in", make("member")),
    ["member", "helper"].includes(role) &&
      control("door", "Remove", () => removeIfSure(visit, member)),
  ];
  return entry(
    html("bdi", {}, plainName(name)),
    `${ROLES[role] ?? role} · ${kindOf(member)}`,
    ...controls.filter((each) => each !== false),
  );
}

/**
 * @param {Visit} visit
 * @param {Member} member
 */
async function removeIfSure(visit, { id, name }) {
  const isSure = await ask({
    title: `Remove ${isolated(name)}?`,
    text: "Their results stay in the standings. They have no rights in the club until you let them in again.",
    stay: "Keep them",
    choices: { remove: "Remove them" },
  });
  if (!isSure) return;
  await visit.routes.remove(id);
  tell(`${isolated(name)} has been removed.`);
  await visit.refresh();
}
