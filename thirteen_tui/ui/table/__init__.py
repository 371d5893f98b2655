"""The table's screen and its three widgets. This is how a flip gets from the engine to them:

    Host.play → Step → GameLoop.publish → Viewer → GameHandle.next_step
        → Playback → TableScreen.scene → table, ledger and call-out

The host applies the rules and saves the step, and the loop queues it in each front's `Viewer`.
`Playback` cuts each step into scenes, and sets the screen's reactive `scene` to each in turn. The
table is bound to that. The ledger and the call-out are bound to `keyframe`, which follows it but
skips the frames that only move something. Each redraws when an attribute changes.

Start with screen.py.
"""
