"""One table answers a screen's keys, clicks, typed lines, hint row and help."""

import pytest

from dnd_arena.core.manifest import HallLink
from dnd_arena.ui.commands import UP_DOWN, Command, Guard
from dnd_arena.ui.halls import Hall, HallOfFame, HallRow
from dnd_arena.ui.screen import Exit, Screen
from dnd_arena.ui.widgets import Column
from tests.ui.harness import Player


class Bell(Screen):
    def __init__(self, app):
        super().__init__(app)
        self.done = []

    def body(self):
        return Column("A bell")

    def commands(self):
        def does(name):
            return lambda: self.done.append(name)

        return [
            Command("↑↓", "swing", self.done.append, values=UP_DOWN),
            Command("t", "toll", does("toll"), "x space", ["ring it"], guard=Guard.HARMLESS),
            Command("m", "melt", does("melt"), guard=Guard.RISKY),
            Command("p", "polish", does("polish"), only="keys"),
            Command("s", "sell", does("sell"), only="lines"),
            Command("z", "", does("secret")),
        ]


def test_keys_and_clicks_run_the_commands_of_the_full_screen():
    player = Player(first=Bell).press("up", "j", "T", "x", " ", "s", "z", "q").click("p polish")
    assert player.screen.done == [-1, 1, "toll", "toll", "toll", "secret", "polish"]
    assert player.text.endswith(" ↑↓ swing  t toll  m melt  p polish  ? help")
    assert "t   toll" in player.press("?").text and "sell" not in player.text


def test_lines_run_the_commands_of_plain_mode():
    player = Player(first=Bell, plain=True)
    assert player.said[-1] == "[t] toll  [m] melt  [s] sell  [?] help"
    player.say("t", "  Ring  IT ", "s", "")
    assert "is not a choice here" in player.say("p") and "is not a choice" in player.say("ring")
    assert player.screen.done == ["toll", "toll", "sell"]


@pytest.mark.parametrize(
    ("keys", "done"),
    [("tt", ["toll", "toll"]), ("pp", ["polish"]), ("tp", ["toll", "polish"]), ("tm", ["toll"])],
)
def test_a_guard_decides_whether_a_quick_second_key_counts(keys, done):
    assert Player(first=Bell).press(keys[0]).press(keys[1], after=0.05).screen.done == done


def hall_of(count):
    def first(app):
        def row(number):
            reason = "seeded" if number == count - 1 else ""
            return HallRow(f"Hero {number}", reason, (), [], Exit, code=f"CODE-{number}")

        races = [HallLink("v", "See the races", "dnd_arena.app.replays:Replays")]
        games = range(count)
        hall = Hall("gauntlet", "Hall", ("Name", "Rank"), "<>", "", (), games, row, "", races)
        return HallOfFame(app, lambda: Exit(app), hall)

    return Player(first=first)


def test_the_hall_of_fame_copies_the_code_of_the_chosen_game_on_any_page():
    player = hall_of(14)
    assert "Return to previous menu" in player.text and "See the races" in player.text
    assert player.press("right", "down", "s").machine.take_copied() == "CODE-13"
    rows = [row.strip("│ ►").split() for row in player.grid.lines() if "Hero" in row]
    assert rows == [["a.", "Hero", "12", "13"], ["b.", "Hero", "13", "seeded"]]
    assert "s copy" not in player.press("down").text
