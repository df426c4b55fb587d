"""What tools that shrink a log leave in place of the text that they drop."""

MARKS = ("[cut]", " truncated]", "[truncated]")


def was_shortened(text: str) -> bool:
    return "]" in text and any(mark in text for mark in MARKS)
