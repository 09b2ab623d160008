import textwrap
import tomllib
from pathlib import Path

import pytest

from dnd_arena.core.content import Section
from dnd_arena.core.dice import Seed
from dnd_arena.core.matchup import Matchup
from dnd_arena.core.record import read_record, write_record
from dnd_arena.modes import find_rules
from dnd_arena.modes.tactics.mode import MODE
from tests.modes.tactics.rules.scenes import at
from tests.modes.tactics.rules.user_content import CHARACTER, MAP, WEAPON


def load(text, mode=MODE):
    section = Section("mine.toml", tomllib.loads(text)["tactics"], "tactics")
    return mode.add_content(section), section.mistakes


def play(mode, variant="standard", **fields):
    return Matchup.of(mode, variant, {"bot": "easy", **fields}, {"bot": "easy"}).play(Seed.of(5))


@pytest.mark.parametrize("variant", MODE.variants)
def test_the_games_own_content_read_back_gives_the_same_fight(variant):
    mode, mistakes = load(MODE.content_text())
    assert not mistakes and mode.content == MODE.content
    assert write_record(play(mode, variant)) == write_record(play(MODE, variant))


def test_a_users_character_fights_on_a_users_map_and_the_record_needs_no_file():
    mode, mistakes = load(WEAPON + CHARACTER.replace("Rapier", " SABRE") + MAP)
    match = play(mode, "hold", team="mira", map="bridge")
    (mira,) = match.setup.teams[0].members
    assert not mistakes and (mira.melee.blow.high, mira.attributes.dexterity) == (13, 34)
    assert match.setup.objective.zone == (at("c2"), at("d2"), at("e2"))
    assert read_record(write_record(match), find_rules).outcome == match.outcome


def test_the_manuals_example_has_no_mistakes():
    page = (Path(__file__).parents[4] / "docs" / "tactics.rst").read_text("utf-8")
    mode, mistakes = load(textwrap.dedent(page.split(".. code:: toml")[1].split(".. code")[0]))
    assert not mistakes and play(mode, team="Mira+Edda", map="Bridge").outcome


def test_replacing_a_weapon_rearms_whoever_carries_it_and_later_files_build_on_earlier():
    mode, _ = load(WEAPON.replace("Sabre", "Longsword") + WEAPON)
    mode, mistakes = load(CHARACTER.replace("Rapier", "Sabre"), mode)
    assert not mistakes and mode.content.roster["Aldric"].melee.blow.high == 13
    assert MODE.content.roster["Aldric"].melee.blow.high == 14


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        (
            CHARACTER.replace("Rapier", "Rapeir"),
            "Mira.melee: unknown weapon 'Rapeir' (nearest: Rapier",
        ),
        (CHARACTER.replace("Rapier", "Longbow"), "Mira: a melee weapon holds no ammunition"),
        (CHARACTER.replace("34", "340"), "physical[2]: it must be a whole number from 1 to 100"),
        (CHARACTER.replace("sword", "swrod"), "nearest: sword"),
        (CHARACTER.replace("Mira", "Mira+Bo"), "no digit, comma, + or ="),
        (WEAPON.replace("Sabre", "Longbow"), "Dara: a ranged weapon holds ammunition"),
        (WEAPON.replace("8", "80") + CHARACTER.replace("Rapier", "Sabre"), "above the greatest"),
        (MAP.replace("@@@", "@?@"), "drawing: row 2 has '?'"),
        (MAP.replace("@@@", "@ @"), "drawing: row 2 has a space"),
        (MAP.replace("@@@", "@@"), "row 2 has 6 squares, and row 1 has 7"),
        (MAP.replace("..c", "..."), "square c must be drawn once, not 0 times"),
        (MAP.replace("@@@", ".~."), "no path joins the starting squares"),
        (MAP.replace("a\n", "a\n#######\n@######\n"), "no path leads to a square of the zone"),
        (MAP.replace("..c", "." * 30 + "c"), "the limit is 26 each way"),
        (MAP.replace("Bridge", "Random"), "only generated maps"),
        ("[tactics.maps.Void]\ndrawing = ''", "it is empty"),
        ("[tactics.map.Void]", "nearest: maps"),
        ("".join(CHARACTER.replace("Mira", c) for c in "abcdefghijklmnopqrst"), "limit is 30"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_mistake_is_named_once(text, mistake):
    (found,) = load(text)[1]
    assert mistake in found and found.startswith("mine.toml: tactics.")


def test_every_mistake_is_found_in_one_reading():
    character = CHARACTER.replace("Darts", "Dart").replace("Leather", "Lether")
    text = (
        WEAPON.replace("sword", "club") + character + MAP.replace("A.", "A?").replace("b\n", ".\n")
    )
    assert len(load(text)[1]) == 5
