"""Undoes the reference cycles in Textual, so that a closed screen is freed with no collection.

memory.py says why. These use Textual's private parts, and tests/ssh/test_shares.py tests them.
"""

import asyncio
import weakref
from collections.abc import Iterable, Sequence
from contextvars import Context
from functools import cache
from types import MethodType
from typing import Any

from textual.app import App
from textual.cache import LRUCache
from textual.css.styles import Styles
from textual.dom import DOMNode
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.signal import Signal
from textual.strip import Strip
from textual.timer import Timer

_LAST_TIMER_SECONDS = 5


@cache
def avoid_reference_cycles() -> None:
    """Must be called before the first app is made."""
    _refer_weakly_to_nodes()
    _keep_strips_out_of_their_own_caches()
    _unlink_cache_entries()
    _let_go_when_detached()


def dismantle(app: App[Any]) -> None:
    """An app is in too many cycles to name. Once its last timer has run, nothing needs it."""
    loop = asyncio.get_running_loop()
    loop.call_later(_LAST_TIMER_SECONDS, vars(app).clear, context=Context())


def _refer_weakly_to_nodes() -> None:
    def get_node(styles: Any) -> DOMNode | None:
        return styles._node and styles._node()  # type: ignore[no-any-return]

    def set_node(styles: Any, node: DOMNode | None) -> None:
        styles._node = None if node is None else weakref.ref(node)

    def attach(node: DOMNode, parent: MessagePump) -> None:
        MessagePump._attach(node, parent)
        # A bare node stands for a component class, and only its styles were keeping it alive.
        if type(node) is DOMNode:
            vars(parent).setdefault("_component_nodes", {})[node.classes] = node

    _replace(Styles, node=property(get_node, set_node))
    _replace(DOMNode, _attach=attach)


def _keep_strips_out_of_their_own_caches() -> None:
    divide = Strip.divide

    def divide_unless_whole(strip: Strip, cuts: Iterable[int]) -> Sequence[Strip]:
        length = strip.cell_length
        within = [cut for cut in cuts if cut <= length]
        return [strip] if within == [length] else divide(strip, within)

    _replace(Strip, divide=divide_unless_whole)


def _unlink_cache_entries() -> None:
    """The entries of an LRUCache form a ring."""
    clear = LRUCache.clear

    def unlink(entries: LRUCache[Any, Any]) -> None:
        for link in entries._cache.values():
            link.clear()
        clear(entries)

    _replace(LRUCache, clear=unlink, __del__=unlink)


def _let_go_when_detached() -> None:
    """A widget that has been removed is no longer kept alive by its own timers and helpers."""

    def detach(node: DOMNode) -> None:
        MessagePump._detach(node)
        node._nodes._displayed_nodes = (-1, [])
        if isinstance(node, Screen):
            node._compositor.clear()
        for name, part in vars(node).items():
            if isinstance(part, Timer):
                part._callback = None
            elif isinstance(part, Signal):
                part._subscriptions.clear()
            elif isinstance(part, dict | set) and node in part:
                vars(node)[name] = type(part)()
            elif isinstance(part, MethodType | asyncio.Handle):
                vars(node)[name] = None
            elif not isinstance(part, DOMNode | type):
                _weaken(getattr(part, "__dict__", {}), node)

    _replace(DOMNode, _detach=detach)


def _weaken(attributes: dict[str, object], node: DOMNode) -> None:
    for name, value in attributes.items():
        if value is node:
            attributes[name] = weakref.proxy(node)
        elif isinstance(value, MethodType) and value.__self__ is node:
            attributes[name] = MethodType(value.__func__, weakref.proxy(node))


def _replace(kind: type, **members: object) -> None:
    for name, member in members.items():
        setattr(kind, name, member)
