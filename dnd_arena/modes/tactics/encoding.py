"""A game of tactics as numbers, for `dnd_arena.rl`. A character's slot is its place in its team."""

from collections.abc import Sequence
from functools import lru_cache

from dnd_arena.core.encoding import Encoding, filled, one_hot, packed
from dnd_arena.core.grid import Square, square_name
from dnd_arena.modes.tactics.rules import actions as kinds
from dnd_arena.modes.tactics.rules.actions import Action, Attack, Boost, Defence, Heal, Move
from dnd_arena.modes.tactics.rules.character import Blow, Character, Trait
from dnd_arena.modes.tactics.rules.objectives import GuardLeader, HoldZone
from dnd_arena.modes.tactics.rules.setup import MAP_LIMIT, TEAM_SIZE, Map
from dnd_arena.modes.tactics.rules.state import Incoming, State
from dnd_arena.modes.tactics.rules.stats import ATTRIBUTES, POOLS, Hand, Skill, Stat
from dnd_arena.modes.tactics.rules.unit import Unit

# A weapon's spell, whatever its name, comes after these.
ATTACKS = (
    *(kinds.MELEE_STANDARD, kinds.MELEE_AIMED, kinds.MELEE_HEAVY),
    *(kinds.RANGED_STANDARD, kinds.RANGED_AIMED, kinds.THROW),
    *kinds.UNARMED,
)
FIRST_ATTACK = MAP_LIMIT**2
FIRST_BOOST = FIRST_ATTACK + (len(ATTACKS) + 1) * TEAM_SIZE
FIRST_HEAL = FIRST_BOOST + TEAM_SIZE
_PLAIN = (
    kinds.Swap(),
    kinds.Reload(),
    kinds.Stance(),
    *map(kinds.Defend, Defence),
    kinds.Decline(),
)
_PLAIN_NUMBERS = {action: number for number, action in enumerate(_PLAIN, FIRST_HEAL + TEAM_SIZE)}
_ATTACK_PLACES = {name: place for place, name in enumerate(ATTACKS)}
_BONUSES = (Stat.ACCURACY, Stat.UNARMED)
PARTS = {
    "game": (7,),
    "incoming": (9,),
    "map": (3, MAP_LIMIT, MAP_LIMIT),
    "units": (2, TEAM_SIZE, 66),
}
_NO_UNIT, _NO_ATTACK = filled(PARTS["units"][2:]), filled(PARTS["incoming"])


class TacticsEncoding(Encoding[State, Action]):
    action_count = FIRST_HEAL + TEAM_SIZE + len(_PLAIN)
    parts = PARTS

    def numbered(self, state: State, actions: Sequence[Action]) -> dict[int, Action]:
        numbered: dict[int, Action] = {}
        for action in actions:
            if type(action) is Move:
                x, y = action.to
                numbered[y * MAP_LIMIT + x] = action
            elif isinstance(action, Attack | Boost | Heal):
                numbered[_first_number(action) + _slot(state, action.target)] = action
            else:
                numbered[_PLAIN_NUMBERS[action]] = action
        return numbered

    def observe(self, state: State, seat: int) -> list[bytes]:
        objective, score, incoming = state.objective, state.score, state.incoming
        points = objective.points if isinstance(objective, HoldZone) else 0
        game = packed(
            seat,
            state.round / (state.round_limit or 100),
            state.coin == seat,
            isinstance(objective, GuardLeader),
            points / 10,
            score[seat] / 10,
            score[1 - seat] / 10,
        )
        active, to_come = state.active, state.order[state.turn + 1 :]
        target = incoming.target if incoming else None
        teams: tuple[list[bytes], list[bytes]] = [], []
        for number, unit in enumerate(state.units):
            turn = _turn(number == active, number in to_come, number == target)
            teams[unit.seat].append(turn + _unit(unit))
        found = [game, _incoming(incoming), _packed_map_planes(state.map, state.zone)]
        for team in (teams[seat], teams[1 - seat]):
            found += team
            found.append(_NO_UNIT * (TEAM_SIZE - len(team)))
        return found

    def picture(self, state: State) -> list[str]:
        rows, legend = [list(row) for row in state.map.rows], []
        for number in (*state.standing(0), *state.standing(1)):
            unit = state.units[number]
            mark = chr(ord("Aa"[unit.seat]) + _slot(state, number))
            rows[unit.square[1]][unit.square[0]] = mark
            pools = ", ".join(f"{pool} {unit.left(pool)}" for pool in POOLS)
            where = f"{unit.character.name}, {square_name(unit.square)}"
            legend.append(f"{mark} {where}, pips {unit.pips}, {pools}")
        return [*map(" ".join, rows), *legend]


def _first_number(action: Attack | Boost | Heal) -> int:
    if isinstance(action, Attack):
        return FIRST_ATTACK + _ATTACK_PLACES.get(action.name, len(ATTACKS)) * TEAM_SIZE
    return FIRST_BOOST if isinstance(action, Boost) else FIRST_HEAL


def _slot(state: State, number: int) -> int:
    seats = [unit.seat for unit in state.units]
    return number - seats.index(seats[number])


def _harms(stat: Stat) -> list[bool]:
    """A flag for each pool, and then one for any attribute."""
    return [*one_hot(POOLS, stat), stat not in POOLS]


def _incoming(incoming: Incoming | None) -> bytes:
    if incoming is None:
        return _NO_ATTACK
    strike = incoming.strike
    damage = strike.low / 20, strike.high / 20
    return packed(1, *damage, strike.ranged, strike.aimed, *_harms(strike.harms))


@lru_cache(maxsize=16)
def _packed_map_planes(layout: Map, zone: tuple[Square, ...]) -> bytes:
    legend = {terrain.symbol: terrain for terrain in layout.legend}
    passable, cover, held = planes = [[0.0] * MAP_LIMIT**2 for _ in range(3)]
    for y, row in enumerate(layout.rows):
        for place, symbol in enumerate(row, y * MAP_LIMIT):
            passable[place], cover[place] = legend[symbol].passable, legend[symbol].cover / 100
    for x, y in zone:
        held[y * MAP_LIMIT + x] = 1
    return b"".join(packed(*plane) for plane in planes)


@lru_cache(maxsize=8)
def _turn(active: bool, still_to_act: bool, attacked: bool) -> bytes:
    return packed(active, still_to_act, attacked)


@lru_cache(maxsize=16)
def _unit(unit: Unit) -> bytes:
    x, y = unit.square
    rest = _packed_unit(unit.character, unit.in_hand, unit.thrown, unit.traits)
    return packed(x / MAP_LIMIT, y / MAP_LIMIT) + rest


@lru_cache(maxsize=1024)
def _packed_unit(
    character: Character, in_hand: Hand, thrown: tuple[Hand, ...], traits: tuple[Trait, ...]
) -> bytes:
    unit = Unit(character, 0, (0, 0), in_hand, thrown, traits)
    counts = unit.pips, unit.full_pips, unit.movement, unit.left(Stat.AMMO), unit.left(Stat.HEALS)
    changing = packed(
        not unit.fate,
        *(count / 10 for count in counts),
        in_hand is Hand.RANGED,
        *(hand in thrown for hand in Hand),
        *(unit.left(pool) / 50 for pool in POOLS),
        *(unit.full(pool) / 50 for pool in POOLS),
        *(unit.armor_against(pool) / 10 for pool in POOLS),
        *(unit.left(stat) / 20 for stat in (*ATTRIBUTES, *_BONUSES)),
    )
    return changing + _packed_skills_and_gear(character)


@lru_cache(maxsize=64)
def _packed_skills_and_gear(character: Character) -> bytes:
    skills, shield = character.skills, character.shield
    row = [skills.of(skill) / 100 for skill in (Skill.BRAWLING, Skill.KARATE, Skill.MAGIC)]
    row.append((skills.shield + shield.block) / 100 if shield else 0)
    for weapon in (character.melee, character.ranged):
        row += [skills.of(weapon.skill) / 100, *_blow(weapon.blow), *_harms(weapon.blow.harms)]
        row += [*(_blow(weapon.spell.blow) if weapon.spell else (0, 0, 0, 0)), bool(weapon.boon)]
    return packed(*row)


def _blow(blow: Blow) -> tuple[float, ...]:
    return blow.low / 20, blow.high / 20, blow.min_range / 10, blow.max_range / 10
