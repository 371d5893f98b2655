"""The table's screen and its three widgets. This is how a flip gets from the engine to them:

    Host.play → Step → GameLoop.publish → Viewer → GameHandle.next_step
        → Playback → TableScreen.scene → table, ledger and call-out

The host applies the rules and saves the step, and the loop queues it in each front's `Viewer`.
`Playback` cuts each step into scenes, and sets the screen's reactive `scene` to each in turn. The
widgets are bound to that and to the screen's other attributes, and redraw when they change.
Start with screen.py.
"""
