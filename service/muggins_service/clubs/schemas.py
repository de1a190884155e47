from ..http import request_fields as f
from ..http.answer_fields import Answer, flag, many, one, text, time, word
from ..results.corrections import CHANGES
from ..results.leagues import HELPER, MEMBER, OWNER, ROLES
from ..results.schemas import HistoryRow
from .finding import READER


class Club(Answer):
    id = text("It is accepted wherever the club's name is.")
    name = text()
    owner = text(
        "The name of the account that owns it. Null for home's, or if none does.", null=True
    )
    home = flag("Whether it is home's.")
    role = word((OWNER, HELPER, MEMBER, READER), "Yours. At home, you own home's clubs.")
    link = text("While it is published: anyone can read it by giving this as `club`.", null=True)


class Clubs(Answer):
    items = many(Club)
    next_cursor = text("The `cursor` for the next page; null on the last.", null=True)


class ClubChangeRequest(f.Request):
    published = f.Flag("True gives it a `link`. False ends that link for good.", required=True)


class Member(Answer):
    id = text()
    name = text()
    kind = word(("guest", "visitor", "person", "bot"))
    role = word(
        ROLES, "An `outsider` came from the lobby, or has left. The last two have no rights."
    )
    ref = text("Shown to those who run the club, for a guest who has one.", null=True)


class Members(Answer):
    items = many(Member)
    next_cursor = text("The `cursor` for the next page; null on the last.", null=True)


class Correction(Answer):
    change = word(CHANGES)
    corrected_at = time()
    by = text("The name of the account that made it, if one did.", null=True)
    before = one(HistoryRow, "The result as it was.")
    now = one(HistoryRow, "As it is today. Null if it is void.", null=True)


class Corrections(Answer):
    items = many(Correction)
    next_cursor = text("The `cursor` for the next page; null on the last.", null=True)


class RoleRequest(f.Request):
    role = f.choice(
        "A helper runs tournaments, enters results, and inherits the club.",
        (HELPER, MEMBER),
        required=True,
    )


class MergeRequest(f.Request):
    into = f.text("The `id` of the member who gets their results.", 20, required=True)
