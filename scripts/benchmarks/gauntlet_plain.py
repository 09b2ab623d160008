"""A straightforward numpy solver of a Gauntlet bout, to measure the game's own against.

It makes one pass upwards through the foe's hit points, with the gladiator's as an axis, and works
out each different result of a round once. It knows no effect that tests how the sides stand.
"""

from itertools import combinations, combinations_with_replacement, permutations

import numpy as np

from tests.modes.gauntlet.solver.oracle import FACES, HANDS, one_round, reachable, with_each_face

PAIRS = list(combinations_with_replacement(FACES, 2))
NUMBER = {dice: place for group in (HANDS, PAIRS) for place, dice in enumerate(group)}
HANDS_OF_PAIR = np.array([[NUMBER[hand] for hand in with_each_face(pair)] for pair in PAIRS])
PAIRS_OF_DIE = np.array([[NUMBER[pair] for pair in with_each_face((die,))] for die in FACES])
PAIRS_OF_HAND = np.array([[NUMBER[pair] for pair in combinations(hand, 2)] for hand in HANDS])


def plain_value(who, foe):
    """The value of the bout's start, at full health."""
    hps, staminas = np.arange(who.max_hp + 1), np.arange(who.stamina + 1)[:, None]
    rounds = [results_of(who, foe, intent) for intent in foe.intents]
    tricks = [(trick.cost, hands_after(trick)) for trick in who.tricks]
    # By the foe's hit points, its intent, stamina, the kept die and the gladiator's hit points.
    table = np.zeros((foe.hp + 1, len(rounds), len(staminas), 20, len(hps)))
    for foe_hp in range(1, foe.hp + 1):
        for intent, (dealt, taken, gained, kept, chances, of_hand) in enumerate(rounds):
            stamina = (staminas + gained).clip(0, who.stamina)
            following = table[(foe_hp - dealt).clip(0), :, stamina, kept - 1]
            worth = np.einsum("srih,ri->srh", following, chances)
            standing = hps - taken[:, None]
            worth = np.take_along_axis(worth, standing.clip(0)[None], axis=2)
            worth = np.where(standing > 0, worth, -who.max_hp)
            worth = np.where(dealt[:, None] < foe_hp, worth, hps)
            hands = worth[:, of_hand].max(axis=2)
            use_tricks(hands, tricks)
            table[foe_hp, intent] = hands[:, HANDS_OF_PAIR].mean(2)[:, PAIRS_OF_DIE].mean(2)
    return table[-1, 0, who.start_stamina, :, -1].mean()


def use_tricks(hands, tricks):
    for stamina, best in enumerate(hands):
        for cost, others in tricks:
            if cost > stamina:
                continue
            paid = hands[stamina - cost]
            ways = paid[HANDS_OF_PAIR].mean(1)[PAIRS_OF_HAND] if others is None else paid[others]
            np.maximum(best, ways.max(axis=1), out=best)


def results_of(who, foe, intent):
    """The different results of a round, as columns, and then each hand's six."""
    rows = []
    for dice in (order for hand in HANDS for order in permutations(hand)):
        result = one_round(who, foe, intent, (), *dice)
        chances = [dict(result.then).get(place, 0) for place in range(len(foe.intents))]
        rows.append([result.dealt, result.taken, result.stamina, result.kept, *chances])
    distinct, numbers = np.unique(rows, axis=0, return_inverse=True)
    return *distinct[:, :4].T.astype(int), distinct[:, 4:], numbers.reshape(len(HANDS), -1)


def hands_after(trick):
    """For each hand, those that the trick can make of it. A reroll has None."""
    if trick.does == "reroll":
        return None
    made = [reachable.__wrapped__(trick.does, trick.amount, hand) or {hand} for hand in HANDS]
    width = max(map(len, made))
    return np.array([np.resize([NUMBER[hand] for hand in hands], width) for hands in made])
