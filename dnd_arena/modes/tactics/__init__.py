"""Tactics: three against three with pips, defences and cover."""

from dnd_arena.core.manifest import Environment, Manifest, MenuItem, SettingRow, Subcommand

ABOUT_DEFENCES = "Automatic answers every hit with the defence most likely to stop it."

MANIFEST = Manifest(
    balance="dnd_arena.modes.tactics.balance:PLAN",
    menu_items=(
        MenuItem(
            "m",
            "Tactics",
            "Three against three with cover and parries: against the computer, hot-seat or online.",
            "dnd_arena.modes.tactics.screens.menu:TacticsMenu",
        ),
    ),
    settings=(
        SettingRow(
            "e",
            "Tactics: defences",
            "automatic_defence",
            {False: "ask each time", True: "automatic"},
            ABOUT_DEFENCES,
        ),
    ),
    commands=(
        Subcommand("serve", "dnd_arena.modes.tactics.commands:serve"),
        Subcommand("join", "dnd_arena.modes.tactics.commands:join"),
        Subcommand("watch", "dnd_arena.modes.tactics.commands:watch"),
    ),
    other_bookmarks=("online",),
    environments=(Environment("Tactics-v0", "dnd_arena.modes.tactics.encoding:TacticsEncoding"),),
)
