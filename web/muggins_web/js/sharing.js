// The link in an invitation, and the button that passes it on.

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
    try {
      if (navigator.share) return await navigator.share({ title: "Come and play cribbage", url });
      await navigator.clipboard.writeText(url);
      setText(buttonId, "Copied");
    } catch {
      // There is no clipboard on plain HTTP, so leave the link ready to be copied by hand.
      getSelection()?.selectAllChildren(link);
    }
  };
}
