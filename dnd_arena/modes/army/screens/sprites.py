"""Pictures of the preset units. The user's own all share the last one."""

from dnd_arena.core.text import Role
from dnd_arena.modes.army.rules.units import Unit
from dnd_arena.ui.widgets import Art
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
