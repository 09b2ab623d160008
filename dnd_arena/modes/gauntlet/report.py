"""Puts a Gauntlet run's luck and mistakes into words."""

from collections.abc import Sequence

from dnd_arena.core.tables import table
from dnd_arena.core.text import Role, Span, Text
from dnd_arena.core.typeset import joined
from dnd_arena.modes.gauntlet.explain import dice_text, line_text, why_better
from dnd_arena.modes.gauntlet.hindsight import JudgedOffer
from dnd_arena.modes.gauntlet.review import NOTICEABLE, BoutReview, ReviewedChoice, accuracy
from dnd_arena.modes.gauntlet.rules.setup import BOUTS, BOUTS_IN_ACT
from dnd_arena.modes.gauntlet.rules.state import State

HEADER = ("Bout", "Expected", "Luck", "Mistakes", "Result", "Accuracy")
HINDSIGHT = (
    "A foe shows the hit points that best play would lose to it. A talent, trophy or ware shows "
    "those that it would save against the act's boss. ► marks what you took."
)


def _change(hp: float) -> str:
    return "0.0" if abs(hp) < NOTICEABLE else f"{hp:+.1f}"


def signed(hp: float) -> Span:
    return (Role.MUTED if abs(hp) < NOTICEABLE else Role.GOOD if hp > 0 else Role.BAD)(_change(hp))


def accuracy_text(share: float | None) -> str:
    """Returns the accuracy as a percentage, rounded down so that only perfect play shows 100%."""
    return "-" if share is None else f"{int(share * 100 + 1e-6)}%"


def why(choice: ReviewedChoice) -> str:
    return why_better(choice.bout, choice.line, choice.best_line)


def mistake_lines(choice: ReviewedChoice) -> list[Text]:
    """Returns three lines: what was played, what was better, and why."""
    return [
        ("Yours: ", line_text(choice.line)),
        (Role.GOOD("Best:  "), line_text(choice.best_line)),
        why(choice),
    ]


def summary_line(reviews: Sequence[BoutReview]) -> Text:
    """Returns a line that sums up the expected cost, luck and mistakes of one or more bouts."""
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
    """Returns a bout's cells for HEADER's columns: four changes in hit points, and the accuracy."""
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
    if mistakes := costliest(reviews, 5):
        lines += ["", Role.TITLE("The costliest choices")]
    for review, choice in mistakes:
        bout = choice.bout
        when = f"Bout {review.number}, round {bout.round}: {dice_text(bout)} against "
        lines.append((Role.STRONG(when + bout.intent.name), f" cost {choice.cost:.1f} hp"))
        lines += [("  ", each) for each in mistake_lines(choice) if each]
    return lines


def offer_lines(offers: Sequence[JudgedOffer]) -> list[Text]:
    """Returns a line for each choice between bouts, best option first, under its act's boss."""
    lines: list[Text] = []
    for place, offer in enumerate(offers):
        if not place or offer.boss != offers[place - 1].boss:
            lines += ["", Role.TITLE(f"On the way to {offer.boss}")]
        sign = -1 if offer.kind == "foe" else 1
        options = [
            (Role.STRONG(f"► {name}") if name == offer.taken else name, " ", signed(sign * worth))
            for name, worth in sorted(offer.worth.items(), key=lambda pair: -sign * pair[1])
        ]
        lines.append((Role.MUTED(f"{offer.bout:>2}. {offer.kind:<7}"), joined(options, ", ")))
    return lines


def daily_line(day: str, state: State, share: float | None, again: bool) -> str:
    """Returns a daily run's result as a line to share, which gives none of its offers away.

    A bout is O if it was won unhurt, o if won, ~ if yielded and X if it was the death.
    """
    marks = "".join(
        {"yielded": "~", "died": "X"}.get(past.result, "o" if past.hp_lost else "O")
        for past in state.history
    )
    # A run that was given up in a bout counts as a death there.
    marks = (marks + "X" * (state.phase == "bout")).ljust(BOUTS, ".")
    acts = " ".join(marks[at : at + BOUTS_IN_ACT] for at in range(0, BOUTS, BOUTS_IN_ACT))
    second = " (again)" if again else ""
    return f"Gauntlet {day}{second} {acts} {state.score:,} points, accuracy {accuracy_text(share)}"
