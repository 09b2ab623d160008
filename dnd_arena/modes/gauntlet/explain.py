"""Puts a line of play into words, and explains why a better line was better."""

from dnd_arena.core.text import join_with_and, sentence
from dnd_arena.modes.gauntlet.review import PlayedLine
from dnd_arena.modes.gauntlet.rules.actions import Place, Play, RoundAction, UseTrick
from dnd_arena.modes.gauntlet.rules.bout import Bout, Preview, after_trick, placings, preview
from dnd_arena.modes.gauntlet.rules.describe import follow_ups_text
from dnd_arena.modes.gauntlet.rules.narration import changes_text
from dnd_arena.modes.gauntlet.rules.state import AnyBout
from dnd_arena.modes.gauntlet.rules.tricks import FACES


def dice_text(bout: AnyBout) -> str:
    return " ".join(map(str, bout.dice))


def line_text(line: PlayedLine) -> str:
    """Returns a line of play in words, such as `Nudge 9 to 11; attack 11, defend 16, keep 4`."""
    return "; ".join(map(_action_text, line))


def _action_text(action: RoundAction) -> str:
    match action:
        case Place(attack, defence, keep):
            return f"attack {attack}, defend {defence}, keep {keep}"
        case Play(move, attack, defence):
            return f"{move} with {attack}, defend {defence}"
        case UseTrick(trick, old, ()):
            return f"{trick} the {old[0]}"
        case UseTrick(trick, old, new):
            return f"{trick} {changes_text(old, new)}"


def why_better(bout: AnyBout, played: PlayedLine, best: PlayedLine) -> str:
    """Says what the best line gains and gives up. Under the first rules it returns ""."""
    if not isinstance(bout, Bout):
        return ""
    (their_bout, theirs), (our_bout, ours) = _ending(bout, played), _ending(bout, best)
    if isinstance(ours, UseTrick):
        reason = _reroll_text(our_bout, ours)
        if isinstance(theirs, UseTrick) and not theirs.new:
            return f"{reason} {_reroll_text(their_bout, theirs)}"
        return reason
    better = preview(our_bout, ours)
    if isinstance(theirs, UseTrick):
        sure = "wins at once" if not better.foe_hp else _outcome(better)
        return f"It {sure} for certain, with no stamina spent on a gamble."
    return _why_better(preview(their_bout, theirs), better)


def _ending(bout: Bout, line: PlayedLine) -> tuple[Bout, Place | UseTrick]:
    """Returns the position in which a line's last action is taken, and that action."""
    *tricks, last = line
    for use in tricks:
        assert isinstance(use, UseTrick)
        bout = after_trick(bout, use, use.new)
    assert not isinstance(last, Play)
    return bout, last


def _outcome(ahead: Preview) -> str:
    return f"deals {ahead.result.dealt} and takes {ahead.taken}"


def _reroll_text(bout: Bout, reroll: UseTrick) -> str:
    def best_trade(position: Bout) -> tuple[bool, int]:
        previews = (preview(position, place) for place in placings(position.dice))
        return max((each.hp > 0, each.hp - each.foe_hp) for each in previews)

    now = best_trade(bout)
    faces = sum(best_trade(after_trick(bout, reroll, (face,))) > now for face in FACES)
    if not faces:
        return f"Rerolling the {reroll.old[0]} can only give a better die to keep."
    full = " Your stamina was full." * (bout.stamina == bout.fighter.stamina)
    return f"Rerolling the {reroll.old[0]} improves this round on {faces} faces of 20.{full}"


def _why_better(worse: Preview, better: Preview) -> str:
    if not better.foe_hp and worse.foe_hp:
        return "It wins the bout at once, so the foe's blow never lands."
    if not worse.foe_hp:
        waits = "It leaves the foe standing, to heal more before the end."
        return f"It heals {better.hp - worse.hp} more." if not better.foe_hp else waits
    if not worse.hp:
        return "It survives the round."
    gains, costs = list[str](), list[str]()
    for change, more, less in (
        (worse.foe_hp - better.foe_hp, "deals {} more", "deals {} less"),
        (better.hp - worse.hp, "loses {} hp less", "loses {} hp more"),
        (better.stamina - worse.stamina, "has {} more stamina", "has {} less stamina"),
    ):
        if change:
            (gains if change > 0 else costs).append(
                (more if change > 0 else less).format(abs(change))
            )
    coming, kept, instead = follow_ups_text(better.next), better.result.kept, worse.result.kept
    if better.next != worse.next:
        gains.append(f"leads to {coming}, not {follow_ups_text(worse.next)}")
    if better.result.poisoned > worse.result.poisoned:
        gains.append("poisons the foe")
    if kept > instead or (kept < instead and not gains):
        gains.append(f"meets {coming} with a kept {kept}, not {instead}")
    elif kept < instead:
        costs.append(f"keeps only {kept}")
    if not gains:
        return f"It leaves the foe at {better.foe_hp} hp, which suits the rounds to come."
    though = f", though it {join_with_and(costs)}" if costs else ""
    return sentence(f"it {join_with_and(gains)}{though}")
