"""The main game: a gladiator's duels and career."""

from dnd_arena.core.manifest import (
    Group,
    HallLink,
    Manifest,
    MenuItem,
    RankedPlay,
    SettingRow,
    Subcommand,
)

MANIFEST = Manifest(
    menu_items=(
        MenuItem(
            "a",
            "Create Character",
            "Name a gladiator, and roll Strength, Dexterity and Constitution.",
            "dnd_arena.modes.arena.screens.create:start_creating",
            Group.CAREER,
        ),
        MenuItem(
            "b",
            "Purchase Equipment",
            "Spend your winnings. Every item shows what it does to your odds.",
            "dnd_arena.modes.arena.screens.shop:enter_shop",
            Group.CAREER,
        ),
        MenuItem(
            "c",
            "View Stats",
            "Your gladiator's scores, gear and progress.",
            "dnd_arena.modes.arena.screens.stats:view_stats",
            Group.CAREER,
        ),
        MenuItem(
            "d",
            "Fight!",
            "Climb twenty levels of opponents. Higher levels pay more, and death is for good.",
            "dnd_arena.modes.arena.screens.ladder:enter_ladder",
            Group.CAREER,
        ),
        MenuItem(
            "e",
            "Hall of Fame",
            "The best careers, runs and campaigns, and the dead.",
            "dnd_arena.modes.arena.screens.hall_of_fame:open_hall",
            Group.OTHER,
        ),
    ),
    where_to_start="The classic career, a to d, takes a minute to learn: make a gladiator, and "
    "choose fights by their exact odds.",
    menu_card="dnd_arena.modes.arena.card.status:CareerCard",
    ranked_play=RankedPlay(
        "career",
        "dnd_arena.modes.arena.saved:unsaved_careers",
        "dnd_arena.modes.arena.saved:unrank_career",
    ),
    hall_of_fame=HallLink(
        "x", "See the classic careers", "dnd_arena.modes.arena.screens.hall_of_fame:open_hall"
    ),
    settings=(
        SettingRow(
            "c",
            "Arena: pause between",
            "pause_between",
            {"rounds": "rounds", "attacks": "attacks"},
            "Whether an arena fight waits after each round of two attacks, or after each attack.",
            help_heading="Pause",
        ),
        SettingRow(
            "d",
            "Arena: pay for higher levels",
            "capped_pay",
            {False: "scaled", True: "capped"},
            "Scaled: an opponent N levels above you pays N + 1 times as much. Capped: never over "
            "300 experience and 25 gold. A career keeps the rule that it began with.",
            help_heading="Pay",
        ),
    ),
    commands=(
        Subcommand("careers", "dnd_arena.modes.arena.commands:command", listed_before="content"),
    ),
    own_side="dnd_arena.modes.arena.saved:living_side",
    fast_loop="dnd_arena.modes.arena.lab.engine:tally_series",
    odds_appendix="dnd_arena.modes.arena.report:worth_appendix",
)
