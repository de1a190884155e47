// Showing that the player is wanted, where they can see it from another tab: in the title, in the
// icon and, if they have asked for one, in a notification.

/* eslint-disable compat/compat -- Every use of Notification is behind `canNotify`. */

import { preferences } from "./saved.js";

const TITLE = document.title;
/** @type {Map<string, string>} */
const calls = new Map();
let shown = "";
/** @type {Notification | undefined} */
let notification;

/**
 * @param {"game" | "seek" | "tournament"} from
 * @param {string} words Empty when the player is no longer wanted there.
 */
export function callPlayer(from, words) {
  calls.set(from, words);
  const call = calls.get("tournament") || calls.get("seek") || calls.get("game") || "";
  if (call === shown) return;
  shown = call;
  document.title = call ? `${call} · Muggins` : TITLE;
  const icon = document.querySelector("link[rel=icon]");
  icon?.setAttribute("href", call ? "web/icon-turn.svg" : "web/icon.svg");
  notification?.close();
  if (call && preferences.notify && !document.hasFocus()) notify(call);
}

/** Browsers have notifications only over HTTPS or on this computer, and phones hardly at all. */
export const canNotify = () =>
  "Notification" in window && isSecureContext && !/Android/.test(navigator.userAgent);

export const mayNotify = () => canNotify() && Notification.permission === "granted";

export const askToNotify = async () =>
  canNotify() && (await Notification.requestPermission()) === "granted";

/** @param {string} words */
function notify(words) {
  if (!mayNotify()) return;
  // With a tag, two tabs on one game make one notification.
  notification = new Notification(words, { body: TITLE, tag: "muggins" });
  notification.onclick = () => window.focus();
}

addEventListener("focus", () => notification?.close());
