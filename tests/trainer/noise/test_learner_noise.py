import random
from collections import Counter

import pytest

from trainer.corpus import sentences_of
from trainer.noise.grammar import break_point, drills, points, tag
from trainer.noise.learner import LearnerNoise


@pytest.mark.parametrize(
    ("correct", "wrong"),
    [
        ("他比我高。", "他比我很高。"),
        ("我有两个哥哥。", "我有二个哥哥。"),
        ("我有一本词典。", "我有一词典。"),
        ("我在图书馆学习。", "我学习在图书馆。"),
        ("我想跟他见面。", "我想见面他。"),
        ("教室里有三个学生。", "教室里有三个学生们。"),
    ],
)
def test_textbook_errors_are_made(correct, wrong):
    rng = random.Random(0)
    assert wrong in {break_point(tag(correct), point, rng) for point in points() for _ in range(20)}


def test_a_rare_point_is_drilled_as_often_as_a_common_one():
    made = drills(["我的书很好。"] * 100 + ["他比我高。"] * 100, 5, random.Random(0))
    counts = Counter(point for point, _, _ in made)
    assert (counts["很 after 比"], counts["的"]) == (5, 5 * len(points()["的"]) ** 0.5)


@pytest.fixture(scope="module")
def noise():
    pairs = [("我知道他。", "我认识他。"), ("我再家。", "我在家。"), ("再见。", "再见。")]
    return LearnerNoise([sentence for pair in pairs for sentence in sentences_of(*pair)])


@pytest.mark.parametrize(("kind", "wrong"), [("mined", "你知道他在哪儿。"), ("keyboard", "你认识他再哪儿。")])
def test_noise_comes_at_its_rate_with_the_edits_that_undo_it(noise, kind, wrong):
    rng = random.Random(0)
    made = [noise.corrupt("你认识他在哪儿。", {kind: 0.3}, rng) for _ in range(600)]
    assert {sentence.corrected for sentence in made} == {"你认识他在哪儿。"}
    assert wrong in {sentence.text for sentence in made}
    assert sum(bool(sentence.edits) for sentence in made) / len(made) == pytest.approx(0.3, abs=0.05)


def test_a_keyboard_offers_dictionary_words_and_similar_shapes_but_spares_pronouns(noise):
    rng = random.Random(0)
    typed = {noise.corrupt("他的意见很好", {"keyboard": 1}, rng).text for _ in range(500)}
    assert {"他的一件很好", "他的意贝很好"} <= typed
    assert all(text.startswith("他") for text in typed)
