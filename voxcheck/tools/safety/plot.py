"""A scatter plot for a terminal."""

from collections.abc import Mapping

_WIDTH, _HEIGHT = 56, 9


def scatter(points: Mapping[str, tuple[float, float]], x_label: str) -> list[str]:
    """Each label at its (x, y). One whose place is taken goes to the right of what is there."""
    right = max(x for x, _ in points.values()) or 1.0
    bottom, top = min(y for _, y in points.values()), max(y for _, y in points.values())
    height = _HEIGHT if top > bottom else 1
    rows = [""] * height
    for label, (x, y) in sorted(points.items(), key=lambda point: point[1][0]):
        row = round((top - y) / ((top - bottom) or 1) * (height - 1))
        taken = rows[row] and rows[row] + " "
        rows[row] = taken.ljust(round(x / right * (_WIDTH - 1))) + label
    ticks = {height - 1: f"{bottom:.3f}", 0: f"{top:.3f}"}
    return [
        *(f"{ticks.get(index, ''):>8} |{row}" for index, row in enumerate(rows)),
        f"{'':8} +{'-' * _WIDTH}",
        f"{'':10}0{x_label:^{_WIDTH - 6}}{right:.3f}",
    ]
