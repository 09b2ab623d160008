"""Games to play in a test: from the menu, or in a drawn scene with characters of fixed stats."""

from itertools import count

from msgspec.structs import replace

from dnd_arena.app.main_menu import MainMenu
from dnd_arena.core.dice import Seed
from dnd_arena.modes.tactics.mode import MODE
from dnd_arena.modes.tactics.rules.actions import Attack, Stance
from dnd_arena.ui.match.opening import start_session
from tests.modes.tactics.rules.scenes import setup_of
from tests.ui.harness import Player

OPEN = []
# The tests' worked numbers rest on these, however the game's own are tuned.
_NUMBERS = {
    "attack_base": 35,
    "skill_divisor": 2,
    "power_divisor": 5,
    "aimed_bonus": 25,
    "dodge_base": 15,
    "parry_base": 20,
}


def scene_match(picture, a=None, b=None, seed=1, objective=None):
    setup = setup_of(picture, a, b, objective=objective)
    setup = replace(setup, formulas=replace(setup.formulas, **_NUMBERS))
    return MODE.new_match(setup, Seed.of(str(seed)))


def launch(**options):
    OPEN.append(Player(**options))
    return OPEN[-1]


def in_menu(**options):
    player = launch(**options)
    player.say("m") if player.app.plain else player.press("m")
    return player


def playing(match, bots=(None, None), **options):
    def first(game):
        return start_session(game, match, bots, lambda: MainMenu(game))

    return launch(first=first, **options)


def in_scene(picture, a=None, b=None, bots=(None, None), **options):
    """Ann, of Red, is to move against Zed, of Blue."""
    return playing(scene_match(picture, a, b), bots, **options)


def about_to_hit(b=None):
    """A match in which Zed has kept his pips, and Ann's next swing will be on target."""

    def opening(seed):
        return scene_match("Aa", b=b, seed=seed).play_back([Stance(), Stance()])

    swing = Attack("Melee: Standard", 1)
    return opening(next(seed for seed in count() if opening(seed).act(swing).state.incoming))


def state_of(player):
    return player.screen.timeline.state


def last_action(player):
    return player.screen.timeline.step.action


def row_with(player, text):
    return next(row for row in player.grid.lines() if text in row)


def _top_row(grid, layer, square):
    spot = next(spot for spot in grid.hotspots if spot.target == square)
    return [getattr(grid, layer)[spot.rows[0]][x] for x in spot.columns]


def drawn_at(player, square):
    """The characters of a square's top row."""
    return "".join(_top_row(player.grid, "cells", square))


def tint_at(player, square):
    return _top_row(player.grid, "tints", square)[0]
