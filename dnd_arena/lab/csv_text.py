"""Results as CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Mapping, Sequence


def csv_text(rows: Sequence[Mapping[str, object]]) -> str:
    """The rows under a header of the first one's keys. None is an empty cell."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows({name: _not_a_formula(value) for name, value in row.items()} for row in rows)
    return text.getvalue()


def _not_a_formula(value: object) -> object:
    """Marks text that a spreadsheet would take for a formula, such as the armor +6/+2."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@"))
    return f"'{value}" if is_formula else value
