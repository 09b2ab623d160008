"""What screens are made of. Each widget draws itself on a canvas, or gives lines for plain mode."""

from dnd_arena.ui.widgets.base import Block, Content, Scroll, Widget
from dnd_arena.ui.widgets.choices import Choice, Menu, Prompt
from dnd_arena.ui.widgets.layout import (
    BySize,
    Centre,
    Clickable,
    Column,
    Fill,
    Fixed,
    GridOrPlain,
    Overlay,
    Panel,
    Row,
)
from dnd_arena.ui.widgets.scrolling import Log, Page, ShortLog
from dnd_arena.ui.widgets.text import Art, Gauge, LabelledValues, Lines, Paragraphs, Table
