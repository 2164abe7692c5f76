"""Figures, tables and other people's text, for a terminal."""


def one_line(text: object, longest: int = 300) -> str:
    """Someone else's text, made safe for a terminal: no escapes, no line ends, not too long."""
    flat = " ".join(str(text).split())
    flat = flat if len(flat) <= longest else f"{flat[: longest - 3]}..."
    return printable(flat)


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def number(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:z.3f}" if abs(value) < 10 else f"{value:.{int(abs(value) < 1000)}f}"


def interval(low: float | None, high: float | None) -> str:
    return "-" if low is None and high is None else f"{number(low)} to {number(high)}"


def aligned(rows: list[list[str]]) -> list[str]:
    """Rows of cells as lines of columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
