"""The chance of first place, and all that is built on it. docs/evaluator.md gives the method.

Only `bank`, `playouts`, `plans` and `search` import NumPy, and `evaluator` loads them on first use.
"""
