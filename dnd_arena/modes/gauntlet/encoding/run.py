"""Encodes a whole run as numbers. Its first actions and parts are those of a bout."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import prod
from typing import get_args

from dnd_arena.core.encoding import Encoding, filled, one_hot, packed
from dnd_arena.core.ruleset import Outcome
from dnd_arena.modes.gauntlet.encoding.bout import (
    BOUT_ACTIONS,
    BOUT_PARTS,
    bout_picture,
    fighter_parts,
    intent_numbers,
    numbered_choices,
    observe_bout,
)
from dnd_arena.modes.gauntlet.rules import actions as kinds
from dnd_arena.modes.gauntlet.rules.actions import Action
from dnd_arena.modes.gauntlet.rules.bout import Bout
from dnd_arena.modes.gauntlet.rules.foes import TIERS, Foe
from dnd_arena.modes.gauntlet.rules.items import ArmorWare, Perk, Ware, WeaponWare, strike_of
from dnd_arena.modes.gauntlet.rules.offers import CHOICES
from dnd_arena.modes.gauntlet.rules.round import Fighter
from dnd_arena.modes.gauntlet.rules.ruleset import treatments
from dnd_arena.modes.gauntlet.rules.setup import BOUTS, MAX_SCHOOLS, Content, Named
from dnd_arena.modes.gauntlet.rules.state import Phase, State

MAX_WARES = 10  # three wares of each kind, and a ghost's weapon
POINTS_IN_A_REWARD = 1000
_ID_BITS = 8
_PERK = 9 + _ID_BITS
# Each kind of action gets a block of numbers, and these are the first of each block.
YIELD, LEAVE_SAND, ENLIST, CHALLENGE, DARE, BUY, HEAL, REWARD, _COUNT = accumulate(
    (BOUT_ACTIONS, 1, 1, MAX_SCHOOLS * CHOICES, CHOICES, CHOICES, MAX_WARES, 2, CHOICES)
)
RUN_PARTS = {
    "phase": (len(get_args(Phase)),),
    "run": (8,),
    "owned": (2**_ID_BITS,),
    "boss": (12,),
    "dare": (2, _PERK),
    "offers": (CHOICES, 12),
    "market": (MAX_WARES, _PERK),
    "rewards": (CHOICES, _PERK),
    "schools": (MAX_SCHOOLS, _PERK),
    "rolls": (CHOICES, 3),
}
_NO_FOE = filled((sum(map(prod, list(BOUT_PARTS.values())[2:])),))


class RunEncoding(Encoding[State, Action]):
    """Encodes a whole run as an episode, whose worth is the score."""

    action_count = _COUNT
    parts = BOUT_PARTS | RUN_PARTS

    def __init__(self) -> None:
        self._content: Content | None = None
        self._rows: dict[Perk, bytes] = {}
        self._ids: dict[tuple[type, str], int] = {}
        self._in_bout: Fighter | None = None
        self._bout_run_parts = b""

    def numbered(self, state: State, actions: Sequence[Action]) -> dict[int, Action]:
        if state.phase != "bout":
            return {_number(state, action): action for action in actions}
        assert isinstance(state.bout, Bout)
        yields = {YIELD: actions[-1]} if isinstance(actions[-1], kinds.Yield) else {}
        return numbered_choices(state.bout) | yields

    def observe(self, state: State, seat: int) -> list[bytes]:
        bout = state.bout
        if state.phase == "bout" and isinstance(bout, Bout):
            # Only the bout changes until it ends. Each bout has a `Fighter` object of its own.
            if bout.fighter is not self._in_bout:
                self._in_bout = bout.fighter
                self._bout_run_parts = self._run_parts(state, bout.fighter)
            return [*observe_bout(bout), self._bout_run_parts]
        fighter = bout.fighter if isinstance(bout, Bout) else state.gladiator.fighter()
        hp = packed((bout or state.gladiator).hp / 50)
        return [hp, fighter_parts(fighter), _NO_FOE, self._run_parts(state, fighter)]

    def picture(self, state: State) -> list[str]:
        gladiator, heading = state.gladiator, f"Bout {max(state.number, 1)} of {BOUTS}"
        lines = [f"{heading} ({state.phase}): {state.gold} gold, score {state.score}"]
        if isinstance(state.bout, Bout):
            return [*lines, *bout_picture(state.bout)]
        lines.append(f"You: {gladiator.hp}/{gladiator.max_hp} hp, level {gladiator.level}")
        choices: dict[str, dict[str, Sequence[Named]]] = {
            "enlisting": {"Schools": state.setup.content.schools},
            "gate": {"Foes": state.offers, "Market": state.stock},
            "talent": {"Talents": state.talents},
            "trophy": {"Trophies": state.trophies},
        }
        for label, things in choices[state.phase].items():
            lines.append(f"{label}: {', '.join(thing.name for thing in things)}")
        return lines

    def worth(self, state: State, outcome: Outcome | None, seat: int) -> float:
        return state.score / POINTS_IN_A_REWARD if state.history else 0.0

    def _run_parts(self, state: State, fighter: Fighter) -> bytes:
        """Returns the part of the observation that describes the run, as packed numbers."""
        self._use(state.setup.content)
        phase, gladiator, dare, row = state.phase, state.gladiator, state.dare, self._packed_perk
        run = packed(
            state.number / BOUTS,
            state.setup.tier / TIERS,
            state.gold / 100,
            state.setup.surgeon_price / 10,
            gladiator.level / 10,
            state.experience / 50,
            gladiator.rest / 10,
            state.has_yielded,
        )
        owned = bytearray(filled(RUN_PARTS["owned"]))
        for perk in () if phase == "enlisting" else gladiator.perks:
            start = 4 * self._id(perk)
            owned[start : start + 4] = _ONE
        shown = {"boss": [_foe(fighter, state.boss)] if state.boss else []}
        if phase == "enlisting":
            shown["schools"] = list(map(row, state.setup.content.schools))
            shown["rolls"] = [packed(*(score / 20 for score in roll)) for roll in state.rolls]
        elif phase in ("talent", "trophy"):
            # The next gate is drawn by now, but a player does not see it yet.
            shown["rewards"] = list(map(row, _rewards(state)))
        elif dare:
            shown["dare"] = [row(dare.handicap), row(dare.prize)]
        if phase == "gate":
            shown["offers"] = [_foe(fighter, foe) for foe in state.offers]
            shown["market"] = list(map(row, state.stock))
        rest = [
            filled(RUN_PARTS[name], *shown[name]) if name in shown else empty
            for name, empty in _EMPTY.items()
        ]
        return b"".join([_PHASES[phase], run, owned, *rest])

    def _use(self, content: Content) -> None:
        if content is not self._content:
            # Schools come last, since a side that names one has no others in its content.
            gear = (*content.weapons, *content.armors)
            perks = (*content.rewards, *gear, *content.handicaps, *content.schools)
            self._ids = {(type(perk), perk.name): place for place, perk in enumerate(perks, 1)}
            self._content, self._rows = content, {}

    def _id(self, perk: Perk) -> int:
        return self._ids.get((type(perk), perk.name), 0) % (1 << _ID_BITS)

    def _packed_perk(self, perk: Perk) -> bytes:
        if perk not in self._rows:
            self._rows[perk] = packed(
                1,
                perk.price / 100 if isinstance(perk, Ware) else 0,
                strike_of(perk.weapon) / 10 if isinstance(perk, WeaponWare) else 0,
                perk.armor.bonus / 10 if isinstance(perk, ArmorWare) else 0,
                *(amount / 10 for amount in (perk.hp, perk.damage, perk.rest)),
                perk.stamina / 3,
                perk.trick is not None,
                *(self._id(perk) >> bit & 1 for bit in range(_ID_BITS)),
            )
        return self._rows[perk]


_ONE = packed(1)
_PHASES = {phase: packed(*one_hot(get_args(Phase), phase)) for phase in get_args(Phase)}
_EMPTY = {name: filled(shape) for name, shape in list(RUN_PARTS.items())[3:]}


def _rewards(state: State) -> Sequence[Perk]:
    return state.trophies if state.phase == "trophy" else state.talents


def _number(state: State, action: Action) -> int:
    """Returns the number that stands for an action outside a bout."""
    match action:
        case kinds.Enlist(school, roll):
            return ENLIST + _place(state.setup.content.schools, school) * CHOICES + roll
        case kinds.Challenge(foe, dare):
            return (DARE if dare else CHALLENGE) + _place(state.offers, foe)
        case kinds.Buy(item):
            return BUY + _place(state.stock, item)
        case kinds.Heal(hp):
            return HEAL + (hp == treatments(state)[-1])
        case kinds.Learn(name) | kinds.TakeTrophy(name):
            return REWARD + _place(_rewards(state), name)
    assert isinstance(action, kinds.LeaveSand)
    return LEAVE_SAND


def _place(things: Sequence[Named], name: str) -> int:
    return [thing.name for thing in things].index(name)


@lru_cache(maxsize=1024)
def _foe(fighter: Fighter, foe: Foe) -> bytes:
    """Packs a foe's own numbers, and the means of its intents' numbers."""
    rows = [intent_numbers(fighter, intent) for intent in foe.intents]
    means = (sum(column) / len(rows) for column in zip(*rows, strict=True))
    return packed(foe.hp / 50, foe.gold / 100, foe.experience / 10, foe.fury / 10, *means)
