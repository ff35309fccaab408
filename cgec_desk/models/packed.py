"""A read-only table of strings with short keys, in a third of a dict's memory."""

from array import array
from collections.abc import Iterator, Mapping
from itertools import accumulate

import numpy as np


class PackedTable(Mapping[str, str]):
    """The values lie end to end in one string, in the order of their keys."""

    def __init__(self, table: Mapping[str, str]) -> None:
        keys = sorted(table)
        self._keys = np.array(keys, dtype=np.str_)
        self._values = "".join(table[key] for key in keys)
        self._bounds = array("I", accumulate((len(table[key]) for key in keys), initial=0))

    def __getitem__(self, key: str) -> str:
        # In the array's own type, or a longer key would have all of it copied.
        at = int(self._keys.searchsorted(np.array(key, dtype=self._keys.dtype)))
        if at == len(self._keys) or self._keys.item(at) != key:
            raise KeyError(key)
        return self._values[self._bounds[at] : self._bounds[at + 1]]

    def __iter__(self) -> Iterator[str]:
        return map(str, self._keys)

    def __len__(self) -> int:
        return len(self._keys)
