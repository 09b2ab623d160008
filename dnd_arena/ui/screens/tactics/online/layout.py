"""The look that the online menus share."""

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import Role, sentence
from dnd_arena.ui.menus import MenuScreen
from dnd_arena.ui.screen import Screen
from dnd_arena.ui.screens.tactics.online.help import HELP
from dnd_arena.ui.widgets import Centre, Fixed, GridOrPlain, Panel, Widget


class ExplainedMenu(MenuScreen):
    """A menu, with what the entry under the cursor does."""

    help = HELP

    def body(self) -> Widget:
        about = GridOrPlain(Fixed(2, self.selected().about))
        return Centre(Panel("", self.menu(), "", about, padding=2), width=72)

    def refusing(self, error: InputError) -> Screen:
        return self.saying(Role.WARNING(sentence(str(error))))
