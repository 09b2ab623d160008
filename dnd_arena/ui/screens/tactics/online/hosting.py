"""Starting a server inside the game. It is never opened to the network unasked."""

from collections.abc import Callable, Sequence

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import whole_number
from dnd_arena.net.address import DEFAULT_PORT
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import Confirm, TextPrompt
from dnd_arena.ui.menus import Entry
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.screens.tactics.online.layout import ExplainedMenu
from dnd_arena.ui.screens.tactics.online.server_target import ServerTarget
from dnd_arena.ui.widgets import Paragraphs


def ask_to_share(app: App, port: int, yes: ScreenFactory, no: ScreenFactory) -> Screen:
    warning = Paragraphs(
        "Anyone who can reach this machine over the network will be able to connect to "
        f"{f'port {port}' if port else 'a port on it'} while you host, without encryption.",
        "",
        "Open the game to the network?",
    )
    return Confirm(app, "Open to the Network", warning, yes, no)


class HostMenu(ExplainedMenu):
    title = "Host a Game"

    def __init__(
        self, app: App, back: ScreenFactory, then: Callable[[ServerTarget], Screen]
    ) -> None:
        super().__init__(app, back)
        self._then = then
        self._port = DEFAULT_PORT
        self._has_content = self._with_content = app.mode("tactics").has_user_content

    def entries(self) -> Sequence[Entry]:
        content = Entry(
            "d",
            f"Your own content: {'on offer' if self._with_content else 'not used'}",
            self._toggle_content,
            about="Your characters and maps, for both players.",
        )
        return [
            Entry(
                "a",
                "This machine only",
                lambda: self._host(shared=False),
                about="For a second terminal here, or a friend who comes in through SSH.",
            ),
            Entry(
                "b",
                "Other machines too",
                lambda: ask_to_share(self.app, self._port, self._share, lambda: self),
                about="For a friend on your network. You are asked to confirm it.",
            ),
            Entry(
                "c",
                f"Port: {self._port or 'any free one'}",
                self._ask_port,
                about="Change it if another program has this one.",
            ),
            *([content] if self._has_content else []),
        ]

    def _toggle_content(self) -> None:
        self._with_content = not self._with_content

    def _share(self) -> Screen:
        try:
            return self._host(shared=True)
        except InputError as error:  # to be mended here, not on the question
            return self.refusing(error)

    def _host(self, shared: bool) -> Screen:
        return self._then(ServerTarget.host(self.app, self._port, shared, self._with_content))

    def _ask_port(self) -> Screen:
        def accept(text: str) -> Screen:
            self._port, self.cursor = whole_number("the port", text, 0, 65_535), 0
            return self

        about = "0 takes any free port."
        return TextPrompt(
            self.app, self.title, "Port:", accept, lambda: self, about, str(self._port)
        )
