from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cgec_desk.text.align import align, classify, invert, make_edit, trim
from cgec_desk.text.findings import apply_edits, overlap

texts = st.text("我你他很高兴了的跟，。a😀𠮷\n", max_size=14)


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("他比我很高。", "他比我高。", [(3, 4, "", "R")]),
        ("我买了三书。", "我买了三本书。", [(4, 4, "本", "M")]),
        ("我很高心。", "我很高兴。", [(3, 4, "兴", "S")]),
        ("我吃饭在食堂。", "我在食堂吃饭。", [(1, 6, "在食堂吃饭", "W")]),
        ("他们知不道。", "他们不知道。", [(2, 4, "不知", "W")]),
        ("我学习在学校。", "我在学校学习。", [(1, 6, "在学校学习", "W")]),
        ("我要见面他。", "我要跟他见面。", [(2, 2, "跟", "M"), (2, 5, "他见面", "W")]),
        ("她吵架男朋友了。", "她跟男朋友吵架了。", [(1, 1, "跟", "M"), (1, 6, "男朋友吵架", "W")]),
        ("好了。走", "好。走了", [(1, 2, "", "R"), (4, 4, "了", "M")]),
        ("没有错。", "没有错。", []),
    ],
)
def test_typed_edits(source, target, expected):
    assert [(e.start, e.end, e.replacement, e.type) for e in align(source, target)] == expected


@settings(max_examples=500)
@given(texts, texts)
def test_applying_the_edits_gives_the_target(source, target):
    edits = align(source, target)
    assert apply_edits(source, edits) == target
    assert apply_edits(target, invert(source, edits)) == source
    assert all(first.end <= second.start and not overlap(first, second) for first, second in pairwise(edits))
    assert all(edit.type is classify(source[edit.start : edit.end], edit.replacement) for edit in edits)


@given(texts, texts)
def test_trimming_keeps_the_result(source, target):
    assert trim(source, make_edit(source, 0, len(source), target)).apply(source) == target


def test_overlapping_edits_are_refused():
    with pytest.raises(ValueError, match="overlap"):
        apply_edits("一二三", [make_edit("一二三", 0, 2, ""), make_edit("一二三", 1, 3, "")])
