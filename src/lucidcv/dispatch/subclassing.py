"""Subclasses of cv2's classes that an existing object can join, made through CPython's C interface.

A `class` statement cannot make one. Its instances have a header for the garbage collector, which the objects that cv2
makes lack, and which cv2's destructor does not expect: freeing such an instance corrupts the heap.
"""

from __future__ import annotations

import ctypes

# Py_TPFLAGS_BASETYPE and Py_TPFLAGS_HAVE_GC.
_CAN_BE_A_BASE, _IS_COLLECTED = 1 << 10, 1 << 14
# An object's header ends with the pointer to its type.
_TYPE_OFFSET = object.__basicsize__ - ctypes.sizeof(ctypes.c_void_p)


class _Spec(ctypes.Structure):
    """PyType_Spec. Sizes of 0 are inherited."""

    _fields_ = (
        ("name", ctypes.c_char_p),
        ("basicsize", ctypes.c_int),
        ("itemsize", ctypes.c_int),
        ("flags", ctypes.c_uint),
        ("slots", ctypes.c_void_p),
    )


_NO_SLOTS = (ctypes.c_void_p * 2)()
_type_from_spec = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.POINTER(_Spec), ctypes.py_object)(
    ("PyType_FromSpecWithBases", ctypes.pythonapi)
)
_add_reference = ctypes.PYFUNCTYPE(None, ctypes.py_object)(("Py_IncRef", ctypes.pythonapi))


def is_plain(kind: type) -> bool:
    """Whether `kind` can be a base and its instances have no garbage collector's header."""
    return kind.__flags__ & (_CAN_BE_A_BASE | _IS_COLLECTED) == _CAN_BE_A_BASE


def plain_subclass(base: type, name: str, metaclass: type[type]) -> type:
    """An empty subclass of a plain class, whose instances are laid out and freed exactly as those of `base`."""
    spec = _Spec(name.encode(), 0, 0, _CAN_BE_A_BASE, ctypes.addressof(_NO_SLOTS))
    subclass = _type_from_spec(spec, (base,))
    set_class(subclass, metaclass)
    return subclass


def set_class(instance: object, subclass: type) -> None:
    """`instance.__class__ = subclass`, which Python refuses for built-in types. The layouts must be the same."""
    assert subclass.__base__ is type(instance) and subclass.__basicsize__ == type(instance).__basicsize__
    _add_reference(subclass)
    ctypes.c_void_p.from_address(id(instance) + _TYPE_OFFSET).value = id(subclass)
