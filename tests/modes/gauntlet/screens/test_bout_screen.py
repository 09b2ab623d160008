import pytest
from msgspec.structs import replace

from dnd_arena.modes.gauntlet.rules.actions import Play
from dnd_arena.modes.gauntlet.rules.moves import Effect
from dnd_arena.modes.gauntlet.rules.setup import named
from dnd_arena.modes.gauntlet.screens.bout_screen import BoutScreen
from dnd_arena.modes.gauntlet.screens.choice_table import cells_of
from tests.modes.gauntlet.rules.bouts import (
    BRUTE,
    CONTENT,
    PERKS,
    fighter,
    gladiator_with,
    position,
)
from tests.modes.gauntlet.screens.runs import at_gate, fight, in_bout, rig, rig_state

SMASH = {
    "fighter": fighter(),
    "foe": BRUTE,
    "foe_hp": 48,
    "hp": 40,
    "stamina": 3,
    "intent_place": 2,
    "dice": (14, 6),
}


def row(player, move):
    return " ".join(
        next(text for text in player.grid.lines() if text.startswith(f" {move} ")).split()
    )


def last_action(player):
    return player.screen.run.match.actions[-1]


def test_the_intent_and_every_result_are_shown_before_the_choice():
    player = rig(in_bout(), **SMASH)
    assert "Smash: 14 damage unless you defend on 13 or more." in player.text
    assert row(player, "Power") == "Power 4 hit 6-20 take 14 2• d graze 1 take 0 2•"
    assert row(player, "Breathe") == "Breathe stamina is full stamina is full"
    assert "Attack 6+8 vs 11  Defence 14+5 vs 18" in player.press("down", "right").text


def test_plain_mode_says_it_in_words_and_takes_a_move_by_name():
    player = rig(in_bout(plain=True), **SMASH)
    assert "4. Power: hit for 6 to 20, take 14, 2 stamina left" in player.said
    assert "is not a choice here" in player.say("lunge 7")
    said = player.say("Lunge 6")
    assert last_action(player) == Play("Lunge", 6, 14)
    assert "round 2 ==" in said and said.count(". Strike: ") >= 1


@pytest.mark.parametrize("way", [["b"], ["down", "tab", "enter"], "click"])
def test_a_choice_by_its_key_by_the_cursor_or_by_a_click(way):
    player = rig(in_bout(), **SMASH)
    player.click("b hit") if way == "click" else player.press(*way)
    assert last_action(player) == Play("Lunge", 6, 14)


def test_it_says_what_kills_either_side_and_asks_before_a_needless_death():
    player = rig(in_bout(), **SMASH | {"hp": 14, "foe_hp": 6})
    assert "4 hit 6-20 KILLS" in row(player, "Power")
    assert "1►hit 3-10 kill 62% or DIE" in row(player, "Strike")
    steps = len(rig(player, foe_hp=48).screen.run.match.steps)
    assert "certain death" in player.press("1").text
    assert len(player.press("n").screen.run.match.steps) == steps
    assert player.press("1", "y").screen.title == "Death"


def test_when_every_choice_is_death_it_points_to_the_yield_or_else_does_not_ask():
    player = rig(in_bout(), **SMASH | {"hp": 1, "dice": (2, 1)})
    assert "you can still yield" in " ".join(player.press("1").text.replace("│", " ").split())
    assert player.press("n", "y", "y").screen.title == "Spared"
    rig(player.press("enter", "enter", "enter"), **SMASH | {"hp": 1, "dice": (2, 1)})
    assert "yielded once already" in player.press("y").text
    assert player.press("1").screen.title == "Death"


def test_the_animation_holds_up_no_key():
    player = rig(in_bout(speed=1), **SMASH).press("2")
    assert "==+---" in player.text and player.screen.delay() > 0
    player.press("1", after=0.01)
    assert player.screen.state.bout.round == 3
    assert player.wait(1).screen.delay() is None and "==+---" not in player.text


def test_a_key_meant_for_the_bout_does_not_skip_its_result():
    player = rig(in_bout(), **SMASH | {"foe_hp": 1}).press("enter")
    assert player.press("1", "enter", after=0.05).screen.title == "Victory"


def test_a_choice_that_only_repeats_another_is_set_aside():
    def fresh(**changes):
        cells = cells_of(position(intent="Smash", **changes))
        return "".join(
            cell.key for row in cells for cell in row if cell.forecast and not cell.repeats
        )

    assert fresh(dice=(18, 17)) == "14"
    assert fresh(dice=(14, 6)) == "1ab4e"
    assert fresh(foe_hp=1) == "1"
    said = rig(in_bout(plain=True), **SMASH).said
    assert "Nothing new: 2. Lunge, 3. Dodge, 5. Riposte" in said


def test_the_intent_that_a_choice_provokes_is_never_cut_short():
    who, player = replace(fighter(), stamina=6), in_bout()
    for foe in CONTENT.foes:
        for place in (n for n, intent in enumerate(foe.intents) if intent.reactions):
            bout = {"fighter": who, "foe": replace(foe, hp=500), "foe_hp": 500, "stamina": 5}
            rig(player, **SMASH | bout | {"intent_place": place, "dice": (20, 19)})
            table = player.text.partition("Attack with 20")[2]
            assert "→" in table and "…" not in table


def test_a_move_that_changes_the_dice_shows_the_new_ones_and_a_perk_at_work_is_named():
    gladiator = gladiator_with(named(PERKS, "Backhand"))
    player = rig(in_bout(), **SMASH | {"fighter": gladiator.fighter(), "dice": (14, 3)})
    assert " 18+4 vs 11" in player.press("up", "right").text
    assert "Shortsword!" in player.press("h").text


def test_each_hint_is_given_once():
    player = in_bout()
    assert "One die attacks" in player.text
    assert "ends with the stamina" in player.press("1").text
    fight(player).press("enter", "enter", "enter", "enter")
    assert isinstance(player.screen, BoutScreen) and "One die attacks" not in player.text


@pytest.mark.parametrize("size", [(80, 23), (80, 24), (100, 33), (100, 37), (160, 48)])
def test_eight_moves_and_a_hint_fit(size):
    who = fighter()
    moves = (*who.moves, *(replace(who.moves[1], name=name) for name in ("Seventh", "Eighth")))
    player = rig(in_bout(size=size), **SMASH | {"fighter": replace(who, moves=moves, stamina=6)})
    assert all(
        text in player.text for text in ("Eighth", "One die attacks", "Smash: 14", "Next round")
    )
    assert ("Windup" in player.text) == (size[1] > 36)


def test_the_details_show_the_wounds_of_this_bout():
    player = rig(in_bout(), hp=7)
    assert " · 7/" in player.press("i").text


def test_the_damage_dealt_is_whole_beside_a_wide_foe():
    wide = replace(BRUTE, sprite="x" * 12)
    player = rig(in_bout(), **SMASH | {"foe": wide}).press("1")
    dealt = player.screen.run.last_exchange.dealt
    assert f" -{dealt} " in next(text for text in player.grid.lines() if "Next round" in text)


@pytest.mark.parametrize("plain", [False, True])
def test_a_studied_move_is_named_at_the_gate_and_in_the_bout(plain):
    player = at_gate(plain=plain)
    state = player.screen.state
    gladiator = replace(state.gladiator, favourites=("Power", "Dodge"))
    rig_state(player, gladiator=gladiator, offers=(replace(BRUTE, studies=1),))
    warning = "The foe has studied Power: +1 stamina."
    if plain:
        assert warning in player.said and warning in player.say("1")
        return
    assert "Studied" in player.text and "Power" in player.text and "Dodge" not in player.text
    assert warning in player.press("enter").text
    assert row(player, "Power↑").endswith(f" {player.screen.state.bout.stamina - 2}•")
    assert "to study: Dodge 1." in player.press("3", "i").text
    assert "Power (2 stamina, studied)" in player.press(" ").text


@pytest.mark.parametrize(("low", "said"), [(7, False), (6, True), (1, True)])
def test_the_intent_says_when_a_perk_belies_the_die_that_it_asks_for(low, said):
    who = replace(fighter(), effects=(Effect(when=("lower attacks",), attack=6),))
    text = rig(in_bout(), **SMASH | {"fighter": who, "dice": (14, low)}).text
    assert "You hit on 7 or more." in text and ("Perks change that" in text) == said
