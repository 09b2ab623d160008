"""What Strength, Dexterity and Constitution give.

The lab compiles these functions with numba, so they use integers only.
"""

# The range of a rolled score.
MIN_SCORE = 8
MAX_SCORE = 20


def modifier(score: int) -> int:
    """(score - 10) / 2, truncated toward zero."""
    return (score - 10) // 2 if score >= 10 else -((10 - score) // 2)


def even_score(score: int) -> int:
    """The even score with the same modifier, which stands for both where only that counts."""
    return 10 + 2 * modifier(score)
