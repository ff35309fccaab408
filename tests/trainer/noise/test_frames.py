import random
import re

from trainer.corpus import Sentence, sentences_of, unlike
from trainer.noise.framed import Frame, bundled_frames
from trainer.noise.learner import LearnerNoise, framed_drills


def built(pattern, **slots):
    rng = random.Random(0)
    return {Frame(pattern, slots).build(rng) for _ in range(200)}


def test_a_slot_keeps_its_word_on_both_sides_of_an_error():
    assert built("我[见面{who}>跟{who}见面]。", who=["他", "(老师|你)"]) == {
        (f"我见面{who}。", f"我跟{who}见面。") for who in ("他", "老师", "你")
    }


def test_a_sentence_gets_one_of_its_errors():
    pairs = built("[二>两]{book}", book=["[|张>本]书"])
    assert pairs == {("二本书", "两本书"), ("两书", "两本书"), ("两张书", "两本书")}


def test_every_bundled_frame_builds_plain_text():
    rng = random.Random(0)
    frames = [*bundled_frames(unseen=False), *bundled_frames(unseen=True)]
    texts = [text for frame in frames for _ in range(20) for text in frame.build(rng)]
    assert len(texts) > 40_000
    assert [text for text in texts if re.search(r"[][{}()|> ]", text)] == []


def test_the_rankers_frames_are_kept_from_the_network():
    seen, unseen = ({frame.pattern for frame in bundled_frames(unseen=held)} for held in (False, True))
    assert unseen and seen.isdisjoint(unseen)


def test_frames_give_correct_sentences_as_well_as_errors():
    sentences = framed_drills(bundled_frames(unseen=False), 1, seed=0)
    assert 0.3 < sum(not sentence.edits for sentence in sentences) / len(sentences) < 0.5


def test_a_near_copy_of_an_evaluation_sentence_is_left_out():
    evaluated = [*sentences_of("我昨天在书店买了三书。", "我昨天在书店买了三本书。"), Sentence("他很高。")]
    texts = ["他昨天在书店买了三本书。", "他很高。", "她在书店看书。"]
    assert unlike(map(Sentence, texts), evaluated) == [Sentence("她在书店看书。")]


def test_a_typo_joins_a_sentences_errors_and_keeps_its_correction():
    (sentence,) = sentences_of("我们在学校买了三书，现在回家。", "我们在学校买了三本书，现在回家。")
    noise = LearnerNoise([sentence, Sentence("再见，笑话，加油，卖东西，数学，山")])
    typed = [noise.with_typo(sentence, random.Random(seed)) for seed in range(30)]
    assert {each.corrected for each in typed} == {sentence.corrected}
    assert all(set(sentence.edits) <= set(each.edits) for each in typed)
    assert len({each.text for each in typed}) > 3
