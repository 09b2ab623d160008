"""What screens are made of. Each widget draws itself on a canvas, or tells itself as lines."""

from dnd_arena.ui.widgets.base import Block, Content, Scroll, Widget
from dnd_arena.ui.widgets.choices import Choice, Menu, Prompt
from dnd_arena.ui.widgets.layout import (
    Centre,
    Clickable,
    Column,
    Either,
    Fill,
    Fixed,
    Overlay,
    Panel,
    Row,
)
from dnd_arena.ui.widgets.scrolling import Log, Page
from dnd_arena.ui.widgets.text import Art, Gauge, Lines, Sheet, Table, Words, bar

__all__ = [
    "Art",
    "Block",
    "Centre",
    "Choice",
    "Clickable",
    "Column",
    "Content",
    "Either",
    "Fill",
    "Fixed",
    "Gauge",
    "Lines",
    "Log",
    "Menu",
    "Overlay",
    "Page",
    "Panel",
    "Prompt",
    "Row",
    "Scroll",
    "Sheet",
    "Table",
    "Widget",
    "Words",
    "bar",
]
