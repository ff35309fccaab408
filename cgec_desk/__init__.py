"""CGEC Desk: find and fix errors in learners' Chinese, on this computer."""

import os

from cgec_desk.checker.checker import Checker
from cgec_desk.checker.engine import Sensitivity
from cgec_desk.errors import CgecError
from cgec_desk.text.findings import ErrorType, Finding, apply_edits

# These libraries read the switches when they are imported, which is always later than this.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["PYPINYIN_NO_DICT_COPY"] = "1"

__all__ = ["CgecError", "Checker", "ErrorType", "Finding", "Sensitivity", "apply_edits"]
