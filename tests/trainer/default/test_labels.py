import numpy as np
import pytest

from cgec_desk.checker.default.engine import Proposal
from cgec_desk.formats.records import Span
from cgec_desk.models.windows import GAP_COLUMNS, TAG_COLUMNS, Tag
from cgec_desk.text.align import make_edit
from trainer.corpus import Sentence, sentences_of
from trainer.default.examples import detector_labels
from trainer.default.ranker_data import Lesson


def allowed(sentence, columns):
    return [np.flatnonzero(row).tolist() for row in detector_labels(sentence)[:, columns]]


def test_a_correction_allows_one_label_a_character():
    (sentence,) = sentences_of("我吃饭在家。", "我在家吃饭。")
    assert all(len(tags) == 1 for tags in allowed(sentence, TAG_COLUMNS)[:-1])
    (sentence,) = sentences_of("我买了三书。", "我买了三本书。")
    assert allowed(sentence, GAP_COLUMNS) == [[0], [0], [0], [0], [1], [0], [0]]


def test_a_mark_with_no_fix_allows_any_length_and_any_cut():
    sentence = Sentence("我吃饭在家。", (), (Span(0, 0, "M"), Span(1, 5, "W")))
    either = [Tag.SWAP_FIRST, Tag.SWAP_SECOND]
    assert allowed(sentence, TAG_COLUMNS)[:5] == [[Tag.KEEP], [Tag.SWAP_FIRST], either, either, [Tag.SWAP_SECOND]]
    assert allowed(sentence, GAP_COLUMNS)[:2] == [[1, 2, 3, 4], [0]]


@pytest.mark.parametrize(
    ("edit", "verdict"), [((3, 4, "兴"), 1), ((2, 3, "开"), 0.4), ((2, 4, ""), 0), ((1, 2, "太"), 0)]
)
def test_another_fix_earns_credit_only_in_the_annotators_place(edit, verdict):
    (sentence,) = sentences_of("我很高心。", "我很高兴。")
    proposal = Proposal([make_edit(sentence.text, *edit)], [{"written": -1.0, "best_written": -1.0}], 1, {})
    assert [value for _, value in Lesson(sentence, 0.4).verdicts([proposal])] == [verdict]
