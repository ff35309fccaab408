"""What every kind of recipe is checked for, and how its mistakes are reported."""

from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from cgec_desk.errors import CgecError


@contextmanager
def parsing(table: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Gives a copy of the table to take keys from. A key that is left is a mistake."""
    rest = {key: value for key, value in table.items() if key != "system"}
    try:
        yield rest
    except KeyError as error:
        raise CgecError(f"the recipe lacks {error}") from error
    except (AttributeError, TypeError, ValueError) as error:
        raise CgecError(f"the recipe is wrong: {error}") from error
    if rest:
        raise CgecError(f"the recipe has an unknown key, {next(iter(rest))!r}")


def require_sources(names: Iterable[str], sources: Container[str]) -> None:
    if unknown := [name for name in names if name not in sources]:
        raise ValueError(f"there is no source called {unknown[0]}")
