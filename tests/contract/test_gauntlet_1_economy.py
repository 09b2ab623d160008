"""Gold, wounds, levels and points at their edges, under the Gauntlet's first rules.

Stored runs depend on all of it, so these tests see only what a record does: a setup, the legal
actions and the events. Every foe is harmless and falls to two grazes, of which the first costs the
gladiator `wound` hit points.
"""

import json

import pytest

from dnd_arena.core.json_data import as_json_data
from dnd_arena.core.record import read_compact_record
from dnd_arena.modes import find_rules
from dnd_arena.scripting.game import legal_action
from tests.contract.goldens import GOLDEN

RECORD = (GOLDEN / "records" / "gauntlet-1-ghost-and-dare.json").read_text("utf-8")
HP = 100
DOZE = {"name": "Doze", "threat": 0, "damage": 0, "ac": 60, "next": {"Doze": 1}}


class Run:
    def __init__(self, *, gold=30, price=30, wound=0, tier=1, ghost=False, changes=(), **terms):
        record = json.loads(RECORD) | {"actions": [], "events": [], "outcome": None}
        setup, content = record["setup"], record["setup"]["content"]
        content["terms"] |= {"hp": HP, "hp_per_constitution": 0, "hp_per_level": 0, "rest": 0}
        content["terms"] |= {"levels": [], **terms}
        content["schools"][0]["move"] = {"name": "Bleed", "harm": wound}
        content["hardships"] = [each | {"foe_hp_percent": 0} for each in content["hardships"]]
        content |= {"talents": [], "trophies": [], "handicaps": [{"name": "Mud", "stamina": -1}]}
        content["charms"] = [{"name": f"Bead {n}", "price": price, "damage": 1} for n in range(9)]
        for ware in (*content["weapons"], *content["armors"]):
            ware["price"] = 999
        for foe in (*content["foes"], setup["ghost"]["foe"]):
            foe |= {"hp": 2, "intents": [DOZE], "gold": gold, "experience": 2}
        content |= dict(changes)
        setup |= {"tier": tier, "ghost": setup["ghost"] if ghost else None}
        self.match = read_compact_record(json.dumps(record), find_rules)
        self.take("enlist")

    def legal(self, kind, **fields):
        actions = as_json_data(tuple(self.match.decision.actions))
        return [each for each in actions if each.items() >= {"type": kind, **fields}.items()]

    def take(self, kind, **fields):
        """Take the first such action, and return its events by their types."""
        action = legal_action(self.match.rules, self.match.decision, self.legal(kind, **fields)[0])
        return {event["type"]: event for event in as_json_data(self.match.act(action).events)}

    def win(self, bouts=1, **challenge):
        """The events of the last of so many bouts, and of leaving the sand after it."""
        for _ in range(bouts):
            self.take("challenge", **challenge)
            self.take("play", move="Bleed", attack=self.low_die)
            events = self.take("play", move="Strike")
            events |= self.take("leave_sand") if self.match.decision else {}
        return events

    def give_way(self, **challenge):
        self.take("challenge", **challenge)
        self.take("yield")
        return self.take("leave_sand")

    @property
    def low_die(self):
        return min(play["attack"] for play in self.legal("play"))

    @property
    def treatments(self):
        return [action["hp"] for action in self.legal("heal")]


@pytest.mark.parametrize(("price", "on_sale"), [(29, 2), (30, 2), (31, 0)])
def test_a_ware_can_be_bought_with_the_last_coin_and_not_one_short(price, on_sale):
    run = Run(gold=30, price=price)
    assert not run.legal("buy")
    run.win()
    assert len(run.legal("buy")) == on_sale


@pytest.mark.parametrize(("gold", "left_on_sale"), [(59, 0), (60, 1), (500, 1)])
def test_a_purchase_costs_its_price_and_is_sold_once(gold, left_on_sale):
    run = Run(gold=gold, price=30)
    run.win()
    assert run.take("buy")["bought"]["gold"] == 30
    assert len(run.legal("buy")) == left_on_sale


def test_gold_is_kept_from_bout_to_bout_and_a_yield_pays_nothing():
    run = Run(gold=30, price=60, levels=[3])
    run.win()
    assert "level_gained" not in run.give_way() and not run.legal("buy")
    assert "level_gained" in run.win() and run.legal("buy")


def test_a_yield_is_open_once_and_never_against_a_boss():
    yielded, unbeaten = Run(), Run()
    yielded.give_way()
    unbeaten.win(4)
    for run in (yielded, unbeaten):
        run.take("challenge")
        assert not run.legal("yield")


@pytest.mark.parametrize(
    ("gold", "wound", "treatments"),
    [
        (2, 9, []),
        (3, 9, [1]),
        (15, 9, [5]),
        (17, 9, [5]),
        (18, 9, [5, 6]),
        (99, 9, [5, 9]),
        (99, 4, [4]),
        (99, 0, []),
    ],
)
def test_the_surgeon_heals_what_is_both_lost_and_paid_for(gold, wound, treatments):
    run = Run(gold=gold, wound=wound)
    run.win()
    assert run.treatments == treatments


@pytest.mark.parametrize(("gold", "left"), [(17, []), (18, [1]), (99, [4])])
def test_a_treatment_takes_its_gold_and_gives_its_hit_points(gold, left):
    run = Run(gold=gold, wound=9)
    run.win()
    assert run.take("heal", hp=5)["healed"] == {"type": "healed", "hp": 5, "gold": 15}
    assert run.treatments == left


@pytest.mark.parametrize(("tier", "hp", "price"), [(1, 10, 30), (2, 7, 28), (3, 6, 30)])
def test_the_surgeon_costs_more_with_each_such_hardship(tier, hp, price):
    dearer = [{"name": f"Tax {n}", "surgeon": 1} for n in range(4)]
    run = Run(gold=30, wound=12, tier=tier, changes={"hardships": dearer})
    run.win()
    assert run.treatments == [5, hp]
    assert run.take("heal", hp=hp)["healed"]["gold"] == price


@pytest.mark.parametrize(
    ("rest", "wound", "tier", "rested"),
    [
        (5, 9, 1, 5),
        (5, 9, 3, 5),
        (5, 9, 4, 4),
        (5, 9, 5, 4),
        (5, 2, 1, 2),
        (1, 9, 4, 0),
        (0, 9, 4, 0),
    ],
)
def test_rest_is_less_from_tier_4_and_between_nothing_and_the_wounds(rest, wound, tier, rested):
    run = Run(gold=99, rest=rest, wound=wound, tier=tier)
    assert run.win().get("rested", {"hp": 0})["hp"] == rested
    assert max(run.treatments, default=0) == wound - rested


def test_a_charm_adds_to_the_rest():
    run = Run(rest=1, wound=9, changes={"charms": [{"name": "Honey", "price": 30, "rest": 2}]})
    run.win()
    run.take("buy")
    assert run.win()["rested"]["hp"] == 3


@pytest.mark.parametrize(("levels", "level"), [([3], None), ([2], 2), ([2, 3], 2), ([1, 2], 3)])
def test_a_level_comes_with_the_last_point_of_its_experience(levels, level):
    assert Run(levels=levels).win().get("level_gained", {}).get("level") == level


def test_a_dare_pays_its_prize_only_if_it_is_taken():
    for dare in (True, False):
        run = Run()
        run.win()
        assert bool(run.win(dare=dare)["bout_won"]["prize"]) == dare


@pytest.mark.parametrize("beaten", [True, False])
def test_a_ghost_leaves_its_weapon_for_nothing_only_if_it_is_beaten(beaten):
    run = Run(gold=0, ghost=True)
    run.win(2)
    (run.win if beaten else run.give_way)(foe="Ghost of Jorund")
    assert [each["item"] for each in run.legal("buy")] == ["Ghost's Greatclub"] * beaten


@pytest.mark.parametrize(("tier", "score"), [(1, 3090), (2, 3862), (5, 6180)])
def test_the_score_of_a_title(tier, score):
    # 5 bouts of 2 xp in each of acts 1, 2 and 3 make 1,200, and a dare in act 1 adds 40.
    # The title adds 1,000, and the 85 hit points left add 850.
    run = Run(wound=1, tier=tier)
    run.win()
    run.win(dare=True)
    run.win(13)
    assert run.match.outcome.score == score
