"""Getting a player to a given point of a run, through the keys."""

from msgspec.structs import replace

from dnd_arena.core.dice import Dice
from dnd_arena.modes.gauntlet import bots
from dnd_arena.modes.gauntlet.rules.actions import Play
from dnd_arena.modes.gauntlet.screens.bout_screen import BoutScreen
from dnd_arena.modes.gauntlet.screens.choice_table import cells_of
from dnd_arena.ui.dialogs import Confirm
from dnd_arena.ui.terminal.inputs import Key
from tests.modes.gauntlet.rules.bouts import CONTENT
from tests.ui.harness import Player

# The first bouts of this run suit the tests that name no seed.
SEED = "5675543300660437445"
_FOE = """
[gauntlet.foes."{name}"]
act = {act}
role = "{role}"
hp = {hp}
intents = [{{ name = "Poke", threat = {threat}, damage = {damage}, ac = 1, next = {{ Poke = 1 }} }}]
"""


def foes_file(folder, hp=1, threat=0, damage=1):
    """A content file in which every foe is the same: by default, one that falls to any blow."""
    path = folder / "foes.toml"
    numbers = {"hp": hp, "threat": threat, "damage": damage}
    text = "".join(
        _FOE.format(name=f.name, act=f.act, role=f.role, **numbers) for f in CONTENT.foes
    )
    path.write_text(text, encoding="utf-8")
    return path


def at_gate(**options):
    options.setdefault("seed", SEED)
    player = Player(**options).press("p", "n")
    return (
        player.say("1", "1") and player if options.get("plain") else player.press("enter", "enter")
    )


def in_bout(**options):
    options.setdefault("seed", SEED)
    if options.get("plain"):
        return (player := at_gate(**options)).say("1") and player
    return Player(**options).press("p", "n", "enter").hurry(Key("enter")).press("enter")


def rig(player, **changes):
    """Change the bout on the screen, as if the dice had fallen so."""
    return rig_state(player, bout=replace(player.screen.run.state.bout, **changes))


def rig_state(player, **changes):
    run = player.screen.run
    step = run.match.steps[-1]
    state = replace(step.state, **changes)
    run.match.steps[-1] = replace(step, state=state, status=run.match.rules.status(state))
    player.machine.screen = run.screen()
    return player.settle()


def key_for(bout, play):
    return next(cell.key for row in cells_of(bout) for cell in row if cell.play == play)


def fight(player, level="easy"):
    """Play the bout out. With no level, always Strike with the higher die."""
    while isinstance(player.screen, BoutScreen):
        run = player.screen.run
        play = level and bots.choose(level, run.state, run.match.decision, Dice(1))
        player.press(key_for(run.state.bout, play) if isinstance(play, Play) else "1")
        if isinstance(player.screen, Confirm):  # of a certain death
            player.press("y")
    return player


def finish_run(player, level=None):
    while not player.screen.run.match.outcome:
        if isinstance(player.screen, BoutScreen):
            fight(player, level)
        else:
            player.hurry(Key("enter"))
    return player.settle()
