"""A round's choices: a row for each move, a column for each way to use the dice."""

from collections.abc import Iterable
from typing import NamedTuple

from dnd_arena.core.text import Line, Role, Text, line, percent
from dnd_arena.core.typeset import clip, fit, recolour, width_of
from dnd_arena.rulesets.gauntlet.actions import Play
from dnd_arena.rulesets.gauntlet.bout import Bout, Preview, preview
from dnd_arena.rulesets.gauntlet.describe import follow_ups_text, move_text
from dnd_arena.rulesets.gauntlet.moves import Move
from dnd_arena.rulesets.gauntlet.round import can_play
from dnd_arena.ui.screens.gauntlet.scene import stamina_marks
from dnd_arena.ui.terminal.canvas import Canvas
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.widgets import Block, Widget

KEYS = ("12345678", "abcdefgh")  # with the higher die attacking, and with the lower
_NAME_WIDTH = 9
_WIDE = 120  # from this width, each move's effect is shown beside its name


class Cell(NamedTuple):
    key: str
    move: Move
    play: Play
    ahead: Preview | None  # None if the move cannot be played now


def cells_of(bout: Bout) -> list[list[Cell]]:
    """By move, then by column."""
    roles = bout.dice, bout.dice[::-1]
    return [
        [
            Cell(keys[place], move, play, preview(bout, play) if playable else None)
            for keys, dice in zip(KEYS, roles, strict=True)
            for play in [Play(move.name, *dice)]
        ]
        for place, move in enumerate(bout.fighter.moves)
        for playable in [can_play(bout.fighter, move, bout.stamina)]
    ]


def refusal(move: Move) -> str:
    return "stamina is full" if move.rests else f"needs {move.cost} stamina"


def _blow(ahead: Preview) -> str:
    result = ahead.result
    if result.hit:
        return "crit" if result.critical else "hit"
    return "answer" if result.countered else "graze" if ahead.damage.most else "rest"


def _amount(ahead: Preview, to: str) -> str:
    least, most = ahead.damage.least, ahead.damage.most
    return f"{least}{to}{most}" if most > least else str(most or "")


def outcome_sentence(bout: Bout, ahead: Preview) -> str:
    """A choice's exact result, in full words."""
    verb = _blow(ahead).replace("crit", "critical hit")
    parts = [f"{verb} for {_amount(ahead, ' to ')}" if ahead.damage.most else verb]
    if ahead.kill_chance == 1:
        return f"{parts[0]}, which KILLS"
    if ahead.kill_chance:
        parts.append(f"{percent(ahead.kill_chance)} to kill")
    taken = f"{'else ' if ahead.kill_chance else ''}take {ahead.result.taken}"
    parts += [taken, f"{ahead.stamina} stamina left"] if ahead.hp else [f"{taken} and DIE"]
    if ahead.hp and ahead.result.follow_up:
        parts.append(f"next: {follow_ups_text(ahead.follow_ups)}")
    return ", ".join(parts)


def working(bout: Bout, cell: Cell) -> Text:
    """What the move does, and the sums behind its result."""
    text: list[Text] = [Role.STRONG(cell.move.name), f": {move_text(cell.move)}."]
    if cell.ahead is None:
        return text
    result, intent, play = cell.ahead.result, bout.intent, cell.play
    sums = []
    if not cell.move.rests:
        sums.append(f"Attack {play.attack}{result.attack_total - play.attack:+} vs {intent.ac}")
    if intent.attacks:
        bonus = result.defence_total - play.defence
        sums.append(f"Defence {play.defence}{bonus:+} vs {intent.threat}")
    return [*text, Role.MUTED("  " + "  ".join(sums))]


class ChoiceTable(Widget):
    """A click on a cell presses its key."""

    def __init__(self, bout: Bout, cells: list[list[Cell]], cursor: tuple[int, int]) -> None:
        self._bout, self._cells, self._cursor = bout, cells, cursor
        self._columns = 1 if bout.dice[0] == bout.dice[1] else 2

    def height(self, width: int) -> int:
        return 1 + len(self._cells)

    def draw(self, canvas: Canvas) -> None:
        wide = canvas.width >= _WIDE
        names = 54 if wide else _NAME_WIDTH
        size = min((canvas.width - names) // 2, 44)
        left = (canvas.width - names - 2 * size + 1) // 2
        for column, cell in enumerate(self._cells[0][: self._columns]):
            canvas.put(left + names + column * size, 0, self._heading(cell.play))
        for y, row in enumerate(self._cells, 1):
            move = row[0].move
            name = fit(Role.STRONG(move.name) if row[0].ahead else Role.FRAME(move.name), names - 1)
            canvas.put(
                left,
                y,
                fit((name[:2], Role.MUTED(f": {move_text(move)}")), names - 2) if wide else name,
            )
            for column, cell in enumerate(row[: self._columns]):
                x, selected = left + names + column * size, (y - 1, column) == self._cursor
                canvas.put(x, y, self._cell(cell, size - 1, selected))
                canvas.part(x, y, size - 1, 1).clickable(Key(cell.key))

    def blocks(self) -> Iterable[Block]:
        lines: list[Text] = []
        for column in range(self._columns):
            cells = [row[column] for row in self._cells]
            lines.append((self._heading(cells[0].play), ":"))
            lines += [
                f"{cell.key}. {cell.move.name}: {outcome_sentence(self._bout, cell.ahead)}"
                for cell in cells
                if cell.ahead
            ]
        return [Block(lines)]

    def _heading(self, play: Play) -> Text:
        words = Role.MUTED
        return (
            words("Attack with "),
            Role.STRONG(play.attack),
            words(", defend with "),
            Role.STRONG(play.defence),
        )

    def _cell(self, cell: Cell, width: int, selected: bool) -> Line:
        if (ahead := cell.ahead) is None:
            text = line(Role.FRAME(f"  {refusal(cell.move)}"))
            return recolour(text, Role.SELECTED) if selected else text
        result = ahead.result
        role = Role.DAMAGE_DEALT if result.rolls else Role.MUTED
        blow = (Role.CRITICAL if result.critical else role)(f"{_blow(ahead)} {_amount(ahead, '-')}")
        key = (Role.SELECTED if selected else Role.KEY)(cell.key)
        dealt = line(key, Role.KEY("►" if selected else " "), fit(blow, 12))
        if ahead.kill_chance == 1:
            return line(dealt, Role.CRITICAL("KILLS"))
        taken = Role.DAMAGE_TAKEN(f"take {result.taken}") if result.taken else Role.MUTED("take 0")
        stamina = stamina_marks(ahead.stamina, self._bout.fighter.stamina)
        text = line(
            dealt, fit(taken if ahead.hp else Role.BAD("YOU DIE"), 8), stamina if ahead.hp else ""
        )
        return line(text, self._remark(ahead, width - width_of(text) - 1))

    def _remark(self, ahead: Preview, room: int) -> Text:
        if ahead.kill_chance:
            chance = f"{min(max(ahead.kill_chance, 0.01), 0.99):.0%}"
            return Role.CRITICAL(f" kill {chance}" if room >= 8 else f" {chance} k")
        if ahead.result.follow_up:
            likeliest = max(ahead.follow_ups, key=lambda name: ahead.follow_ups[name])
            return " ", clip(Role.MUTED(f"→{likeliest}"), room)
        return ""
