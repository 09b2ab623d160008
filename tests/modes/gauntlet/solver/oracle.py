"""A bout as the manual words it, solved by a plain recursion. It runs none of the game's rules."""

from functools import cache
from itertools import combinations_with_replacement, permutations, product
from math import ceil
from typing import NamedTuple

from msgspec.structs import asdict

from dnd_arena.modes.gauntlet.rules.effects import CHANGES

FACES = range(1, 21)
HANDS = list(combinations_with_replacement(FACES, 3))

OF_THE_DICE = {
    "pair": lambda a, d, k: len({a, d, k}) < 3,
    "run": lambda a, d, k: {a, d, k} == set(range(min(a, d, k), min(a, d, k) + 3)),
    "all odd": lambda a, d, k: a * d * k % 2,
    "attack 1-4": lambda a, d, k: a <= 4,
    "attack even": lambda a, d, k: a % 2 == 0,
    "defence 1-6": lambda a, d, k: d <= 6,
    "not defence odd": lambda a, d, k: d % 2 == 0,
    "keep 15+": lambda a, d, k: k >= 15,
    "lower attacks": lambda a, d, k: a < d,
}


class Sides(NamedTuple):
    hp: int
    foe_hp: int
    intent: int
    stamina: int
    poisoned: bool = False
    hit_last: bool = False


class Round(NamedTuple):
    dealt: int
    healed: int
    taken: int
    stamina: int
    kept: int
    poisons: bool
    hit: bool
    then: tuple


def true_of_sides(who, foe, now):
    facts = {
        "stamina 0": now.stamina == 0,
        "not bloodied": now.hp > who.max_hp / 2,
        "health 1-2": now.hp <= 2,
        "foe bloodied": now.foe_hp <= foe.hp / 2,
        "hit last round": now.hit_last,
        "poisoned": now.poisoned,
    }
    return {text for text, true in facts.items() if true}


@cache
def true_of_dice(a, d, k):
    return [text for text, test in OF_THE_DICE.items() if test(a, d, k)]


@cache
def totals(effects, true):
    """Looks up the sum of a change, over the effects whose conditions are all true."""
    met = [asdict(each) for each in effects if true.issuperset(each.when)]
    return {name: sum(each[name] for each in met) for name in CHANGES}.get


def one_round(who, foe, intent, true, a, d, k):
    """`true` has the conditions that hold before the dice are placed."""
    rules, effects = who.rules, (*who.effects, *intent.effects)
    true = {*true, *true_of_dice(a, d, k)}
    total = totals(effects, frozenset(true))
    damage, threat = intent.damage, intent.threat
    if "foe bloodied" in true and (intent.damage or intent.drain):
        damage, threat = damage and damage + foe.fury, threat + foe.fury_threat
    attack, defence = a + who.attack + total("attack"), d + who.ac - 10 + total("defence")
    hit = a == 20 or bool((attack >= intent.ac or total("hits")) and not total("misses"))
    clean = hit and attack >= intent.ac + rules.clean_margin
    critical = hit and a >= who.critical_from - total("critical")
    if d == 20:
        blow = "riposte"
    elif total("fails"):
        blow = "full"
    elif defence >= threat + rules.riposte_margin or total("ripostes"):
        blow = "riposte"
    elif defence >= threat or total("holds"):
        blow = "held"
    else:
        blow = "glancing" if defence >= threat - rules.glancing_margin else "full"
    held = blow in ("riposte", "held")
    true.add("hit" if hit else "miss")
    true.update(
        ["clean hit"] * clean,
        [blow] * bool(damage),
        ["attack spare 0"] * (hit and attack == intent.ac),
    )
    total = totals(effects, frozenset(true))
    strikes = (who.critical_strikes if critical else hit) + ("riposte" in true) + total("strikes")
    strikes += strikes * total("doubles")
    true.update(["strikes 2+"] * (strikes >= 2))
    total = totals(effects, frozenset(true))

    dealt = strikes * max(who.damage + intent.exposed - intent.soak + total("damage"), 1)
    dealt += total("extra") + (rules.clean_bonus if clean else 0 if hit else rules.graze)
    if "poisoned" in true:
        dealt += max((each.poison for each in effects), default=0)
    rest = 0 if held else ceil((damage - intent.chip) / (2 if blow == "glancing" else 1))
    taken = intent.chip + max(rest - total("block"), 0) + total("harm") + hit * intent.thorns
    kept = min(max(k + total("grow"), 1), 20)
    then = (
        (strikes >= 2 and intent.if_heavy)
        or (clean and intent.if_clean)
        or (held and intent.if_held)
        or (intent.if_hit if hit else intent.if_rested)
        or intent.next
    )
    names = [each.name for each in foe.intents]
    return Round(
        dealt,
        total("heal") if strikes else 0,
        taken,
        rules.regain + total("stamina") - (0 if held else intent.drain),
        21 - kept if total("turns") % 2 else kept,
        total("poison") > 0,
        hit,
        tuple((names.index(name), weight / sum(then.values())) for name, weight in then.items()),
    )


@cache
def reachable(does, by, hand):
    """The other hands that a trick which rolls nothing can make."""
    hands = set()
    for x, y, z in permutations(hand):
        match does:
            case "nudge":
                hands.update((face, y, z) for face in range(x - by, x + by + 1))
            case "copy":
                hands.add((y, y, z))
            case "shift":
                hands.add((min(x + by, 20), y - by, z))
            case "average":
                hands.add((ceil((x + y) / 2), ceil((x + y) / 2), z))
            case _:
                faces = {"raise": min(x + by, 20), "flip": 21 - x, "double": 2 * x, "set": by}
                hands.add((ceil(x / 2) if does == "halve" else faces[does], y, z))
    return {tuple(sorted(each)) for each in hands if min(each) >= 1 and max(each) <= 20} - {hand}


@cache
def with_each_face(dice):
    return [tuple(sorted((*dice, face))) for face in FACES]


def mean(worths):
    values, lives = zip(*worths, strict=True)
    return sum(values) / len(values), sum(lives) / len(lives)


class Oracle:
    """A worth is a pair: the value under best play, and the chance of living through it."""

    def __init__(self, who, foe):
        self.who, self.foe = who, foe
        effects = [*who.effects, *(each for intent in foe.intents for each in intent.effects)]
        self.tested = {text for each in effects for text in each.when} | {"poisoned"}
        self.tested |= {"foe bloodied"} if foe.fury or foe.fury_threat else set()
        for name in ("rounds", "hands", "pairs", "before_the_roll"):
            setattr(self, name, cache(getattr(self, name)))

    def start(self, hp):
        now = Sides(hp, self.foe.hp, 0, min(self.who.rules.start_stamina, self.who.stamina))
        return mean(self.before_the_roll(now, first) for first in FACES)

    def before_the_roll(self, now, kept):
        return mean(map(self.pairs(now).get, with_each_face((kept,))))

    def pairs(self, now):
        """The worth of any two dice and a new one."""
        pairs = combinations_with_replacement(FACES, 2)
        return {pair: mean(map(self.hands(now).get, with_each_face(pair))) for pair in pairs}

    def rounds(self, intent, true):
        """The different results of this round, and which of them each hand can have."""
        numbers, of_hand = {}, {hand: set() for hand in HANDS}
        for dice in product(FACES, repeat=3):
            result = one_round(self.who, self.foe, self.foe.intents[intent], true, *dice)
            of_hand[tuple(sorted(dice))].add(numbers.setdefault(result, len(numbers)))
        return list(numbers), of_hand

    def hands(self, now):
        """The worth of each hand, with the best of its placings and tricks."""
        true = frozenset(true_of_sides(self.who, self.foe, now) & self.tested)
        results, of_hand = self.rounds(now.intent, true)
        worths = [self.after(now, result) for result in results]
        best = {hand: max([worths[each] for each in own]) for hand, own in of_hand.items()}
        for trick in self.who.tricks:
            if (paid := self.paid(now, trick)).stamina < 0:
                continue
            below, pairs = self.hands(paid), self.pairs(paid)
            for hand in HANDS:
                if trick.does == "reroll":
                    ways = pairs[hand[:2]], pairs[hand[1:]], pairs[hand[::2]]
                else:
                    ways = [below[other] for other in reachable(trick.does, trick.amount, hand)]
                best[hand] = max([best[hand], *ways])
        return best

    def paid(self, now, trick):
        return now._replace(stamina=now.stamina - trick.cost - self.foe.intents[now.intent].tax)

    def after(self, now, result):
        hp = min(now.hp + result.healed, self.who.max_hp)
        if result.dealt >= now.foe_hp:
            return hp, 1
        if result.taken >= hp:
            return -self.who.max_hp, 0
        value = lives = 0
        for intent, chance in result.then:
            following = Sides(
                hp - result.taken,
                now.foe_hp - result.dealt,
                intent,
                min(max(now.stamina + result.stamina, 0), self.who.stamina),
                now.poisoned or result.poisons,
                result.hit and "hit last round" in self.tested,
            )
            worth = self.before_the_roll(following, result.kept)
            value, lives = value + chance * worth[0], lives + chance * worth[1]
        return value, lives
