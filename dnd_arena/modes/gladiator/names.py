"""Names for generated fighters.

Never change NAMES, even at its end: fight codes index it, and a seed's names depend on its length.
"""

from dnd_arena.core.dice import Dice

# fmt: off
NAMES = (
    "Aldric", "Anka", "Baldur", "Berra", "Borin", "Brakka", "Cassia", "Corvin", "Dagna", "Darrow",
    "Drusa", "Edda", "Ekrem", "Falk", "Fenna", "Garrick", "Gorm", "Grisa", "Hadrek", "Helka",
    "Hroth", "Ilsa", "Ivar", "Jarla", "Jorund", "Kael", "Kessa", "Korg", "Livia", "Lothar",
    "Maeve", "Marn", "Morga", "Nessa", "Njal", "Odo", "Orla", "Oswin", "Petra", "Pike", "Quill",
    "Rask", "Runa", "Sabra", "Skarn", "Sunniva", "Tarko", "Thessa", "Torvald", "Ulla", "Urgan",
    "Valka", "Varro", "Vesna", "Wren", "Wulfric", "Xanthe", "Yara", "Yorick", "Zadok", "Zelka",
)
# fmt: on


def draw_name(dice: Dice, taken: str | None = None) -> str:
    name, spare = dice.sample(NAMES, 2)
    return spare if name == taken else name
