"""One game going on: its loop, dealer, pace, ledger, narration, replay and simulation."""
