"""The hints of a first bout, which teach one idea in each round."""

from dnd_arena.modes.gauntlet.rules.bout import Bout, placings, preview
from dnd_arena.ui.first_hints import HintTable


def _can_kill(bout: Bout) -> bool:
    return any(not preview(bout, place).foe_hp for place in placings(bout.dice))


HINTS: HintTable[Bout] = {
    "place": (
        lambda bout: True,
        "The tracks show what each face deals as the attack, and takes as the defence.",
    ),
    "keep": (
        lambda bout: True,
        "The third die is kept for the next round. See what the foe does then.",
    ),
    "tricks": (
        lambda bout: bout.stamina > 0,
        "Tricks change dice, for stamina. You regain 1 a round, so spend it.",
    ),
    "finish": (_can_kill, "Your damage lands first. If it kills, you take nothing."),
    "perks": (
        lambda bout: True,
        "Your talents pay for faces and patterns. Use tricks to make them.",
    ),
    "glancing": (
        lambda bout: bout.intent.attacks,
        "A defence that falls just short halves the blow. R is a riposte: a strike.",
    ),
    "provoke": (
        lambda bout: bool(bout.intent.reactions),
        "What you do now can change what the foe does next.",
    ),
    "wounds": (
        lambda bout: bout.hp < bout.fighter.max_hp,
        "Wounds carry over to the next bout, so every hit point counts.",
    ),
}
