"""Where a line may break, in markup or in plain text."""

import re

from costbowl.core.text.marks import TYPED

_IDEOGRAPH = "\u3041-\u30fa\u3400-\u9fff"
_OPENING = "（「『“‘《〈【(«¿¡"
_WIDE_CLOSING = "，。、；：？！）」』》〉】"
_CLOSING = f"{_WIDE_CLOSING}”’…—%ー・々),.:;?!»{TYPED}"
# A space, or a gap beside an ideograph; never after an opening mark, or before a closing one.
# In markup, | ends a tag that opens, and ] begins one that closes.
GAP = re.compile(
    f"(?<![{_OPENING}])(?: |\u200b|(?<=[^ |])(?=[{_IDEOGRAPH}])"
    rf"|(?<=[{_IDEOGRAPH}{_WIDE_CLOSING}])(?=[^ \]]))(?![{_CLOSING}])"
)
# A full-width stop or comma brings its own space.
SPARE_SPACE = re.compile(f"(?<=[{_WIDE_CLOSING}]) +")


def lines_of(text: str, width: int) -> list[str]:
    """Wraps plain text to so many characters a line. A longer word has a line to itself."""
    lines, start, last = [], 0, (0, 0)
    for gap in [*(found.span() for found in GAP.finditer(text)), (len(text), len(text))]:
        if gap[0] - start > width and last[0] > start:
            lines.append(text[start : last[0]])
            start = last[1]
        last = gap
    return [*lines, text[start:]] if text else []
