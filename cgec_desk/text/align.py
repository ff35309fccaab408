"""Turn a (source, target) pair into R, M, S and W edits: diff, classify, then pair up moves."""

from rapidfuzz.distance import Indel, Postfix, Prefix

from cgec_desk.text.findings import Edit, ErrorType

# Text that reappears further away than this is a deletion and an insertion, not a move.
_LONGEST_MOVE = 16
_CLAUSE_ENDS = frozenset("。！？；\n")
PREPOSITIONS = frozenset("跟和与给对向从在把被为用往离比去到")


def align(source: str, target: str) -> list[Edit]:
    """The smallest typed edits, sorted and not overlapping, that turn `source` into `target`."""
    return _join_moves(source, _differences(source, target))


def classify(old: str, new: str) -> ErrorType:
    """The type of the edit that replaces `old` with `new`."""
    if not old:
        return ErrorType.MISSING
    if not new:
        return ErrorType.REDUNDANT
    return ErrorType.WORD_ORDER if swap_point(old, new) else ErrorType.SELECTION


def swap_point(old: str, new: str) -> int:
    """Where to cut `old` so that swapping the two parts gives `new`; 0 if nowhere."""
    return max((old + old).find(new, 1), 0) if len(old) == len(new) and old != new else 0


def make_edit(text: str, start: int, end: int, replacement: str) -> Edit:
    return Edit(start, end, replacement, classify(text[start:end], replacement))


def trim(text: str, edit: Edit) -> Edit:
    """The same change without the characters at its ends that it leaves as they are."""
    old, new = text[edit.start : edit.end], edit.replacement
    head = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[head:], new[head:])
    return make_edit(text, edit.start + head, edit.end - tail, new[head : len(new) - tail])


def invert(source: str, edits: list[Edit]) -> list[Edit]:
    """The edits that turn the corrected text back into `source`."""
    inverse = []
    drift = 0
    for edit in edits:
        old, start = source[edit.start : edit.end], edit.start + drift
        inverse.append(Edit(start, start + len(edit.replacement), old, classify(edit.replacement, old)))
        drift += len(edit.replacement) - len(old)
    return inverse


def _differences(source: str, target: str) -> list[Edit]:
    edits = []
    source_done = target_done = 0
    for source_at, target_at, size in Indel.opcodes(source, target).as_matching_blocks():
        if source_at > source_done or target_at > target_done:
            edits.append(make_edit(source, source_done, source_at, target[target_done:target_at]))
        source_done, target_done = source_at + size, target_at + size
    return edits


def _join_moves(source: str, edits: list[Edit]) -> list[Edit]:
    joined: list[Edit] = []
    for edit in edits:
        joined.append(edit)
        # The diff can break one move into several pieces when its parts share a character.
        for count in range(2, min(len(joined), 4) + 1):
            if move := _as_move(source, joined[-count:]):
                joined[-count:] = move
                break
    return joined


def _as_move(source: str, edits: list[Edit]) -> list[Edit]:
    start, end = edits[0].start, edits[-1].end
    old = source[start:end]
    if len(old) > 2 * _LONGEST_MOVE or _CLAUSE_ENDS.intersection(old):
        return []
    new = old
    for edit in reversed(edits):
        new = edit.shifted(-start).apply(new)
    # An object that moves before its verb takes a preposition: 见面他 becomes 跟他见面.
    added = int(len(new) == len(old) + 1 and new[0] in PREPOSITIONS)
    cut = swap_point(old, new[added:])
    if not cut or max(cut, len(old) - cut) > _LONGEST_MOVE:
        return []
    return [Edit(start, start, new[:1], ErrorType.MISSING)] * added + [
        Edit(start, end, new[added:], ErrorType.WORD_ORDER)
    ]
