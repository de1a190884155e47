"""The names and order of every stored field, found from the codecs that the store declares."""

import pkgutil
from importlib import import_module

from msgspec import inspect

from muggins_service import store
from muggins_service.model.players import Standing
from muggins_service.store.codec import Codec


def stored_layout():
    # A standing's fields are the names in a record's hash.
    layout = {"Standing": {"by": "name", "fields": list(Standing._fields)}}
    for module in pkgutil.iter_modules(store.__path__, f"{store.__name__}."):
        for value in vars(import_module(module.name)).values():
            if isinstance(value, Codec):
                describe(inspect.type_info(value._decoder.type), layout)
    return dict(sorted(layout.items()))


def describe(info, layout):
    inner = [*getattr(info, "types", ()), *getattr(info, "item_types", ())]
    inner += [getattr(info, part) for part in ("item_type", "value_type") if hasattr(info, part)]
    if isinstance(info, inspect.EnumType):
        layout[info.cls.__name__] = {"by": "name", "fields": [each.value for each in info.cls]}
    elif hasattr(info, "fields"):
        by = "position" if isinstance(info, inspect.NamedTupleType) else "name"
        layout[info.cls.__name__] = {"by": by, "fields": [each.encode_name for each in info.fields]}
        inner += [each.type for each in info.fields]
    for each in inner:
        describe(each, layout)
    return layout


def changed_types(saved, current):
    """Those whose saved values would now be misread."""
    return [name for name, old in saved.items() if not _reads(current.get(name), old)]


def _reads(new, old):
    if new is None or new["by"] != old["by"]:
        return False
    if old["by"] == "position":
        return new["fields"][: len(old["fields"])] == old["fields"]
    return set(old["fields"]) <= set(new["fields"])
