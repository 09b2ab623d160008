"""Which of a gladiator's perks made a difference to a round."""

from collections.abc import Iterable

from msgspec.structs import replace

from dnd_arena.modes.gauntlet.rules.actions import Play
from dnd_arena.modes.gauntlet.rules.bout import Bout, preview
from dnd_arena.modes.gauntlet.rules.items import Perk
from dnd_arena.modes.gauntlet.rules.moves import Effect


def perks_at_work(perks: Iterable[Perk], bout: Bout, play: Play) -> list[Perk]:
    """Those without whose effects the choice would have had another result.

    An effect that counts in every round is no news, and is left in.
    """
    played, found = preview(bout, play), []

    def counted(effect: Effect) -> bool:
        facts = played.result.facts
        return effect.move in (None, play.move) and all(facts[each] for each in effect.when)

    for perk in perks:
        news = [effect for effect in perk.effects if effect.when or effect.move == play.move]
        if not any(map(counted, news)):  # which spares it a second preview
            continue
        effects = list(bout.fighter.effects)
        for effect in news:
            if effect in effects:
                effects.remove(effect)
        if len(effects) < len(bout.fighter.effects):
            without = replace(bout, fighter=replace(bout.fighter, effects=tuple(effects)))
            if preview(without, play).outcome != played.outcome:
                found.append(perk)
    return found
