// The line that tells the player what to do next.

import { actionsIn } from "./scene.js";
import { cribName, listed, nameOf, points, whose } from "./words.js";

export const SENDING = "Sending your move…";

/**
 * @param {import("./scene.js").Scene} scene
 * @param {number} chosen How many cards have been put in the crib.
 * @param {import("./selection.js").Selection} selection Of the cards on show.
 */
export function promptFor(scene, chosen, { open, scored }) {
  const { view, isLive } = scene;
  const [action] = actionsIn(scene);
  if (!isLive) return "";
  if (view.phase === "joining") return "The game has yet to begin.";
  if (!action && scene.pending.length) return SENDING;

  const crib = `${whose(view, view.dealer ?? 0).replace("Your", "your")} ${cribName(view)}`;
  const due = (view.you?.discard_count ?? 0) - chosen;
  const found = view.show?.points ? `${points(view.show.points)} so far. ` : "";
  const isCounting = action === "claim" || action === "muggins";
  if (isCounting && open.length === 1) {
    return `${found}Add a card, or press ${action === "claim" ? "Claim" : "Muggins!"} for this one alone.`;
  }
  if (isCounting && scored.length) return `${found}Add a card, or start another group.`;
  switch (action) {
    case "cut":
      return view.dealer === null ? "Cut for deal. The lowest card deals." : "Cut the starter.";
    case "discard":
      if (!due) return `Going into ${crib}…`;
      return `Tap ${due > 1 ? "two cards" : chosen ? "one more card" : "a card"} for ${crib}.`;
    case "play":
      return "Your turn. Play a card.";
    case "go":
      return "None of your cards fits. Say go.";
    case "claim":
      return `${found}Drag together, or tap, cards that score.`;
    case "muggins":
      return `${found}Was anything missed? Tap its cards to call muggins.`;
    default:
      return `Waiting for ${listed(view.waiting_on.map((seat) => nameOf(view, seat)))}…`;
  }
}
