"""Word boundaries, from jieba's dictionary."""

import io
import logging
import re
import threading
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise
from typing import Any

MEASURE_WORDS = "个本张条件只辆杯位双把家台块封间座支瓶部首场棵匹节篇份碗套名朵头所种次遍"

_COUNT = re.compile(f"[一两二三四五六七八九十几半这那哪每某][{MEASURE_WORDS}天年岁]")
# The dictionary lists these as words, but a teacher marks their halves apart.
_PHRASE = re.compile(
    r"[不很最太也都就还更没][是会能想要好大小多少高用在]|[我你他她].(?<!们)|.(?<![觉记值懂土各当外接随通经难不遇])[的地得了着过到出掉给]|(.)\1(?<![妈爸哥姐弟妹爷奶叔谢常刚星渐往])"
)
_BARELY_ATTESTED = 3
_loading = threading.Lock()


@cache
def _load() -> Any:
    import jieba  # Slow to import, and many commands never cut a word.

    jieba.setLogLevel(logging.ERROR)
    # jieba's own start-up reads and writes a cache in the shared temporary folder.
    tokenizer = jieba.dt
    with tokenizer.get_dict_file() as file:
        # Half of the entries are barely attested, mostly names and chance compounds: they cost memory and help nothing.
        attested = io.BytesIO(b"".join(line for line in file if int(line.split()[1]) > _BARELY_ATTESTED))
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(attested)
    tokenizer.initialized = True
    return tokenizer


def _tokenizer() -> Any:
    with _loading:
        return _load()


def cut(text: str) -> list[str]:
    """The words of `text`, which join to give it back. Only dictionary words are longer than a character."""
    return list(_tokenizer().cut(text, HMM=False))


def cut_short(text: str) -> list[str]:
    """Like `cut`, with compounds and phrases cut further, into the words that a learner would look up."""
    return [text[start:end] for start, end in pairwise(short_bounds(text))]


def short_bounds(text: str) -> list[int]:
    """Where `cut_short` cuts, with 0 and the end."""
    bounds = {bound for count in _COUNT.finditer(text) for bound in (count.start() + 1, count.end())}
    bounds.update(accumulate((len(part) for word in cut(text) for part in _parts(word)), initial=0))
    return sorted(bounds)


def _parts(word: str) -> list[str]:
    if len(word) == 3:
        halves = [word[:2], word[2]] if word_frequency(word[:2]) >= word_frequency(word[1:]) else [word[0], word[1:]]
    else:
        halves = [word[start : start + 2] for start in range(0, len(word), 2)]
    is_word = [word_frequency(half) and not _PHRASE.fullmatch(half) for half in halves]
    return [part for half, whole in zip(halves, is_word, strict=True) for part in ([half] if whole else half)]


def part_of_speech(word: str) -> str:
    """The dictionary's tag for `word`, in jieba's letters; "x" if it has none."""
    _tokenizer()
    from jieba import posseg

    return str(posseg.dt.word_tag_tab.get(word, "x"))


def cut_with_tags(text: str) -> list[tuple[str, str]]:
    """Each word with its part of speech, in jieba's letters."""
    _tokenizer()
    from jieba import posseg

    return [(pair.word, pair.flag) for pair in posseg.cut(text, HMM=False)]


def word_frequency(word: str) -> int:
    """The dictionary's count for `word`; 0 if it is not a word."""
    return int(_tokenizer().FREQ.get(word, 0))


def dictionary_words() -> Iterator[tuple[str, int]]:
    """Each word with its count."""
    return ((word, count) for word, count in _tokenizer().FREQ.items() if count)
