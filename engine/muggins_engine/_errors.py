"""What the engine refuses."""


class IllegalMove(Exception):
    """The game refuses a move as it stands. `code` is stable; `detail` says what to do instead."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class InvalidSetup(ValueError):
    """A setup that no game could start from. `field` is a dotted path within it."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(field, message)
        self.field = field
        self.message = message

    def __str__(self) -> str:
        return f"{self.field}: {self.message}"
