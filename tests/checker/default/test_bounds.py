import pytest

from cgec_desk.checker.default.bounds import to_findings, whole_words
from cgec_desk.text.align import align, make_edit
from cgec_desk.text.findings import apply_edits


@pytest.mark.parametrize(
    ("source", "target", "old", "new", "kind"),
    [
        ("我很高心。", "我很高兴。", "高心", "高兴", "S"),
        ("我忘作业了。", "我忘记作业了。", "忘", "忘记", "S"),
        ("我买了三书。", "我买了三本书。", "", "本", "M"),
        ("我有二个哥哥。", "我有两个哥哥。", "二", "两", "S"),
        ("他跑的很快。", "他跑得很快。", "的", "得", "S"),
        ("他很很高兴。", "他很高兴。", "很", "", "R"),
        ("他比我很高。", "他比我高。", "很", "", "R"),
        ("我看电影了。", "我看到电影了。", "", "到", "M"),
    ],
)
def test_bounds_are_whole_words(source, target, old, new, kind):
    (edit,) = align(source, target)
    whole = whole_words(source, edit)
    assert (source[whole.start : whole.end], whole.replacement, whole.type) == (old, new, kind)


def test_rivals_become_suggestions_and_unlikely_ones_do_not_pad():
    text = "我很高心。"
    chances = {(3, 4, "兴"): 0.7, (2, 3, "开"): 0.2, (2, 4, "快乐"): 0.001, (2, 4, ""): 0.1}
    (finding,) = to_findings(text, [(make_edit(text, *edit), chance) for edit, chance in chances.items()], 0.05)
    assert (finding.start, finding.end, finding.suggestions, finding.confidence) == (2, 4, ("高兴", "开心"), 0.7)


def test_no_suggestion_keeps_half_of_the_word_that_it_replaces():
    text = "这是我的希望。"
    chances = {(4, 5, "愿"): 0.7, (4, 5, "心愿"): 0.2, (4, 6, "理想"): 0.1}
    (finding,) = to_findings(text, [(make_edit(text, *edit), chance) for edit, chance in chances.items()], 0.05)
    assert finding.suggestions == ("愿望", "理想")


@pytest.mark.parametrize(("added", "expected"), [("跟", "我要跟他见面。"), ("他", "我要他见面。")])
def test_only_a_preposition_is_offered_beside_a_move(added, expected):
    text = "我要见面他。"
    findings = to_findings(text, [(make_edit(text, 2, 5, "他见面"), 0.8), (make_edit(text, 2, 2, added), 0.7)], 0.5)
    assert apply_edits(text, [finding.edit() for finding in findings]) == expected
