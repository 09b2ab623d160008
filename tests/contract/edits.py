"""Changing one part of a JSON value."""

import json
import operator
from functools import reduce

# fmt: off
ODD_VALUES = [
    None, True, -5, -1, 0, 1, 2, 7, 99, 10**6, 2**63, 1.5, "", " ", "x", "\x1b[2J", "x" * 3000,
    [], [0, 0], {},
]
# fmt: on


def places(value, path=()):
    """The path to every part of a JSON value."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


def value_at(value, path):
    return reduce(operator.getitem, path, value)


def with_edit(whole, path, value):
    """The JSON text of `whole`, with `value` at the path."""
    edited = json.loads(json.dumps([whole]))
    value_at(edited, (0, *path)[:-1])[(0, *path)[-1]] = value
    return json.dumps(edited[0])
