"""From formulas to programs: one formula traced for some types, and several such joined into one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any, TypeAlias

from ..types import DType, HostArray
from .nodes import Kind, Node, walk
from .numbers import Given
from .program import Instruction, Program

#: What a formula knows of an operand: an array's dtype and channels, a table's dtype, or the `Given.length` of numbers.
OperandType: TypeAlias = tuple[DType, int] | DType | int
#: Where a joined expression's array comes from: an input of the whole, or an earlier expression and its result.
Origin: TypeAlias = int | tuple[int, int]

_INPUTS = (Kind.LOAD, Kind.TABLE, Kind.PARAMETER)


class Expression:
    """A formula for operands of certain types. It loads every array and table among them, in their order."""

    def __init__(self, operands: Sequence[Node | Given], results: Sequence[Node]) -> None:
        #: The formula's own tables, which the kernel takes after those among the operands.
        self.tables: list[HostArray] = []
        self._packers: list[Callable[[Sequence[Any]], Any]] = []
        instructions: dict[Instruction, int] = {}  # equal steps are computed once
        position: dict[Node, int] = {}
        counts: Counter[Kind] = Counter()
        for node in walk([*(operand for operand in operands if isinstance(operand, Node)), *results]):
            kind, detail = node.kind, node.payload
            if kind is Kind.PARAMETER:
                self._packers.append(node.payload)
            elif kind is Kind.TABLE and node.payload is not None:
                self.tables.append(node.payload)
            if kind in _INPUTS:
                detail, counts[kind] = counts[kind], counts[kind] + 1
            step = Instruction(kind, node.dtype, node.channels, tuple(position[arg] for arg in node.args), detail)
            position[node] = instructions.setdefault(step, len(instructions))
        self.program = Program(tuple(instructions), tuple((position[node], node.channels) for node in results))
        #: The dtype and channels of each result.
        self.results = [(node.dtype, node.channels) for node in results]

    def pack(self, numbers: Sequence[Any]) -> list[bytes]:
        """The kernel's by-value arguments for a call's numbers."""
        packed: list[bytes] = []
        for packer in self._packers:
            packed += packer(numbers)
        return packed


def placeholders(types: Sequence[OperandType]) -> list[Any]:
    """What a formula is called with: a `Node` for each array or table, and a `Given` for anything else."""
    operands: list[Any] = []
    for kind in types:
        if isinstance(kind, int):
            operands.append(Given(itemgetter(sum(isinstance(earlier, Given) for earlier in operands)), kind))
        elif isinstance(kind, tuple):
            operands.append(Node(Kind.LOAD, kind[0], channels=kind[1]))
        else:
            operands.append(Node(Kind.TABLE, kind))
    return operands


def joined(parts: Sequence[tuple[Program, Sequence[Origin]]], results: Sequence[tuple[int, int]]) -> Program:
    """One program for several, each with the origins of its arrays. It takes their tables and numbers in turn."""
    inputs = len({origin for _, origins in parts for origin in origins if isinstance(origin, int)})
    instructions: list[Any] = [None] * inputs
    stores: list[list[tuple[int, int]]] = []
    counts: Counter[Kind] = Counter()
    for program, origins in parts:
        position: list[int] = []
        for step in program.instructions:
            if step.kind is not Kind.LOAD:
                if step.kind in _INPUTS:
                    step, counts[step.kind] = step._replace(detail=counts[step.kind]), counts[step.kind] + 1
                position.append(len(instructions))
                instructions.append(step._replace(args=tuple(position[arg] for arg in step.args)))
            elif isinstance(origin := origins[step.detail], int):
                position.append(origin)
                instructions[origin] = step._replace(detail=origin)
            else:
                position.append(stores[origin[0]][origin[1]][0])
        stores.append([(position[index], channels) for index, channels in program.stores])
    return Program(tuple(instructions), tuple(stores[part][result] for part, result in results))
