"""What tests/golden holds, and the writing of whatever is missing there. See scripts/goldens."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from dnd_arena.core.codes import fight_code
from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.record import write_record
from dnd_arena.modes import MODE_NAMES, get_mode
from dnd_arena.modes.arena.rules.career import Career, CareerSeed
from dnd_arena.modes.gauntlet.rules.actions import Place
from dnd_arena.storage.lookup import find_matchup
from dnd_arena.storage.schema import MIGRATIONS
from tests.modes.gauntlet.challenges import goldens as challenge_goldens
from tests.modes.gauntlet.rules.bouts import new_run, sound_placing

GOLDEN = Path(__file__).parents[1] / "golden"
VARIANTS = [(name, variant) for name in MODE_NAMES for variant in get_mode(name).variants]

# Sides that a code has to spell out, because no table holds them.
OWN_SIDES = {
    "arena": ("name=Þorgeir,level=9,weapon=2d8 19-20/x3,armor=+6/+2", "name=李雷,armor=+12"),
    "heroes": ("class=wizard,race=elf,name=Elhonna", "class=rogue,name=李雷"),
    "terrain": ("name=Ada,str=16,dex=10,con=14,int=8,wis=12,cha=9,backstory=A diver, once", None),
    "army": ("1 goliath, 4 marines", "2 élites"),
    "encounter": (
        "Name: Þorgeir; Init -1; AC 17; hp 40; DR 2/-; Melee axe +8/+3 (1d12+4/x3 plus 1d6 fire); "
        "Name: 李雷; Init +3; AC 15; hp 25; Melee knife +7 (1d4-1/15-20 plus poison)",
        "name=Imp,count=3,hp=14,ac=14,regeneration=2,attacks=2 claws +5 (1d4+2) and bite +0 (1)",
    ),
}


def _drawn(mode, variant):
    return find_matchup(mode=mode, variant=variant).play(Seed.of(2**63 + 7))


def _own(mode):
    units = [Path(__file__).with_name("units.toml")] if mode == "army" else []
    return find_matchup(*OWN_SIDES[mode], mode, content=units).play(Seed.of("dragon"))


def _career_fight():
    """A fight late enough to depend on the stat roll, the rewards and a new level's roll."""
    origin = CareerSeed("golden")
    career = Career(origin, origin.recruit(1))
    while career.fighter.level < 2:
        career, _ = career.fight(1)
    return career.fight(2)[1]


def _rule_book_fight():
    a = "name=Ada,level=9,str=3,dex=30,weapon=Flamberge 1d8+1d6-1 18-20/x4"
    return find_matchup(a, "con=21,weapon=scythe,ac=13").play(Seed.of("dragon"))


def _gauntlet_run():
    """With the tests' own content and no computer player, so that tuning either leaves it be."""
    match, dice = new_run(seed=3), Dice(3)
    while match.decision:
        action = dice.choice(match.decision.actions)
        places = isinstance(action, Place) or (match.state.phase == "bout" and dice.roll(2) == 1)
        match.act(sound_placing(match.state.bout) if places else action)
    return match


def _name(name, case):
    """`case` may be a variant, whose setups may need a later version of the rules."""
    mode = get_mode(name)
    rules = mode.rules
    if mode.version_for and case in mode.variants:
        rules = mode.rules_for(mode.make_setup(None, None, case, Seed.of(1)))
    return f"{name}-{rules.version}-{case}"


# The matches of today's rules. Files of earlier versions stay, and must still replay.
MATCHES = {
    **{_name(mode, variant): partial(_drawn, mode, variant) for mode, variant in VARIANTS},
    **{_name(mode, "own-sides"): partial(_own, mode) for mode in OWN_SIDES},
    _name("arena", "career"): _career_fight,
    "arena-2-rule-book": _rule_book_fight,
    _name("gauntlet", "standard"): _gauntlet_run,
}


def _add(path, data):
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        print(f"Wrote {path}")


def write_missing(folder):
    for name, play in MATCHES.items():
        match = play()
        _add(folder / "records" / f"{name}.json", write_record(match))
        if code := fight_code(match):
            _add(folder / "codes" / f"{name}.txt", f"{code}\n".encode())
    challenge_goldens.write_missing(folder / "challenges")
    from tests.contract.golden_save import write_save  # which imports most of the screens

    with TemporaryDirectory() as scratch:
        save = write_save(Path(scratch)).read_bytes()
    _add(folder / "saves" / f"format-{len(MIGRATIONS)}.sqlite3", save)


if __name__ == "__main__":
    write_missing(GOLDEN)
