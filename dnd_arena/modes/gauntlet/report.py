"""A Gauntlet run's luck and mistakes, in words."""

from collections.abc import Sequence

from dnd_arena.core.tables import table
from dnd_arena.core.text import Role, Span, Text
from dnd_arena.modes.gauntlet.rules.actions import Play
from dnd_arena.modes.gauntlet.rules.dice_changes import DICE_CHANGES
from dnd_arena.modes.gauntlet.rules.moves import Move
from dnd_arena.modes.gauntlet.rules.review import BoutReview, ReviewedChoice, accuracy
from dnd_arena.modes.gauntlet.rules.setup import BOUTS, BOUTS_IN_ACT
from dnd_arena.modes.gauntlet.rules.state import State

NOTICEABLE = 0.05  # a smaller cost would be shown as 0.0
HEADER = ("Bout", "Expected", "Luck", "Mistakes", "Result", "Accuracy")


def _change(hp: float) -> str:
    return "0.0" if abs(hp) < NOTICEABLE else f"{hp:+.1f}"


def signed(hp: float) -> Span:
    return (Role.MUTED if abs(hp) < NOTICEABLE else Role.GOOD if hp > 0 else Role.BAD)(_change(hp))


def accuracy_text(share: float | None) -> str:
    """Rounded down, so that only perfect play shows 100%."""
    return "-" if share is None else f"{int(share * 100 + 1e-6)}%"


def play_text(play: Play, move: Move) -> str:
    if move.dice and DICE_CHANGES[move.dice].ignores_order:
        return play.move
    return (
        f"{play.move}, defend {play.defence}"
        if move.rests
        else f"{play.move} with the {play.attack}"
    )


def played_and_best(choice: ReviewedChoice) -> list[str]:
    plays = choice.action, choice.best
    return [play_text(play, choice.bout.move_named(play.move)) for play in plays]


def summary_line(reviews: Sequence[BoutReview]) -> Text:
    """Of one bout or of several."""
    cost = sum(review.start.hp - review.expected for review in reviews)
    luck = sum(review.luck for review in reviews)
    mistakes = sum(review.mistakes for review in reviews)
    luck = luck if abs(luck) >= NOTICEABLE else 0
    dice = (Role.GOOD if luck >= 0 else Role.BAD)(f"{abs(luck):.1f} hp")
    errors = ("mistakes cost ", Role.WARNING(f"{mistakes:.1f} hp"))
    return (
        f"Expected to lose {cost:z.1f} hp; {'luck saved' if luck >= 0 else 'bad luck cost'} ",
        dice,
        "; ",
        errors if mistakes >= NOTICEABLE else Role.GOOD("no mistakes"),
        ".",
    )


def bout_cells(review: BoutReview) -> list[Text]:
    """Under HEADER, after the bout's name. All are changes in hit points."""
    start = review.start.hp
    changes = review.expected - start, review.luck, -review.mistakes, review.result - start
    return [
        _change(changes[0]),
        *map(signed, changes[1:3]),
        _change(changes[3]),
        accuracy_text(accuracy([review])),
    ]


def costliest(reviews: Sequence[BoutReview], count: int) -> list[tuple[BoutReview, ReviewedChoice]]:
    pairs = [(review, each) for review in reviews for each in review.choices]
    mistakes = [pair for pair in pairs if pair[1].cost >= NOTICEABLE]
    return sorted(mistakes, key=lambda pair: -pair[1].cost)[:count]


def run_report(reviews: Sequence[BoutReview]) -> list[Text]:
    rows = [[f"{each.number:>2}. {each.start.foe.name}", *bout_cells(each)] for each in reviews]
    lines = [*table(rows, HEADER, "<>>>>>"), "", summary_line(reviews)]
    lines.append(("Accuracy: ", Role.STRONG(accuracy_text(accuracy(reviews)))))
    mistakes = [
        [
            f"{review.number}",
            f"{choice.bout.round}",
            "{} and {}".format(*choice.bout.dice),
            *played_and_best(choice),
            f"{choice.cost:.1f}",
        ]
        for review, choice in costliest(reviews, 5)
    ]
    header = ("Bout", "Round", "Dice", "Played", "Best", "Cost")
    if mistakes:
        lines += ["", Role.TITLE("The costliest choices"), *table(mistakes, header, ">><<<>")]
    return lines


def daily_line(day: str, state: State, share: float | None, again: bool) -> str:
    """A daily run for friends to see, which gives none of its offers away.

    A bout is O if it was won unhurt, o if won, ~ if yielded and X if it was the death.
    """
    marks = "".join(
        {"yielded": "~", "died": "X"}.get(past.result, "o" if past.hp_lost else "O")
        for past in state.history
    )
    marks = (marks + "X" * (state.phase == "bout")).ljust(BOUTS, ".")  # given up in that bout
    acts = " ".join(marks[at : at + BOUTS_IN_ACT] for at in range(0, BOUTS, BOUTS_IN_ACT))
    second = " (again)" if again else ""
    return f"Gauntlet {day}{second} {acts} {state.score:,} points, accuracy {accuracy_text(share)}"
