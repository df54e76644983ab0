"""What the readers of text files share."""

from collections.abc import Iterable, Iterator

from exonym.errors import InputError, redact


def line_error(url: str, number: int, problem: str) -> InputError:
    return InputError(f"{redact(url)}, line {number:,}: {problem}.")


def limited(url: str, lines: Iterable[str], max_lines: int, max_characters: int) -> Iterator[str]:
    """The lines of a file that is to be held in memory. Joined files have a mark at each start."""
    size = 0
    for number, line in enumerate(lines, 1):
        size += len(line)
        if number > max_lines or size > max_characters:
            raise InputError(
                f"{redact(url)} is past the limit of {max_lines:,} lines and "
                f"{max_characters:,} characters; split it."
            )
        yield line.lstrip("\ufeff")
