"""The reasoning that some models write out before their answer."""


def without_reasoning(reply: str) -> str:
    """The reply after its `<think>` block. Empty if that block never ends."""
    after = reply.rpartition("</think>")[2].rpartition("</thinking>")[2]
    return "" if after.lstrip().startswith(("<think>", "<thinking>")) else after
