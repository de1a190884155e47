// What is on the table while events are being played back. An update brings only the view after
// its last event, so the steps between are made by applying each event to the view before.

/**
 * @typedef {object} Moment How far the story has got.
 * @property {View} view
 * @property {boolean} isLive Whether this is the present position, in which the player may act.
 * @property {readonly string[]} lit Cards being pointed out.
 * @property {string} words The latest commentary.
 * @property {readonly Call[]} calls Of muggins, on the cards on show. A view doesn't have these.
 *
 * @typedef {{seat: number, groups: string[]}} Call
 * @typedef {{action: string, body: object}} Pending A move that the service has yet to answer.
 * @typedef {Moment & {pending: readonly Pending[]}} Scene
 */

const CLAIMS = ["claim", "muggins"];
const SEAT_CHANGES = ["joined", "invited", "declined", "left", "removed"];

/**
 * What the player may do now. Claims can follow each other, but any other move must be answered.
 * @param {Scene} scene
 */
export function actionsIn({ view, isLive, pending }) {
  const isFree = isLive && pending.every(({ action }) => CLAIMS.includes(action));
  return isFree ? (view.you?.actions ?? []) : [];
}

/**
 * The cards of each pending move of these kinds.
 * @param {Scene} scene
 * @param {string[]} actions
 * @returns {string[][]}
 */
export function pendingCards(scene, actions) {
  return scene.pending
    .filter(({ action }) => actions.includes(action))
    .map(({ body }) => Reflect.get(body, "cards") ?? [Reflect.get(body, "card")]);
}

/**
 * @param {View} before
 * @param {GameEvent} event
 * @param {View} latest
 */
export function withEvent(before, event, latest) {
  const view = { ...structuredClone(before), seq: event.seq };
  const { seat: number = -1, cards = [], combinations = [] } = event;
  const seat = view.seats[number];
  const you = view.you?.seat === number ? view.you : null;
  if (you && ["discarded", "played"].includes(event.type)) {
    you.hand = you.hand.filter((card) => !cards.includes(card));
  }
  view.waiting_on = [];
  if (event.source === "muggins") view.phase = "muggins";

  if (event.type === "reset" || event.type === "shown" || event.type === "dealt") {
    Object.assign(view, { pile: [], count: 0, show: null });
    for (const each of view.seats) each.said_go = false;
  }
  if (!seat) return view;

  if (view.phase === "joining" && SEAT_CHANGES.includes(event.type)) {
    const seats = latest.seats.map((each) => ({ ...each, cut: null, cards_left: 0, played: [] }));
    return { ...view, seats, code: latest.code };
  }

  switch (event.type) {
    case "took_over":
      seat.name = event.name ?? seat.name;
      seat.kind = latest.seats[number]?.kind ?? seat.kind;
      return view;
    case "cut_for_deal":
      seat.cut = cards[0] ?? null;
      return { ...view, phase: "cut_for_deal" };
    case "dealt": {
      const size = cards.length || Math.max(...latest.seats.map(cardsKept));
      for (const each of view.seats) Object.assign(each, { cards_left: size, played: [] });
      if (view.you) Object.assign(view.you, { hand: cards, discards: [] });
      return {
        ...view,
        phase: "discard",
        dealer: number,
        starter: null,
        crib_size: 0,
        deal_number: event.deal_number ?? 0,
      };
    }
    case "discarded": {
      const kept = cardsKept(latest.seats[number] ?? seat);
      const thrown = view.you?.discard_count ?? Math.max(seat.cards_left - kept, 0);
      seat.cards_left -= thrown;
      return { ...view, crib_size: view.crib_size + thrown };
    }
    case "starter":
      return { ...view, phase: "play", starter: cards[0] ?? null };
    case "played":
      seat.cards_left -= 1;
      seat.played.push(...cards);
      return { ...view, pile: [...view.pile, ...cards], count: event.count ?? 0 };
    case "go":
      seat.said_go = true;
      return view;
    case "shown": {
      const show = { seat: number, source: event.source ?? "", cards, claimed: [], points: 0 };
      return { ...view, phase: "count", show };
    }
    case "claimed":
      return withCounted(view, combinations);
    case "scored": {
      const side = view.sides[seat.side];
      if (side && event.points) Object.assign(side, { back_peg: side.score, score: event.score });
      return view;
    }
    default:
      return view;
  }
}

/**
 * A spectator's events don't say how many cards were dealt or thrown, so that is judged by this.
 * @param {Schemas["Seat"]} seat
 */
const cardsKept = (seat) => seat.cards_left + seat.played.length;

/**
 * @param {View} view
 * @param {Combination[]} found
 * @returns {View}
 */
export function withCounted(view, found) {
  return {
    ...view,
    show: view.show && { ...view.show, claimed: [...view.show.claimed, ...found] },
  };
}

/**
 * The groups of a count that haven't been shown yet: all of them, if it was automatic.
 * @param {View} view
 * @param {GameEvent} event
 */
export function groupsToShow(view, event) {
  if (event.type !== "scored" || !view.show) return [];
  const shown = view.show.claimed.map(groupKey);
  return (event.combinations ?? []).filter((each) => !shown.includes(groupKey(each)));
}

/** @param {Combination} group */
export const groupKey = ({ kind, cards }) => `${kind} ${cards}`;

/**
 * @param {readonly Call[]} calls
 * @param {GameEvent} event
 * @returns {readonly Call[]}
 */
export function callsAfter(calls, { type, source, seat = 0, combinations = [] }) {
  if (type === "shown") return [];
  return source === "muggins" ? [...calls, { seat, groups: combinations.map(groupKey) }] : calls;
}
