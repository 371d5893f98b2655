"""The suits and the court cards. In the courts r is the robe and c its trim: see cards.py."""

from thirteen_tui.ui.art.pixels import sheet

PIPS = sheet("cdhs", """
    ..###..    ...#...    .##.##.    ...#...
    ..###..    ..###..    #######    ..###..
    ##.#.##    .#####.    #######    .#####.
    #######    #######    #######    #######
    ##.#.##    .#####.    .#####.    #######
    ...#...    ..###..    ..###..    ...#...
    ..###..    ...#...    ...#...    ..###..
""")  # fmt: skip

LARGE_PIPS = sheet("cdhs", """
    ....###....    ....#....    .##...##.    ....#....
    ...#####...    ...###...    ####.####    ...###...
    ...#####...    ..#####..    #########    ..#####..
    ....###....    .#######.    #########    .#######.
    .##..#..##.    #########    #########    #########
    ###########    .#######.    .#######.    #########
    ###########    ..#####..    ..#####..    .##.#.##.
    .##..#..##.    ...###...    ...###...    ....#....
    ....###....    ....#....    ....#....    ...###...
""")  # fmt: skip

EMBLEMS = sheet("dsch", """
    ........#........    ........#........    .......###.......    ..####.....####..
    ........#........    .......###.......    ......#####......    .######...######.
    .......###.......    ......#####......    .....#######.....    ########.########
    ......#####......    .....#######.....    .....#######.....    #################
    .....#######.....    ....#########....    .....#######.....    #################
    ....#########....    ...###########...    ......#####......    #################
    ...###########...    ..#############..    ..###..###..###..    #################
    ..#############..    .###############.    .#####..#..#####.    .###############.
    .###############.    #################    #################    .###############.
    ..#############..    #################    #################    ..#############..
    ...###########...    #################    #################    ...###########...
    ....#########....    #################    .#####..#..#####.    ....#########....
    .....#######.....    .######.#.######.    ..###...#...###..    .....#######.....
    ......#####......    ..####..#..####..    .......###.......    ......#####......
    .......###.......    .......###.......    ......#####......    .......###.......
    ........#........    ......#####......    .....#######.....    ........#........
    ........#........    .....#######.....
""")  # fmt: skip

PORTRAITS = sheet("JQK", """
    ......yy.    ..y.y.y..    .y..y..y.
    ..rrrry..    ..yyyyy..    .yy.y.yy.
    .rrrrrrr.    .hhhhhhh.    .yyyyyyy.
    .ccccccc.    .hhssshh.    .yycycyy.
    .hsssssh.    hhskskshh    .gsssssg.
    .hsksksh.    hhssssshh    .gsksksg.
    .hsssssh.    hhsspsshh    .gsssssg.
    ..sssss..    hh.sss.hh    .ggg.ggg.
    ...sss...    h..yyy..h    .rgggggr.
    .rcc.ccr.    .rrsysrr.    rrrgggrrr
    rrrcccrrr    rrrrsrrrr    ryrrgrryr
    rrrryrrrr    rcrrrrrcr    rryrrryrr
    rcrrrrrcr    .rcyyycr.    rrrycyrrr
    rcrryrrcr    rrrrcrrrr    rrrryrrrr
""")  # fmt: skip

# The upper half of each large court. The lower is the same, turned about.
HALF_FIGURES = sheet("JQK", """
    .........yyy...    ....y..y..y....    ....y..y..y..g.
    .....rrrryy..g.    .....yyyyy.....    ....yy.y.yy..g.
    ....rrrrrrr..gg    ....hhypyhh....    ....yyyyyyy..g.
    ....ccccccc..gg    ....hhssshh..p.    ....yycycyy..g.
    ....hsssssh..g.    ...hhskskshhpyp    ....gsssssg..g.
    ....hsksksh..h.    ...hhssssshh.p.    ....gsksksg..g.
    ....hsssssh..h.    ...hhsspsshh.c.    ....gsssssg..g.
    .....sssss...h.    ...hh.sss.hh.c.    ....ggg.ggg.yyy
    ......sss....h.    ...h..yyy..h.c.    ..rrrgggggrr.s.
    ..rrrcc.ccrr.h.    ..rrrssyssrrss.    .rryrrgggrryrsr
    .rrcrrcccrrrssr    .rrcrrsssrrcrrr    rrrryrrgrryrrrr
    rrrcrrryrrrcrhr    rrrrcrrrrrcrrrr    rcrrryrrryrrrcr
    rrrcrrrrrrrcrhr    rrrrrcrrrcrrrrr    rcrrrrycyrrrrcr
    yyyyyyycyyyyyyy    yyyyyyycyyyyyyy    yyyyyyycyyyyyyy
""")  # fmt: skip

# For terminals without colour or without half blocks. The suit goes in place of the @.
SKETCHES = {
    "A": ("   @   ", "  @@@  ", " @@@@@ ", "  @@@  ", "   @   "),
    "J": ("  ___/ ", " /___\\ ", " (o o) ", " _\\-/_ ", "/  @  \\"),
    "Q": (" .vVv. ", " /o o\\ ", "(( - ))", " )\\_/( ", "/  @  \\"),
    "K": (" |VVV| ", " |o o| ", " (=-=) ", " _\\V/_ ", "/  @  \\"),
}
