"""The manual has every key that a bot can meet, and the sizes of every environment."""

import re
from pathlib import Path

import gymnasium
import pytest
from docutils import nodes
from docutils.core import publish_doctree
from msgspec import Struct

from dnd_arena import Game
from dnd_arena.modes import MODE_NAMES, get_mode
from dnd_arena.rl.episode import ENVIRONMENTS
from dnd_arena.scripting.game import last_step
from tests.modes.gauntlet.rules.bouts import with_foes

DOCS = Path(__file__).parents[2] / "docs"
each_mode = pytest.mark.parametrize("mode", [name for name in MODE_NAMES if get_mode(name).bots])

# No `Game` has these: they are of the Gauntlet's first rules, or of the classic arena's gear.
NEVER_SET = {"move", "rolls", "counter", "studies", "extra_dice"}
SIDES = {
    "tactics": [
        {"team": "+".join(names)}
        for names in (
            list(get_mode("tactics").content.roster)[start:][:3] for start in (0, 3, 6, 8, 0, 4)
        )
    ]
}


def tables(page, title):
    """Each table under a heading, as rows of cells with its head first."""
    tree = publish_doctree((DOCS / page).read_text("utf-8"))
    (section,) = (each for each in tree.findall(nodes.section) if each[0].astext() == title)
    return [list(table.findall(nodes.row)) for table in section.findall(nodes.table)]


def literals(cell):
    return [each.astext() for each in cell.findall(nodes.literal)]


def keys_in(value):
    """Every key at any depth. A struct gives all its fields, since JSON leaves defaults out."""
    if isinstance(value, Struct):
        value = {name: getattr(value, name) for name in value.__struct_fields__}
    if isinstance(value, dict):
        # Names of tricks and intents are keys too. They have capitals, and actions have a table.
        inner = [each for key, each in value.items() if key != "action"]
        return {key for key in value if key.islower()} | keys_in(inner)
    return set().union(*map(keys_in, value)) if isinstance(value, list | tuple) else set()


def observed_keys(mode):
    found, rules, sides = set(), get_mode(mode), SIDES.get(mode, [None] * 6)
    for seed, variant in enumerate(rules.variants):
        game, seen = (
            Game(mode, *sides[2 * seed :][: rules.sides_taken], variant=variant, seed=1),
            set(),
        )
        while game.seat is not None:
            kinds = frozenset(action["type"] for action in game.legal_actions())
            state, forecasts = last_step(game).state, kinds not in seen
            if forecasts or mode == "gauntlet":
                found |= keys_in(rules.observe(state, forecasts)) | game.observe(False).keys()
            seen.add(kinds)
            game.step(game.suggest("easy"))
    return found


@each_mode
def test_the_manual_has_every_key_of_an_observation_and_no_other(mode, small_gauntlet):
    small_gauntlet(with_foes())
    listed = {
        key
        for head, *rows in tables("observations.rst", get_mode(mode).title)
        if head[0].astext() != "Action"
        for row in rows
        for key in literals(row[0])
    }
    found = observed_keys(mode)
    assert found - listed - NEVER_SET <= {"mode", "seat"} and listed <= found


@each_mode
def test_the_manual_has_every_action_with_its_keys(mode):
    _, *rows = tables("observations.rst", get_mode(mode).title)[-1]
    assert {row[0].astext(): tuple(literals(row[1])) for row in rows} == {
        kind.__struct_config__.tag: kind.__struct_encode_fields__
        for kind in get_mode(mode).rules.action_types
    }


@pytest.mark.parametrize("name", ENVIRONMENTS)
def test_the_manual_has_each_environments_sizes_and_parts(name):
    env = gymnasium.make(name)
    observation = env.reset(seed=1)[0]
    (row,) = (row for row in tables("agents.rst", "Environments")[0] if row[0].astext() == name)
    assert [int(cell.astext()) for cell in row[1:3]] == [env.action_space.n, len(observation)]
    titles = ["GauntletBout-v0", name] if name == "Gauntlet-v0" else [name]
    listed = [
        (row[0].astext(), tuple(map(int, re.findall(r"\d+", row[1].astext()))))
        for title in titles
        for row in tables("agents.rst", title)[0][1:]
    ]
    assert listed == [(part, array.shape) for part, array in env.split(observation).items()]
