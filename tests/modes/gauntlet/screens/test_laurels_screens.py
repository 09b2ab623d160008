"""Laurels on the menu, on their own screen and at the end of a run."""

import msgspec
import pytest
from msgspec.structs import replace

from dnd_arena.modes.gauntlet.rules.laurels import all_laurels
from dnd_arena.modes.gauntlet.saved import FINISHED_RUNS, FinishedRun
from dnd_arena.modes.gauntlet.saved_runs import finished_runs, ranked_runs
from dnd_arena.modes.gauntlet.screens import starting
from tests.modes.gauntlet.rules.bouts import CONTENT, with_foes
from tests.modes.gauntlet.rules.test_laurels import BOSSES, SCHOOLS, death, title
from tests.modes.gauntlet.screens.runs import finish_run, in_bout
from tests.ui.harness import Player

pytestmark = pytest.mark.usefixtures("small_gauntlet")
LAURELS = all_laurels(CONTENT, [])


@pytest.fixture
def easy_runs(monkeypatch, small_gauntlet):
    """Ranked runs, the daily one too, that anyone wins. Their dice are the same each time."""
    small_gauntlet(with_foes())
    monkeypatch.setattr(starting, "today", lambda: "2027-03-01")
    monkeypatch.setattr("dnd_arena.ui.app.App.new_seed", lambda app: starting.Seed.of("1"))


def with_runs(*runs, **options):
    player = Player(**options)
    for number, run in enumerate(runs, 100):
        player.app.store.creations.put(FINISHED_RUNS, str(number), replace(run, match=number))
    return player.press("p")


def words(player):
    return " ".join(player.text.replace("│", " ").split())


@pytest.mark.parametrize("size", [(80, 23), (100, 32), (160, 48)])
def test_every_laurel_can_be_read_whole(size):
    runs = [death(bosses=BOSSES[:1]), title(tier=2)]
    player = with_runs(*runs, size=size)
    assert f"2 of {len(LAURELS)} laurels" in player.text
    assert "♦ Champion" in player.press("l").text and "· Immortal" in player.text
    assert f"{SCHOOLS[0]} ■ ■ · · · tier 2" in words(player)
    for laurel in all_laurels(CONTENT, runs):
        player.click(f"{'♦' if laurel.earned else '·'} {laurel.name}")
        shown = words(player).split(f"─ {laurel.name} ─")[1]
        assert all(part in shown for part in (laurel.line, *laurel.missing, *laurel.found))
        assert laurel.earned or laurel.progress.lower() in shown.lower()
    assert "─ Giant Killer ─" in player.press("down").text
    assert "─ Champion ─" in player.press("right").text
    assert player.press("esc").screen.title == "The Gauntlet"


def test_plain_mode_lists_every_laurel_and_only_ranked_runs_count():
    player = with_runs(death(bosses=BOSSES[1:]), replace(title(), standing="seeded"), plain=True)
    said = player.say("l")
    assert all(laurel.line.removesuffix(".") in said for laurel in LAURELS)
    assert "Earned: Giant Killer" in said and "Not yet: Champion" in said
    assert f"of {len(BOSSES)} bosses). Missing: {BOSSES[0]}." in said


def test_a_run_saved_without_deeds_earns_only_what_its_entry_shows():
    entry = msgspec.to_builtins(title())
    del entry["deeds"], entry["ended"]
    laurels = all_laurels(CONTENT, [msgspec.convert(entry, FinishedRun)])
    assert [laurel.name for laurel in laurels if laurel.earned] == ["Champion"]


def test_a_laurel_belongs_to_the_run_that_ended_first_and_is_announced_again(easy_runs):
    player = in_bout(seed=None).press("esc", "a", "d", "enter")
    finish_run(player)
    first = player.text.split("new laurel")[1].split("┘")[0]
    assert "Giant Killer" in first and "Next goal: " in player.text
    finish_run(player.press("esc", "c"))
    assert "Giant Killer" not in player.text and "Next goal: " in player.text
    store = player.app.store
    assert ranked_runs(store) == finished_runs(store)[::-1]
    player.press("esc", "h")
    if "The daily run" not in player.text:
        player.press("down")
    assert first in player.press("enter").text


def test_an_unranked_run_earns_nothing(easy_runs):
    player = finish_run(in_bout(seed="1"))
    assert "new laurel" not in player.text and "Next goal" not in player.text
    assert "♦" not in player.press("l").text


def test_the_fullest_ending_fits_the_smallest_window(easy_runs):
    player = Player(seed=None, size=(80, 23)).press("p", "g").type("W" * 40).press("d", "enter")
    screen = finish_run(player).screen
    gladiator = screen.state.gladiator
    expected = [
        "is Champion",
        "Tier 2 of 5 is open",
        "Next goal: ",
        screen.copyable().split(". Race")[0],
        "? help",
    ]
    expected += [perk.name for perk in (gladiator.weapon, *gladiator.trophies)]
    for count in range(13):
        screen._earned = LAURELS[:count]
        names = [laurel.name for laurel in LAURELS[:count]]
        assert [text for text in expected + names if text not in words(player)] == []
    player.size = (100, 32)
    player.press("i")
    assert all(f"{perk.name}: " in player.text for perk in gladiator.perks)
    assert player.press("esc").screen is screen
