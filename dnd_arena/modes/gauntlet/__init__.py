"""The Gauntlet: the arena as one run of fifteen bouts, with a decision in every round."""

from dnd_arena.core.manifest import (
    Environment,
    Group,
    HallLink,
    Manifest,
    MenuItem,
    RankedPlay,
    Subcommand,
)

_CHALLENGE = "dnd_arena.modes.gauntlet.commands.challenge"

MANIFEST = Manifest(
    menu_items=(
        MenuItem(
            "p",
            "The Gauntlet",
            "Fifteen bouts and one life. Each round, place three dice: one attacks, one "
            "defends and one is kept.",
            "dnd_arena.modes.gauntlet.screens.menu:GauntletMenu",
            Group.START,
        ),
    ),
    where_to_start="Start with the Gauntlet, p: each round is a puzzle of three dice, and the "
    "first bout teaches it.",
    ranked_play=RankedPlay(
        "run",
        "dnd_arena.modes.gauntlet.stakes:unsaved_runs",
        "dnd_arena.modes.gauntlet.stakes:unrank_run",
    ),
    hall_of_fame=HallLink(
        "z", "See the Gauntlet's runs", "dnd_arena.modes.gauntlet.screens.hall_of_fame:open_hall"
    ),
    balance="dnd_arena.modes.gauntlet.lab.balance:PLAN",
    commands=(
        Subcommand(
            "daily", "dnd_arena.modes.gauntlet.commands.daily:command", listed_before="fight"
        ),
        Subcommand(
            "review", "dnd_arena.modes.gauntlet.commands.review:command", listed_before="odds"
        ),
        Subcommand("challenge", f"{_CHALLENGE}:challenge_command", listed_before="odds"),
        Subcommand("race", f"{_CHALLENGE}:race_command", listed_before="odds"),
    ),
    challenge="dnd_arena.modes.gauntlet.challenges.runs:match_from_challenge",
    environments=(
        Environment("Gauntlet-v0", "dnd_arena.modes.gauntlet.encoding.run:RunEncoding"),
        Environment("GauntletBout-v0", "dnd_arena.modes.gauntlet.encoding.bout:BoutEncoding"),
    ),
)
