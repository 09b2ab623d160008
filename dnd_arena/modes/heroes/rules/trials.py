"""The five trials: their places, monsters and rewards."""

from msgspec.structs import replace

from dnd_arena.core.ruleset import Outcome, Value
from dnd_arena.modes.heroes.rules.combatant import Combatant, Weapon
from dnd_arena.modes.heroes.rules.duel import Duel
from dnd_arena.modes.heroes.rules.hero import Hero


class Trial(Value, frozen=True, kw_only=True):
    place: str
    scene: str
    monster: Combatant
    threat: str
    experience: int


TRIALS = (
    Trial(
        place="The Flooded Cellar",
        scene="Black water laps at the stairs of the old inn. Barrels drift and knock in the dark.",
        monster=Combatant("Gnawbone", "Giant Rat", 9, 8, Weapon("Yellow Teeth", 6, 1, 1, 6)),
        threat="A rat as big as a hound climbs onto a cask and bares its teeth.",
        experience=200,
    ),
    Trial(
        place="The Toll Bridge",
        scene="Frayed ropes hold a few planks over a gorge. Far below, the river roars.",
        monster=Combatant("Snikrit", "Goblin Cutthroat", 13, 10, Weapon("Rusty Hook", 8, 1, 1, 6)),
        threat="A goblin in a stolen helmet wants a toll, and will take it in fingers.",
        experience=200,
    ),
    Trial(
        place="The Barrow of Kings",
        scene="Your torch gutters among stone thrones. Every one is taken, and one stirs.",
        monster=Combatant("Old Hrolf", "Barrow Wight", 17, 9, Weapon("Grave Chill", None, 0, 1, 6)),
        threat="A dead king lifts his hand. No armor keeps out that cold.",
        experience=300,
    ),
    Trial(
        place="The Webbed Wood",
        scene="Grey silk hangs from every bough, heavy with bundles the size of travellers.",
        monster=Combatant(
            "Silkmother", "Dire Spider", 21, 10, Weapon("Fangs", 6, 2, 1, 4, triple_percent=20)
        ),
        threat="Eight eyes open above you. Most of her bites only hurt; some carry venom.",
        experience=400,
    ),
    Trial(
        place="The Cinder Throne",
        scene="At the top of the mountain the rock glows red, and coins run like wax.",
        monster=Combatant(
            "Vyrmathax", "Young Dragon", 23, 10, Weapon("Flame", 6, 1, 1, 8, triple_percent=30)
        ),
        threat="The dragon uncoils from its hoard. Its scales are still soft; its fire is not.",
        experience=500,
    ),
)


def next_trial(hero: Hero) -> Trial | None:
    """Return the first trial that the hero has not won, or None after the last."""
    return TRIALS[hero.trials_won] if hero.trials_won < len(TRIALS) else None


def trial_duel(hero: Hero, trial: Trial) -> Duel:
    return Duel("skilled", (hero.combatant("skilled"), trial.monster))


def after_trial(hero: Hero, trial: Trial, outcome: Outcome) -> Hero:
    """Return the hero with the trial's experience, if this was the first win there."""
    if outcome.winner != 0 or trial != next_trial(hero):
        return hero
    experience = hero.experience + trial.experience
    return replace(hero, experience=experience, trials_won=hero.trials_won + 1)
