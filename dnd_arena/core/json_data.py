"""Values as the plain data that users' own code works with."""

from typing import Any

from msgspec import json


def as_json_data(value: object) -> Any:
    """A new copy made of dicts, lists, text and numbers alone, as if read from JSON."""
    return json.decode(json.encode(value))
