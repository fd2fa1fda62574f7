"""The reasoning that some models write out before their answer."""


def without_reasoning(reply: str) -> str:
    """Nothing is left of a reply whose reasoning never ends."""
    after = reply.rpartition("</think>")[2].rpartition("</thinking>")[2]
    return "" if after.lstrip().startswith(("<think>", "<thinking>")) else after
