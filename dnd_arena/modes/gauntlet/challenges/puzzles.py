"""Writes and reads a puzzle's code, which holds one position of a bout.

It holds no seed, so it can be shared while the run is still going on.
"""

import dataclasses
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from dnd_arena.core.bits import BitReader
from dnd_arena.core.code_text import encode_code
from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.match import AnyMatch, Match
from dnd_arena.modes.gauntlet.challenges import packing
from dnd_arena.modes.gauntlet.challenges.fingerprint import OwnContent, content_with, fingerprint_of
from dnd_arena.modes.gauntlet.challenges.packing import Header, at_place, within
from dnd_arena.modes.gauntlet.rules.actions import Action, Challenge, Place
from dnd_arena.modes.gauntlet.rules.bout import Bout
from dnd_arena.modes.gauntlet.rules.events import BoutBegan, Event, RoundBegan
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.items import Perk, WeaponWare
from dnd_arena.modes.gauntlet.rules.offers import hardened
from dnd_arena.modes.gauntlet.rules.ruleset import RULES
from dnd_arena.modes.gauntlet.rules.setup import BOUTS, Setup
from dnd_arena.modes.gauntlet.rules.state import State

PerkT = TypeVar("PerkT", bound=Perk)

_MOST_ROUNDS = _MOST_COST = 100_000


class Puzzle(NamedTuple):
    state: State  # a run in mid-bout, holding only what this round needs
    cost: float  # the hit points that the sender's choice cost, to a tenth


def puzzle_code(puzzle: Puzzle) -> str:
    state, cost = puzzle
    setup, gladiator, bout = state.setup, state.gladiator, state.bout
    if not isinstance(bout, Bout):
        raise InputError("a position of version 1 of the rules has no code")
    content, ghost = setup.content, setup.ghost
    bits = packing.start_code(Header(True, fingerprint_of(content), setup.tier))
    haunted = ghost and (
        ghost.foe.name == bout.foe.name or ghost.weapon.name == gladiator.weapon.name
    )
    packing.write_ghost(bits, packing.packed_ghost(content, ghost if haunted else None))
    packing.write_name(bits, setup.name)
    for score in gladiator.scores:
        bits.fixed(score, 5)
    bits.number(gladiator.level)
    for things, owned in (
        (content.schools, gladiator.school),
        (_weapons(setup), gladiator.weapon),
        (content.armors, gladiator.armor),
        (_foes(setup), bout.foe),
    ):
        bits.number(_place_of(things, owned))
    for perks, several in (
        (content.talents, gladiator.talents),
        (content.charms, gladiator.charms),
        (content.trophies, gladiator.trophies),
        (content.handicaps, [gladiator.handicap] if gladiator.handicap else []),
    ):
        packing.write_numbers(bits, [_place_of(perks, perk) for perk in several])
    for number in (state.number, bout.hp, bout.stamina, bout.foe_hp, bout.intent_place, bout.round):
        bits.number(number)
    for face in bout.dice:
        bits.fixed(face, 5)
    bits.flag(bout.poisoned)
    bits.flag(bout.hit_last)
    bits.number(round(10 * cost))
    return encode_code(bits.to_bytes())


def read_puzzle(text: str, own: OwnContent) -> Puzzle:
    """Decodes a puzzle's code, or raises an InputError that says what is wrong with it."""
    header, bits = packing.open_code(text)
    if not header.is_puzzle:
        raise InputError("that code is a run, and not a puzzle")
    content = content_with(header.content, own)
    with packing.reading():
        ghost = packing.unpacked_ghost(content, packing.read_ghost(bits))
        setup = Setup(packing.read_name(bits), header.tier, content, ghost)
        gladiator, foe = _read_sides(bits, setup)
        number = within("bout", bits.number(), 1, BOUTS)
        bout = _read_bout(bits, gladiator, foe)
        cost = within("cost", bits.number(), 0, _MOST_COST) / 10
    return Puzzle(State(setup, "bout", (), gladiator, number, bout=bout), cost)


def puzzle_match(puzzle: Puzzle) -> AnyMatch:
    """Returns a match that starts in the position, and leaves the bout after that one round.

    Its dice come from the code, so everyone who rerolls there gets the same face.
    """
    state, bout = puzzle.state, puzzle.state.bout
    assert bout is not None
    gladiator = state.gladiator
    handicap = gladiator.handicap.name if gladiator.handicap else None
    opening: list[Event] = [
        BoutBegan(state.number, bout.foe.name, gladiator.weapon.name, handicap),
        RoundBegan(bout.round, bout.intent.name, bout.dice),
    ]

    def apply(before: State, action: Action, dice: Dice) -> tuple[State, Sequence[Event]]:
        if isinstance(action, Challenge):
            return state, opening
        after, events = RULES.apply(before, action, dice)
        return replace(after, phase="aftermath") if isinstance(action, Place) else after, events

    gate = replace(state, phase="gate", bout=None, offers=(bout.foe,))
    rules = dataclasses.replace(RULES, start=lambda setup, dice: (gate, []), apply=apply)
    match = Match(rules, state.setup, Seed.of(puzzle_code(puzzle)[-32:]))
    match.act(Challenge(bout.foe.name))
    return match


def _weapons(setup: Setup) -> tuple[WeaponWare, ...]:
    return (*setup.content.weapons, *([setup.ghost.weapon] if setup.ghost else []))


def _foes(setup: Setup) -> tuple[Foe, ...]:
    return (*setup.content.foes, *([setup.ghost.foe] if setup.ghost else []))


def _place_of(things: Sequence[Any], thing: Any) -> int:
    """Returns the place of the last thing with this name, since a ghost replaces a namesake."""
    return max(place for place, each in enumerate(things) if each.name == thing.name)


def _read_sides(bits: BitReader, setup: Setup) -> tuple[Gladiator, Foe]:
    def several(what: str, perks: Sequence[PerkT], most: int) -> tuple[PerkT, ...]:
        places = packing.read_numbers(bits, most)
        if len(set(places)) < len(places):
            raise InputError(f"it has one {what} twice")
        return tuple(at_place(what, perks, place) for place in places)

    content = setup.content
    strength, dexterity, health = (within("score", bits.fixed(5), 8, 20) for _ in range(3))
    level = within("level", bits.number(), 1, len(content.terms.levels) + 1)
    school = at_place("school", content.schools, bits.number())
    weapon = at_place("weapon", _weapons(setup), bits.number())
    armor = at_place("suit of armor", content.armors, bits.number())
    foe = hardened(at_place("foe", _foes(setup), bits.number()), setup)
    gladiator = replace(
        Gladiator.recruit(content, school, (strength, dexterity, health)),
        weapon=weapon,
        armor=armor,
        level=level,
        talents=several("talent", content.talents, len(content.talents)),
        charms=several("charm", content.charms, len(content.charms)),
        trophies=several("trophy", content.trophies, len(content.trophies)),
        handicap=next(iter(several("handicap", content.handicaps, 1)), None),
    )
    return gladiator, foe


def _read_bout(bits: BitReader, gladiator: Gladiator, foe: Foe) -> Bout:
    fighter = gladiator.fighter()
    hp = within("hp", bits.number(), 1, fighter.max_hp)
    stamina = within("stamina", bits.number(), 0, fighter.stamina)
    foe_hp = within("foe's hp", bits.number(), 1, foe.hp)
    intent = within("intent", bits.number(), 0, len(foe.intents) - 1)
    number = within("round", bits.number(), 1, _MOST_ROUNDS)
    dice = tuple(within("die", bits.fixed(5), 1, 20) for _ in range(3))
    poisoned, hit_last = bits.flag(), bits.flag()
    if poisoned and not any(effect.poison for effect in fighter.effects):
        raise InputError("its foe is poisoned by a gladiator that has no poison")
    return Bout(fighter, foe, hp, stamina, foe_hp, intent, dice, number, 0, poisoned, hit_last)
