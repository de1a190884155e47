"""One stacked deal, in which Bob deals, and the moves that lead to each of its phases.

Ann pegs 3 and Bob 2. Her hand is worth 8, his 12, and his crib 5.
"""

HANDS = [["4H", "5C", "6S", "KH", "9C", "2D"], ["TD", "TS", "9H", "8C", "AC", "3D"]]
SETUP = {"dealer": 1, "deals": [{"hands": HANDS, "starter": "7D"}]}
PLAY = [(0, "KH"), (1, "TD"), (0, "4H"), (1, "go"), (0, "6S")]
PLAY += [(1, "TS"), (0, "5C"), (1, "9H"), (1, "8C")]


def at_discard(api, **rules):
    return api.create("Ann", "Bob", rules={"preset": "classic", **rules}, setup=SETUP)


def at_play(api, turns=0, **rules):
    players = at_discard(api, **rules)
    for player, hand in zip(players, HANDS, strict=True):
        player.move("discard", cards=hand[4:])
    players[0].move("cut")
    for seat, card in PLAY[:turns]:
        if card == "go":
            players[seat].move("go")
        else:
            players[seat].move("play", card=card)
    return players


def at_count(api, **rules):
    return at_play(api, len(PLAY), **rules)
