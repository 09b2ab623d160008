"""The game's own content at 80x24: nothing that a choice depends on is cut short."""

from itertools import cycle

import pytest
from msgspec.structs import replace

from dnd_arena.modes.gauntlet.content.catalogue import built_in
from dnd_arena.modes.gauntlet.rules.describe import perk_text, quirks_of
from dnd_arena.modes.gauntlet.rules.offers import hardened
from dnd_arena.modes.gauntlet.rules.setup import Setup
from dnd_arena.modes.gauntlet.rules.state import Dare
from dnd_arena.modes.gauntlet.screens.run import Run
from tests.modes.gauntlet.rules.bouts import position
from tests.modes.gauntlet.screens.runs import at_gate, in_bout, rig_state
from tests.ui.harness import Player

CONTENT = built_in()
FOES = [hardened(foe, Setup("Ada", 5, CONTENT)) for foe in CONTENT.foes]


@pytest.fixture(autouse=True)
def nothing_solved(monkeypatch):
    monkeypatch.setattr(Run, "bout_tasks", lambda run: [])


def cut(player, *texts):
    """The texts that cannot be read whole, across a row or down the columns of a panel."""
    rows = [row.split("│") for row in player.grid.lines()]
    columns = [[row[n] for row in rows if len(row) > n] for n in range(max(map(len, rows)))]
    pages = ["".join("".join(each).split()).lower() for each in (*columns, [player.text])]
    return [t for t in texts if not any("".join(t.split()).lower() in page for page in pages)]


def test_every_foe_has_its_own_picture_and_words():
    for field in ("sprite", "line", "advice"):
        values = [getattr(foe, field) for foe in FOES if foe.role != "ghost"]
        assert all(values) and len(set(values)) == len(values)


def test_every_foe_fits_the_gate():
    player, missing = at_gate(), []
    dare = Dare(CONTENT.handicaps[0], CONTENT.charms[0])
    for foe in FOES:
        boss = foe.role == "boss"
        offer = (
            {"number": 5, "offers": (foe,), "boss": foe}
            if boss
            else {"number": 2, "offers": (foe,) * 3}
        )
        rig_state(player, **offer, dare=None if boss else dare)
        quirks = [quirk for intent in foe.intents for quirk in quirks_of(intent)]
        missing += cut(player, foe.name, foe.line, foe.advice, *quirks, *foe.sprite_rows)
    assert missing == []


def test_every_intent_fits_the_bout():
    player, missing = in_bout(), []
    who = player.screen.state.bout.fighter
    for foe in FOES:
        for place, intent in enumerate(foe.intents):
            rig_state(player, bout=position(who=who, against=foe, intent_place=place))
            ways = (intent.next, *intent.reactions.values())
            coming = [max(weights, key=weights.get) for weights in ways]
            texts = f"{intent.name}:", *quirks_of(intent), *coming
            missing += [(foe.name, text) for text in cut(player, *texts)]
    assert missing == []


def test_every_school_fits_its_card():
    player, missing = Player().press("p", "n"), []
    for school in CONTENT.schools:
        missing += cut(player, school.name, school.line, perk_text(school))
        player.press("right")
    assert missing == []


def test_every_reward_fits_its_card():
    player, missing = at_gate(), []
    for perk in (*CONTENT.talents, *CONTENT.trophies):
        rig_state(player, phase="talent", talents=(perk,) * 3)
        missing += cut(player, perk.name, perk_text(perk), ", ".join(perk.themes))
    assert missing == []


def test_every_ware_fits_the_market():
    player, missing = at_gate(), []
    for ware in (*CONTENT.weapons, *CONTENT.armors, *CONTENT.charms):
        rig_state(player, stock=(ware,) * 7).press("m")
        missing += cut(player, ware.name, perk_text(ware))
        player.press("esc")
    assert missing == []


def test_the_wordiest_dares_fit():
    player, missing = at_gate(), []
    wordiest = max(CONTENT.handicaps, key=lambda each: len(each.name + perk_text(each)))
    pairs = zip(cycle(CONTENT.handicaps), CONTENT.charms)
    for dare in (*pairs, *((wordiest, prize) for prize in CONTENT.charms)):
        rig_state(player, dare=Dare(*dare)).press("enter")
        missing += cut(player, *map(perk_text, dare), "The bout also scores double.")
        player.press("esc")
    assert missing == []


def test_the_four_longest_tricks_fit_their_row():
    tricks = {perk.trick for perk in CONTENT.perks if perk.trick}
    longest = sorted(tricks, key=lambda t: (len(t.name + t.brief) + t.cost, t.name))[-4:]
    player = in_bout()
    bout = player.screen.state.bout
    rig_state(player, bout=replace(bout, fighter=replace(bout.fighter, tricks=tuple(longest))))
    prices = (bout.intent.tax + each.cost for each in longest)
    labels = (f"{t.name} {'•' * price} {t.brief}" for t, price in zip(longest, prices, strict=True))
    assert cut(player, *labels) == []
