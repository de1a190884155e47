// Watching a game at the table. It leaves the player's own seat as it is.

import { showClock } from "../clock.js";
import { byId, setText, showScreen } from "../dom.js";
import { hearPhrases } from "../phrases.js";
import { inWords } from "../problems.js";
import { Results } from "../results.js";
import { Session } from "../session.js";
import { offerLink } from "../sharing.js";
import { addressOf } from "./addresses.js";

/**
 * @param {string} gameId
 * @param {import("../table.js").Table} table
 * @param {(why: string) => void} lose
 */
export function watch(gameId, table, lose) {
  /** @type {Results | undefined} */
  let results;
  const session = new Session(
    { gameId, token: "", commitment: null, entropy: "" },
    {
      hear: (view, events) => hearPhrases(session, view, events),
      draw: (scene) => {
        showClock(session.view);
        if (!scene.view.result) {
          showScreen("table");
          return table.draw(scene);
        }
        if (!scene.isLive) return;
        table.clear();
        results ??= new Results(scene.view, session, { update: offerNextGame });
        results.update(scene.view);
      },
      lose: (problem) => lose(inWords(problem)),
    },
  );
  offerLink("watching-link", "share-watching", addressOf("game", gameId));
  session.follow();
  return session;
}

/** @param {View} view */
function offerNextGame({ rematch_id: next }) {
  setText("results-note", next ? "They are playing again." : "");
  setText("again", next ? "Watch the next game" : "More games");
  byId("again").hidden = false;
  byId("again").onclick = () => location.assign(next ? addressOf("game", next) : "#games");
}
