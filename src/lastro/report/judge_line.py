"""The line that opens a summary: which judge ran, or how to get one."""

from collections.abc import Mapping
from typing import Any

from lastro.report.words import Words


def judge_line(words: Words, summary: Mapping[str, Any]) -> str:
    """A sentence on which judge ran; empty for a command that takes no judge."""
    command, signature = summary["command"], summary["signature"]
    if command not in ("check", "grade", "run"):
        return ""
    spec = signature["settings"].get("judge")
    if spec == "local" and (pinned := signature.get("revisions")):
        spec = f"local ({', '.join(name.rpartition('/')[2] for name in pinned)})"
    # The models of `run` are those under test.
    if judge := spec or (command != "run" and ", ".join(signature["models"])):
        return words.say("judge_ran", judge=judge)
    if command == "run" and summary["protocol"] != "distract":
        return words.say("takes_no_judge", protocol=summary["protocol"])
    return words.say("no_judge_of_claims" if command == "check" else "no_judge_of_answers")
