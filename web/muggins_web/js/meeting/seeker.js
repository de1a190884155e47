// Whose key a seek is made with. Unlike a game among friends, it needs an account at home too.

import { playAs } from "../account/player.js";
import { changeAccount, register } from "../account/routes.js";
import { Problem } from "../api.js";
import { read, write } from "../saved.js";

/**
 * At home a visitor's key is kept apart from the browser's account. As that, it would take over
 * the games of everyone who uses the device, whose statistics go by name.
 * @param {string} name
 */
export async function keyToSeekAs(name) {
  const { key: own } = await playAs(name);
  if (own) return own;
  const kept = read("localStorage", "seeker");
  if (typeof kept === "string" && /^[\w-]+$/.test(kept)) {
    try {
      await changeAccount({ name }, undefined, kept);
      return kept;
    } catch (error) {
      if (!(error instanceof Problem && error.code === "unauthorized")) throw error;
    }
  }
  const { key } = await register({ name, kind: "visitor" });
  write("localStorage", "seeker", key);
  return key;
}
