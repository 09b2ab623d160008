"""Measuring a mode's balance: what its parts are given, and the report that they fill."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pkgutil import resolve_name
from typing import Any, NamedTuple, TypeAlias, TypeVar

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose_name
from dnd_arena.core.mode import AnyMode
from dnd_arena.core.text import join_with_and
from dnd_arena.lab.job import Job
from dnd_arena.lab.runner import Runner
from dnd_arena.lab.simulation import match_seed
from dnd_arena.modes import get_manifest, manifests

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")

MAX_SIZE = 100_000
SHARE = ".0%"


@dataclass(frozen=True)
class Target:
    """A measured figure and the range that it should be in. It is None if nothing was sampled."""

    name: str
    figure: float | None
    n: int  # the size of its sample
    least: float | None = None
    most: float | None = None
    under: float | None = None  # an upper limit that the figure may not reach
    is_share: bool = True

    @property
    def met(self) -> bool | None:
        """Whether the figure is within the target's bounds, or None if there is no figure."""
        if self.figure is None:
            return None
        figure = round(self.figure, 9)  # a difference of two shares is not exact in binary
        return (
            (self.least is None or figure >= self.least)
            and (self.most is None or figure <= self.most)
            and (self.under is None or figure < self.under)
        )

    @property
    def wanted(self) -> str:
        scale, unit = (100, "%") if self.is_share else (1, "")
        limits = {"at least": self.least, "at most": self.most, "under": self.under}
        given = {words: f"{scale * at:.3g}" for words, at in limits.items() if at is not None}
        text = " to ".join(given.values()) if len(given) > 1 else " ".join(*given.items())
        return text + unit


class Column(NamedTuple):
    key: str  # in JSON
    heading: str
    style: str = ""  # as `format` takes it; text has none
    plotted: str = ""  # the label of its panel in a plot, if it has one


@dataclass
class Table:
    """Rows by name. A later table with the same key adds its columns to this one."""

    key: str
    title: str
    columns: list[Column]
    rows: Mapping[str, Sequence[Any]]


class Remark(NamedTuple):
    """Something that is out of line, such as a reward that is too strong."""

    name: str
    verdict: str
    reason: str


Finding: TypeAlias = Target | Table | Remark


def _work_on(
    job: Job, work: Callable[[AnyMode, ItemT], ResultT], items: Sequence[ItemT], places: range
) -> list[ResultT]:
    mode = job.find_mode()
    return [work(mode, items[place]) for place in places]


@dataclass(frozen=True)
class Study:
    """What a part measures with. Every sample that it takes scales with `n`."""

    job: Job
    n: int
    seed: Seed
    runner: Runner
    on_progress: Callable[[int, int, str], None] = lambda done, total, what: None

    @property
    def mode(self) -> AnyMode:
        return self.job.find_mode()

    def seeds(self, count: int) -> list[Seed]:
        """The seeds that `simulate` gives its first matches."""
        return [match_seed(self.seed, place) for place in range(count)]

    def each(
        self, what: str, work: Callable[[AnyMode, ItemT], ResultT], items: Sequence[ItemT]
    ) -> list[ResultT]:
        """Calls `work` with the mode and each item, on the workers. Both must be fit to pickle."""
        results: list[ResultT] = []
        self.on_progress(0, len(items), what)
        for chunk in self.runner.run(partial(_work_on, self.job, work, items), range(len(items))):
            results += chunk
            self.on_progress(len(results), len(items), what)
        return results


Part: TypeAlias = Callable[[Study], Iterable[Finding]]


class Plan(NamedTuple):
    """How a mode's balance is measured. Its manifest's `balance` names one."""

    parts: Mapping[str, Part]
    default_n: int

    @classmethod
    def of(cls, mode: str) -> "Plan":
        if (path := get_manifest(mode).balance) is None:
            having = join_with_and([name for name, each in manifests().items() if each.balance])
            raise InputError(f"the {mode} mode has no balance targets; {having} have")
        plan: Plan = resolve_name(path)
        return plan

    def chosen(self, only: Iterable[str]) -> list[str]:
        """The parts that are named, or all of them if none is."""
        names = {choose_name("part", name, list(self.parts)) for name in only if name.strip()}
        return [name for name in self.parts if name in names or not names]


@dataclass
class Balance:
    """A mode's figures beside their targets, its tables, and what is out of line."""

    mode: str
    n: int
    seed: str
    parts: list[str] = field(default_factory=list)  # those that were finished
    targets: list[Target] = field(default_factory=list)
    # Each table's rows. A row has a "name", and a value or None for each column.
    tables: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)
    headings: dict[str, tuple[str, list[Column]]] = field(default_factory=dict, repr=False)

    @property
    def met(self) -> bool:
        """Whether no target was missed."""
        return all(target.met is not False for target in self.targets)

    def measure(self, study: Study, only: Iterable[str] = ()) -> None:
        """Runs the mode's balance study, or only the named parts, and keeps what they find."""
        plan = Plan.of(self.mode)
        for name in plan.chosen(only):
            for finding in plan.parts[name](study):
                if isinstance(finding, Target):
                    self.targets.append(finding)
                elif isinstance(finding, Remark):
                    self.remarks.append(finding)
                else:
                    self._merge_table(finding)
            self.parts.append(name)

    def _merge_table(self, table: Table) -> None:
        _, columns = self.headings.setdefault(table.key, (table.title, []))
        columns += [column for column in table.columns if column not in columns]
        rows = {row["name"]: row for row in self.tables.get(table.key, ())}
        for name, values in table.rows.items():
            keys = (column.key for column in table.columns)
            rows.setdefault(name, {"name": name}).update(zip(keys, values, strict=True))
        blank = dict.fromkeys(["name", *(column.key for column in columns)])
        self.tables[table.key] = [blank | row for row in rows.values()]


def mean(values: Iterable[float]) -> float | None:
    """The mean, which for truths is their share. It is None if there are no values."""
    listed = list(values)
    return sum(listed) / len(listed) if listed else None


def share_target(name: str, truths: Iterable[float], **limits: Any) -> Target:
    listed = list(truths)
    return Target(name, mean(listed), len(listed), **limits)
