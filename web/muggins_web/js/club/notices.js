// Saying what has just been done on the club's page, or why it wasn't.

import { Problem } from "../api.js";
import { html, onActivity } from "../dom.js";
import { inClubWords } from "./refusals.js";

const news = html("p", { id: "club-news", class: "news", role: "status" });
const error = html("p", { id: "club-error", class: "error", role: "alert" });
export const notices = html("div", { class: "notices" }, news, error);

/**
 * A notice stays in view, over whatever is there, until the reader goes on.
 * @param {AbortSignal} signal
 */
export const unpinOnActivity = (signal) =>
  onActivity(() => notices.classList.remove("pinned"), signal);

export function tell(words = "") {
  notices.classList.add("pinned");
  news.textContent = words;
  error.textContent = "";
}

/** @param {string} words */
function tellError(words) {
  tell();
  error.textContent = words;
  error.scrollIntoView({ block: "nearest" });
}

/**
 * Shows any refusal. Reading that was ended by leaving the page is no fault.
 * @param {() => Promise<unknown>} act
 * @param {(words: string) => void} [refuse]
 */
export async function attempt(act, refuse = tellError) {
  try {
    await act();
  } catch (thrown) {
    if (thrown instanceof Problem) refuse(inClubWords(thrown));
    else if (!(thrown instanceof DOMException && thrown.name === "AbortError")) throw thrown;
  }
}

/**
 * A button that does one thing at a time. It is never disabled, which would lose the focus.
 * @param {string} words
 * @param {import("../dom.js").Attributes} attributes
 * @param {() => unknown} act
 */
export function action(words, attributes, act) {
  const control = html("button", { type: "button", ...attributes }, words);
  control.addEventListener("click", async () => {
    if (control.classList.contains("busy")) return;
    control.classList.add("busy");
    tell();
    await attempt(async () => act()).finally(() => control.classList.remove("busy"));
  });
  return control;
}
