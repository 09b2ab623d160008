"""A round's choices: a row for each move, a column for each way to use the dice."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from dnd_arena.core.text import Role, Text, percent
from dnd_arena.core.typeset import clip, recolour, width_of
from dnd_arena.modes.gauntlet.rules.actions import Play
from dnd_arena.modes.gauntlet.rules.bout import Bout, Preview, preview
from dnd_arena.modes.gauntlet.rules.describe import follow_ups_text, move_text, provoked_text
from dnd_arena.modes.gauntlet.rules.moves import Move
from dnd_arena.modes.gauntlet.rules.round import can_play
from dnd_arena.modes.gauntlet.screens.scene import stamina_marks
from dnd_arena.ui.frame import STATUS_WIDTH
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.widgets import Block, Widget

KEYS = ("12345678", "abcdefgh")  # with the higher die attacking, and with the lower
_NAME_WIDTH = 9
_DEALT_WIDTH, _TAKEN_WIDTH = 12, 8
_ROOMY = 44  # a column's greatest width, at which stamina is a row of dots and not a number
_WIDE = 120  # from this width, each move's effect is shown beside its name


class Cell(Struct, frozen=True):
    key: str
    move: Move
    play: Play
    forecast: Preview | None  # None if the move cannot be played now
    repeats: bool = False  # another choice does the same, and leaves at least as much stamina


def cells_of(bout: Bout) -> list[list[Cell]]:
    """By move, then by column."""

    def cell(key: str, move: Move, attack: int, defence: int) -> Cell:
        play, playable = (
            Play(move.name, attack, defence),
            can_play(bout.fighter, move, bout.stamina),
        )
        return Cell(key, move, play, preview(bout, play) if playable else None)

    high, low = bout.dice
    return _with_repeats_marked(
        [
            [cell(KEYS[0][row], move, high, low), cell(KEYS[1][row], move, low, high)]
            for row, move in enumerate(bout.fighter.moves)
        ]
    )


def _with_repeats_marked(rows: list[list[Cell]]) -> list[list[Cell]]:
    """Of the choices with the same blows, the first that leaves the most stamina is no repeat."""
    forecasts = {cell.key: cell.forecast for row in rows for cell in row if cell.forecast}
    firsts: dict[object, str] = {}
    for key in sorted(forecasts, key=lambda key: -forecasts[key].stamina):
        firsts.setdefault(forecasts[key].blows, key)
    repeats = forecasts.keys() - firsts.values()
    return [[replace(cell, repeats=cell.key in repeats) for cell in row] for row in rows]


def refusal(move: Move) -> str:
    return "stamina is full" if move.rests else f"needs {move.cost} stamina"


def _verb(forecast: Preview) -> str:
    result = forecast.result
    if result.hit:
        return "crit" if result.critical else "hit"
    return "reply" if result.countered else "graze" if result.flat else "rest"


def _amount(forecast: Preview, to: str) -> str:
    least, most = forecast.damage.least, forecast.damage.most
    return f"{least}{to}{most}" if most > least else str(most or "")


def outcome_sentence(forecast: Preview) -> str:
    """A choice's exact result, in full words."""
    verb = _verb(forecast).replace("crit", "critical hit")
    parts = [f"{verb} for {_amount(forecast, ' to ')}" if forecast.damage.most else verb]
    if forecast.kill_chance == 1:
        return f"{parts[0]}, which KILLS"
    if forecast.kill_chance:
        parts.append(f"{percent(forecast.kill_chance)} to kill")
    taken = f"{'else ' if forecast.kill_chance else ''}take {forecast.result.taken}"
    parts += [taken, f"{forecast.stamina} stamina left"] if forecast.hp else [f"{taken} and DIE"]
    if forecast.hp and forecast.result.follow_up:
        parts.append(f"next: {follow_ups_text(forecast.follow_ups)}")
    return ", ".join(parts)


def explanation(bout: Bout, cell: Cell) -> Text:
    """What the move does, and the sums behind its result, as fully as a narrow window allows."""
    studied = " (studied)" * (cell.move.name in bout.fighter.studied)
    text = Role.STRONG(cell.move.name), Role.WARNING(studied), f": {move_text(cell.move)}."
    if cell.forecast is None:
        return text
    result, intent = cell.forecast.result, bout.intent
    attack, defence, sums = result.attack_die, result.defence_die, []
    if not cell.move.rests:
        sums.append(("Attack", f"{attack}{result.attack_total - attack:+} vs {intent.ac}"))
    if intent.attacks:
        sums.append(("Defence", f"{defence}{result.defence_total - defence:+} vs {intent.threat}"))
    labelled = "  " + "  ".join(f"{label} {figures}" for label, figures in sums)
    bare = " " + ", ".join(figures for _, figures in sums)
    room = STATUS_WIDTH - width_of(text)
    return text, Role.MUTED(next((each for each in (labelled, bare) if len(each) <= room), ""))


class ChoiceTable(Widget):
    """A click on a cell presses its key."""

    def __init__(self, bout: Bout, cells: list[list[Cell]], cursor: tuple[int, int]) -> None:
        self._bout, self._cells, self._cursor = bout, cells, cursor
        self._columns = 1 if bout.dice[0] == bout.dice[1] else 2

    def height(self, width: int) -> int:
        return 1 + len(self._cells)

    def draw(self, canvas: Canvas) -> None:
        wide = canvas.width >= _WIDE
        names = min(max(canvas.width - 90, 54), 70) if wide else _NAME_WIDTH
        size = min((canvas.width - names) // 2, _ROOMY)
        left = (canvas.width - names - 2 * size + 1) // 2
        studied = self._bout.fighter.studied
        if studied:
            canvas.put(left, 0, Role.WARNING("↑studied"))
        for column, cell in enumerate(self._cells[0][: self._columns]):
            canvas.put(left + names + column * size, 0, self._heading(cell.play))
        for y, row in enumerate(self._cells, 1):
            move = row[0].move
            name = (Role.STRONG if row[0].forecast else Role.FRAME)(move.name)
            mark = Role.WARNING("↑" * (move.name in studied))
            effect = Role.MUTED(f": {move_text(move)}" if wide else "")
            canvas.put(left, y, clip((clip(name, names - 1), mark, effect), names - 2 * wide))
            for column, cell in enumerate(row[: self._columns]):
                x, selected = left + names + column * size, (y - 1, column) == self._cursor
                canvas.put(x, y, self._cell(cell, size, selected))
                canvas.part(x, y, size - 1, 1).clickable(Key(cell.key))

    def blocks(self) -> Iterable[Block]:
        lines: list[Text] = []
        for column in range(self._columns):
            cells = [row[column] for row in self._cells]
            lines.append((self._heading(cells[0].play), ":"))
            lines += [
                f"{cell.key}. {cell.move.name}: {outcome_sentence(cell.forecast)}"
                for cell in cells
                if cell.forecast and not cell.repeats
            ]
            if same := [cell for cell in cells if cell.repeats]:
                names = ", ".join(f"{cell.key}. {cell.move.name}" for cell in same)
                lines.append(f"Nothing new: {names}")
        return [Block(lines)]

    def _heading(self, play: Play) -> Text:
        words = Role.MUTED
        return (
            words("Attack with "),
            Role.STRONG(play.attack),
            words(", defend with "),
            Role.STRONG(play.defence),
        )

    def _cell(self, cell: Cell, size: int, selected: bool) -> Text:
        if (forecast := cell.forecast) is None:
            return (Role.SELECTED if selected else Role.FRAME)(f"  {refusal(cell.move)}")
        result = self._result(forecast, size - 3, roomy=size == _ROOMY)  # less key, pointer and gap
        key = Role.SELECTED if selected else Role.MUTED if cell.repeats else Role.KEY
        pointer = Role.KEY("►" if selected else " ")
        return key(cell.key), pointer, recolour(result, Role.FRAME) if cell.repeats else result

    def _result(self, forecast: Preview, width: int, roomy: bool) -> Text:
        result = forecast.result
        role = (
            Role.CRITICAL if result.critical else Role.DAMAGE_DEALT if result.rolls else Role.MUTED
        )
        dealt = role(f"{_verb(forecast)} {_amount(forecast, '-')} ".ljust(_DEALT_WIDTH))
        if forecast.kill_chance == 1:
            return dealt, Role.CRITICAL("KILLS")
        chance = f"{min(max(forecast.kill_chance, 0.01), 0.99):.0%}" if forecast.kill_chance else ""
        kill = Role.CRITICAL(chance and f" kill {chance}")
        if not forecast.hp:
            risk = Role.CRITICAL(f"kill {chance}"), Role.BAD(" or DIE")
            return clip((dealt, risk if chance else Role.BAD("YOU DIE")), width)
        harm, taken = Role.DAMAGE_TAKEN if result.taken else Role.MUTED, f"take {result.taken}"
        stamina: Text = Role.MAGIC(f"{forecast.stamina}•")
        if roomy:
            stamina = stamina_marks(forecast.stamina, self._bout.fighter.stamina)
        usual = self._bout.intent.next
        arrow = f"→{provoked_text(forecast.follow_ups, usual)}" if result.follow_up else ""
        aligned = dealt, harm(taken.ljust(_TAKEN_WIDTH)), stamina, kill, arrow and f" {arrow}"
        if width_of(aligned) <= width:
            return aligned
        return clip((role(_amount(forecast, "-")), harm(f" {taken} "), stamina, kill, arrow), width)
