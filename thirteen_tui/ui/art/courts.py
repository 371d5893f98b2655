"""The court cards. In the pixels r is the robe and c its trim; cards.py has the whole key."""

PORTRAITS = {
    "J": """
        ......yy.
        ..rrrry..
        .rrrrrrr.
        .ccccccc.
        .hsssssh.
        .hsksksh.
        .hsssssh.
        ..sssss..
        ...sss...
        .rcc.ccr.
        rrrcccrrr
        rrrryrrrr
        rcrrrrrcr
        rcrryrrcr
    """.split(),
    "Q": """
        ..y.y.y..
        ..yyyyy..
        .hhhhhhh.
        .hhssshh.
        hhskskshh
        hhssssshh
        hhsspsshh
        hh.sss.hh
        h..yyy..h
        .rrsysrr.
        rrrrsrrrr
        rcrrrrrcr
        .rcyyycr.
        rrrrcrrrr
    """.split(),
    "K": """
        .y..y..y.
        .yy.y.yy.
        .yyyyyyy.
        .yycycyy.
        .gsssssg.
        .gsksksg.
        .gsssssg.
        .ggg.ggg.
        .rgggggr.
        rrrgggrrr
        ryrrgrryr
        rryrrryrr
        rrrycyrrr
        rrrryrrrr
    """.split(),
}

# The upper half of each large court. The lower is the same, turned about.
HALF_FIGURES = {
    "J": """
        .........yyy...
        .....rrrryy..g.
        ....rrrrrrr..gg
        ....ccccccc..gg
        ....hsssssh..g.
        ....hsksksh..h.
        ....hsssssh..h.
        .....sssss...h.
        ......sss....h.
        ..rrrcc.ccrr.h.
        .rrcrrcccrrrssr
        rrrcrrryrrrcrhr
        rrrcrrrrrrrcrhr
        yyyyyyycyyyyyyy
    """.split(),
    "Q": """
        ....y..y..y....
        .....yyyyy.....
        ....hhypyhh....
        ....hhssshh..p.
        ...hhskskshhpyp
        ...hhssssshh.p.
        ...hhsspsshh.c.
        ...hh.sss.hh.c.
        ...h..yyy..h.c.
        ..rrrssyssrrss.
        .rrcrrsssrrcrrr
        rrrrcrrrrrcrrrr
        rrrrrcrrrcrrrrr
        yyyyyyycyyyyyyy
    """.split(),
    "K": """
        ....y..y..y..g.
        ....yy.y.yy..g.
        ....yyyyyyy..g.
        ....yycycyy..g.
        ....gsssssg..g.
        ....gsksksg..g.
        ....gsssssg..g.
        ....ggg.ggg.yyy
        ..rrrgggggrr.s.
        .rryrrgggrryrsr
        rrrryrrgrryrrrr
        rcrrryrrryrrrcr
        rcrrrrycyrrrrcr
        yyyyyyycyyyyyyy
    """.split(),
}

# For terminals without colour or without half blocks. The suit goes in place of the @.
SKETCHES = {
    "A": ("   @   ", "  @@@  ", " @@@@@ ", "  @@@  ", "   @   "),
    "J": ("  ___/ ", " /___\\ ", " (o o) ", " _\\-/_ ", "/  @  \\"),
    "Q": (" .vVv. ", " /o o\\ ", "(( - ))", " )\\_/( ", "/  @  \\"),
    "K": (" |VVV| ", " |o o| ", " (=-=) ", " _\\V/_ ", "/  @  \\"),
}
