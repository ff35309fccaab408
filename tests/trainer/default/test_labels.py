import random

import numpy as np
import pytest

from cgec_desk.checker.default.engine import Proposal
from cgec_desk.formats.records import Span
from cgec_desk.models.tables import Corrections
from cgec_desk.models.vocabulary import Vocabulary
from cgec_desk.models.windows import GAP_COLUMNS, TAG_COLUMNS, Tag
from cgec_desk.text.align import make_edit
from trainer.corpus import Sentence, sentences_of
from trainer.default.confusables import confusable_ids
from trainer.default.examples import IGNORED, detector_labels, make_example
from trainer.default.ranker_data import Lesson
from trainer.noise.mined import MinedEdits

TOKENS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *"我你他很高心兴新星打踢球要见面跟了。"]
VOCABULARY = Vocabulary(TOKENS)


def example(wrong, right):
    (sentence,) = sentences_of(wrong, right)
    return make_example(sentence, 1, VOCABULARY, MinedEdits(Corrections({})), random.Random(0))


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


def test_a_characters_choices_are_itself_its_corrections_and_then_its_sounds():
    pairs = [*sentences_of("我打球。", "我踢球。"), *sentences_of("我很高心。", "我很高星。")] * 2
    table = confusable_ids([*pairs, *sentences_of("你很高。", "他很高。")], VOCABULARY, len(TOKENS))
    choices = {char: "".join(TOKENS[i] for i in table[TOKENS.index(char)] if i) for char in "打心你。"}
    assert choices == {"打": "打踢", "心": "心星新兴", "你": "你", "。": "。"}


def test_the_speller_is_taught_only_where_one_character_is_right():
    meant = example("我了很高心。", "我很高兴。").meant
    assert meant == [*VOCABULARY.ids("我"), IGNORED, *VOCABULARY.ids("很高兴。")]


def test_a_preposition_is_also_written_with_its_move_made():
    made = example("我要见面他。", "我要跟他见面。")
    blanks = ["".join(TOKENS[i] for i in made.layout.ids[rows]) for rows in made.layout.changed]
    assert made.fixes[blanks.index("[MASK]他见面")] == [VOCABULARY.writable_index["跟"]]
