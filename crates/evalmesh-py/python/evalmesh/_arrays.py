"""From whatever the caller gave to the arrays and counts that the native module takes."""

import operator
import sys
from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.floating[Any]]

SINGLE, DOUBLE = np.dtype(np.float32), np.dtype(np.float64)

# What goes to the native module as one number. Looking a type up is much quicker than `isinstance`.
NUMBERS = frozenset({float, int, np.float64, np.float32, np.int64})


def _plain(values: ArrayLike, name: str) -> NDArray[Any]:
    """As `np.asarray`, which would take whatever lies under a mask for a value."""
    # Nothing has a mask unless its module has been imported, and that takes milliseconds.
    if "numpy.ma" in sys.modules:
        rows = values if isinstance(values, list | tuple) else [values]
        has_masks = any(issubclass(kind, np.ma.MaskedArray) for kind in set(map(type, rows)))
        if has_masks and any(map(np.ma.is_masked, rows)):
            raise ValueError(f"some of {name} are masked; fill them or leave them out")
    return np.asarray(values)


def real(values: ArrayLike, name: str, dtype: np.dtype[Any] | None = None) -> Array:
    """An aligned, C-contiguous array. Unless told, floats of up to 32 bits are single and all else double."""
    array = values if type(values) is np.ndarray else _plain(values, name)
    given = array.dtype
    if dtype is None:
        dtype = SINGLE if given is SINGLE or given.char in "ef" else DOUBLE
    if given is dtype and (flags := array.flags).c_contiguous and flags.aligned:
        return array
    # Objects may be fractions or very large integers, but numpy would take None for NaN, and would parse text.
    if given.kind not in "biufO" or (given.kind == "O" and any(isinstance(x, str | bytes | None) for x in array.flat)):
        raise TypeError(f"{name} must be real numbers, not {given}")
    return np.array(array, dtype, order="C")


def indices(values: ArrayLike, name: str, dtype: np.dtype[np.uint32]) -> NDArray[np.uint32]:
    """As `real`, for the native module. A plain cast would wrap or round a wrong index into a valid one."""
    array = _plain(values, name)
    if array.size and array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be whole numbers, not {array.dtype}")
    for extreme in (array.min(), array.max()) if array.size else ():
        whole(extreme, name, 0, np.iinfo(dtype).max)
    return np.array(array, dtype, order="C")


def whole(value: SupportsIndex, name: str, least: int = 1, most: int = sys.maxsize - 1) -> int:
    """A count or an index."""
    try:
        count = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}") from None
    if not least <= count <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {count}")
    return count


def line(values: ArrayLike, name: str, dtype: np.dtype[Any]) -> Array:
    """An array of one axis."""
    array = real(values, name, dtype)
    if array.ndim != 1:
        raise ValueError(f"{name} must have one axis, not shape {array.shape}")
    return array


def read_only(array: Array) -> Array:
    """The same array, which is the package's own, made read-only."""
    array.flags.writeable = False
    return array


def broadcast(
    batch: tuple[int, ...], parameters: Sequence[Array]
) -> tuple[list[Array], tuple[int, ...], list[int] | None]:
    """Lays parameters out for the native module: member by member, or only once if all members share them.

    Also returns the shape of the result, and the order to take its axes in if that is not their own.
    """
    shapes = [array.shape for array in parameters]
    try:
        shape = np.broadcast_shapes(batch, *shapes)
    except ValueError:
        found = " and ".join(map(str, shapes)) + (f" with a batch of shape {batch}" if batch else "")
        raise ValueError(f"cannot broadcast parameters of shape {found}") from None

    first = len(shape) - len(batch)
    outer = [first + axis for axis, size in enumerate(batch) if size != 1]
    order = outer + [axis for axis in range(len(shape)) if axis not in outer]
    views = [np.broadcast_to(array, shape).transpose(order) for array in parameters]
    if 0 not in shape and not any(any(view.strides[: len(outer)]) for view in views):
        views = [view[(0,) * len(outer)] for view in views]
    arrays = [np.ascontiguousarray(view) for view in views]
    return arrays, shape, None if order == sorted(order) else [*order, len(shape)]
