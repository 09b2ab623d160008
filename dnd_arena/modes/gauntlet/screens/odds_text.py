"""Best play's odds in words, or dots while they are being worked out."""

from dnd_arena.core.text import Role, Text, percent
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.items import Perk
from dnd_arena.modes.gauntlet.screens.solving import OddsTask

WORKING = Role.MUTED("...")


def cost_text(task: OddsTask) -> Text:
    return WORKING if task.value is None else f"{task.value.hp_lost:z.1f} hp"


def death_text(task: OddsTask) -> Text:
    if task.value is None:
        return WORKING
    death = task.value.death
    role = Role.GOOD if death < 0.01 else Role.WARNING if death < 0.1 else Role.BAD
    return role(percent(death))


def bout_odds_lines(task: OddsTask) -> list[Text]:
    return [
        (Role.MUTED("Costs about "), cost_text(task)),
        (Role.MUTED("Risk of death "), death_text(task)),
    ]


def beyond_the_bout(perk: Perk) -> str:
    """What to say of a perk that changes nothing in the bout itself."""
    return f"+{perk.rest} rest" if perk.rest else "no change"


def change_cells(before: OddsTask, after: OddsTask, unchanged: str = "no change") -> list[Text]:
    """What something would change: the hit points left at the end, and the chance of death."""
    if before.value is None or after.value is None:
        return [WORKING, WORKING]
    change = after.value.hp_left - before.value.hp_left
    role = Role.MUTED if abs(change) < 0.05 else Role.GOOD if change > 0 else Role.BAD
    return [unchanged if role is Role.MUTED else role(f"{change:+.1f} hp"), death_text(after)]


def unhurt_odds_text(boss: Foe, task: OddsTask) -> Text:
    cost = ("Healed, you'd lose ", cost_text(task), " to ", Role.SIDE_B(boss.name))
    return cost, ". Risk of death: ", death_text(task), "."


def boss_odds_text(boss: Foe, task: OddsTask) -> Text:
    cost = (Role.SIDE_B(boss.name), " would now cost ", cost_text(task))
    return cost, ". Risk of death: ", death_text(task), "."
