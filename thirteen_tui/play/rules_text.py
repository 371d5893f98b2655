"""The rules as every front tells them: each a heading and a paragraph, untranslated."""

from thirteen_tui.errors import N_

RULES = (
    (N_("The bank"), N_("The lowest card makes the first banker, who puts up chips as the bank. "
        "Everyone else is a punter, and stakes against it.")),
    (N_("The run"), N_("The banker turns cards one by one, calling “Two!” on the first, "
        "“Three!” on the second, and so on up to “Ace!” on the thirteenth.")),
    (N_("A match"), N_("If a card is the one called, the bank takes every stake, "
        "and the same banker deals again.")),
    (N_("No match"), N_("If all thirteen miss, the bank pays each punter as much as they staked, "
        "and passes to the left.")),
    (N_("The cut"), N_("Each new banker shuffles, and the player on the right cuts. "
        "There is no other shuffle until the deck is used up.")),
    (N_("The stakes"), N_("Everyone with chips stakes at least the minimum. "
        "Together, the stakes never exceed what the bank can pay.")),
    (N_("The end"), N_("The game ends when everyone has held the bank once, and most chips wins. "
        "At a table of your own, the bank may go round more often, or for as long as you like.")),
    (N_("A tip"), N_("A stake wins about one time in three, but only first place counts. "
        "Stake little while you lead or there is time. If you trail in the last banks, "
        "stake enough to pass the leader.")),
)  # fmt: skip
