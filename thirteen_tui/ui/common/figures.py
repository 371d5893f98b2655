"""Words and figures in a small space. A figure is never cut, but it may be rounded."""

from collections.abc import Iterable

from thirteen_tui.errors import N_
from thirteen_tui.i18n import Translator
from thirteen_tui.ui.common.canvas import Cells

_UNITS = ((10**9, N_("{n}B")), (10**6, N_("{n}M")), (10**3, N_("{n}k")))


def first_fitting(wordings: Iterable[Cells], width: int) -> Cells:
    """The first of several ways to say a thing that fits the width, or else the last."""
    for wording in wordings:
        if len(wording) <= width:
            break
    return wording


def figure(amount: int, width: int, _: Translator) -> str:
    """An amount in full if it fits, or else shortened: 12.5M, 12500001, or at worst ~12.5M."""
    if len(full := _.number(amount)) <= width:
        return full
    exact, rounded = [str(amount)], []
    unit, template = next((named for named in _UNITS if amount >= named[0]), _UNITS[-1])
    for places in (3, 2, 1, 0):
        short = _(template, n=_.decimal(amount / unit, places))
        if amount * 10**places % unit:
            rounded.append("~" + short)
        else:
            exact = [short, str(amount)]
    forms = exact + rounded
    return next((form for form in forms if len(form) <= width), min(forms, key=len))
