"""The arena mode, and how reports and the Lab present its sides."""

from collections.abc import Iterable
from functools import partial

from dnd_arena.core.lab_profile import COSMETIC, FieldGuide, LabProfile
from dnd_arena.core.mode import AnyMode, ExactOdds, MatchSummary, Mode
from dnd_arena.core.text import range_text
from dnd_arena.modes.arena.content import add_gear, content_text
from dnd_arena.modes.arena.help import HELP
from dnd_arena.modes.arena.rules import odds, sides
from dnd_arena.modes.arena.rules.catalogue import STANDARD, Catalogue
from dnd_arena.modes.arena.rules.narration import narrate
from dnd_arena.modes.arena.rules.ruleset import RULES, RULES_V1
from dnd_arena.modes.arena.rules.sides import Side, levels
from dnd_arena.modes.gladiator.gear import Armor, Weapon


def side_as_used(given: tuple[Side | None, Side | None], variant: str, seat: int) -> list[str]:
    """Describe a side's attack, AC, hit points and damage, as ranges if they are rolled."""
    if given == (None, None):
        return []
    sides = [side or Side() for side in given]
    side, level = sides[seat], levels(*sides)[seat]
    attackers = odds.possible_attackers(side, level)
    strengths = [strength for _, _, strength in attackers]
    share = f"{range_text(strengths, '+')} for {'' if side.strength else 'rolled '}Strength"
    if weapon := side.weapon:
        bonuses = dict.fromkeys(weapon.bonus + end for end in (min(strengths), max(strengths)))
        damage = " to ".join(weapon.dice_text + (f"{end:+}" if end else "") for end in bonuses)
        damage += f" (of which {share}), critical {weapon.critical}"
    else:
        dice = dict.fromkeys(drawn.damage for _, drawn, _ in attackers)
        damage = f"{' or '.join(dice)}, and {share}"
    attack = range_text((level + strength for strength in strengths), "+")
    armor_class = range_text(odds.possible_classes(side, level))
    hp = range_text(odds.possible_hp(side, level))
    return [f"attack {attack}, AC {armor_class}, hp {hp}", f"damage {damage}"]


def lab_profile(weapons: Iterable[Weapon], armors: Iterable[Armor]) -> LabProfile:
    """Return the examples, labels and notes with which the Lab presents the arena."""
    weapon_notes = {weapon.name: f"{weapon.damage:5} {weapon.critical}" for weapon in weapons}
    armor_notes = {armor.name: _protection(armor) for armor in armors}
    return LabProfile(
        example_sides=(
            "level=6,str=16,dex=14,con=14,hp=50,weapon=Longsword,armor=Chainmail",
            "level=10",
        ),
        example_axes=("a.weapon", "b.level"),
        guides={
            "name": COSMETIC,
            "str": FieldGuide(label="Strength"),
            "dex": FieldGuide(label="Dexterity"),
            "con": FieldGuide(label="Constitution"),
            "hp": FieldGuide(label="Hit points", sweep_range="10..200:10"),
            "weapon": FieldGuide(example="2d8 19-20/x3", notes=weapon_notes),
            "armor": FieldGuide(example="+6/+2", notes=armor_notes),
            "ac": FieldGuide(label="Flat AC", sweep_range="10..30:2"),
        },
        averages_open_fields=True,
    )


def _protection(armor: Armor) -> str:
    return f"+{armor.bonus}" + ("" if armor.max_dex is None else f", Max Dex +{armor.max_dex}")


def mode_with(catalogue: Catalogue) -> AnyMode:
    """Return the arena mode with this gear on sale, and available to sides by name."""
    return Mode(
        title="Arena",
        rules=RULES,
        past_rules=(RULES_V1,),
        help=HELP,
        fields=sides.side_fields(catalogue),
        parse_side=partial(sides.parse_side, catalogue=catalogue),
        add_content=lambda section: mode_with(add_gear(catalogue, section)),
        content_text=content_text,
        content=catalogue,
        make_setup=sides.make_setup,
        side_as_used=side_as_used,
        side_names=lambda setup: setup.names,
        describe_setup=lambda setup: "Level " + " v ".join(str(f.level) for f in setup.fighters),
        setup_odds=lambda setup: odds.odds_in_steps(*map(sides.Side.of, setup.fighters)),
        narrate=narrate,
        measure=lambda aftermath: MatchSummary(aftermath.rounds, aftermath.winner_hp),
        exact_odds=ExactOdds(
            odds.odds,
            odds.outlook,
            lambda a, b, _: odds.odds_in_steps(a, b),
            lambda a, b, _: odds.outlook_in_steps(a, b),
        ),
        lab=lab_profile(catalogue.weapons, catalogue.armors),
    )


MODE = mode_with(STANDARD)
