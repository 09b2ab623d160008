"""A picture of how far careers get, and where they end."""

from collections.abc import Sequence
from pathlib import Path

from dnd_arena.lab.plots import COLOURS, as_percent, plot_to_file
from dnd_arena.modes.arena.lab.careers import LevelStats


def plot_careers(levels: Sequence[LevelStats], caption: Sequence[str], path: Path) -> None:
    numbers = [row.level for row in levels]
    with plot_to_file(path, "How far arena careers get", caption) as figure:
        axes = figure.subplots()
        lows, highs = zip(*(row.interval for row in levels), strict=True)
        blue, red = COLOURS[:2]
        axes.plot(numbers, [row.beat for row in levels], "o-", color=blue, label="Beat it")
        axes.fill_between(numbers, lows, highs, color=blue, alpha=0.15, lw=0, label="95% interval")
        axes.bar(numbers, [row.killed for row in levels], color=red, label="Killed by it")
        axes.set(xlabel="Opponent's level", ylabel="Share of careers", xticks=numbers)
        axes.set_ylim(0, 1.02)
        axes.yaxis.set_major_formatter(as_percent)
        axes.grid(axis="y")
        figure.legend(loc="outside lower center", ncols=3, frameon=False)
