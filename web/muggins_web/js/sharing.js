// The link in an invitation, and the buttons that pass such things on.

import { byId, byIdAs, setText } from "./dom.js";

export const isLocalOnly = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/**
 * @param {string} linkId
 * @param {string} buttonId
 * @param {string} fragment
 */
export function offerLink(linkId, buttonId, fragment) {
  const link = byIdAs(linkId, HTMLAnchorElement);
  const url = new URL(fragment, location.href).href;
  link.href = url;
  setText(linkId, url);
  setText(buttonId, "share" in navigator ? "Share the link" : "Copy the link");
  byId(buttonId).onclick = async () => {
    if (!navigator.share) return copy(link, buttonId);
    const selectIt = () => getSelection()?.selectAllChildren(link);
    await navigator.share({ title: "Come and play cribbage", url }).catch(selectIt);
  };
}

/**
 * Resolves to whether it was copied.
 * @param {HTMLElement} source
 * @param {string} buttonId
 */
export async function copy(source, buttonId) {
  try {
    await navigator.clipboard.writeText(source.textContent ?? "");
  } catch {
    // Plain HTTP has only the old way. If that fails too, it is ready to be copied by hand.
    getSelection()?.selectAllChildren(source);
    if (!document.execCommand("copy")) return false;
  }
  setText(buttonId, "Copied");
  return true;
}
