"""Getting a player to a given point of a run, through the keys."""

import re

from msgspec.structs import replace

from dnd_arena.modes.gauntlet.rules.actions import Place
from dnd_arena.modes.gauntlet.rules.tricks import uses_of
from dnd_arena.modes.gauntlet.screens.bout_screen import BoutScreen
from dnd_arena.ui.dialogs import Confirm
from dnd_arena.ui.terminal.inputs import Key
from tests.modes.gauntlet.rules.bouts import sound_placing
from tests.ui.harness import Player


def at_gate(**options):
    player = Player(**options).press("p", "n")
    return (
        player.say("1", "1") and player if options.get("plain") else player.press("enter", "enter")
    )


def in_bout(**options):
    player = at_gate(**options)
    return player.say("1") and player if options.get("plain") else player.press("enter")


def placed(player):
    """Place the dice as they lie, so that Enter plays the round."""
    return player.press("1", "2")


def next_round(player):
    """Play the dice as they lie."""
    if player.app.plain:
        return player.say("{} {}".format(*player.screen.state.bout.dice)) and player
    return placed(player).press("enter")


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


def round_keys(bout, action, shown):
    """The keys of a placing or a trick. The last one acts. `shown` is the screen's text."""
    if isinstance(action, Place):
        attack = bout.dice.index(action.attack)
        defence = next(
            n for n, face in enumerate(bout.dice) if face == action.defence and n != attack
        )
        return [str(attack + 1), str(defence + 1), "enter"]
    trick = next(each for each in bout.fighter.tricks if each.name == action.trick)
    uses = [use for use in uses_of(trick, bout.dice) if use.old[0] == action.old[0]]
    uses.sort(key=lambda use: use.new)
    keys = [re.search(rf"\b(\w) {trick.name} •", shown)[1], str(bout.dice.index(action.old[0]) + 1)]
    return keys + ["abcdef"[uses.index(action)]] * (len(uses) > 1)


def play(player, action):
    player.press(*round_keys(player.screen.run.state.bout, action, player.text))
    return player.press("y") if isinstance(player.screen, Confirm) else player  # a certain death


def fight(player, choose=sound_placing):
    """Play the bout out."""
    while isinstance(player.screen, BoutScreen):
        play(player, choose(player.screen.run.state.bout))
    return player


def finish_run(player):
    while not player.screen.run.match.outcome:
        if isinstance(player.screen, BoutScreen):
            fight(player)
        else:
            player.hurry(Key("enter"))
    return player.settle()
