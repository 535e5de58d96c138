"""What curves and surfaces share: control points, batches and copying."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import Any, ClassVar, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import DOUBLE, Array, read_only, real
from ._mesh import Meshable

Quantity = Literal["position", "normal", "du", "dv"]
Self = TypeVar("Self", bound="Shape")


class Shape(Meshable):
    """An immutable curve or surface, or a batch of them that differ only in their control points."""

    # The number of parameters.
    _SIDES: ClassVar[int]
    _weights: Array | None = None
    _domain: list[list[float]] | None = None

    def __init__(
        self,
        points: ArrayLike,
        weights: ArrayLike | None = None,
        *,
        homogeneous: bool = False,
        domain: ArrayLike | None = None,
    ) -> None:
        self._build(real(points, "points"), weights, homogeneous, domain, ())

    def _build(
        self,
        points: Array,
        weights: ArrayLike | None,
        homogeneous: bool,
        domain: ArrayLike | None,
        axes: Sequence[_native._Axis],
    ) -> None:
        self._shape, self._dtype, self._homogeneous = points.shape, points.dtype, bool(homogeneous)
        if weights is not None:
            self._weights = weights = fit_weights(weights, points).copy()
            # Dividing the weights out again would not be exact.
            self._given = points.copy()
        if domain is not None:
            ends, expected = real(domain, "domain", DOUBLE), (2,) * self._SIDES
            if ends.shape != expected:
                raise ValueError(f"domain must have shape {expected}, not {ends.shape}")
            self._domain = ends.reshape(-1, 2).tolist()
        self._native = _native.Shape(points, self._SIDES, weights, self._homogeneous, self._domain, axes)
        self._batch: tuple[int, ...] = self._shape[: -self._SIDES - 1]

    @cached_property
    def _given(self) -> Array:
        return self._native.values().reshape(self._shape)

    # A cached property could be assigned to, and that would not move the shape.
    @property
    def points(self) -> Array:
        """The control points, not multiplied by their weights. Read-only."""
        return self._plain

    @cached_property
    def _plain(self) -> Array:
        given = self._given
        if not self._homogeneous:
            return read_only(given)
        with np.errstate(divide="ignore", invalid="ignore"):
            return read_only(given[..., :-1] / given[..., -1:])

    @property
    def weights(self) -> Array | None:
        """The weight of each control point, or None if it is not rational. Read-only."""
        weights = self._given[..., -1] if self._homogeneous else self._weights
        return None if weights is None else read_only(weights)

    @property
    def batch_shape(self) -> tuple[int, ...]:
        """The leading axes of `points`, or () for a lone curve or surface."""
        return self._batch

    @property
    def dimension(self) -> int:
        """The number of components in a point, not counting a weight."""
        return int(self._shape[-1]) - self._homogeneous

    @property
    def dtype(self) -> np.dtype[Any]:
        """float32 or float64: the type of all results, to which parameters are rounded."""
        return self._dtype

    def _counts(self) -> tuple[int, ...]:
        return self._shape[len(self._batch) : -1]

    def _degrees(self) -> tuple[int, ...]:
        return tuple(count - 1 for count in self._counts())

    def _arguments(self) -> dict[str, Any]:
        """The keywords that make it again."""
        domain = None if self._domain is None else np.reshape(self._domain, (2,) * self._SIDES)
        return {"points": self._given, "weights": self._weights, "homogeneous": self._homogeneous, "domain": domain}

    def _in_space(self: Self) -> Self:
        """With zeros for any missing coordinates."""
        if self.dimension >= 3:
            return self
        points = np.insert(self._given, [self.dimension] * (3 - self.dimension), 0, axis=-1)
        return type(self)(**{**self._arguments(), "points": points})

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self._arguments()), ()

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        if not self._batch:
            raise TypeError(f"this {type(self).__name__} is not a batch")
        return self._batch[0]

    def __iter__(self: Self) -> Iterator[Self]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self: Self, key: Any) -> Self:
        """Indexes the batch, as numpy would an array of shape `batch_shape`."""
        np.broadcast_to(False, self._batch)[key]  # Raises if the key would reach past the batch.
        key = (key if isinstance(key, tuple) else (key,)) + (slice(None),) * self._SIDES
        weights = None if self._weights is None else self._weights[key]
        points = self._given[(*key, slice(None))]
        return type(self)(**{**self._arguments(), "points": points, "weights": weights})

    def __repr__(self) -> str:
        def by(numbers: tuple[int, ...]) -> str:
            return "x".join(map(str, numbers))

        facts = [f"batch of {by(self._batch)}"] if self._batch else []
        facts += [f"degree {by(self._degrees())}", f"{by(self._counts())} points in {self.dimension}D"]
        facts += ["rational"] * (self._homogeneous or self._weights is not None)
        return f"<{type(self).__name__}: {', '.join(facts)}, {self._dtype}>"


def fit_weights(weights: ArrayLike, points: Array) -> Array:
    """A weight for each of the points."""
    array, expected = real(weights, "weights", points.dtype), points.shape[:-1]
    try:
        return array if array.shape == expected else np.broadcast_to(array, expected)
    except ValueError:
        raise ValueError(f"weights must have shape {expected}, not {array.shape}") from None
