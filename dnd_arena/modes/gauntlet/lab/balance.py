"""Lists the parts of `balance gauntlet`, from the quickest to the slowest."""

from dnd_arena.lab.balance import Plan
from dnd_arena.modes.gauntlet.lab import pairs, rewards, titles

PLAN = Plan(
    {
        "novices": titles.novices,
        "planning": titles.planning,
        "pairs": pairs.pairs,
        "rewards": rewards.rewards,
        "gear": rewards.gear,
        "titles": titles.titles,
        "tiers": titles.top_tier,
    },
    default_n=100,
)
