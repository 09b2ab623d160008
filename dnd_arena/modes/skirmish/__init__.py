"""Skirmish: a small party on a small grid, in one battle or a campaign of them."""

from dnd_arena.core.manifest import Environment, HallLink, Manifest, MenuItem, RankedPlay

MANIFEST = Manifest(
    balance="dnd_arena.modes.skirmish.balance:PLAN",
    menu_items=(
        MenuItem(
            "l",
            "Skirmish",
            "Lead a small party through a campaign of eight missions on a grid.",
            "dnd_arena.modes.skirmish.screens.menu:SkirmishMenu",
        ),
    ),
    ranked_play=RankedPlay(
        "campaign",
        "dnd_arena.modes.skirmish.saved:unsaved_campaigns",
        "dnd_arena.modes.skirmish.saved:unrank_campaign",
    ),
    hall_of_fame=HallLink(
        "y",
        "See the skirmish campaigns",
        "dnd_arena.modes.skirmish.screens.hall_of_fame:open_hall",
    ),
    environments=(
        Environment("Skirmish-v0", "dnd_arena.modes.skirmish.encoding:SkirmishEncoding"),
    ),
)
