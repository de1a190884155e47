// Members' names: which are the same, and how to tell two such apart.

import { isolated, plainName } from "../words.js";

/** @type {Record<string, string>} */
const KINDS = {
  guest: "no account",
  visitor: "visitor’s account",
  person: "registered account",
  bot: "bot",
};

/** @param {string} name */
export const folded = (name) =>
  plainName(name).normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

/** @param {Schemas["Member"]} member */
export const kindOf = ({ kind }) => KINDS[kind] ?? kind;

/** @param {Schemas["Member"]} member */
export const described = (member) => `${isolated(member.name)} (${kindOf(member)})`;

/** @param {Schemas["Member"]} member */
export const hasRegistered = ({ kind }) => !["guest", "visitor"].includes(kind);

/** @param {Schemas["Member"]} member */
export const isOutside = ({ role }) => ["outsider", "removed"].includes(role);
