"""Fails if some modules import each other in a circle, even if only for types."""

import sys
from graphlib import CycleError, TopologicalSorter

import grimp

graph = grimp.build_graph("thirteen_tui", cache_dir=None)
imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
try:
    TopologicalSorter(imports).prepare()
except CycleError as circle:
    sys.exit("A circle of imports: " + " -> ".join(reversed(circle.args[1])))
print(f"No circle of imports among {len(imports)} modules.")
