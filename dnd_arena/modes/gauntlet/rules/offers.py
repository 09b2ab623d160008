"""Draws what a run offers: stat rolls, foes, dares, wares, talents and trophies.

Each draw shuffles all that it could offer before it skips what the gladiator already has. So two
runs with the same seed get the same offers, except for what they have beaten or own.
"""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from dnd_arena.core.dice import Dice
from dnd_arena.modes.gauntlet.rules.foes import MAX_FOE_HP, MAX_STUDIED, Foe
from dnd_arena.modes.gauntlet.rules.gladiator import Scores
from dnd_arena.modes.gauntlet.rules.items import ArmorWare, Perk, Trophy, Ware, WeaponWare
from dnd_arena.modes.gauntlet.rules.setup import BOUTS_IN_ACT, Setup
from dnd_arena.modes.gauntlet.rules.state import Dare, State
from dnd_arena.modes.gladiator.scores import modifier

T = TypeVar("T")
PerkT = TypeVar("PerkT", bound=Perk)

CHOICES = 3


def draw_rolls(total: int, dice: Dice) -> tuple[Scores, ...]:
    """Draws three stat rolls, which are best at Strength, Dexterity and Constitution in turn."""
    rolls: dict[int, Scores] = {}
    while len(rolls) < CHOICES:
        # Each score is 4d4 + 4. Most sets of three are thrown away, so twenty are rolled at once.
        faces = iter(dice.roll_many(4, 240))
        each = (a + b + c + d + 4 for a, b, c, d in zip(faces, faces, faces, faces, strict=True))
        for scores in zip(each, each, each, strict=True):
            modifiers = list(map(modifier, scores))
            if sum(modifiers) == total and modifiers.count(max(modifiers)) == 1:
                rolls.setdefault(modifiers.index(max(modifiers)), scores)
    return tuple(rolls[best] for best in range(CHOICES))


def draw_boss(state: State, dice: Dice) -> Foe:
    """Draws the act's boss. It avoids the last run's bosses, then prefers one new at this tier."""
    setup = state.setup
    bosses = _shuffled(setup.content.foes_of(state.act, "boss", setup.tier), dice)
    boss = min(bosses, key=lambda foe: (foe.name in setup.last_bosses, foe.tier != setup.tier))
    return hardened(boss, setup)


def draw_foes(state: State, dice: Dice) -> tuple[Foe, ...]:
    """Draws the foes on offer at a gate, and sorts them from the poorest prize to the richest."""
    setup, met = state.setup, {past.foe.name for past in state.history}
    foes = _shuffled(setup.content.foes_of(state.act, "regular", setup.tier), dice)
    foes.sort(key=lambda foe: foe.name in met)
    if (ghost := setup.ghost) and ghost.bout == state.number:
        foes = [ghost.foe, *(foe for foe in foes if foe.name != ghost.foe.name)]
    return tuple(hardened(foe, setup) for foe in sorted(foes[:CHOICES], key=lambda foe: foe.gold))


def draw_dare(state: State, dice: Dice) -> Dare | None:
    """Draws the gate's dare, or None if it has none. The prize is never also in the market."""
    if state.number % BOUTS_IN_ACT not in state.gladiator.terms.dared_bouts:
        return None
    content = state.setup.content
    borne = [past.dare.handicap for past in state.history if past.dare]
    handicaps = sorted(_shuffled(content.handicaps, dice), key=lambda each: each in borne)
    prizes = [
        charm
        for charm in _candidates(state, content.charms, dice)
        if (state.act in charm.acts or not charm.acts) and charm not in state.stock
    ]
    return Dare(handicaps[0], prizes[0]) if handicaps and prizes else None


def draw_stock(state: State, dice: Dice) -> tuple[Ware, ...]:
    """Draws the market's wares. Weapons and armors stay for the act; charms change at each gate."""
    content, owned, act = state.setup.content, state.gladiator.perks, state.act

    def draw(wares: Sequence[Ware]) -> list[Ware]:
        sold = _shuffled([ware for ware in wares if act in ware.acts], dice)
        sold.sort(key=lambda ware: ware in state.stock)
        chosen = [ware for ware in sold if ware not in owned][: content.terms.wares]
        return sorted(chosen, key=lambda ware: ware.price)

    if state.opens_act:
        gear = [*draw(content.weapons), *draw(content.armors)]
    else:
        gear = [ware for ware in state.stock if isinstance(ware, WeaponWare | ArmorWare)]
    return (*gear, *draw(content.charms))


def draw_talents(state: State, dice: Dice) -> tuple[Perk, ...]:
    """Draws the talents on offer. The first rules offer new moves first, while there is room."""
    talents = _candidates(state, state.setup.content.talents, dice)
    return _leaning(state, sorted(talents, key=lambda talent: talent.move is None), dice)


def draw_trophies(state: State, dice: Dice) -> tuple[Trophy, ...]:
    return _leaning(state, _candidates(state, state.setup.content.trophies, dice), dice)


def hardened(foe: Foe, setup: Setup) -> Foe:
    """Returns the foe with the hardships of the run's tier applied."""
    for hardship in setup.hardships:
        threat = hardship.boss_threat * (foe.role == "boss")
        intents = tuple(
            replace(
                intent,
                damage=intent.damage and intent.damage + hardship.foe_damage,
                threat=intent.threat + threat * intent.attacks,
                tax=intent.tax + hardship.foe_tax * (place == 0),
            )
            for place, intent in enumerate(foe.intents)
        )
        hp = min(foe.hp * (100 + hardship.foe_hp_percent) // 100, MAX_FOE_HP)
        studies = min(foe.studies + hardship.foe_studies, MAX_STUDIED)
        foe = replace(foe, hp=hp, intents=intents, studies=studies)
    return foe


def _leaning(state: State, perks: list[PerkT], dice: Dice) -> tuple[PerkT, ...]:
    """Returns the first three perks, often swapping in one that shares a theme with the build."""
    terms, themes, offer = state.gladiator.terms, state.gladiator.themes, perks[:CHOICES]
    fitting = [perk for perk in perks if any(theme in themes for theme in perk.themes)]
    if terms.lean and dice.roll(100) <= terms.lean and fitting and fitting[0] not in offer:
        offer[dice.roll(CHOICES) - 1] = fitting[0]
    return tuple(offer)


def _shuffled(options: Sequence[T], dice: Dice) -> list[T]:
    return dice.sample(options, len(options))


def _candidates(state: State, perks: Sequence[PerkT], dice: Dice) -> list[PerkT]:
    """Returns the perks that the gladiator could take, shuffled, with those offered before last."""
    gladiator = state.gladiator
    owned = gladiator.perks
    fresh = (perk for perk in _shuffled(perks, dice) if perk not in owned)
    return sorted(
        filter(gladiator.has_room_for, fresh), key=lambda perk: perk.name in state.offered
    )
