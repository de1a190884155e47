from ..games.schemas.requests import MAX_TAG_LENGTH
from ..http import request_fields as f
from ..http.answer_fields import Answer, text
from ..http.paging import PageQuery
from ..http.periods import Moment


class MyGamesQuery(PageQuery):
    waiting = f.Flag(
        "Only the games that await you, or only those that don't. An invitation awaits you. An app "
        "is awaited when one of its guests is, or with `name`, when that seat is.",
        as_text=True,
    )
    status = f.choice("Only the games at this stage.", ("joining", "playing", "finished"))
    invited = f.Flag(
        "Only your unanswered invitations, or only the rest. For an app, those that it has sent.",
        as_text=True,
    )
    tag = f.line("Only the games with this very `tag`.", MAX_TAG_LENGTH)
    name = f.name("Only the games in which this name has a seat.")
    deadline_before = Moment("Only the games whose `deadline` is before this time.")
    wait = f.Whole(
        "Seconds to wait while the page is empty.", most=60, as_text=True, load_default=0
    )


class AccountStreamQuery(f.Request):
    ticket = f.text("From `/v1/me/ticket`, in place of `Authorization`.", 200)
    after = f.Whole("The `id` of the last message that you had.", as_text=True)
    tournaments = f.Flag(
        "Also send each tournament that invites you, as an event named `tournament`, whose `data` "
        "is a Tournament with empty lists. Its games come like any others.",
        as_text=True,
        load_default=False,
    )


class AccountTicket(Answer):
    ticket = text("For the stream's `ticket` parameter. It shows your cards: keep it secret.")
