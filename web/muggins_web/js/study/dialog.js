// Study a game or a hand: the form, and asking the service about what is in it.

import { adviseDiscard, analyseTranscript, Problem } from "../api.js";
import { byId, byIdAs, html, setText } from "../dom.js";
import { inStudyWords } from "../problems.js";
import { discardsRanked } from "./discards.js";
import { findingsOn } from "./findings.js";
import { selectLine, setUpGameBox } from "./gamebox.js";

const ONLY_CARDS = /^[\dATJQKXCDHS♣♦♥♠, -]{5,40}$/i;
const EXAMPLE_HAND = "5-5-6-7-J-K";
const EXAMPLE_GAME = `Players: Ann, Bob
Deal 4: Bob deals at 60-71
Ann: 5 5 6 7 J K, throws 5 K
Starter: 4
Play: 5 10 7 9 / 6 8 J 3
Show: Ann 6, Bob 5, crib 8
`;

const dialog = byIdAs("study", HTMLDialogElement);
const form = byIdAs("study-form", HTMLFormElement);
const gameBox = byIdAs("study-game", HTMLTextAreaElement);
const handBox = byIdAs("study-hand", HTMLInputElement);
let asking = new AbortController();

/** @param {string} name */
const chosen = (name) => new FormData(form).get(name);
const isHand = () => chosen("subject") === "hand";
const boxInUse = () => (isHand() ? handBox : gameBox);

export const showStudy = () => dialog.showModal();

export function setUpStudy() {
  setUpGameBox(study, (words) => setText("study-error", words));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    noticeHand();
    study();
  });
  form.addEventListener("input", showFieldsInUse);
  byId("study-subject").addEventListener("change", clearAnswer);
  byId("study-crib").addEventListener("change", () => {
    if (byId("study-answer").hasChildNodes()) study({ keepsFocus: true });
  });
  byId("study-example").addEventListener("click", () => {
    boxInUse().value = isHand() ? EXAMPLE_HAND : EXAMPLE_GAME;
    study();
  });
  showFieldsInUse();
}

/** A hand that was typed in the game's box is taken for what it is. */
function noticeHand() {
  const text = gameBox.value.trim();
  if (isHand() || handBox.value.trim() || !ONLY_CARDS.test(text)) return;
  handBox.value = text;
  gameBox.value = "";
  byIdAs("study-a-hand", HTMLInputElement).checked = true;
}

function showFieldsInUse() {
  byId("study-of-hand").hidden = !isHand();
  byId("study-of-game").hidden = byId("study-choose").hidden = isHand();
  // An example would replace what has been typed.
  byId("study-example").hidden = Boolean(boxInUse().value.trim());
}

function clearAnswer() {
  asking.abort();
  asking = new AbortController();
  setText("study-error", "");
  for (const box of [gameBox, handBox]) box.removeAttribute("aria-invalid");
  byId("study-answer").replaceChildren();
}

async function study({ keepsFocus = false } = {}) {
  clearAnswer();
  showFieldsInUse();
  const [text, answer] = [boxInUse().value, byId("study-answer")];
  if (!text.trim()) {
    return refuse(isHand() ? "Type five or six cards." : "Paste or type a game first.");
  }
  answer.append(html("p", { class: "aside", role: "status" }, "Thinking…"));
  try {
    const parts = isHand()
      ? discardsRanked(await adviseDiscard(text, chosen("crib") === "mine", asking.signal))
      : findingsOn(await analyseTranscript(text, asking.signal), text);
    answer.replaceChildren(...parts);
    if (keepsFocus) return;
    answer.focus({ preventScroll: true });
    answer.scrollIntoView();
  } catch (error) {
    if (error instanceof Problem) refuse(inStudyWords(error), error.reason);
    else if (!(error instanceof DOMException)) throw error; // That one is a newer question.
  }
}

/**
 * @param {string} words
 * @param {string} reason The service's, which may begin with a line's number.
 */
function refuse(words, reason = "") {
  byId("study-answer").replaceChildren();
  setText("study-error", words);
  if (reason) boxInUse().setAttribute("aria-invalid", "true");
  const line = reason.match(/^line (\d+):/)?.[1];
  if (line) selectLine(Number(line));
  else boxInUse().focus();
  byId("study-error").scrollIntoView({ block: "nearest" });
}
