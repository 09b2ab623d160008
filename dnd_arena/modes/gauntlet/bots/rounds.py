"""How the computer players choose in a round."""

from dnd_arena.modes.gauntlet.rules.actions import Play
from dnd_arena.modes.gauntlet.rules.bout import Bout, choices, preview
from dnd_arena.modes.gauntlet.rules.solutions import solution_of

# What `normal` pays, in hit points, for a point of damage and for a point of stamina.
_DAMAGE_PRICE = 0.4
_STAMINA_PRICE = 1.6


def best_balance(bout: Bout) -> Play:
    """The most damage dealt less damage taken, this round."""
    return _best(bout, 1, 0)


def best_priced(bout: Bout) -> Play:
    """The same, with hit points dearer than the foe's, and a price on stamina."""
    return _best(bout, _DAMAGE_PRICE, _STAMINA_PRICE)


def best_play(bout: Bout) -> Play:
    from dnd_arena.modes.gauntlet.rules.solver import best_of

    return best_of(solution_of(bout).choice_values(bout))


def _best(bout: Bout, damage_price: float, stamina_price: float) -> Play:
    def worth(play: Play) -> float:
        ahead = preview(bout, play)
        going_on = 1 - ahead.kill_chance
        dealt = ahead.damage.mean_up_to(bout.foe_hp)
        lost = bout.hp - ahead.hp + (0 if ahead.hp else bout.fighter.max_hp)
        spent = bout.stamina - ahead.stamina
        return round(damage_price * dealt - going_on * (lost + stamina_price * spent), 9)

    return max(choices(bout), key=worth)
