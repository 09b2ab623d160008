"""How units and armies are shown: a unit's picture, and an army's line with its totals."""

from collections.abc import Sequence

from dnd_arena.core.text import Role, Text, plural
from dnd_arena.modes.army.rules.army import Army, Squad
from dnd_arena.modes.army.rules.units import Unit
from dnd_arena.ui.widgets import Art, Column, Fixed, GridOrPlain, Lines, Table, Widget
from dnd_arena.ui.widgets.sprites import split_sprites, sprite_art

_OWN = ""
_NAMES = (
    *("SCV", "Marine", "Firebat", "Ghost", "Vulture"),
    *("Goliath", "Siege Tank", "Wraith", "Battlecruiser", _OWN),
)
_DRAWING = r"""
 _n_   !  O   ! _O   ! .o    !   o    ![::]_  !  __    ! \\   ! _/\___ _ ! /^^\ !
[_o_]=<! /#=--!|H#=~~!(:+----!=(__\__>!=[_o]==! [__]===!=|==o>!=|_::__|_D!( oo)>!
 d b   ! / \  ! / \  ! / >   !  '  '  ! _/ \_ !(oooooo)! //   !  \/      ! /  \ !
"""
_SPRITES = split_sprites(_NAMES, _DRAWING)


def sprite(unit: Unit, role: Role, facing_left: bool = False) -> Art:
    return sprite_art(_rows(unit), role, facing_left)


def sprite_width(unit: Unit) -> int:
    return max(map(len, _rows(unit)))


def _rows(unit: Unit) -> list[str]:
    return _SPRITES.get(unit.name, _SPRITES[_OWN])


def totals(squads: Sequence[Squad]) -> str:
    hit_points = sum(unit.hit_points * size for unit, size in squads)
    firepower = sum(unit.attack * size / unit.cooldown for unit, size in squads)
    return f"{hit_points:,} HP, {firepower:,.{int(firepower < 100)}f} damage a tick"


def listing(army: Army, rows: int, unspent: int = 0) -> Widget:
    """Show an army's line from the front, cut short to `rows`, above its totals."""
    squads = army.squads
    lines: list[Sequence[Text]] = [
        (Role.MUTED("then" if place else "front"), f"{size:,}", unit.named(size))
        for place, (unit, size) in enumerate(squads)
    ]
    warning = Role.WARNING(f"; {unspent:,} unspent") if unspent else ""
    shown = lines
    if len(lines) > rows:
        rest = sum(squad.size for squad in squads[rows - 1 :])
        shown = [*lines[: rows - 1], (Role.MUTED("then"), f"{rest:,}", "more")]
    return Column(
        GridOrPlain(Fixed(rows, Table(shown, align="<>")), Table(lines, align="<>")),
        Lines((f"{plural(army.size, 'unit')}, costing ", Role.GOLD(f"{army.cost:,}"), warning)),
        Role.MUTED(totals(squads)),
    )
