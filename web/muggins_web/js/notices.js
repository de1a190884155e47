// Saying what has just been done on a page, or why it wasn't.

import { Problem } from "./api.js";
import { html, onActivity } from "./dom.js";

/** @typedef {ReturnType<typeof noticesFor>} Notices */

/**
 * @param {string} page Its id.
 * @param {(problem: Problem) => string} inWords
 */
export function noticesFor(page, inWords) {
  const news = html("p", { id: `${page}-news`, class: "news", role: "status" });
  const error = html("p", { id: `${page}-error`, class: "error", role: "alert" });
  const element = html("div", { class: "notices" }, news, error);

  /**
   * A notice stays in view, over whatever is there, until the reader goes on.
   * @param {AbortSignal} signal
   */
  const unpinOnActivity = (signal) => onActivity(() => element.classList.remove("pinned"), signal);

  function tell(words = "") {
    element.classList.add("pinned");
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
  async function attempt(act, refuse = tellError) {
    try {
      await act();
    } catch (thrown) {
      if (thrown instanceof Problem) refuse(inWords(thrown));
      else if (!(thrown instanceof DOMException && thrown.name === "AbortError")) throw thrown;
    }
  }

  /**
   * A button that does one thing at a time. It is never disabled, which would lose the focus.
   * @param {string} words
   * @param {import("./dom.js").Attributes} attributes
   * @param {() => unknown} act
   */
  function action(words, attributes, act) {
    const control = html("button", { type: "button", ...attributes }, words);
    control.addEventListener("click", async () => {
      if (control.classList.contains("busy")) return;
      control.classList.add("busy");
      tell();
      await attempt(async () => act()).finally(() => control.classList.remove("busy"));
    });
    return control;
  }

  return { page, element, lines: [news, error], unpinOnActivity, tell, attempt, action };
}
