"""Reading an action that users' code gives as a dict, in the form that a record has."""

import operator
from difflib import get_close_matches
from functools import cache
from typing import Any

import msgspec

from dnd_arena.core.errors import IllegalActionError
from dnd_arena.core.json_data import as_json_data
from dnd_arena.core.record import action_union
from dnd_arena.core.ruleset import AnyRuleset, Decision
from dnd_arena.core.text import single_line

# The hook admits numpy's integers, and raises TypeError for anything else.
_encode = msgspec.json.Encoder(enc_hook=operator.index).encode


def legal_action(rules: AnyRuleset, decision: Decision[Any], given: object) -> Any:
    """The action that a dict stands for. Raises IllegalActionError unless `decision` lists it."""
    try:
        action = _action_decoder(rules).decode(_encode(given))
    except (msgspec.MsgspecError, TypeError, ValueError, OverflowError, RecursionError):
        raise _illegal(decision, given) from None
    # The decoder skips keys that it does not know, and a misspelt one must not pass for a default.
    known = isinstance(given, dict) and given.keys() <= _keys(action.__class__)
    if known and action in decision.actions:
        return action
    raise _illegal(decision, given)


@cache
def _action_decoder(rules: AnyRuleset) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(action_union(rules))


@cache
def _keys(kind: Any) -> frozenset[str]:
    return frozenset({"type", *kind.__struct_encode_fields__})


def _illegal(decision: Decision[Any], given: object) -> IllegalActionError:
    shown = single_line(repr(given))[:200]
    legal = [repr(action) for action in as_json_data(tuple(decision.actions))]
    near = get_close_matches(shown, legal, n=1)
    hint = f"nearest: {near[0]}" if near else f"one that is: {legal[0]}"
    return IllegalActionError(f"{shown} is not a legal action for seat {decision.seat} ({hint})")
