// A short piece of cribbage lore to open a game.

import { byId, setText, showScreen, sleep } from "./dom.js";
import { preferences } from "./saved.js";
import { hush, speak } from "./sound.js";

const FACTS = [
  "The poet Sir John Suckling is credited with inventing cribbage, in England in the early 1600s.",
  "Cribbage grew out of an older English game called noddy, which had no crib.",
  "The best hand scores 29: three fives and a jack, with the five of the jack’s suit as the starter.",
  "No hand can score 19, so players say “nineteen” when they have nothing at all.",
  "Of almost thirteen million ways to hold four cards and a starter, just four score 29.",
  "Any hand with a five in it is worth at least two points.",
  "Sixteen of the 52 cards count as ten. That is why a five is so good to keep, and so risky to lead.",
  "In the play, a lead of four or less is safe from fifteen: no single card can get there.",
  "Cribbage is a tradition on American submarines, where a famous board is handed on from boat to boat.",
  "Charles Dickens put cribbage into The Old Curiosity Shop, where Dick Swiveller teaches it to the Marchioness.",
];

let showings = 0;

/** Resolves when the fact has been read or tapped away: to false if the player has gone elsewhere. */
export async function showTrivia() {
  const fact = FACTS[Math.floor(Math.random() * FACTS.length)] ?? "";
  const showing = ++showings;
  const card = byId("trivia");
  setText("trivia-text", fact);
  showScreen("trivia");
  card.focus();
  await new Promise((finish) => {
    card.onclick = (event) => event.detail < 2 && finish(null);
    Promise.all([speak(fact), sleep(preferences.pace === "quick" ? 3500 : 6500)]).then(finish);
  });
  if (card.hidden || showing !== showings) return false;
  hush();
  return true;
}
