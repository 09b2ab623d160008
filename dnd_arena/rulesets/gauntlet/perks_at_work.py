"""Which of a gladiator's perks made a difference to a round."""

from collections.abc import Iterable

from msgspec.structs import replace

from dnd_arena.rulesets.gauntlet.actions import Play
from dnd_arena.rulesets.gauntlet.bout import Bout, preview
from dnd_arena.rulesets.gauntlet.items import Perk


def perks_at_work(perks: Iterable[Perk], bout: Bout, play: Play) -> list[Perk]:
    """Those without whose effects the choice would have had another result.

    An effect that counts in every round is no news, and is left in.
    """
    outcome, found = preview(bout, play).outcome, []
    for perk in perks:
        effects = list(bout.fighter.effects)
        for effect in perk.effects:
            if (effect.when or effect.move == play.move) and effect in effects:
                effects.remove(effect)
        if len(effects) < len(bout.fighter.effects):
            without = replace(bout, fighter=replace(bout.fighter, effects=tuple(effects)))
            if preview(without, play).outcome != outcome:
                found.append(perk)
    return found
