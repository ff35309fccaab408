"""From ranked candidates to findings whose bounds are whole words."""

from collections.abc import Mapping, Sequence

from cgec_desk.language.words import short_bounds
from cgec_desk.text.align import PREPOSITIONS, make_edit
from cgec_desk.text.findings import Edit, ErrorType, Finding, touch

_MOST_SUGGESTIONS = 3
_LEAST_CHANCE_OF_ALTERNATIVE = 0.02
_LEAST_SHARE_OF_ALTERNATIVE = 0.03


def to_findings(text: str, ranked: Sequence[tuple[Edit, float]], least: float) -> list[Finding]:
    """The likeliest edit at each place, with the others that fit the same span as further suggestions."""
    ranked = sorted(ranked, key=lambda item: -item[1])
    findings: list[Finding] = []
    taken: list[Edit] = []
    for edit, chance in ranked:
        if chance < least or any(are_rivals(edit, other) for other in taken):
            continue
        taken.append(edit)
        whole = whole_words(text, edit)
        floor = max(_LEAST_CHANCE_OF_ALTERNATIVE, _LEAST_SHARE_OF_ALTERNATIVE * chance)
        others = (_within(text, other, whole) for other, its_chance in ranked if its_chance >= floor)
        fixes = dict.fromkeys([whole.replacement, *(other.replacement for other in others if other)])
        findings.append(Finding(whole.start, whole.end, whole.type, tuple(fixes)[:_MOST_SUGGESTIONS], round(chance, 4)))
    return findings


def with_prepositions(findings: list[Finding], prepositions: Mapping[Edit, tuple[str, ...]]) -> list[Finding]:
    """A move and the preposition that it needs are shown together, since the move alone would be wrong."""
    for move in [finding for finding in findings if finding.edit() in prepositions]:
        in_gap = [finding for finding in findings if finding.start == finding.end == move.start]
        if all(finding.confidence < move.confidence for finding in in_gap):
            words = prepositions[move.edit()][:_MOST_SUGGESTIONS]
            findings = [finding for finding in findings if finding not in in_gap]
            findings.append(Finding(move.start, move.start, ErrorType.MISSING, words, move.confidence))
    return findings


def are_rivals(one: Edit, other: Edit) -> bool:
    """Edits that touch are two ways to mend one error, unless one is the preposition that a moved object needs."""
    return touch(one, other) and not (introduces(one, other) or introduces(other, one))


def introduces(added: Edit, move: Edit) -> bool:
    return (
        move.type is ErrorType.WORD_ORDER
        and added.start == added.end == move.start
        and added.replacement in PREPOSITIONS
        and added.replacement not in move.replacement
    )


def whole_words(text: str, edit: Edit) -> Edit:
    """Widen an edit inside a word to that word: 高[心>兴] becomes [高心>高兴], and 时[>候] becomes [时>时候]."""
    if edit.type is ErrorType.WORD_ORDER:
        return edit
    if edit.type is ErrorType.REDUNDANT:
        sentence, end = text, edit.end
    else:
        sentence, end = edit.apply(text), edit.start + len(edit.replacement)
    bounds = short_bounds(sentence)
    left = max(bound for bound in bounds if bound <= edit.start)
    right = edit.end + min(bound for bound in bounds if bound >= end) - end
    widened = make_edit(text, left, right, edit.shifted(-left).apply(text[left:right]))
    doubled = edit.type is ErrorType.REDUNDANT and text[edit.start : edit.end] * 2 in text[max(left - 2, 0) : right + 2]
    return edit if doubled else widened


def _within(text: str, edit: Edit, span: Edit) -> Edit | None:
    """`edit` as a replacement of exactly `span`, if it is one, and of the same type."""
    result, head, tail = edit.apply(text), text[: span.start], text[span.end :]
    if len(result) < len(head) + len(tail) or not (result.startswith(head) and result.endswith(tail)):
        return None
    # A whole new word in place of half of the old one leaves the other half behind: 希望 becomes 愿愿望.
    if 0 < edit.end - edit.start < min(span.end - span.start, len(edit.replacement)):
        return None
    same_span = make_edit(text, span.start, span.end, result[len(head) : len(result) - len(tail)])
    return same_span if same_span.type is span.type else None
