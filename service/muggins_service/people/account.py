"""An account. The database holds it, and Redis a copy while it is in use."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from ..common.ids import digest
from ..common.webhook import Webhook

PERSON, BOT, APP, VISITOR = KINDS = "person", "bot", "app", "visitor"
# The kinds whose names are their own. A visitor's is only a label.
REGISTERED = PERSON, BOT, APP


class Key(Struct, frozen=True):
    """One device's way into an account."""

    digest: bytes
    # With the next three, a repeat of the request that issued the key can be given the same one.
    previous_digest: bytes
    salt: str
    issued_at: int
    request_digest: bytes
    # A token that the key obtains has this number, and is good while some key has it. It is
    # random, since tickets are made from it and from a token that may have been ended.
    token_epoch: int
    device: str | None = None
    has_set_webhook: bool = False
    # The link that it has made to sign another device in, until that is used.
    link_digest: bytes = b""
    link_expires_at: int = 0

    @property
    def id(self) -> str:
        return digest(self.digest.hex())[:8].hex()


class Secrets(Struct, frozen=True, omit_defaults=True):
    """The ways back into an account. They are never copied to Redis."""

    password_hash: str | None = None
    # False if a key alone set it while there was a recovery code, as a thief could have.
    is_password_proven: bool = False
    recovery_digest: bytes | None = None
    # The folded name when the code was issued, so that a thief gains nothing by changing it.
    recovery_name: str | None = None


class Player(Struct, frozen=True, omit_defaults=True):
    """An account of any kind."""

    id: str
    name: str
    kind: str
    created_at: int
    # The oldest first.
    keys: tuple[Key, ...]
    # Counts its changes.
    version: int = 0
    blocked: tuple[str, ...] = ()
    webhook: Webhook | None = None
    # While it is being erased. Its keys no longer work, and the name is not yet free.
    is_closed: bool = False
    is_banned: bool = False
    secrets: Secrets = Secrets()
    # For an app: what the operator has multiplied its limits by.
    allowance: int | None = None
    # The key that the present request came with. It is not stored.
    key_in_use: Key | None = None

    @property
    def is_app(self) -> bool:
        return self.kind == APP

    @property
    def is_visitor(self) -> bool:
        return self.kind == VISITOR

    @property
    def key(self) -> Key:
        assert self.key_in_use is not None
        return self.key_in_use

    def key_with(self, key_digest: bytes) -> Key | None:
        """Comparing digests of long secrets tells a stranger nothing by its time."""
        return next((key for key in self.keys if key.digest == key_digest), None)

    def with_keys(self, keys: Iterable[Key]) -> "Player":
        """A webhook ends with the key that set it, whose holder may have been a thief."""
        kept = tuple(keys)
        has_webhook = any(key.has_set_webhook for key in kept)
        return replace(self, keys=kept, webhook=self.webhook if has_webhook else None)

    def with_key_changed(self, key: Key, **changes: object) -> "Player":
        keys = (replace(x, **changes) if x.digest == key.digest else x for x in self.keys)
        return replace(self, keys=tuple(keys))


def key_prefix(account_id: str) -> str:
    """The part of an account's keys and tickets that says whose they are."""
    return account_id[:32]
