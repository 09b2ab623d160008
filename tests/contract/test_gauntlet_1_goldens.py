"""Gauntlet runs that release 1.1.0 stored open, verify, review and play on as they did there."""

import json
import shutil
from contextlib import closing

import pytest

import dnd_arena
from dnd_arena.core.record import write_record
from tests.contract.goldens import GOLDEN
from tests.ui.harness import Player

SCHOOLS = ("Murmillo", "Thraex", "Retiarius", "Berserker")
REVIEWS = sorted(GOLDEN.glob("reviews/gauntlet-1-*"))
# The saves were all left in this run, which is ranked, and met the ghost of the one before it.
HAUNTED = "ghost-and-dare"
# For each save: the actions so far, what it shows, and the lines that take the run's next actions.
SAVES = {
    "bout": (14, ["Old Varro", "Shackles", "48 of 50 hp", "25 of 50 hp"], ["1", "1"], 2),
    "talent": (35, ["Thousand Cuts", "Wild Swing", "Bloodlust", "90 gold"], ["1"], 1),
    "trophy": (46, ["Crown of Thorns", "Lion's Pelt", "Actor's Mask", "46/54 hp"], ["1"], 1),
    "market": (47, ["Quill the Adder", "43/51 hp", "140 gold"], ["m", "3", "5"], 2),
}


def path_of(name):
    return GOLDEN / "records" / f"gauntlet-1-{name}.json"


def record_of(name):
    return json.loads(dnd_arena.replay(path_of(name)).json)


@pytest.mark.parametrize("school", SCHOOLS)
def test_each_school_wins_its_title(school):
    record = record_of(f"title-{school.lower()}")
    assert record["actions"][0]["school"] == school
    assert (record["outcome"]["reason"], record["outcome"]["bouts_won"]) == ("title", 15)


def test_a_title_at_the_highest_tier():
    record = record_of("title-tier-5")
    assert (record["setup"]["tier"], record["outcome"]["reason"]) == (5, "title")


def test_a_ghost_leaves_its_weapon_and_a_dare_its_prize():
    events = record_of(HAUNTED)["events"]
    assert {"type": "bought", "item": "Ghost's Greatclub", "gold": 0} in events
    assert any(event.get("handicap") == "Shackles" for event in events)
    assert any(event.get("prize") for event in events)


def agrees(now, pinned):
    """Whether the JSON is the same, but for added fields and the last digits of fractions."""
    if isinstance(pinned, dict):
        return all(agrees(now[key], value) for key, value in pinned.items())
    if isinstance(pinned, list):
        return len(now) == len(pinned) and all(map(agrees, now, pinned))
    return now == pytest.approx(pinned, abs=1e-6)


@pytest.mark.parametrize("pinned", REVIEWS, ids=lambda path: path.stem)
def test_a_record_verifies_and_has_the_review_that_the_release_gave(cli, pinned):
    record = GOLDEN / "records" / pinned.name
    assert cli("replay", record, "--verify").status == 0
    assert agrees(cli("review", record, "--json").json, json.loads(pinned.read_bytes()))


@pytest.mark.parametrize("place", SAVES)
def test_a_save_opens_where_it_was_left_and_plays_on_to_a_ranked_end(home, place):
    taken, shown, lines, more = SAVES[place]
    home.mkdir()
    shutil.copyfile(GOLDEN / "saves" / f"gauntlet-1-{place}.sqlite3", home / "saves.sqlite3")
    with closing(Player(seed=None, plain=True)) as player:
        opening, matches = "\n".join(player.said), player.app.store.matches
        assert [fact for fact in shown if fact not in opening] == []
        player.say(*lines)
        (listing,) = matches.unfinished("gauntlet")
        now, whole = json.loads(write_record(matches.load(listing.id).match)), record_of(HAUNTED)
        assert now["actions"] == whole["actions"][: taken + more]
        assert now["events"] == whole["events"][: len(now["events"])]
        ending = player.say(*["r"] * (place == "market"), "esc", "b", "y")
        assert "Hall of Fame: 1 of 2" in ending or "Your best run yet!" in ending
        assert player.app.take_notices() == []
    assert not list(home.glob("*damaged*"))
