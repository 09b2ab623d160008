"""What an online match says besides its moves: the deadline, and who is away."""

import math
from typing import NamedTuple

from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import clip
from dnd_arena.modes.tactics.online.client import Client, Phase

HOST_STOPPED = "The host has stopped the server."

_URGENT_SECONDS = 15
_NAME_WIDTH = 16


class Status(NamedTuple):
    """A clock and a notice. Between them they show one time: the one that runs out first."""

    clock: Text = ""
    notice: Text = ""


def status_of(client: Client, plain: bool) -> Status:
    if client.phase is Phase.RECONNECTING:
        stopped = f"{HOST_STOPPED} Play goes on if it starts again."
        lost = "Connection lost. Reconnecting."
        return Status(notice=Role.WARNING(stopped if client.host_stopped else lost))
    match, to_move = client.match, client.seconds_left()
    if match is None or match.decision is None or to_move is None:
        return Status()
    clock = _clock(to_move, match.decision.seat == client.seat, plain)
    away = [(left, seat) for seat in (0, 1) if (left := client.seconds_to_return(seat)) is not None]
    if not away:
        return Status(clock)
    to_return, seat = min(away)
    name = short_name(Role.WARNING(match.setup.players[seat]))
    if to_move < to_return:
        return Status(clock, (name, Role.WARNING(" is away.")))
    return Status("", (name, Role.WARNING(f" is away, and forfeits in {_time(to_return, plain)}.")))


def short_name(name: Text) -> Text:
    return clip(name, _NAME_WIDTH)


def _clock(seconds: float, ours: bool, plain: bool) -> Text:
    if plain and seconds > 2 * _URGENT_SECONDS:
        return ""
    if ours and seconds <= _URGENT_SECONDS:
        return Role.BAD(f"{_time(seconds, plain)} left!")
    return Role.MUTED(f"{_time(seconds, plain)} left")


def _time(seconds: float, plain: bool) -> str:
    if plain:  # every change is a new line there
        step = 10 if seconds <= 10 else 30
        return f"under {max(math.ceil(seconds / step), 1) * step} seconds"
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"
