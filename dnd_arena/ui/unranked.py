"""Why a run, a career or a campaign is not ranked, in the words that every screen uses."""

from dnd_arena.core.text import Role, Text

_REASONS = {
    "seeded": "its seed was given",
    "custom": "it uses your own content",
    "unsaved": "it went on unsaved",
    "again": "it is not the day's first try",
    "practice": "it was taken over for practice",
}
UNRANKED_HELP = (
    "In place of a rank, "
    + "; ".join(f"`{word}` means that {_REASONS[word]}" for word in ("seeded", "custom", "unsaved"))
    + "."
)


def reason_word(stored: str) -> str:
    """Return the word for the Hall of Fame's Rank column. Campaigns store `custom` as `content`."""
    return "custom" if stored == "content" else stored


def not_ranked(stored: str) -> Text:
    return Role.MUTED(f"Not ranked: {_REASONS.get(reason_word(stored), stored)}.")
