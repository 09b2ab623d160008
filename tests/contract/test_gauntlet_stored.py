"""The Gauntlet's content files and laurels of release 1.1.0, and a save of its second rules."""

import json
import shutil
import tomllib
from contextlib import closing

import pytest

from dnd_arena.core.record import read_record, write_record
from dnd_arena.modes import find_rules
from dnd_arena.modes.gauntlet.content.catalogue import built_in
from dnd_arena.modes.gauntlet.rules.describe import perk_text
from dnd_arena.modes.gauntlet.rules.laurels import all_laurels
from dnd_arena.modes.gauntlet.rules.setup import named
from dnd_arena.storage.content import mode_with_content, read_content
from tests.contract.goldens import GOLDEN
from tests.modes.gauntlet.rules.bouts import ahead, new_run, play_at_random
from tests.modes.gauntlet.rules.test_laurels import CASES, death, title
from tests.ui.harness import Player

# All that `content gauntlet` printed, and the example in the manual.
WHOLE, MANUAL = (GOLDEN / "content" / f"gauntlet-1-{name}.toml" for name in ("whole", "manual"))
RELEASED = tomllib.loads(WHOLE.read_text("utf-8"))["gauntlet"]


def content_with(path):
    return mode_with_content("gauntlet", read_content([path])).content


def test_the_manuals_example_means_what_it_meant(cli):
    assert cli("content", "--check", MANUAL).status == 0
    content = content_with(MANUAL)
    lucky, ogre = named(content.talents, "Lucky Pair").effects, named(content.foes, "Ogre")
    strikes = [
        ahead((a, d, 1), *lucky, against=ogre).result.strikes for a, d in ((9, 9), (9, 8), (8, 8))
    ]
    assert strikes == [3, 1, 0]


def test_all_of_the_released_content_loads_and_no_move_is_dropped_in_silence(cli):
    content, told = content_with(WHOLE), cli("content", "--check", WHOLE).err
    for kind in ("schools", "weapons", "armors", "charms", "talents", "trophies", "handicaps"):
        for name, entry in RELEASED[kind].items():
            perk = named(getattr(content, kind), name)
            assert (perk.trick is not None, perk.move) == ("move" in entry, None)
            assert (f"{kind}.{name}: " in told) == ("move" in str(entry)), name
            assert "move" not in perk_text(perk).lower()
    assert "Backhand (1 stamina): turn a die over" in told
    for name, entry in RELEASED["foes"].items():
        foe = named(content.foes, name)
        taxed = min(entry.get("studies", 0), len(foe.intents))
        assert (foe.hp, sum(intent.tax for intent in foe.intents)) == (entry["hp"], taxed)


def test_every_released_perk_plays_a_round():
    content = content_with(WHOLE)
    gladiator = new_run(content=content).state.gladiator
    for perk in content.perks[len(content.schools) :]:
        effects = gladiator.given(perk).fighter().effects
        assert ahead((20, 20, 20), *effects).foe_hp < 40


@pytest.mark.parametrize("path", [WHOLE, MANUAL], ids=lambda path: path.stem)
def test_released_content_plays_runs_whose_records_read_back(path):
    content = content_with(path)
    for seed in range(3):
        match = play_at_random(new_run(seed, 1 + 2 * seed, content), seed)
        assert read_record(write_record(match), find_rules).steps == match.steps


def test_released_content_plays_on_the_screen_and_is_solved():
    with closing(Player(content=[WHOLE])) as player:
        assert "no moves now" in player.text
        player.press(" ", "p", "n", "enter", "enter", "enter", "1", "2", "enter", "y", "y")
        assert "Expected to lose" in player.text


def test_every_laurel_that_the_release_gave_stays_earned():
    bosses = [name for name, foe in RELEASED["foes"].items() if foe.get("role") == "boss"]
    moves = [name for name, talent in RELEASED["talents"].items() if "move" in talent]
    just_enough = {name: enough for name, (enough, _) in CASES.items()} | {
        "Thunderbolt": [death(most_damage=80)],
        "Lanista": [title(school=school) for school in RELEASED["schools"]],
        "Bag of Tricks": [title(moves=(move,)) for move in moves[-5:]],
        "Headhunter": [death(bosses=(boss,)) for boss in bosses],
        "Showman": [death(dares=(handicap,)) for handicap in RELEASED["handicaps"]],
    }
    earned = {
        name: named(all_laurels(built_in(), runs), name).earned
        for name, runs in just_enough.items()
    }
    assert len(earned) == 18 and [name for name in earned if not earned[name]] == []


def test_a_save_of_the_second_rules_opens_after_a_trick_and_plays_on(home):
    home.mkdir()
    shutil.copyfile(GOLDEN / "saves" / "gauntlet-2-bout.sqlite3", home / "saves.sqlite3")
    whole = json.loads((GOLDEN / "records" / "gauntlet-2-standard.json").read_bytes())
    with closing(Player(seed=None, plain=True)) as player:
        opening = "\n".join(player.said)
        assert all(fact in opening for fact in ("Old Wolf", "25 of 26 hp", "9, 10 and 17"))
        assert "9, 11 and 17" in player.say("undo")
        player.say("flip 11", "9 17")
        saved = player.app.store.matches.load(player.screen.run.session.saved.id)
        now = json.loads(write_record(saved.match))
        assert now["actions"] == whole["actions"][:77]
        assert now["events"] == whole["events"][: len(now["events"])]
        assert player.screen.run.context.standing == "ranked"
