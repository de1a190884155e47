// Review the game: step through it with every card face up, from one mistake to the next.

import { cardFace, inOrder } from "./cards.js";
import { chanceChart, raceChart } from "./charts.js";
import { isMistake, reasonFor, whatWasDone } from "./decisions.js";
import { button, byId, byIdAs, html, setText } from "./dom.js";
import { nameTag } from "./seats.js";
import { offerCopy } from "./transcripts.js";
import { cribName, nameOf, whose, withShortNames } from "./words.js";

const CHART_HEIGHT = 120;
const dialog = byIdAs("review", HTMLDialogElement);
const slider = byIdAs("review-step", HTMLInputElement);
const chooser = byIdAs("review-seat", HTMLSelectElement);

/**
 * @param {View} view
 * @param {Replay} replay
 * @param {Analysis} analysis
 * @param {number} seat Whose mistakes to jump between.
 * @param {number} [seq] The event to open at.
 */
export function showReview(view, replay, analysis, seat, seq = 0) {
  const events = replay.steps.map((step) => step.event);
  const last = events.findIndex((event) => event.type === "finished");
  const steps = replay.steps.slice(0, last + 1).filter((step) => step.deal_number);
  const chart =
    view.seats.length === 2
      ? chanceChart(view, events, analysis, CHART_HEIGHT)
      : raceChart(view, events, CHART_HEIGHT);
  /** @param {number} at */
  const indexOf = (at) => steps.findIndex((step) => step.event.seq >= at);
  const mistakes = () => analysis.seats[Number(chooser.value)]?.decisions.filter(isMistake) ?? [];

  /** @param {number} index */
  function goTo(index) {
    const step = steps[index];
    if (!step) return;
    const marked = mistakes().map((each) => each.seq);
    const targets = {
      "review-earlier": indexOf(marked.filter((each) => each < step.event.seq).at(-1) ?? Infinity),
      "review-back": index - 1,
      "review-on": index + 1,
      "review-later": indexOf(marked.find((each) => each > step.event.seq) ?? Infinity),
    };
    for (const [id, target] of Object.entries(targets)) {
      // Not `disabled`, which would drop the keyboard's focus at the last mistake.
      button(id).setAttribute("aria-disabled", String(!steps[target]));
      button(id).onclick = () => goTo(target);
    }
    slider.value = String(index);
    slider.setAttribute("aria-valuetext", `Deal ${step.deal_number}: ${step.event.say}`);
    chart.mark(step.event.seq, view.seats[Number(chooser.value)]?.side ?? 0, marked);
    drawStep(view, step, analysis);
    setText("review-copy", "Copy");
    byId("review-notes").scrollTo(0, 0);
  }

  chooser.replaceChildren(
    ...analysis.seats.map(({ decisions }, number) => {
      const found = decisions.filter(isMistake).length;
      return html("option", { value: number }, `${whose(view, number)} mistakes: ${found}`);
    }),
  );
  chooser.value = String(seat);
  slider.max = String(steps.length - 1);
  slider.oninput = chooser.onchange = () => goTo(Number(slider.value));
  dialog.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && event.target !== slider && event.target !== chooser)
      goTo(Number(slider.value) + step);
  };
  // The cards are as large as these leave room for.
  dialog.style.setProperty("--rows", String(view.seats.length + 1));
  dialog.style.setProperty("--dealt", String(steps[0]?.hands[0]?.length));
  byId("review-chart").replaceChildren(chart.figure);
  offerCopy(view);
  dialog.showModal();
  goTo(indexOf(seq));
}

/**
 * @param {View} view
 * @param {Schemas["ReplayStep"]} step
 * @param {Analysis} analysis
 */
function drawStep(view, step, analysis) {
  const { event, dealer } = step;
  const judged = analysis.seats.flatMap(({ decisions }, seat) =>
    decisions.filter((each) => each.seq === event.seq).map((decision) => ({ seat, decision })),
  );
  const better = judged.flatMap(({ decision }) => (isMistake(decision) ? decision.best : []));
  const moved = ["discarded", "played"].includes(event.type) ? (event.cards ?? []) : [];
  /** @type {(cards: readonly string[], spent?: readonly string[]) => HTMLElement} */
  const row = (cards, spent = []) => {
    const faces = cards.map((card) => {
      const face = cardFace(card);
      face.classList.toggle("raised", moved.includes(card));
      face.classList.toggle("lit", better.includes(card));
      face.classList.toggle("dim", spent.includes(card) && !moved.includes(card));
      return face;
    });
    return html("div", { class: "cards" }, ...faces);
  };

  const isPlayOver = step.hands.every((hand) => !hand.length);
  const seats = view.seats.map(({ side, kind }, seat) => {
    const played = step.played[seat] ?? [];
    const thrown = event.type === "discarded" && event.seat === seat ? moved : [];
    const plate = html(
      "div",
      { class: `plate side-${side}` },
      nameTag(view, seat),
      html(
        "small",
        {},
        [kind === "bot" && "Bot", dealer === seat && "Dealer"].filter(Boolean).join(" · "),
      ),
      html("b", { class: "score" }, String(step.scores[side])),
    );
    const cards = inOrder([...(step.hands[seat] ?? []), ...played, ...thrown]);
    return html("div", { class: "line" }, plate, row(cards, isPlayOver ? [] : played));
  });
  /** @type {(label: string, cards: readonly string[]) => HTMLElement} */
  const place = (label, cards) => html("div", {}, html("small", {}, label), row(cards));
  const crib = step.crib.filter((card) => !moved.includes(card));
  byId("review-table").replaceChildren(
    ...seats,
    html(
      "div",
      { class: "places" },
      place("Starter", step.starter ? [step.starter] : []),
      place(step.pile.length ? `Count ${step.count}` : "", step.pile),
      place(`The ${cribName(view)}`, inOrder(crib)),
    ),
  );
  setText("review-words", `Deal ${step.deal_number}. ${withShortNames(view, event.say)}`);
  byId("review-verdict").replaceChildren(
    ...judged.flatMap(({ seat, decision }) => [
      judged.length > 1 || seat !== event.seat ? html("h3", {}, nameOf(view, seat)) : "",
      whatWasDone(decision),
      reasonFor(decision),
    ]),
  );
}
