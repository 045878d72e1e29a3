from pathlib import Path

import pytest
from stock import Stock, parse_line


@pytest.fixture
def shop():
    shop = Stock()
    shop.add("tea", 3)
    return shop


@pytest.mark.parametrize("line", ["tea,4", " tea , 4 "])
def test_parse_line(line):
    assert parse_line(line) == ("tea", 4)


def test_selling_the_last_one(shop):
    """All that is in stock may be sold."""
    shop.sell("tea", 3)
    assert shop.counts["tea"] == 0


def test_selling_too_many(shop):
    with pytest.raises(ValueError):
        shop.sell("tea", 4)


def test_delivery(shop):
    for line in (Path(__file__).parent / "delivery.txt").read_text().splitlines():
        shop.add(*parse_line(line))
    assert shop.counts == {"tea": 9, "rice": 10}


@pytest.mark.skip(reason="next week")
def test_returns(shop):
    shop.take_back("tea", 1)
