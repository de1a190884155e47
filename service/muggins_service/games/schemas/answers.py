"""What clients get back about a game."""

from muggins_engine import HAND_KINDS, PHRASES, RULE_VALUES, SOURCES, Phase

from ...common.webhook import MESSAGE_TYPES
from ...http.answer_fields import (
    ACTIONS,
    Answer,
    card,
    cards,
    flag,
    json_object,
    many,
    number,
    one,
    text,
    time,
    whole,
    word,
    written_cards,
)
from ..options import ON_TIMEOUT
from ..table import EVENT_TYPES, REASONS, WINS


class Rules(Answer):
    preset = word(RULE_VALUES["preset"])
    deal = word(RULE_VALUES["deal"])
    target = whole("The score that wins.")
    crib_flush = whole("The fewest cards in a crib flush.")
    muggins = flag("Whether opponents may take the points that a count missed.")
    lurch = word(RULE_VALUES["lurch"])
    next_dealer = word(RULE_VALUES["next_dealer"], "Who deals first in a rematch.")
    concession = word(RULE_VALUES["concession"], "Whether resigning or timing out can be a skunk.")


class Auto(Answer):
    """The moves that the service makes for a seat."""

    cut = flag()
    go = flag()
    count = flag()
    play = flag()


class Combination(Answer):
    kind = word((*HAND_KINDS, "thirty_one", "heels", "go", "last_card"))
    cards = cards()
    points = whole()
    say = text("When a count is pegged: this step of it, such as “Fifteen four”.", optional=True)
    written = written_cards()


class Clock(Answer):
    seconds = whole("The time for each decision.")
    on_timeout = word(ON_TIMEOUT)
    remind_before = whole("Seconds, if a reminder was asked for.", optional=True)
    join_seconds = whole("How long after `created_at` the seats must be full.", optional=True)


class Allow(Answer):
    hints = flag()
    auto_count = flag()


class WebhookEvents(Answer):
    events = many(word(MESSAGE_TYPES))


class AccountWebhook(Answer):
    url = text()
    events = many(word(MESSAGE_TYPES), "Null for the usual ones.", null=True)


class Rating(Answer):
    """On Elo's scale: 100 points ahead wins about 64% of games."""

    value = number("A newcomer's is 1500, as is `club`'s.")
    deviation = number(
        "The standard deviation of `value`. 0 for a house bot, whose value is fixed."
    )
    games = whole("The rated games behind it.")
    provisional = flag("Whether it is still too unsure to rank by.")


class Seat(Answer):
    name = text("Null while the seat is open.", null=True)
    kind = word(("person", "bot"), "`bot` is a house bot or a bot's account.", null=True)
    bot = text("Which house bot sits here, if one does.", null=True)
    verified = flag("Whether the seat is a registered player's, taken with their key or invited.")
    ref = text("Shown to an app, for a guest to whom it gave one.", optional=True)
    rating = one(Rating, "In a rated game: as it was at the start.", null=True)
    invited = flag("Whether its player has yet to accept.")
    left = flag("Whether its player has left the finished game. A rematch has the seat open.")
    away = flag("Whether the game has waited on it for `away_seconds`, with no sign of life.")
    stands_in_for = text("The person whose cards this house bot took over in play.", null=True)
    offers_rematch = flag("Whether its player has asked the host for another game.")
    side = whole("An index into `sides`.")
    cut = card("The seat's latest cut for deal.", null=True)
    cards_left = whole("Cards not yet discarded or played.")
    played = cards("In order, for the whole deal.")
    said_go = flag("Since the count was last reset.")


class Side(Answer):
    score = whole("The front peg.")
    back_peg = whole("The score before the side last pegged.")
    series = whole("Games won among these people, here and in earlier games. A skunk is two.")
    series_wins = whole("The same, with a skunk counted as one.")


class Show(Answer):
    """The hand or crib that is being counted."""

    seat = whole("The counter.")
    source = word(("hand", "crib"))
    cards = cards("Without the starter.")
    claimed = many(Combination, "So far, by anyone.")
    points = whole("Found by the seat now acting, and not yet pegged.")


class You(Answer):
    """What only this seat sees."""

    seat = whole()
    hand = cards("Not yet discarded or played.")
    discards = cards()
    actions = many(
        word((*ACTIONS, "accept", "decline")),
        "What the game awaits from this seat, by route name. It may be nothing.",
    )
    playable = cards("Empty off turn.")
    discard_count = whole("How many cards a seat discards in this game.")
    auto = one(Auto)
    mutes = many(whole(), "The seats whose phrases you don't hear.")


class Result(Answer):
    winner = whole("A side; null if the game was abandoned.", null=True)
    reason = word(REASONS)
    by = many(whole(), "The seats that resigned, declined, or were late or away.")
    scores = many(whole(), "By side.")
    kind = word(WINS, null=True)
    games_won = whole("What the win is worth.")
    seed = text("The secret behind every shuffle. Its SHA-256 is the game's `commitment`.")
    entropy = text("What the seats added to the shuffle, joined by commas.")
    counted = flag(
        "Whether the game went into the viewer's results: record, history and standings. For a "
        "spectator, or an app that names no seat, whether it went into anyone's."
    )


class View(Answer):
    """A game as one seat, or a spectator, sees it. It is enough to draw the table."""

    id = text()
    seq = whole("The number of the latest event.")
    phase = word(Phase)
    code = text("While a seat is open. Spectators see it only in a public game.", null=True)
    code_length = whole()
    practice = flag("Whether the game had a `setup`.")
    public = flag("Whether the lobby lists the game while it has an open seat.")
    recorded = flag("Whether the game can enter the records. False if it had a `setup`.")
    rated = flag("Whether the result moves the players' ratings.")
    tournament_id = text("The tournament that the game is part of.", null=True)
    club = text(
        "The name of the club that keeps its result. Always null for a spectator.", null=True
    )
    club_id = text("That club's `id`, wherever `club` is not null.", optional=True)
    app = text("The name of the app that hosts the game, if one does.", null=True)
    tag = text("Always null for a spectator.", null=True)
    metadata = json_object("Always null for a spectator.", null=True)
    clock = one(Clock, null=True)
    allow = one(Allow)
    on_leave = text("`resign`, or the house bot that takes over from someone who leaves.")
    away_seconds = whole(
        "How long a seat may keep the game waiting before it is `away`.", null=True
    )
    first_dealer = whole("The seat that was chosen to deal first; null if they cut.", null=True)
    webhook = one(WebhookEvents, "If its `events` were chosen. Not for spectators.", optional=True)
    rules = one(Rules)
    seats = many(Seat, "Clockwise.")
    sides = many(Side)
    deal_number = whole("0 before the first deal.")
    dealer = whole("Null before the first deal.", null=True)
    starter = card(null=True)
    crib_size = whole()
    count = whole("The running count of the play.")
    pile = cards("Played since the count was last reset.")
    show = one(Show, "In the phases `count` and `muggins`.", null=True)
    waiting_on = many(whole(), "The seats that have a decision to make.")
    you = one(You, "Null for a spectator, and for an app that names no seat.", null=True)
    deadline = time("When the present decision times out, in a game with a clock.", null=True)
    join_by = time("While joining, with `join_seconds`: when the game is abandoned.", optional=True)
    created_at = time()
    finished_at = time(null=True)
    expires_at = time(
        "When an unfinished game is abandoned, unless something happens first; or when a finished "
        "one is deleted, which is a hundred years on if it is kept for good."
    )
    commitment = text("The SHA-256 of the seed; null if `setup` gave the seed.", null=True)
    result = one(Result, null=True)
    previous_id = text("The game that this one is a rematch of.", null=True)
    rematch_id = text("The game that followed this one.", null=True)


class Event(Answer):
    """One thing that happened. The fields that its `type` doesn't use are left out."""

    seq = whole("1, 2, … with no gaps, and the same for every viewer.")
    type = word(EVENT_TYPES)
    at = time()
    say = text(
        "A sentence to show or speak. It holds players' names: treat it as plain text. "
        "A right-to-left name is set between U+200E U+2068 and U+2069. "
        "It is empty if the request asked to `omit` it, and for a phrase that you have muted."
    )
    seat = whole("Who acted or scored; the dealer in `dealt`.", optional=True)
    cards = cards("In `dealt` and `discarded`, only the viewer's own.", optional=True)
    count = whole("The running count after `played`.", optional=True)
    source = word(SOURCES, optional=True)
    combinations = many(Combination, optional=True)
    points = whole("In full, even where the score stops at the target.", optional=True)
    score = whole("The side's new score.", optional=True)
    position = whole("Where the deck was cut, in `cut_for_deal` and `starter`.", optional=True)
    deal_number = whole(optional=True)
    game_id = text("The next game, in `rematch`.", optional=True)
    phrase = word(PHRASES, "In `said`, unless you have muted that seat.", optional=True)
    name = text(
        "Whom it is about, in events of a seat's holder, such as `left` and `took_over`.",
        optional=True,
    )
    reason = text("In `declined`: the player's own words, if any.", null=True, optional=True)


class Update(Answer):
    """The game after every bot and automatic move, and the events that were asked for or made."""

    game = one(View)
    events = many(Event)


class CreatedGame(Update):
    tokens = many(
        text(null=True), "By seat; null for bots, invitations and open seats. Keep them secret."
    )


class JoinedGame(Update):
    token = text("This seat's credential. Keep it secret.")


class Games(Answer):
    items = many(View)
    next_cursor = text("The `cursor` for the next page; null on the last.", null=True)


class SidePoints(Answer):
    """A side's points by source."""

    heels = whole()
    play = whole()
    go = whole()
    last_card = whole()
    hand = whole()
    crib = whole()
    muggins = whole()
    missed = whole("Points in the side's hands and cribs that nobody found.")


class GameResult(Result):
    sides = many(SidePoints)
