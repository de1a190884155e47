"""Small things that any folder may use. Nothing here touches Flask or Redis."""

from typing import Any

Json = dict[str, Any]
