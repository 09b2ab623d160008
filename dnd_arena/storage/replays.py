"""The match that a seed, a code or a file stands for, which may be one of those in Replays."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dnd_arena.core.code_text import holds_whole_code, looks_like_code
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.files import with_home_expanded
from dnd_arena.core.match import AnyMatch
from dnd_arena.core.matchup import Matchup
from dnd_arena.core.text import INVISIBLE
from dnd_arena.modes import get_mode, match_from_code, match_from_file
from dnd_arena.storage.store import Store


class Found(NamedTuple):
    match: AnyMatch
    from_replays: bool = False  # and so not what the matchup makes of the seed
    note: str = ""  # names the other reading, where there are two


def find_match(
    store: Store, source: str, matchup: Matchup, rules: int | None = None, any_mode: bool = True
) -> Found:
    """The match of a code, a record file or a seed. `rules` is the version that it must have."""
    found = read_source(source)
    if isinstance(found, Seed):
        if rules is not None:
            return match_under(store, matchup, found, rules)
        return _seeds_match(store, matchup, found, any_mode)
    if matchup.fields != (None, None):
        raise InputError("a code or a file holds its own sides; give sides only with a seed")
    match = match_from_file(found) if isinstance(found, Path) else match_from_code(found)
    if rules not in (None, match.rules.version):
        raise InputError(f"that match has {_version(match)}, not {rules}; leave out --rules")
    return Found(match)


def match_under(store: Store, matchup: Matchup, seed: Seed, rules: int) -> Found:
    """Plays the seed under that version of the rules, or finds an old version's in Replays."""
    mode, today = matchup.mode, matchup.rules_version(seed)
    if rules == today:
        return Found(matchup.play(seed))
    if rules not in mode.rules_by_version:
        known = " and ".join(map(str, mode.rules_by_version))
        raise InputError(f"this game has no version {rules} of the {mode.name} rules, only {known}")
    asked = mode.rules_by_version[rules]
    if asked not in mode.past_rules:
        raise InputError(f"that match has version {today} of the {mode.name} rules, not {rules}")
    if asked not in mode.changed_rules:
        return Found(matchup.play(seed))
    if match := next((m for m in _past(store, matchup, seed) if m.rules.version == rules), None):
        return Found(match, True, f"This is {_title(match)} from Replays.")
    raise InputError(
        f"version {rules} of the {mode.name} rules no longer makes a match from a seed, and "
        "Replays does not have this one; give replay its record, from the release that played it"
    )


def _seeds_match(store: Store, matchup: Matchup, seed: Seed, any_mode: bool) -> Found:
    """Plays the seed's match. If Replays has only another of that seed, returns that one."""
    mode, made = matchup.mode, matchup.play(seed)
    if matchup.fields != (None, None):
        others = _past(store, matchup, seed)
    else:
        others = _finished(store, None if any_mode else mode.name, seed)
    other = next((match for match in others if _course(match) != _course(made)), None)
    if other is None:
        doubt = f"This has {_version(made)}. If the seed is for an earlier one, give --rules."
        return Found(made, note=doubt if mode.changed_rules else "")
    if _course(made) in map(_course, _finished(store, mode.name, seed)):
        return Found(made, note=f"Replays has another match of this seed too: {_title(other)}.")
    instead = f"For the {mode.name} match that the seed makes: {matchup.command(seed)}"
    return Found(other, True, f"This is {_title(other)} from Replays. {instead}")


def _finished(store: Store, mode: str | None, seed: Seed) -> Iterator[AnyMatch]:
    """Yields the seed's finished matches in Replays, the latest first, leaving out practice."""
    if store.may_reveal(seed.text):
        matches = (saved.match for saved in store.matches.with_seed(mode, seed.text))
        yield from (match for match in matches if match.outcome and not match.is_practice)


def _past(store: Store, matchup: Matchup, seed: Seed) -> Iterator[AnyMatch]:
    """Yields the seed's matches in Replays that these sides played under earlier rules."""
    mode = matchup.mode
    if mode.past_rules and mode.sides_of:
        sides = mode.sides_of(matchup.start(seed).setup, matchup.fields)
        for match in _finished(store, mode.name, seed):
            is_past = match.rules in mode.past_rules
            if is_past and mode.sides_of(match.setup, matchup.fields) == sides:
                yield match


def _course(match: AnyMatch) -> tuple[object, ...]:
    """Returns a value that is equal for two matches of one seed if they went the same way."""
    return match.rules.start, match.setup, match.actions


def _title(match: AnyMatch) -> str:
    names = " vs. ".join(get_mode(match.rules.name).side_names(match.setup))
    return f"{names} ({match.rules.name}, rules {match.rules.version})"


def _version(match: AnyMatch) -> str:
    return f"version {match.rules.version} of the {match.rules.name} rules"


_QUOTES = "`'\"\u2018\u2019\u201c\u201d"
_INVISIBLE_END = re.compile(rf"\A[{INVISIBLE}]{{1,9}}|[{INVISIBLE}]{{1,9}}\Z")
_COMMAND = re.compile(r"dnd[-_]arena\s++(replay|fight)\s++(.+)", re.DOTALL)
_RULES_OPTION = re.compile(r"(?<=\S) --rules [0-9]++\Z")
_SEED_LABEL = re.compile(r"\A\W*+seed:\s++", re.IGNORECASE)
_QUOTED_NUMBER = re.compile(rf"[{_QUOTES}]++([0-9]++)[{_QUOTES}]++")


def _exists(source: str) -> bool:
    return os.path.exists(source)  # noqa: PTH110 (Path raises on long text)


def names_a_file(source: str) -> bool:
    if _exists(source):
        return True
    path_like = "/" in source or "\\" in source or source.strip().lower().endswith(".json")
    return path_like and not holds_whole_code(source)


def read_source(source: str) -> Path | str | Seed:
    """A file's path, text with a code in it, or a seed.

    Any text can be a seed, so what was copied along with one must not pass for part of it.
    """
    if _exists(source):
        return Path(source)
    if looks_like_code(source) and not names_a_file(source):
        return source
    text = _INVISIBLE_END.sub("", source.strip())
    if command := _COMMAND.search(text):
        text = _RULES_OPTION.sub("", command[2].strip().strip(_QUOTES)).strip(_QUOTES)
        if command[1] == "fight" or (len(text.split()) > 1 and not _exists(text)):
            raise InputError("that is a whole command; run it in a shell, as it is")
    if names_a_file(path := text.strip(_QUOTES)):  # a terminal quotes a file that is dropped on it
        return with_home_expanded(path)
    if looks_like_code(text):
        return text
    if "career seed:" in text.lower():
        raise InputError("a career's seed replays no fight; dnd-arena --seed starts that career")
    text = _SEED_LABEL.sub("", text)
    number = _QUOTED_NUMBER.fullmatch(text)
    return Seed.of(number[1] if number else text)
