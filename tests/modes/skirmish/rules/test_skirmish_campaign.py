from itertools import pairwise

import pytest
from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.modes.skirmish.rules import campaign as campaigns
from dnd_arena.modes.skirmish.rules.actions import Attack, EndTurn, Move
from dnd_arena.modes.skirmish.rules.campaign import Campaign, Rating
from dnd_arena.modes.skirmish.rules.units import Kind
from tests.modes.skirmish.rules.scenes import CATALOGUE, MARKET, battle, fighter, weapon

NAME = next(iter(CATALOGUE.campaigns))
FIRST = CATALOGUE.first_scenario
DEADLY = fighter(weapon(Kind.AXE, damage=99))


def begun(difficulty="normal"):
    campaign = campaigns.begin(CATALOGUE, NAME, difficulty, Seed.of(1))
    return campaigns.refitted(CATALOGUE, campaign, MARKET.suggested_party())


def costly_win(waiting=0):
    """The first member fells both enemies, and the second falls."""
    match = battle("y A z\nC . B", A=DEADLY, z=DEADLY).play_back([EndTurn()] * waiting)
    match.play_back([Attack(0, 3, 0), EndTurn(), Attack(4, 1, 0), Attack(0, 4, 0)])
    return campaigns.after_mission(CATALOGUE, begun(), FIRST, match)


def test_the_campaign_has_eight_missions_with_every_goal_and_kind_of_ground():
    missions = [CATALOGUE.scenario(name) for name in begun().missions]
    assert len(missions) == 8 and missions[0] is FIRST
    assert (FIRST.rows, FIRST.gold) == (("......",) * 7, 3300)
    assert {mission.goal for mission in missions} == {"defeat", "hold", "escape"}
    assert set("".join(row for mission in missions for row in mission.rows)) == set(".#~^>")
    assert any(ally.vital for mission in missions for ally in mission.allies)


def test_survivors_carry_gear_gold_and_levels_onward():
    before, after = begun(), costly_win()
    brenna, isolde = after.members
    assert (brenna.xp, brenna.level, isolde.xp, isolde.level) == (85 + 2 * 15, 2, 85, 1)
    assert brenna.fighter.gear == before.party[0].gear
    assert brenna.fighter.stats.hp == 46 + 5 and isolde.fighter == before.party[2]
    assert after.gold == before.gold + FIRST.reward
    assert campaigns.start_mission(CATALOGUE, after).setup.units[0].fighter == brenna.fighter


def test_the_fallen_stay_dead_and_the_other_three_can_be_hired():
    after = costly_win()
    assert after.fallen == ["Wren"]
    assert [c.name for c in campaigns.for_hire(CATALOGUE, after)] == ["Torvald", "Kestrel", "Odo"]
    with pytest.raises(InputError, match="Wren is dead"):
        campaigns.hire(CATALOGUE, after, "wren")
    with pytest.raises(InputError, match="1 gold short of Odo's fee"):
        campaigns.hire(CATALOGUE, replace(after, gold=499), "Odo")
    hired = campaigns.hire(CATALOGUE, after, "Odo")
    assert (hired.gold, hired.members[-1].level) == (after.gold - 500, 2)
    with pytest.raises(InputError, match="Odo needs a weapon"):
        campaigns.start_mission(CATALOGUE, hired)
    with pytest.raises(InputError, match="room for 3 members"):
        campaigns.hire(CATALOGUE, hired, "Torvald")


def test_trading_changes_the_gold_by_the_difference_in_price():
    after = costly_win()
    market = after.market(CATALOGUE)
    party = market.buy(after.party, 0, market.stock["Plate"])  # in place of Chain Mail
    assert campaigns.refitted(CATALOGUE, after, party).gold == after.gold - 950 + 550
    assert "Comet Staff" not in market.stock


def test_stars_are_for_the_win_for_no_deaths_and_for_par():
    assert costly_win().ratings == (Rating(FIRST.name, 3, ("Wren",), False, True),)
    assert (costly_win(FIRST.par - 3).stars, costly_win(FIRST.par - 1).stars) == (2, 1)
    match = battle("A z\nB C", A=DEADLY).play_back([Attack(0, 3, 0)])
    assert campaigns.after_mission(CATALOGUE, begun(), FIRST, match).stars == 3


@pytest.mark.parametrize(("level", "easier"), [("hard", "normal"), ("easy", "easy")])
def test_a_lost_mission_is_retried_as_it_began_with_new_dice_and_an_easier_enemy(level, easier):
    before = begun(level)
    lost = campaigns.start_mission(CATALOGUE, before)
    lost.concede(0)
    beaten = campaigns.after_mission(CATALOGUE, before, FIRST, lost)
    assert beaten == replace(before, stage="beaten")
    again = campaigns.start_mission(CATALOGUE, campaigns.retried(beaten))
    assert (again.setup.units, again.setup.bots) == (lost.setup.units, (None, easier))
    assert again.seed != lost.seed


def test_the_order_of_the_hall_of_fame():
    def finished(won=2, stars=3, **more):
        ratings = (Rating("M", 5, (), stars > 1, stars > 2),) * won
        stage = "won" if won == 2 else "lost"
        return replace(Campaign("C", ("M", "M"), "1", "normal", 0, (), ratings, 0, stage), **more)

    best_first = [
        finished(stars=1, difficulty="hard"),
        finished(),
        finished(retries=1),
        finished(stars=2),
        finished(won=1, difficulty="hard"),
        finished(difficulty="hard", unranked="seeded"),
    ]
    assert all(better.ranking_key > worse.ranking_key for better, worse in pairwise(best_first))


def test_a_ward_that_escapes_alone_does_not_carry_the_campaign_on():
    match = battle("> B A z", terms={"goal": "escape"}, z=DEADLY)
    match.play_back([Move(1, (0, 0)), EndTurn(), Attack(2, 0, 0)])
    alone = replace(begun(), members=begun().members[:1])
    assert match.outcome.winner == 0
    assert campaigns.after_mission(CATALOGUE, alone, FIRST, match).stage == "beaten"
