"""The conditions that an effect can name, such as `pair`, `attack 1-3` or `not bloodied`.

A condition is tested on one placing of the dice, or on numpy arrays of every placing at once. So
the tests here use arithmetic and comparisons only.
"""

import re
from collections.abc import Callable, Collection
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose_name, quoted

_ENDLESS = 9999
_FORM = re.compile(
    r"(?:(?:if|when|while|with) )?(?P<negated>not )?(?:you )?"
    r"(?P<subject>[a-z _-]+?)(?: (?P<parity>odd|even)|"
    r" (?P<low>\d{1,3})(?: ?(?:-|\u2013|to) ?(?P<high>\d{1,3}))?(?P<percent> ?%)?(?P<up> ?\+)?)?"
)
_WHY_NOT = (
    "A condition can test only the dice as placed, what they do, stamina, health, poison and the "
    "last round's hit: the exact solver remembers nothing else"
)


class Stage(IntEnum):
    """The point in a round at which the subject of a condition becomes known."""

    BEFORE = 0  # known before the dice are placed
    PLACED = 1
    COMPARED = 2  # known once the dice are compared with the intent's numbers
    COUNTED = 3  # known once the strikes are added up


class Subject(NamedTuple):
    """The thing that a condition tests. If its words hold `{}`, it is a number with a range."""

    words: str
    stage: Stage
    dice: str  # the places that decide it: "a", "d" and "k" for attack, defence and keep
    # It is called with the round's facts and a function that tests a number against the range.
    test: Callable[[Any, Callable[[Any], Any]], Any]


def _flag(words: str, stage: Stage, dice: str, test: Callable[[Any], Any]) -> Subject:
    return Subject(words, stage, dice, lambda facts, _: test(facts))


def _number(words: str, stage: Stage, dice: str, number: Callable[[Any], Any]) -> Subject:
    return Subject(words, stage, dice, lambda facts, within: within(number(facts)))


def _pair(f: Any) -> Any:
    return (f.attack == f.defence) | (f.attack == f.keep) | (f.defence == f.keep)


def _run(f: Any) -> Any:
    gaps = abs(f.attack - f.defence), abs(f.attack - f.keep), abs(f.defence - f.keep)
    return gaps[0] * gaps[1] * gaps[2] == 2


def _share(hp: int, most: int) -> int:
    """Returns hit points as a percentage, rounded up so that 50 means half or less."""
    return -(-100 * hp // most)


_BEFORE, _PLACED, _COMPARED, _COUNTED = Stage
SUBJECTS = {
    "attack": _number("attack with {}", _PLACED, "a", lambda f: f.attack),
    "defence": _number("defend with {}", _PLACED, "d", lambda f: f.defence),
    "keep": _number("keep {}", _PLACED, "k", lambda f: f.keep),
    "any": Subject(
        "any die {}", _PLACED, "adk", lambda f, ok: ok(f.attack) | ok(f.defence) | ok(f.keep)
    ),
    "all": Subject(
        "all three dice {}",
        _PLACED,
        "adk",
        lambda f, ok: ok(f.attack) & ok(f.defence) & ok(f.keep),
    ),
    "both": Subject(
        "attack and defence both {}", _PLACED, "ad", lambda f, ok: ok(f.attack) & ok(f.defence)
    ),
    "sum": _number("attack + defence = {}", _PLACED, "ad", lambda f: f.attack + f.defence),
    "gap": _number(
        "attack and defence {} apart", _PLACED, "ad", lambda f: abs(f.attack - f.defence)
    ),
    "pair": _flag("a pair", _PLACED, "adk", _pair),
    "triple": _flag(
        "three of a kind", _PLACED, "adk", lambda f: (f.attack == f.defence) & (f.attack == f.keep)
    ),
    "run": _flag("a run, as in 8 9 10", _PLACED, "adk", _run),
    "rising": _flag(
        "attack < defence < keep",
        _PLACED,
        "adk",
        lambda f: (f.attack < f.defence) & (f.defence < f.keep),
    ),
    "higher attacks": _flag("attack above defence", _PLACED, "ad", lambda f: f.attack > f.defence),
    "lower attacks": _flag("attack below defence", _PLACED, "ad", lambda f: f.attack < f.defence),
    "opening": _flag("the foe does not strike", _BEFORE, "", lambda f: f.intent.damage == 0),
    "stamina": _number("{} stamina left", _BEFORE, "", lambda f: f.now.stamina),
    "health": _number("you have {} hp", _BEFORE, "", lambda f: f.now.hp),
    "health%": _number("your health is {}", _BEFORE, "", lambda f: _share(f.now.hp, f.now.max_hp)),
    "foe health": _number("the foe has {} hp", _BEFORE, "", lambda f: f.now.foe_hp),
    "foe health%": _number(
        "the foe's health is {}", _BEFORE, "", lambda f: _share(f.now.foe_hp, f.now.foe_max_hp)
    ),
    "hit last round": _flag("you hit last round", _BEFORE, "", lambda f: f.now.hit_last),
    "poisoned": _flag("the foe is poisoned", _BEFORE, "", lambda f: f.now.poisoned),
    "hit": _flag("a hit", _COMPARED, "a", lambda f: f.hit),
    "miss": _flag("a miss", _COMPARED, "a", lambda f: f.hit == 0),
    "clean hit": _flag("a clean hit", _COMPARED, "a", lambda f: f.clean),
    "critical": _flag("a critical", _COMPARED, "a", lambda f: f.critical),
    "attack spare": Subject(
        "hit with {} to spare", _COMPARED, "a", lambda f, ok: ok(f.attack_spare) & f.hit
    ),
    "held": _flag("a hold", _COMPARED, "d", lambda f: f.held & f.harmful),
    "glancing": _flag("a glancing blow", _COMPARED, "d", lambda f: f.glancing & f.harmful),
    "struck": _flag("a failed defence", _COMPARED, "d", lambda f: (f.held == 0) & f.harmful),
    "riposte": _flag("a riposte", _COMPARED, "d", lambda f: f.riposte),
    "defence spare": Subject(
        "hold with {} to spare",
        _COMPARED,
        "d",
        lambda f, ok: ok(f.defence_spare) & f.held & f.harmful,
    ),
    "strikes": _number("{} strikes", _COUNTED, "adk", lambda f: f.strikes),
    # Only the first rules have moves. These conditions are rewritten as a content file is read.
    "paid move": _flag("the move costs stamina", _PLACED, "", lambda f: False),
    "free move": _flag("the move is free", _PLACED, "", lambda f: False),
    "studied move": _flag("the foe has studied the move", _PLACED, "", lambda f: False),
}
SHORTHANDS = {
    "bloodied": "health 0-50%",
    "foe bloodied": "foe health 0-50%",
    "no stamina": "stamina 0",
    "no stamina left": "stamina 0",
    "close": "gap 0-2",
    "far apart": "gap 10+",
    "both low": "both 1-10",
    "low attack": "attack 1-5",
    "low defence": "defence 1-5",
    "even attack": "attack even",
    "odd defence": "defence odd",
    "clean hold": "defence spare 5+",
}
_NAMES = [name for name in (*SUBJECTS, *SHORTHANDS) if not name.endswith(("%", " move"))]
_OPPOSITES = ({"hit", "miss"}, {"held", "struck"}, {"higher attacks", "lower attacks"})


class Condition(NamedTuple):
    """A condition, parsed from its text."""

    text: str  # the condition in its usual spelling
    name: str  # a key of SUBJECTS
    negated: bool
    low: int = 0
    high: int = _ENDLESS
    parity: str = ""

    @property
    def subject(self) -> Subject:
        return SUBJECTS[self.name]

    def holds(self, facts: Any) -> Any:
        return SUBJECTS[self.name].test(facts, self._within) != self.negated

    @property
    def words(self) -> str:
        """Returns the condition as the player reads it, such as "unless an exact hit"."""
        if "spare" in self.name and not self.high:
            return (
                "unless " * self.negated + f"an exact {'hit' if 'attack' in self.name else 'hold'}"
            )
        if self.name == "gap" and not self.high:
            return "attack and defence " + "un" * self.negated + "equal"
        unit = "%" * self.name.endswith("%")
        if self.parity and self.name in ("attack", "defence", "keep"):
            numbers = f"an {self.parity} die"
        elif self.parity or self.low == self.high:
            numbers = self.parity or f"{self.low}{unit}"
        elif self.high == _ENDLESS:
            numbers = f"{self.low}{unit}+"
        else:
            numbers = (
                f"{self.high}% or less"
                if unit and self.low < 2
                else f"{self.low}-{self.high}{unit}"
            )
        return "unless " * self.negated + self.subject.words.format(numbers)

    def _within(self, number: Any) -> Any:
        if self.parity:
            return number % 2 == (self.parity == "odd")
        return (number >= self.low) & (number <= self.high)


@lru_cache(maxsize=1024)
def read_condition(text: str) -> Condition:
    """Parses `[not] SUBJECT [13 | 1-3 | 17+ | odd | even]`, in any letter case and spacing."""
    form = _FORM.fullmatch(" ".join(text.lower().replace("defense", "defence").split()))
    if form is None:
        raise InputError(f"{quoted(text)} is not of the form pair, attack 1-3 or not keep 17+")
    given = form["subject"]
    try:
        name = choose_name("condition", given, [given] if given in SUBJECTS else _NAMES)
    except InputError as error:
        raise InputError(f"{error}. {_WHY_NOT}") from None
    negated, numbers = bool(form["negated"]), form.string[form.end("subject") :]
    spelling = "not " * negated + name + numbers
    needs_range = name in SUBJECTS and "{}" in SUBJECTS[name].words
    if needs_range != bool(numbers):
        advice = f"needs numbers, as in {name} 1-3" if needs_range else "takes no numbers"
        raise InputError(f"in {quoted(text)}, {name} {advice}")
    if name in SHORTHANDS:
        return read_condition(SHORTHANDS[name])._replace(text=spelling, negated=negated)
    if not form["low"]:
        return Condition(spelling, name, negated, parity=form["parity"] or "")
    low = int(form["low"])
    high = int(form["high"] or (_ENDLESS if form["up"] else low))
    name += "%" * bool(form["percent"])
    if name not in SUBJECTS or high < low or (form["high"] and form["up"]):
        raise InputError(f"{quoted(text)} has no range such as 13, 1-3 or 17+; only health takes %")
    return Condition(spelling, name, negated, low, high)


def contradict(texts: Collection[str]) -> bool:
    """Whether two of these conditions, in their usual spelling, are plain opposites."""
    return any(f"not {text}" in texts for text in texts) or any(
        pair.issubset(texts) for pair in _OPPOSITES
    )
