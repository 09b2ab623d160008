"""Pictures of the classes and the monsters, in two sizes."""

from dnd_arena.core.text import Role
from dnd_arena.ui.widgets import Art
from dnd_arena.ui.widgets.sprites import split_sprites, sprite_art

_DRAWINGS = {
    ("Fighter", "Wizard", "Rogue"): r"""
     \\_/A\_//    /|\   !         /\       \ /   !                        !
       |===|     ( | )  !        /* \     - * -  !        __/\_           !
       (o o)      \|/   !     __/____\__   /|\   !       /  ___\          !
   ____/\_/\___    |    !        (oo)       |    !      /  ( -o)          !
  [ || ]####|  \___|    !      _/\\//\_     |    !     /  /\___/          !
  [=()=]####|      |    !     / | \/ | \____|    !    /  /:::::\___+--    !
   \||/=====|      |    !    /_/|  * |      |    !   /  /(:::::)          !
    \/ /  \ \           !      /  *   \     |    !  /__/ /==o==\          !
      | |  | |          !     /  *   * \    |    !      / /   \ \         !
     _|_|  |_|_         !    /__________\   |    !    _/_/    _>_>        !
""",
    ("Ranger", "Rat", "Cutthroat"): r"""
   |      _,/    |      !                        !                        !
   |    _/__\_   |      !                        !        __n__           !
   |    ( oo)    |      !                        !       /_____\     _    !
   |    _\__/_   |      !            _ _         !    <\( o . o )/> ( )   !
  -+-__/%%%%%%\_-+-     ! (      ___( ( )        !       \ vvv /      /   !
   '   |%%%%%%|  '      !  \   /'       o\_      !       /\___/\_____/    !
       |==[]==|         !   \ /   ,,       _o    !      / |%%%|           !
        / /\ \          !    (   (   )   __/vv   !      ' |===|           !
       | |  | |         !     \___\ /__\ \       !        / /\ \          !
      _|_|  |_|_        !        ''''   '''      !      _/_/  \_\_        !
""",
    ("Wight", "Spider", "Dragon"): r"""
      \^/\^/\^/         !          |             !   /\  /\       ,  ,    !
       |_____|          !          |             !  /  \/  \     /\_/|    !
       ( x x )          !   /\   __|__   /\      ! / /\ /\  \   / o  \__  !
        \|||/           !  /  \ /  X  \ /  \     !/_/  V  \  \ /   ___,,) !
     __/)===(\__   ,,   ! / /\ (  / \  ) /\ \    !  \/\/\/\\  V   /VvvV   !
    / / )===( \ \__//   !  /  \_\_____/_/  \     ! /\    __/     /        !
    ''| )===( |         ! /  /--(o0o0o)--\  \    ! \ \__/  ///  |         !
      |   :   |         !   /  / \o.o/ \  \      !  \___   ///  /         !
      | ; : ; |         !  /  /   V V   \  \     !      \ \___\ \         !
      ;,';,';,';        !    /           \       !     _/_/   _\_\_       !
""",
}
LARGE_PORTRAITS = {
    name: rows
    for names, drawing in _DRAWINGS.items()
    for name, rows in split_sprites(names, drawing).items()
}
LARGE_REMAINS = (
    *[""] * 6,
    r"       .---.",
    r"      ( x x )",
    r"  o==._\|||/_.==o",
    r" ___.,_______,.___",
)


WIDTH = 12
ACTION_WIDTH = WIDTH + 4

# The last row of each is what its attack looks like.
_HEROES = r"""
  \_A_/ (|) !    /\    * !    _/\_    ! |  _,/  |  !
   (o)   |  !   /__\   | !   ( -o)    ! |  (o)  |  !
 [][#]\__|  !   (oo)   | !  /(::)\_+- ! +--(%)--+  !
   / \   |  !  /|\/|\__| ! /_/  \     !    / \     !
  _| |_     !  /____\  | !  _/  _>    !   _| |_    !
)))         !~~*         !->          !>>>         !
"""
_MONSTERS = r"""
            !    _n_     !   \WWW/    !     |      ! /\/\   _,  !
     __()   !  <(o.o)> ? !   (x x)    !  \ _|_ /   !/    \ /o \_!
\   /   o\_ !    (v)\__/ !   /)=(\__, ! -\(   )/-  !\/\/\ V  __/!
 \_(  ____/ !    / \     !   |   |    ! -/(oOo)\-  ! \__(    )  !
    '' ''   !   _| |_    !   ;,;,;    !  / v v \   !    _/\_\   !
<<          !)           !***         !<<          !<%#         !
"""
_PORTRAITS = split_sprites(("Fighter", "Wizard", "Rogue", "Ranger"), _HEROES) | split_sprites(
    ("Rat", "Cutthroat", "Wight", "Spider", "Dragon"), _MONSTERS
)
_REMAINS = ("", "", "", "    .-.", " __(x x)__.,")


def _name(kind: str) -> str:
    # A record may hold a kind that this version has no picture of.
    name = kind.rpartition(" ")[2]
    return name if name in _PORTRAITS else "Fighter"


def portrait(kind: str, role: Role, facing_left: bool = False) -> Art:
    return sprite_art(_PORTRAITS[_name(kind)][:-1], role, facing_left)


def in_action(
    kind: str, role: Role, facing_left: bool, striking: bool, fallen: bool, large: bool
) -> Art:
    """Draw a combatant in a duel, ACTION_WIDTH columns wide or, if `large`, twice that."""
    *rows, blow = _PORTRAITS[_name(kind)]
    scale = 2 if large else 1
    if large:
        rows = LARGE_PORTRAITS[_name(kind)]
    if fallen:
        rows, role = list(LARGE_REMAINS if large else _REMAINS), Role.MUTED
    elif striking:
        rows = [" " * scale + row for row in rows]
        rows[2 * scale] += blow.rstrip() * scale
    return sprite_art([row.ljust(ACTION_WIDTH * scale) for row in rows], role, facing_left)
