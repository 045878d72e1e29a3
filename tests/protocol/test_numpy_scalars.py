"""NumPy's scalars travel as the Python values that they stand for."""

import numpy
import pytest

from grader.protocol import values


@pytest.mark.parametrize("code", "?bhilqBHILQefdgFDG")
def test_a_scalar_is_its_plain_value(code):
    dtype = numpy.dtype(code)
    plain = {"b": True, "i": 1, "u": 1, "f": 1.0, "c": 1 + 0j}[dtype.kind]
    scalar = dtype.type(1)
    assert values.encode(scalar) == values.encode(plain)
    assert values.encode((scalar, {scalar: 0})) == values.encode((plain, {plain: 0}))
