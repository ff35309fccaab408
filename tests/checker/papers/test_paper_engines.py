import pytest

from cgec_desk import ErrorType, Finding
from cgec_desk.checker.papers.corrector import THRESHOLDS, findings_of
from cgec_desk.checker.papers.detector import suggest
from cgec_desk.checker.papers.pair import PairedEngine
from cgec_desk.models.papers.crf import Span
from cgec_desk.models.papers.trigrams import Trigrams, write_trigrams

R, M, S, W = ErrorType


def test_n_best_outputs_become_typed_findings_with_three_suggestions_at_most():
    rewrites = {
        "我很高兴，买了三只猫。": 0.4,
        "我很开心，买了三只猫。": 0.25,
        "我很高兴，买了三猫。": 0.15,
        "我很快乐，买了三猫。": 0.1,
        "我很愉快，买了三猫。": 0.05,
        "很高心，买了三猫。": 0.05,
    }
    assert sorted(findings_of("我很高心，买了三猫。", rewrites, 0.2), key=lambda finding: finding.start) == [
        Finding(2, 4, S, ("高兴", "开心", "快乐"), 0.55),
        Finding(8, 8, M, ("只",), 0.65),
    ]


@pytest.fixture(scope="module")
def trigrams(tmp_path_factory):
    path = tmp_path_factory.mktemp("名 #1") / "trigrams.sqlite"
    counts = {"我喜欢果汁。": 4, "我喝果汁。": 3, "我买果汁。": 2, "我要果汁。": 1, "他喝豆浆。": 1, "他在家吃饭。": 1}
    write_trigrams(path, [text for text, count in counts.items() for _ in range(count)])
    return Trigrams(path)


@pytest.mark.parametrize(
    ("sentence", "span", "expected"),
    [
        ("我果汁。", Span(1, 1, M), ("喜欢", "喝", "买")),
        ("我买果汁。", Span(1, 2, S), ("喜欢", "喝", "要")),
        ("我喝果汁", Span(4, 4, M), ("。",)),
        ("我吃豆浆。", Span(1, 2, S), ("喝",)),
        ("猫吃豆浆。", Span(1, 2, S), ("喝",)),
        ("猫吃苹果。", Span(1, 2, S), ()),
        ("我很喝果汁。", Span(1, 2, R), ("",)),
        ("他吃饭在家。", Span(1, 5, W), ("在家吃饭",)),
        ("他吃饭。", Span(1, 2, W), ()),
    ],
)
def test_3_grams_suggest_the_middle_word_by_frequency(trigrams, sentence, span, expected):
    assert suggest(sentence, span, trigrams) == expected


class Fixed:
    device, thresholds = "CPU", THRESHOLDS

    def __init__(self, *findings):
        self.find = lambda sentence, least: list(findings)


def test_a_pair_marks_what_the_detector_marks_with_the_correctors_fix_first():
    detector = Fixed(Finding(2, 4, S, ("好", "高兴", "忙", "累"), 0.6), Finding(8, 8, M, ("个",), 0.3))
    corrector = Fixed(Finding(3, 4, S, ("兴",), 0.9), Finding(0, 1, R, ("",), 0.9), Finding(2, 4, R, ("",), 0.5))
    assert PairedEngine(detector, corrector, THRESHOLDS).find("我很高心，买了三猫。", 0.2) == [
        Finding(2, 4, S, ("高兴", "好", "忙"), 0.6),
        Finding(8, 8, M, ("个",), 0.3),
    ]
