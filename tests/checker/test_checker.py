from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cgec_desk import CgecError, Checker, apply_edits
from cgec_desk.text.sentences import LONGEST_TEXT
from tests.rule_engine import RuleEngine


def fixed(checker, text, sensitivity="balanced"):
    return apply_edits(text, [finding.edit() for finding in checker.check(text, sensitivity)])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("他比我很高。我买了三书。", "他比我高。我买了三本书。"),
        ("　　我 很 高 心 。", "　　我 很 高 兴 。"),
        ("😀𠮷田很很好\u200b。", "😀𠮷田很好\u200b。"),
        ("<b>高</b>心，iPhone 15 很很好!", "<b>高</b>兴，iPhone 15 很好!"),
        ("認識你我很高心。", "認識你我很高興。"),
        ("我們吃飯在食堂。", "我們在食堂吃飯。"),
        ("這是我們的學校。我很高心。", "這是我們的學校。我很高興。"),
        ("这是我们的学校。我很高心。", "这是我们的学校。我很高兴。"),
    ],
)
def test_a_fix_changes_only_the_error(rule_checker, text, expected):
    assert fixed(rule_checker, text) == expected


@pytest.mark.parametrize("text", ["我用iPhone打电话。", "我有3个。", "我叫𠮷田。", "我说“好”。"])
def test_what_is_not_plain_chinese_is_never_changed(text):
    assert Checker(RuleEngine([("[i3𠮷“]", "R", [""], 0.9)])).check(text) == []


def test_sensitivities_nest(rule_checker):
    text = "他比我很高，吃饭在食堂，跑的很快。"
    types = [[f.type for f in rule_checker.check(text, level)] for level in ("careful", "balanced", "thorough")]
    assert types == [["R"], ["R", "W"], ["R", "W", "S"]]


def test_of_overlapping_findings_the_more_confident_stays():
    checker = Checker(RuleEngine([("高心", "S", ["高兴"], 0.6), ("很高", "R", [""], 0.8)]))
    assert [finding.type for finding in checker.check("我很高心。")] == ["R"]


def test_a_sentence_is_checked_once():
    engine = RuleEngine()
    checker = Checker(engine)
    checker.check("我很好。你呢？", "thorough")
    checker.check("你好吗？我很好。")
    checker.check("你好吗？", "careful")
    assert engine.sentences == ["我很好。", "你呢？", "你好吗？"]


def test_a_more_thorough_check_does_not_reuse_a_careful_one(rule_checker):
    assert rule_checker.check("他跑的很快。", "careful") == []
    assert fixed(rule_checker, "他跑的很快。", "thorough") == "他跑得很快。"


def test_a_text_past_the_limit_is_refused(rule_checker):
    with pytest.raises(CgecError, match="1,000,000"):
        rule_checker.check("好" * (LONGEST_TEXT + 1))


@given(
    st.lists(st.sampled_from(["高心", "三书", "很很", "吃饭在食堂", "。", "\n", " ", "😀", "Ab c", "<i>"])).map("".join)
)
def test_findings_are_sorted_apart_and_leave_other_text_alone(text):
    checker = Checker(RuleEngine())
    findings = checker.check(text)
    assert all(first.end <= second.start for first, second in pairwise(findings))

    def not_chinese(text):
        return [char for char in text if not "一" <= char <= "鿿"]

    assert not_chinese(fixed(checker, text)) == not_chinese(text)


def test_several_workers_give_each_text_its_own_findings(rule_checker):
    engine = RuleEngine()
    engine.workers = 3
    texts = [f"第{n}天我很高心。我买了三书。" * (n % 3) for n in range(40)]
    assert list(Checker(engine, cache=False).check_each(texts)) == [rule_checker.check(text) for text in texts]
