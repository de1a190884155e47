from marshmallow import ValidationError, validates_schema

from muggins_engine import RULE_VALUES

from ..common import Json
from ..games.schemas.answers import AccountWebhook, Rating
from ..games.schemas.requests import PoolQuery, ProofRequest
from ..http import request_fields as f
from ..http.answer_fields import Answer, flag, many, number, one, text, time, whole, word
from ..http.paging import PageQuery
from ..people.account import KINDS, PERSON, VISITOR
from ..results.skill import TREND_GAMES
from .profiles import MAX_HISTORY

MAX_BLOCKED = 200
_THOSE_WHO_SIT = ("person", "bot")


class DeviceRequest(f.Request):
    device = f.line("What to call this key in `/v1/me/keys`.", 60)


class RegisterRequest(DeviceRequest):
    name = f.name(
        "Unlike any that is registered or the house's. A visitor's can be any.", required=True
    )
    kind = f.choice(
        "A `person` unless given. A `bot` is a program that plays. An `app` is a server that runs "
        "games for its own users, and never sits. A `visitor` has results and games of its own, "
        "but its name is only a label.",
        KINDS,
    )
    password = f.new_password("With which to sign in on other devices.")

    @validates_schema
    def _check_together(self, asked: Json, **_: object) -> None:
        if asked.get("kind") == VISITOR and "password" in asked:
            raise ValidationError("is not for a visitor, who has no name to sign in by", "password")


class SignInRequest(DeviceRequest):
    """A `name` and its `password`, a `name` and its `recovery_code`, or a `link`."""

    name = f.name("The account's.")
    password = f.password("The account's.")
    recovery_code = f.recovery_code("It ends all other keys, and the answer has a new code.")
    new_password = f.new_password("With `recovery_code`: for a password that is forgotten.")
    link = f.parsed(str.strip, "From `POST /v1/me/link`, on a device that is signed in.")

    @validates_schema
    def _check_together(self, asked: Json, **_: object) -> None:
        if len(asked.keys() & {"password", "recovery_code", "link"}) != 1:
            raise ValidationError("must have one of password, recovery_code and link")
        if "link" not in asked and "name" not in asked:
            raise ValidationError("is required", "name")
        if "new_password" in asked and "recovery_code" not in asked:
            raise ValidationError("goes with recovery_code", "new_password")


def _check_true(value: bool) -> None:
    """Not marshmallow's `Equal`, of which client generators would make an enum."""
    if not value:
        raise ValidationError("must be true; tokens and tickets always end with the key")


class NewKeyRequest(f.Request):
    revoke_tokens = f.Flag(
        "It can only be true, and may be left out: tokens and tickets always end with the key.",
        validate=_check_true,
    )


class PlayerKey(Answer):
    name = text()
    kind = word(KINDS)
    key = text("Shown only here. Keep it secret.")
    id = text("The key's, in `/v1/me/keys`.")
    recovery_code = text(
        "Only if this request made one, and shown only here. It opens the account once, so keep it "
        "apart from the key.",
        null=True,
    )


class LinkRequest(f.Request):
    qr_prefix = f.line(
        "Get a QR code of this and then the `link`: your page's URL, to the `#`.", 300
    )


class DeviceLink(Answer):
    link = text("A secret for `POST /v1/keys`. In a URL, put it after the `#`.")
    expires_at = time()
    qr = many(
        text(),
        "With `qr_prefix`: the code's rows, margin included, in which `1` is a dark square.",
        optional=True,
    )


class AccountKey(Answer):
    """One of an account's keys."""

    id = text()
    device = text("What it was called when it was issued.", null=True)
    created_at = time()
    current = flag("Whether it is the key that asks.")


class AccountKeys(Answer):
    items = many(AccountKey, "The oldest first.")


class AccountChangeRequest(ProofRequest):
    name = f.name("A new name. It shows in all your games and results, and the old one is freed.")
    kind = f.choice("Makes a visitor a registered person, with all its results.", (PERSON,))
    password = f.new_password("A new password. If you had one, your other keys end.")
    new_recovery_code = f.Flag("Get a recovery code, in place of any that you have.")
    blocked = f.Items(
        f.name(""),
        "Names that you are never seated with. It replaces the list.",
        0,
        MAX_BLOCKED,
    )


class Account(Answer):
    name = text()
    kind = word(KINDS)
    created_at = time()
    rating = one(Rating, "In the pool of `deal`. Null for an app or a visitor.", null=True)
    blocked = many(text(), "Names that you are never seated with.")
    webhook = one(AccountWebhook, null=True)
    has_password = flag()
    has_recovery_code = flag()
    recovery_code = text("Only if this request made one, and shown only here.", null=True)


class PlayersQuery(PageQuery, PoolQuery):
    name = f.name("Only names that begin with this.")
    kind = f.choice("Only people, or only bots.", _THOSE_WHO_SIT)
    online = f.Flag("Only those who are online, or only those who aren't.", as_text=True)


class RegisteredPlayer(Answer):
    name = text()
    kind = word(_THOSE_WHO_SIT)
    created_at = time()
    rating = one(Rating, "In the pool of `deal`.")
    online = flag("Whether their key holds a stream or a long poll open.")


class PlayerList(Answer):
    items = many(RegisteredPlayer)
    next_cursor = text("The `cursor` for the next page; null on the last.", null=True)


class RatingPoint(Answer):
    at = time("When a rated game ended.")
    value = number("The rating after it.")
    skill = whole(
        "In that game, as in its analysis. Null for a few seconds, and if it ended before a show.",
        null=True,
    )
    skill_trend = number(f"The mean of the last {TREND_GAMES} up to then.", null=True)


class PoolRating(Rating):
    deal = word(RULE_VALUES["deal"], "Each has a pool of ratings.")
    skill = number(f"The mean Skill of the latest {TREND_GAMES} games that have one.", null=True)
    history = many(
        RatingPoint, f"The oldest first, of the player's last {MAX_HISTORY} rated games."
    )


class Profile(Answer):
    name = text()
    kind = word(_THOSE_WHO_SIT)
    created_at = time()
    online = flag("Whether their key holds a stream or a long poll open.")
    games = whole("Rated ones, in all pools.")
    wins = whole("Of those.")
    losses = whole("Of those.")
    ratings = many(PoolRating, "For each pool in which they have finished a rated game.")
