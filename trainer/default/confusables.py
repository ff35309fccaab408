"""For each character, those that a learner who writes it may have meant."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from cgec_desk.language.sounds import blur, syllables
from cgec_desk.models.network import Speller
from cgec_desk.models.vocabulary import Vocabulary
from trainer.corpus import Sentence
from trainer.noise.keyboard import look_alikes

_MOST_FROM_CORRECTIONS = 12
_RARE_READING_SHARE, _NEAR_SOUND_SHARE = 0.1, 0.2


def replaced_characters(sentence: Sentence) -> Iterator[tuple[int, str]]:
    """Each position whose character is replaced one for one, with the new character."""
    for edit in sentence.edits:
        if edit.type == "S" and len(edit.replacement) == edit.end - edit.start:
            yield from enumerate(edit.replacement, edit.start)


def confusable_ids(sentences: Iterable[Sentence], vocabulary: Vocabulary, tokens: int) -> NDArray[np.int16]:
    """A row a token: itself, its corrections, its look-alikes, then the commonest that sound like it. 0 pads."""
    corrected: defaultdict[str, Counter[str]] = defaultdict(Counter)
    counts = Counter(vocabulary.writable)
    for sentence in sentences:
        counts.update(sentence.text)
        for at, char in replaced_characters(sentence):
            corrected[sentence.text[at]][char] += 1
    by_sound: defaultdict[str, list[tuple[str, str, float]]] = defaultdict(list)
    for char in vocabulary.writable:
        for rank, sound in enumerate(syllables(char)):
            by_sound[blur(sound)].append((char, sound, counts[char] * (_RARE_READING_SHARE if rank else 1)))

    table = np.zeros((tokens, Speller.CHOICES), dtype=np.int16)
    table[:, 0] = range(tokens)
    for char in vocabulary.writable:
        alike = sorted(
            (-count * (_RARE_READING_SHARE if rank else 1) * (1 if theirs == sound else _NEAR_SOUND_SHARE), other)
            for rank, sound in enumerate(syllables(char))
            for other, theirs, count in by_sound[blur(sound)]
        )
        seen = [other for other, times in corrected[char].most_common(_MOST_FROM_CORRECTIONS) if times > 1]
        choices = dict.fromkeys(
            filter(vocabulary.can_write, [char, *seen, *look_alikes().get(char, ""), *(other for _, other in alike)])
        )
        ids = vocabulary.ids(list(choices))[: Speller.CHOICES]
        table[ids[0], : len(ids)] = ids
    return table
