"""The hints of a first bout."""

from dnd_arena.modes.gauntlet.rules.bout import Bout, choices, preview
from dnd_arena.ui.first_hints import HintTable

HINTS: HintTable[Bout] = {
    "dice": (
        lambda bout: True,
        "One die attacks and one defends. Press the key of the result that you want.",
    ),
    "stamina": (
        lambda bout: True,
        "Each choice ends with the stamina that it leaves you. Strike costs none.",
    ),
    "breathe": (
        lambda bout: (
            bout.stamina < bout.fighter.stamina and (not bout.intent.attacks or not bout.stamina)
        ),
        "Breathe regains stamina. Use it when the foe pauses, or your dice are bad.",
    ),
    "next": (
        lambda bout: True,
        "Foes keep to a pattern. See what is next, and save stamina for big blows.",
    ),
    "studied": (
        lambda bout: bool(bout.fighter.studied),
        "This foe watched your last bout. What you played most now costs 1 more.",
    ),
    "clean hit": (
        lambda bout: bout.intent.if_clean is not None,
        "A clean hit has 5 to spare. It can spoil what the foe meant to do next.",
    ),
    "hard hit": (
        lambda bout: bout.intent.if_heavy is not None,
        "A hard hit is two damage rolls at once, as with Power or a critical.",
    ),
    "provoke": (
        lambda bout: bool(bout.intent.reactions),
        "An arrow after a choice names what the foe will do in answer to it.",
    ),
    "kill": (
        lambda bout: any(0 < preview(bout, play).kill_chance < 1 for play in choices(bout)),
        "If your blow kills, you take nothing. The chance is beside the choice.",
    ),
    "chip": (
        lambda bout: bout.intent.chip > 0,
        "Some blows hurt a little even when you hold, so waiting has a price.",
    ),
    "wounds": (
        lambda bout: bout.hp < bout.fighter.max_hp,
        "Wounds carry over to the next bout, so a slow, safe win is often the best one.",
    ),
}
