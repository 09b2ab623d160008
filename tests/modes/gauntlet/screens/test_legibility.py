"""Nothing that a choice depends on is cut short at 80x24."""

import pytest
from msgspec.structs import replace

from dnd_arena.core.text import unstyled
from dnd_arena.core.typeset import width_of
from dnd_arena.modes.gauntlet.rules.describe import move_text, opening_text
from dnd_arena.modes.gauntlet.rules.offers import hardened
from dnd_arena.modes.gauntlet.rules.setup import Setup, named
from dnd_arena.modes.gauntlet.screens.choice_table import cells_of, explanation
from tests.modes.gauntlet.rules.bouts import (
    BRUTE,
    CONTENT,
    PERKS,
    fighter,
    gladiator_with,
    position,
)
from tests.modes.gauntlet.screens.runs import at_gate, in_bout, rig, rig_state


def test_every_foes_pattern_and_studies_fit_the_gate():
    player, setup = at_gate(), Setup("Ada", 5, CONTENT)
    favourites = "Backhand", "Riposte", "Dodge"
    # Near death, the odds are the quickest to solve and the longest to write.
    gladiator = replace(player.screen.state.gladiator, favourites=favourites, wounds=99)
    for foe in (hardened(foe, setup) for foe in CONTENT.foes):
        number, offers = (5, (foe,)) if foe.role == "boss" else (1, (foe,) * 3)
        text = rig_state(player, number=number, offers=offers, gladiator=gladiator).text
        assert "…" not in text, text
        assert all(each in text for each in (*gladiator.studied_by(foe), foe.advice)), text
        assert all(row.strip() in text for row in foe.sprite_rows), text


@pytest.mark.parametrize("perk", [perk for perk in PERKS if perk.move], ids=lambda perk: perk.name)
def test_every_moves_explanation_fits_its_line(perk):
    who = gladiator_with(perk).fighter()
    bout = position(who=replace(who, studied=tuple(move.name for move in who.moves)), stamina=3)
    for cell in (cell for row in cells_of(bout) for cell in row):
        text = explanation(bout, cell)
        assert width_of(text) <= 78 and move_text(cell.move) in unstyled(text)


def test_a_choice_that_may_kill_and_provokes_shows_both():
    jab = replace(BRUTE.intents[0], if_hit={"Smash": 1})
    bout = position(foe=replace(BRUTE, intents=(jab, *BRUTE.intents[1:])), foe_hp=10)
    text = rig_state(in_bout(), bout=bout).text
    assert "1►3-10 take 5 3• kill 12%→Smash" in " ".join(text.split())


@pytest.mark.parametrize("size", [(80, 23), (80, 24)])
def test_the_log_gives_way_to_the_last_move_and_is_brief_before_it_is_cut(size):
    wordy = replace(BRUTE.intents[0], name="Overhand", chip=1, drain=1, next={"Overhand": 1})
    foe = replace(BRUTE, name="Z" * 24, hp=500, intents=(wordy,))
    who = gladiator_with(named(PERKS, "Backhand")).fighter()
    player, briefs = rig(in_bout(size=size), fighter=who, foe=foe, foe_hp=500, intent_place=0), 0
    assert "One die attacks" in player.text
    for _ in range(7):  # the first few have a hint
        assert "\n Backhand " in player.text and "…" not in player.text.partition("/500")[2]
        blow = player.press("1").screen.run.last_exchange
        briefs += f"Strike deals {blow.dealt}. You take {blow.taken}" in player.text
    assert briefs


def test_a_clean_hit_that_needs_a_bonus_still_has_its_number():
    intent = replace(BRUTE.intents[0], ac=21, if_clean={"Smash": 1})
    assert opening_text(intent, fighter()) == "you hit on 17 or more (clean on 22)"
