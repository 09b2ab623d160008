"""How a career ends: a tombstone with an epitaph, or the Champion's crown."""

from dnd_arena.core.dice import Seed
from dnd_arena.core.text import Role, Text, plural
from dnd_arena.core.typeset import fit, wrap
from dnd_arena.modes.arena.rules.career import Career
from dnd_arena.modes.arena.screens import help_texts
from dnd_arena.modes.gladiator.sprite import Pose, gladiator_sprite
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import AnyKeyScreen
from dnd_arena.ui.screen import ScreenFactory
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.widgets import Art, Centre, Clickable, Panel, Paragraphs, Row, Widget

# By the least level that must have been beaten.
_EPITAPHS = (
    (20, ("Won everything, and asked for more.", "Even Champions roll the dice.")),
    (13, ("The crown was in sight.", "The crowd fell silent.", "They will sing of this one.")),
    (5, ("One fight too many.", "Knew the odds, and went in.", "The crowd knew the name.")),
    (1, ("Showed promise.", "Was only warming up.", "Should have bought better armor.")),
    (0, ("Came. Saw.", "The sand was barely disturbed.", "Everyone starts somewhere.")),
)
_STONE = 28
_CROWN = r"""
  o    o    o
  |\  /|\  /|
  | \/ | \/ |
  |_________|
""".strip("\n").splitlines()


def epitaph(career: Career) -> str:
    sayings = next(sayings for least, sayings in _EPITAPHS if career.best_win >= least)
    return Seed.of(career.origin.seed).keyed("epitaph", career.origin.number).choice(sayings)


def fate_of(career: Career) -> str:
    """Say in a sentence or two how a career ended, or that it goes on."""
    fights = career.champion_after
    crowned = f"Champion in {plural(fights, 'fight')}. " if fights else ""
    if (slayer := career.slain_by) is not None:
        wins = plural(career.fights - 1, "win")
        foe = f"{slayer.name} (level {slayer.level}, {slayer.weapon.name})"
        return f"{crowned}Slain by {foe} after {wins}."
    return crowned + (
        "Still fighting." if career.alive else f"Retired after {plural(career.fights, 'win')}."
    )


def tombstone(career: Career) -> Art:
    fighter = career.fighter
    words: list[Text] = [
        Role.STRONG("R.I.P."),
        Role.SIDE_A(fighter.name),
        f"Level {fighter.level}, {plural(career.fights - 1, 'win')}",
        "",
        *wrap(Role.TITLE(epitaph(career)), _STONE - 2),
        "",
    ]
    edge = Role.MUTED
    return Art(
        edge(f"    {'_' * (_STONE - 4)}"),
        edge(f"  .'{' ' * (_STONE - 4)}'."),
        *((edge(" |"), fit(text, _STONE, "^"), edge("|")) for text in words[:6]),
        (edge(" |"), " " * _STONE, edge("|")),
        (Role.GOOD("\\|/"), edge("_" * (_STONE - 2)), Role.GOOD("\\|/")),
    )


class ChampionScreen(AnyKeyScreen):
    title = "Champion!"
    help = help_texts.CHAMPION

    def __init__(self, app: App, career: Career, then: ScreenFactory) -> None:
        super().__init__(app, then, guarded=True)
        self._career = career

    def body(self) -> Widget:
        career, fighter = self._career, self._career.fighter
        words = Paragraphs(
            (Role.SIDE_A(fighter.name), Role.GOLD(" is Champion of the Arena!")),
            f"Twenty levels fell in {plural(career.fights, 'fight')}.",
            "",
            "The Hall of Fame will keep the name. You may fight on, but Champions die too.",
            align="^",
        )
        crown = Art(*(Role.GOLD(row.strip()) for row in _CROWN))
        # The sprite leaves room on its right for a thrust.
        hero = Row(
            "",
            gladiator_sprite(fighter.weapon, fighter.armor, Pose.VICTORIOUS, Role.SIDE_A),
            widths=(6, None),
        )
        panel = Panel("", crown, hero, "", words, "", role=Role.GOLD, padding=3)
        return Clickable(Key("enter"), Centre(panel))
