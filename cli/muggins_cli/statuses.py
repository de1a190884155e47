"""Exit statuses. click itself gives 1 for a ClickException and 2 for a UsageError."""

SERVICE_FAILED = 1
UNREADABLE = 2
BOT_FAILED = 3
DOES_NOT_MATCH = 3
CANNOT_BE_CHECKED = 4
INTERRUPTED = 130
