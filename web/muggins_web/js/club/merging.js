// Making one line of two members who are one person.

import { ask } from "../asking.js";
import { html } from "../dom.js";
import { isolated } from "../words.js";
import { fillIn } from "./dialog.js";
import { described, folded, hasRegistered, isOutside } from "./names.js";
import { action, tell } from "./notices.js";

/** @typedef {Schemas["Member"]} Member */
/** @typedef {import("./parts.js").Visit} Visit */

/**
 * Results can only move towards the stronger kind of account.
 * @param {Member} member
 */
const strength = (member) => (hasRegistered(member) ? 2 : Number(member.kind === "visitor"));

/**
 * Those who could be the same person.
 * @param {Member} member
 * @param {Member[]} members
 */
export function mergeableWith(member, members) {
  /** @param {Member} each */
  const isFree = (each) => each.kind === "guest" || !isOutside(each);
  if (!isFree(member)) return [];
  return members.filter(
    (other) =>
      other !== member && isFree(other) && !(hasRegistered(member) && hasRegistered(other)),
  );
}

/**
 * @param {Visit} visit
 * @param {Member[]} members
 */
export function namesakeWarnings(visit, members) {
  /** @type {Map<string, Member[]>} */
  const byName = new Map();
  for (const each of members) {
    byName.set(folded(each.name), [...(byName.get(folded(each.name)) ?? []), each]);
  }
  return [...byName.values()].flatMap((namesakes) => {
    const one = namesakes.find((each) => mergeableWith(each, namesakes).length);
    const [other] = one ? mergeableWith(one, namesakes) : [];
    if (!one || !other) return [];
    const words = `${described(one)} and ${described(other)} are counted apart. If they are one person, who plays on boards and online, merge them into one line.`;
    const label = { "aria-label": `Merge them: ${isolated(one.name)}` };
    const merge = action("Merge them", label, async () =>
      announce(visit, await mergeIfSure(visit, one, other)),
    );
    return html("div", { class: "namesakes" }, html("p", {}, words), merge);
  });
}

/**
 * @param {Visit} visit
 * @param {Member} member
 * @param {Member[]} others
 */
export async function mergeAtForm(visit, member, others) {
  const options = others.map((each) => html("option", { value: each.id }, described(each)));
  const none = html("option", { value: "" }, "Choose a member");
  const select = html("select", { name: "other", required: "" }, none, ...options);
  const fields = [
    html("label", {}, `${described(member)} is the same person as`, select),
    html("p", { class: "aside" }, "Next you will see which name is kept, and can still say no."),
  ];
  const form = { title: "Merge two members", fields, submit: "Next", signal: visit.routes.signal };
  const other = await fillIn(form, async () => others.find(({ id }) => id === select.value));
  if (other) await announce(visit, await mergeIfSure(visit, member, other));
}

/**
 * Resolves to the one who is left.
 * @param {Visit} visit
 * @param {Member} one
 * @param {Member} other
 */
async function mergeIfSure({ routes }, one, other) {
  const [going, staying] = strength(one) > strength(other) ? [other, one] : [one, other];
  const isSure = await ask({
    title: "Merge them for good?",
    text: `All the club’s results for ${described(going)} will go to ${described(staying)}, and so will any to come. This can’t be undone.`,
    stay: "Keep them apart",
    choices: { merge: "Merge them" },
  });
  return isSure ? routes.merge(going.id, staying.id) : null;
}

/**
 * @param {Visit} visit
 * @param {Member | null} merged
 */
async function announce(visit, merged) {
  if (!merged) return;
  tell(`${isolated(merged.name)} now has one line.`);
  await visit.refresh();
}
