// Finished games as text: one for the clipboard, or a whole history in a file.

import { Problem } from "./api.js";
import { byId, html, setText } from "./dom.js";
import { readText, saveFile } from "./files.js";
import { inWords } from "./problems.js";
import { copy } from "./sharing.js";
import { plainName } from "./words.js";

/**
 * Readies the review's Copy. The text is shown too, for a browser that won't let it be copied.
 * @param {View} view
 */
export function offerCopy(view) {
  const read = () =>
    readText(`games/${encodeURIComponent(view.id)}/transcript.txt`).catch((error) => {
      if (error instanceof Problem) return error;
      throw error;
    });
  // Read ahead, since Safari copies only straight after a tap.
  const early = read();
  byId("review-copy").onclick = async () => {
    const first = await early;
    const answer = first instanceof Problem ? await read() : first;
    byId("review-verdict").replaceChildren();
    if (answer instanceof Problem) return setText("review-words", inWords(answer));
    const text = html("pre", { class: "transcript", "aria-live": "off" }, answer.text);
    byId("review-verdict").append(text);
    const isCopied = await copy(text, "review-copy");
    setText("review-words", isCopied ? "The game is copied as text." : "Copy this text by hand.");
    byId("review-notes").scrollTo(0, 0);
  };
}

/**
 * Resolves to whether there was any game to save.
 * @param {string} owner A player's name or a club's.
 * @param {string[][][]} histories The query of each.
 * @param {{key?: string, signal?: AbortSignal}} access
 */
export async function saveGames(owner, histories, access) {
  const parts = [];
  // In turn, since the service allows few downloads at once.
  for (const query of histories) {
    const { text } = await readText(`history.txt?${new URLSearchParams(query)}`, access);
    if (text.trim()) parts.push(`${text.trimEnd()}\n\n`);
  }
  if (parts.length) saveFile(`${plainName(owner)} games.txt`, "text/plain", parts);
  return parts.length > 0;
}
