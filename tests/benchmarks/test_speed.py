from benchmarks.speed import ratio, sentences_of, spread


def test_the_sample_has_short_and_long_sentences_alike():
    sentences = sentences_of(["".join("字" * length + "。" for length in range(40, 0, -1))])
    assert [len(sentence) for sentence in spread(sentences, 4)] == [7, 17, 27, 37]


def test_a_ratio_says_how_many_times_faster_we_are():
    assert ratio(ours=10, theirs=35, name="(b)", target=3) == "3.50× (b), meets 3×"
    assert ratio(ours=10, theirs=25, name="(b)", target=3) == "2.50× (b), misses 3×"
