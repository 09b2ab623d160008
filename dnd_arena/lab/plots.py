"""What all of the lab's plots share: their style, title and file. matplotlib draws them."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import ceil
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Any

from dnd_arena.core.errors import InputError
from dnd_arena.core.files import check_output, shown_path, write_file
from dnd_arena.lab import extras

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMATS = ("png", "svg")

# These stay distinct with the common kinds of colour blindness.
COLOURS = ("#2166ac", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#333333")

GUIDE_LINE: Any = {"color": "#888888", "linewidth": 0.8, "linestyle": "--"}
MOST_LABELS = 30

_STYLE: Any = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
    "svg.hashsalt": "dnd-arena",  # the same sweep gives the same bytes
    "text.parse_math": False,  # a $ in a name is only a $
}


def plot_format(path: Path) -> str:
    """The format to write. Refuses at once what could otherwise fail after a long sweep."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise InputError(f"--plot writes .png or .svg files, not {shown_path(path)}")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {shown_path(path)}: there is no such folder")
    check_output(path, "plot")
    extras.require("matplotlib", "--plot")
    return kind


@contextmanager
def plot_to_file(
    path: Path, title: str, caption: Sequence[str], height: float = 5
) -> Iterator["Figure"]:
    """An empty figure, `height` inches high. When the block ends it is titled and written."""
    kind, picture = plot_format(path), io.BytesIO()
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(9, height), layout="constrained")
        yield figure
        figure.suptitle(title, weight="bold")
        lines = [fill(text, 110, max_lines=2, placeholder=" ...") for text in caption]
        figure.axes[0].set_title("\n".join(lines), size=8, color="#555555", loc="left", pad=10)
        metadata = {"Date": None} if kind == "svg" else None
        figure.savefig(picture, format=kind, dpi=150, metadata=metadata)
    write_file(path, picture.getvalue())


def as_percent(chance: float, _: object) -> str:
    """Labels the ticks of an axis of chances."""
    return f"{100 * chance:g}%"


def shortened(name: str) -> str:
    return name if len(name) <= 30 else f"{name[:27]}..."


def ticks(names: Sequence[str], most: int = MOST_LABELS) -> tuple[range, list[str]]:
    """The places and labels of as many of the names as an axis has room for."""
    places = range(0, len(names), ceil(len(names) / most))
    return places, [shortened(names[place]) for place in places]


def name_columns(axes: "Axes", names: Sequence[str]) -> None:
    """Label the bottom axis, at a slant if the names would touch."""
    places, labels = ticks(names)
    crowded = len(labels) * max(map(len, labels)) > 64
    slant: Any = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if crowded else {}
    axes.set_xticks(places, labels, **slant)
