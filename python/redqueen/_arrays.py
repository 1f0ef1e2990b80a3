"""Checking the arrays that users give."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def numbers(values: ArrayLike, what: str) -> NDArray[np.floating | np.integer]:
    """The `values` as an array. NumPy would turn text into numbers, and drop an imaginary part."""
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"the rows of {what} differ in length; give each the same") from error
    if array.dtype.kind not in "fiu":
        raise TypeError(f"{what} have the type {array.dtype}; give real numbers")
    return array


def rows(values: ArrayLike, what: str) -> NDArray[np.float64]:
    """A table of the `values`, which may be a single row."""
    array = numbers(values, what)
    if array.ndim not in (1, 2):
        raise ValueError(f"{what} have the shape {array.shape}; give one row, or a table of rows")
    return np.require(np.atleast_2d(array), np.float64, ["C", "A"])


def actions(values: ArrayLike, shape: tuple[int, ...], what: str) -> NDArray[np.float32]:
    """The `values` as the native code takes actions."""
    array = numbers(values, what)
    if array.shape != shape:
        raise ValueError(f"{what} have the shape {array.shape}; give them the shape {shape}")
    return np.require(array, np.float32, ["C", "A"])
