"""All about a foe or a gladiator, the run's track, and best play's odds in words."""

from collections.abc import Sequence

from dnd_arena.core.text import Role, Text, percent, sentence
from dnd_arena.core.typeset import joined
from dnd_arena.rulesets.gauntlet import describe
from dnd_arena.rulesets.gauntlet.bout import Bout
from dnd_arena.rulesets.gauntlet.foes import ACTS, Foe, Intent
from dnd_arena.rulesets.gauntlet.gladiator import Gladiator
from dnd_arena.rulesets.gauntlet.help import ROUND
from dnd_arena.rulesets.gauntlet.round import Fighter
from dnd_arena.rulesets.gauntlet.setup import BOUTS_IN_ACT
from dnd_arena.rulesets.gauntlet.state import State
from dnd_arena.ui.screen import Hint, Next, ScreenFactory
from dnd_arena.ui.screens.gauntlet.run import Run, RunScreen
from dnd_arena.ui.screens.gauntlet.solving import OddsTask
from dnd_arena.ui.widgets import GridOrPlain, Lines, Page, Panel, Paragraphs, Scroll, Table, Widget

WORKING = Role.MUTED("...")
_RESULT_ROLES = {"won": Role.GOOD, "yielded": Role.WARNING, "died": Role.BAD}


def track(state: State) -> Text:
    """A mark for each bout: how it ended, or that it is next, or still to come."""

    def mark(number: int) -> Text:
        boss = number % BOUTS_IN_ACT == 0
        if number <= len(state.history):
            result = state.history[number - 1].result
            return _RESULT_ROLES[result](
                {"won": "♦" if boss else "■", "yielded": "~"}.get(result, "x")
            )
        if number == state.number:
            return Role.KEY("►")
        return Role.FRAME("♦" if boss else "·")

    acts = (range(act * BOUTS_IN_ACT + 1, (act + 1) * BOUTS_IN_ACT + 1) for act in range(ACTS))
    return joined((joined(map(mark, act), " ") for act in acts), "   ")


def cost_text(task: OddsTask) -> Text:
    return WORKING if task.value is None else f"{task.value.hp_lost:.1f} hp"


def death_text(task: OddsTask) -> Text:
    if task.value is None:
        return WORKING
    death = task.value.death
    return (Role.GOOD if death < 0.01 else Role.WARNING if death < 0.1 else Role.BAD)(
        percent(death)
    )


def change_cells(before: OddsTask, after: OddsTask) -> list[Text]:
    """What something would change: in the hit points lost, and the new chance of death."""
    if before.value is None or after.value is None:
        return [WORKING, WORKING]
    change = after.value.hp_lost - before.value.hp_lost
    role = Role.MUTED if abs(change) < 0.05 else Role.GOOD if change < 0 else Role.BAD
    return [role("same" if role is Role.MUTED else f"{change:+.1f} hp"), death_text(after)]


def _harm(intent: Intent) -> str:
    chip = f" (min {intent.chip})" if intent.chip else ""
    parts = [f"{intent.damage}{chip}"] if intent.damage else []
    return ", ".join([*parts, f"-{intent.drain} stamina"] if intent.drain else parts) or "-"


def _then(intent: Intent, shares: bool) -> str:
    def names(weights: dict[str, int]) -> str:
        return describe.follow_ups_text(weights) if shares else "/".join(weights)

    parts = [names(intent.next)]
    parts += [f"if hit: {names(intent.if_hit)}"] if intent.if_hit else []
    parts += [f"if held: {names(intent.if_held)}"] if intent.if_held else []
    return "; ".join(parts)


def foe_sheet(foe: Foe, fighter: Fighter, bout: Bout | None = None) -> Widget:
    """A row for each intent, with the dice that the gladiator needs against it."""
    rows: list[list[Text]] = []
    for place in range(len(foe.intents)):
        intent = foe.intent_now(place, bout is not None and bout.foe_bloodied)
        role = Role.KEY if bout and place == bout.intent_place else Role.STRONG
        hold = f"{describe.least_die(intent.threat, fighter.ac - 10)}+" if intent.attacks else "-"
        hit = f"{describe.least_die(intent.ac, fighter.attack)}+"
        hit += f" (-{intent.soak})" if intent.soak else ""
        rows.append([role(intent.name), _harm(intent), hold, hit, Role.MUTED(_then(intent, False))])
    table = Table(rows, ("Intent", "Damage", "Hold", "Hit", "Then"), "<<><<")
    return GridOrPlain(table, Paragraphs(*intent_sentences(foe, fighter)))


def intent_sentences(foe: Foe, fighter: Fighter) -> list[Text]:
    return [
        (
            Role.STRONG(f"{intent.name}: "),
            f"{describe.threat_text(intent, fighter)}; {describe.opening_text(intent, fighter)}. ",
            Role.MUTED(f"Then {_then(intent, shares=True)}."),
        )
        for intent in foe.intents
    ]


def stats_text(gladiator: Gladiator) -> str:
    fighter, weapon = gladiator.fighter(), gladiator.weapon.weapon
    damage = f"{weapon.damage}{fighter.damage:+}" if fighter.damage else weapon.damage
    return (
        f"{fighter.attack:+} attack, {damage} {weapon.critical}, {fighter.ac - 10:+} defence, "
        f"{fighter.stamina} stamina"
    )


def gladiator_lines(gladiator: Gladiator) -> list[Text]:
    perks = [(Role.STRONG(f"{perk.name}: "), describe.perk_text(perk)) for perk in gladiator.perks]
    return [sentence(stats_text(gladiator)), *perks]


def gladiator_sheet(gladiator: Gladiator, brief: bool = False) -> Widget:
    return (Lines if brief else Paragraphs)(*gladiator_lines(gladiator))


class DetailsScreen(RunScreen):
    """A foe's whole pattern, and all that the gladiator has."""

    help = ROUND

    def __init__(self, run: Run, foe: Foe | None, back: ScreenFactory) -> None:
        super().__init__(run)
        self._foe, self._back = foe, back
        self.title = self.state.setup.name + (f" and {foe.name}" if foe else "")
        self.scroll = self._scroll = Scroll()

    def body(self) -> Widget:
        gladiator, setup, lines = self.state.gladiator, self.state.setup, list[Text]()
        fighter = gladiator.fighter()
        if foe := self._foe:
            about = filter(None, (foe.line, foe.advice, describe.fury_text(foe)))
            lines += [Role.TITLE(f"{foe.name}, {foe.hp} hp"), " ".join(about)]
            lines += [*intent_sentences(foe, fighter), ""]
        scores = "Strength {}, Dexterity {}, Constitution {}".format(*gladiator.scores)
        lines += [Role.TITLE(f"{setup.name}: {scores}"), *gladiator_lines(gladiator), ""]
        lines.append(Role.TITLE("Moves"))
        for move in fighter.moves:
            price = f"{move.cost} stamina" if move.cost else "free"
            lines.append((Role.STRONG(move.name), f" ({price}): {describe.move_text(move)}."))
        if setup.hardships:
            lines += ["", Role.TITLE(f"Tier {setup.tier}")]
            lines += map(describe.hardship_text, setup.hardships)
        return Panel(Page(lines, self._scroll))

    def hints(self) -> Sequence[Hint]:
        return [Hint("↑↓", "scroll"), Hint("Esc", "back")]

    def on_key(self, key: str) -> Next:
        rows = {"up": -1, "k": -1, "down": 1, "j": 1, " ": self._scroll.page}
        if key not in rows:
            return self._back()
        self._scroll.move(rows[key])
        return None
