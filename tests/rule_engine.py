"""A predictable stand-in for a model, for tests of what is built around one."""

import re

from cgec_desk import ErrorType, Finding

RULES = [
    ("(?<=比.)很|很(?=很)", "R", [""], 0.9),
    ("(?<=三)(?=书)", "M", ["本", "套"], 0.9),
    ("高心", "S", ["高兴", "开心", "高高兴兴"], 0.8),
    ("吃饭在食堂", "W", ["在食堂吃饭"], 0.6),
    ("(?<=跑)的(?=很)", "S", ["得"], 0.3),
]


class RuleEngine:
    device = "CPU"
    workers = 1

    def __init__(self, rules=RULES):
        self.thresholds = {"careful": 0.7, "balanced": 0.5, "thorough": 0.2}
        self.rules = rules
        self.sentences = []

    def find(self, sentence, least):
        self.sentences.append(sentence)
        return [
            Finding(match.start(), match.end(), ErrorType(kind), tuple(suggestions), confidence)
            for pattern, kind, suggestions, confidence in self.rules
            if confidence >= least
            for match in re.finditer(pattern, sentence)
        ]
