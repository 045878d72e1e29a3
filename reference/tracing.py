"""Show the reference's search by watching its calls and returns."""

import sys
from dataclasses import dataclass
from types import FrameType

from . import boggle
from .boggle import Board, Tile


@dataclass
class _Call:
    tile: Tile
    rest: str
    seen: list[Tile]
    went_on: bool = False


def trace(board: Board, word: str) -> None:
    stack: list[_Call] = []
    path: list[Tile] = []

    def show(event: str) -> None:
        call = stack[-1]
        y, x = call.tile
        seen = ", ".join(map(str, call.seen))
        indent = "  " * (len(stack) - 1)
        print(f"{indent}{event:<4} ({y}, {x}) {board[y][x]}  rest={call.rest}  seen={{{seen}}}")

    def observe(frame: FrameType, event: str, returned: object) -> None:
        if frame.f_code is not boggle.find_from.__code__:
            return
        if event == "call":
            if stack and not stack[-1].went_on:
                stack[-1].went_on = True
                show("OK")
            given = frame.f_locals
            stack.append(_Call((given["y"], given["x"]), given["word"], sorted(given["seen"])))
        elif event == "return":
            call = stack[-1]
            if returned and not call.went_on:
                show("WIN")
                path.extend(each.tile for each in stack)
            elif not call.went_on:
                show("SEEN" if board[call.tile[0]][call.tile[1]] == call.rest[0] else "NO")
            stack.pop()

    sys.setprofile(observe)
    try:
        found = boggle.find(board, word)
    finally:
        sys.setprofile(None)
    steps = " -> ".join(f"{board[y][x]} ({y}, {x})" for y, x in path)
    print(f"\nFound {word}. Path: {steps}" if found else f"\n{word} is not on the board.")
