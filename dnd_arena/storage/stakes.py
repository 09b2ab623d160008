"""The ranked runs, careers and campaigns that have moved on while the save file fails.

To see unsaved dice is to be able to quit and meet them again, so it costs the rank. The loss is
also marked by an empty file beside the save, for the next start to find if it is never saved.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.modes.arena.rules.career import Career
from dnd_arena.modes.gauntlet.saved import FINISHED_RUNS, RunContext
from dnd_arena.modes.skirmish.rules.campaign import Campaign
from dnd_arena.modes.skirmish.saved import CAMPAIGN, FINISHED_CAMPAIGNS
from dnd_arena.storage.store import Store


class Stake(NamedTuple):
    kind: str  # "run", "career" or "campaign"
    number: int
    in_file: bool = True  # as opposed to begun in memory


def at_stake(store: Store) -> list[Stake]:
    return list(dict.fromkeys(_ranked_and_unsaved(store)))


def forfeit(store: Store, stakes: list[Stake]) -> None:
    """Take their ranks away."""
    marks = [
        store.folder / f"unranked-{kind}-{number}" for kind, number, in_file in stakes if in_file
    ]

    def write() -> None:
        for kind, number, _ in stakes:
            _UNRANK[kind](store, number)

    store.transaction(write)
    for mark in marks:
        with suppress(OSError):  # the folder may be as unwritable as the file
            mark.touch()
        store.once_saved(partial(mark.unlink, missing_ok=True))


def forfeit_marked(store: Store, marks: list[str]) -> None:
    """Take away the ranks that an earlier game gave up, and could not save the loss of."""
    named = (mark.removeprefix("unranked-").partition("-") for mark in marks)
    forfeit(
        store, [Stake(kind, int(n)) for kind, _, n in named if kind in _UNRANK and n.isdecimal()]
    )


def _ranked_and_unsaved(store: Store) -> Iterator[Stake]:
    current = store.notes.get(CAMPAIGN)
    for table, key, before, row in store.unsaved_changes:
        if row is None:
            continue
        campaign = None
        if table == "careers" and msgspec.json.decode(row[-1], type=Career).ranked:
            yield Stake("career", key[0], before is not None)
        elif table == "matches" and row[2] == "gauntlet":
            if msgspec.json.decode(row[-2], type=RunContext).standing == "ranked":
                yield Stake("run", key[0], before is not None)
        elif current and (table, *key) in (("notes", CAMPAIGN.name), ("matches", current.battle)):
            campaign = current.campaign
        elif (table, key[0]) == ("creations", FINISHED_CAMPAIGNS.name):
            campaign = msgspec.json.decode(row[-1], type=Campaign)
        if campaign and not campaign.unranked:
            yield Stake("campaign", _number_of(campaign))


def _number_of(campaign: Campaign) -> int:
    return Seed.of(campaign.seed).number


def _unrank_run(store: Store, number: int) -> None:
    with suppress(InputError):  # it has been lost to damage
        saved = store.matches.load(number)
        if (context := saved.context(RunContext)).standing == "ranked":
            store.matches.change_context(number, replace(context, standing="unsaved"))
            if run := store.creations.all(FINISHED_RUNS).get(str(number)):
                store.creations.put(FINISHED_RUNS, str(number), replace(run, standing="unsaved"))


def _unrank_campaign(store: Store, number: int) -> None:
    def is_it(campaign: Campaign) -> bool:
        return not campaign.unranked and _number_of(campaign) == number

    if (saved := store.notes.get(CAMPAIGN)) and is_it(saved.campaign):
        unranked = replace(saved.campaign, unranked="unsaved")
        store.notes.put(CAMPAIGN, replace(saved, campaign=unranked))
    for name, campaign in store.creations.all(FINISHED_CAMPAIGNS).items():
        if is_it(campaign):
            store.creations.put(FINISHED_CAMPAIGNS, name, replace(campaign, unranked="unsaved"))


_UNRANK = {
    "run": _unrank_run,
    "career": lambda store, number: store.careers.mark_unsaved(number),
    "campaign": _unrank_campaign,
}
