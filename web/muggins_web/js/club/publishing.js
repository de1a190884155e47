// The link at which anyone can read the club.

import { ask } from "../asking.js";
import { html } from "../dom.js";
import { refill } from "../lists.js";
import { copy, isLocalOnly } from "../sharing.js";
import { action, tell } from "./notices.js";

const WHAT =
  "Anyone with the link can read the standings, evenings and results, and change nothing.";
const LOCAL =
  "This address works only on this computer. Open the table by its address on the network for a link to pass on.";

/** @param {import("./parts.js").Visit} visit */
export function publishing({ club, routes }) {
  const box = html("div", { id: "club-publishing", class: "stack-of" });

  /** @param {boolean} isWanted */
  async function publish(isWanted) {
    club.link = (await routes.publish(isWanted)).link;
    tell(isWanted ? "The link is ready to pass on." : "The link no longer works.");
    draw();
  }

  async function endIfSure() {
    const isSure = await ask({
      title: "End the link?",
      text: "It will stop working for everyone who has it. If you publish again, the link will be a new one.",
      stay: "Keep it",
      choices: { end: "End it" },
    });
    if (isSure) await publish(false);
  }

  /** @param {string} link */
  function published(link) {
    const { href } = new URL(`#club/${link}`, location.href);
    const shown = html("a", { id: "club-link", href }, href);
    const copyIt = action("Copy the link", { id: "copy-club-link" }, () => copy(shown, copyIt.id));
    const end = action("End the link", { id: "end-club-link" }, endIfSure);
    const local = isLocalOnly ? [html("p", { class: "aside" }, LOCAL)] : [];
    return [shown, ...local, html("div", { class: "ways" }, copyIt, end)];
  }

  function draw() {
    const begin = action("Publish a link", { id: "publish-club" }, () => publish(true));
    const heading = [html("h3", {}, "Read-only link"), html("p", { class: "aside" }, WHAT)];
    refill(box, ...heading, ...(club.link ? published(club.link) : [begin]));
  }

  draw();
  return box;
}
