"""Measures whole runs: their titles, length and planning, and what champions hold."""

from collections.abc import Iterator, Sequence
from math import ceil
from statistics import median

from dnd_arena.lab.balance import (
    SHARE,
    Column,
    Finding,
    Remark,
    Study,
    Table,
    Target,
    mean,
    share_target,
)
from dnd_arena.modes.gauntlet.lab.runs import Run, entrants, play, round_costs
from dnd_arena.modes.gauntlet.rules.foes import TIERS
from dnd_arena.modes.gauntlet.rules.items import Perk
from dnd_arena.modes.gauntlet.rules.setup import BOUTS_IN_ACT, Content

_COSTLY_ROUND = 0.5  # a round is costly if its decisions lose this many hit points
_OUT_OF_LINE = 2  # a foe is out of line if it costs this many times more or less than its peers
_FEWEST_BOUTS = 5  # a foe is judged only after this many bouts


def _runs(study: Study, level: str, tier: int = 1) -> list[Run]:
    return study.each(f"{level} runs", play, entrants(study, level, study.n, tier))


def _titles(runs: Sequence[Run], level: str, tier: int = 1, **limits: float) -> Target:
    return share_target(f"Titles at tier {tier}: {level}", (run.title for run in runs), **limits)


def _schools(content: Content, runs: Sequence[Run], level: str) -> Iterator[Target]:
    overall = sum(run.title for run in runs) / len(runs)
    for school in content.schools:
        gaps = (run.title - overall for run in runs if run.school == school.name)
        yield share_target(f"{school.name} against the mean: {level}", gaps, least=-0.1, most=0.1)


def novices(study: Study) -> Iterator[Finding]:
    """Measures the levels below `hard`, which solve no bout and so are quick."""
    content = study.mode.content
    yield _titles(_runs(study, "random"), "random", under=0.01)
    openings = ([past.result for past in run.bouts[:2]] for run in _runs(study, "easy"))
    won = (results == ["won", "won"] for results in openings)
    yield share_target("easy wins its first two bouts", won, least=0.8)
    runs = _runs(study, "normal")
    survived = (len(run.bouts) > BOUTS_IN_ACT for run in runs)
    yield share_target("normal survives act 1", survived, least=0.85)
    yield _titles(runs, "normal", least=0.3, most=0.6)
    yield from _schools(content, runs, "normal")
    yield _foes_table(content, runs, "normal")


def planning(study: Study) -> Iterator[Finding]:
    runs = study.each("reviewed runs", round_costs, entrants(study, "normal", ceil(study.n / 5)))
    costly = (cost > _COSTLY_ROUND for costs in runs for cost in costs)
    yield share_target(f"normal's round costs over {_COSTLY_ROUND} hp", costly, least=0.35)


def titles(study: Study) -> Iterator[Finding]:
    """Measures the runs that `hard` plays at tier 1."""
    content, runs = study.mode.content, _runs(study, "hard")
    yield _titles(runs, "hard", least=0.75, most=0.95)
    yield from _schools(content, runs, "hard")
    lengths = [past.rounds for run in runs for past in run.bouts]
    yield Target("Median rounds a bout", median(lengths), len(lengths), 4, 7, is_share=False)
    kept = [sum(counts) for counts in zip(*(run.kept for run in runs), strict=True)]
    for rank, count in zip(("lowest", "middle", "highest"), kept, strict=True):
        yield Target(f"hard keeps its {rank} die", count / sum(kept), round(sum(kept)), least=0.15)
    tolls = [run.last_boss_toll for run in runs if run.title and run.last_boss_toll is not None]
    easy = (toll < 1 / 6 for toll in tolls)
    yield share_target("Last boss costs a champion under 1/6", easy, under=0.05)
    yield _foes_table(content, runs, "hard")
    yield from _foes_out_of_line(content, runs)
    yield _picks_table("rewards", "Reward", content.rewards, runs)
    yield _picks_table("gear", "Gear", sold_gear(content), runs)
    yield from _musts(content, runs)


def top_tier(study: Study) -> Iterator[Finding]:
    yield _titles(_runs(study, "hard", TIERS), "hard", TIERS, least=0.15, most=0.4)


def sold_gear(content: Content) -> list[Perk]:
    return [ware for ware in (*content.weapons, *content.armors) if ware.acts]


def _foes_table(content: Content, runs: Sequence[Run], level: str) -> Table:
    columns = [
        Column("act", "Act", "d"),
        Column("role", "Role"),
        Column("bouts", "Bouts", ",d"),
        Column("rounds", "Rounds", ".1f"),
        Column("hp_lost", "Hp lost", "z.1f", f"Hit points that {level} loses to each foe"),
        Column("deaths", "Deaths", ",d"),
    ]
    rows = {}
    for foe in sorted(content.foes, key=lambda foe: (foe.act, foe.role == "boss")):
        if foe.role != "ghost" and foe.tier == 1:
            bouts = [past for run in runs for past in run.bouts if past.foe.name == foe.name]
            rounds, lost = mean(b.rounds for b in bouts), mean(b.hp_lost for b in bouts)
            deaths = sum(past.result == "died" for past in bouts)
            rows[foe.name] = foe.act, foe.role, len(bouts), rounds, lost, deaths
    return Table(f"foes_{level}", f"Foe, against {level}", columns, rows)


def _foes_out_of_line(content: Content, runs: Sequence[Run]) -> Iterator[Remark]:
    """Yields a remark on each foe that costs far more or less than those of its act and role."""
    tolls = {}
    for foe in content.foes:
        lost = [past.hp_lost for run in runs for past in run.bouts if past.foe.name == foe.name]
        if len(lost) >= _FEWEST_BOUTS:
            tolls[foe] = sum(lost) / len(lost)
    for foe, toll in tolls.items():
        usual = median(
            t for peer, t in tolls.items() if (peer.act, peer.role) == (foe.act, foe.role)
        )
        if usual > 0 and not usual / _OUT_OF_LINE <= toll <= usual * _OUT_OF_LINE:
            verdict = "too strong" if toll > usual else "too weak"
            yield Remark(foe.name, verdict, f"takes {toll:z.1f} hp; its peers take {usual:.1f}")


def _picks_table(key: str, title: str, perks: Sequence[Perk], runs: Sequence[Run]) -> Table:
    columns = [
        Column("offered", "Offered", ",d"),
        Column("taken", "Taken", ",d"),
        Column("champions", "Champions", SHARE, "Share of champions that hold it"),
    ]
    rows = {}
    for name in (perk.name for perk in perks):
        offered = sum(name in run.offered for run in runs)
        taken = sum(name in run.taken for run in runs)
        rows[name] = offered, taken, mean(name in run.held for run in runs if run.title)
    return Table(key, title, columns, rows)


def _musts(content: Content, runs: Sequence[Run]) -> Iterator[Finding]:
    """Checks that no reward is in most champions' hands, and that `hard` sometimes takes each."""
    champions = [run.held & run.taken for run in runs if run.title]
    names = [perk.name for perk in (*content.rewards, *sold_gear(content))]
    shares = {name: mean(name in held for held in champions) or 0 for name in names}
    most = max(shares.values(), default=0) if champions else None
    yield Target("Champions with the commonest pick", most, len(champions), most=0.5)
    for name, share in shares.items():
        if share > 0.5:
            yield Remark(name, "a must", f"{share:.0%} of champions hold it")
    taken = {name for run in runs for name in run.taken}
    never = [perk.name for perk in content.rewards if perk.name not in taken]
    yield Target("Rewards that hard never takes", len(never), len(runs), most=0, is_share=False)
    for name in never:
        offered = sum(name in run.offered for run in runs)
        yield Remark(name, "never taken", f"offered in {offered:,} of {len(runs):,} runs")
