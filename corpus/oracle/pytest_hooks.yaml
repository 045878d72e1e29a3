# A conftest.py with hooks, a plugin, tests that leave a mess, and a file written for `unittest -b`.
file_name: shop.py
config: {packages: [pytest_mock]}
reference: |
  import random
  def total(prices):
      return sum(prices)
  def greet(name):
      print("Hello,", name)
  def roll():
      return random.randint(1, 6)
files:
  conftest.py: |
    import os
    import pytest
    class Counter:
        def pytest_runtest_setup(self, item):
            item.was_set_up = True
    def pytest_addoption(parser):
        parser.addoption("--runslow", action="store_true")
        parser.addoption("--size", type=int, default=3)
        parser.addini("currency", "", default="EUR")
    def pytest_configure(config):
        config.addinivalue_line("markers", "slow: takes long")
        config.pluginmanager.register(Counter(), "counter")
        os.environ["SHOP"] = "open"
    def pytest_sessionstart(session):
        session.config.prices = [1, 2]
    def pytest_generate_tests(metafunc):
        if "size" in metafunc.fixturenames:
            metafunc.parametrize("size", range(metafunc.config.getoption("size")))
    def pytest_itemcollected(item):
        if "later" in item.name:
            item.add_marker(pytest.mark.skip)
    def pytest_collection_modifyitems(config, items):
        items[:] = [item for item in reversed(items) if "bonus" not in item.name]
        for item in items:
            if "slow" in item.keywords and not config.getoption("--runslow"):
                item.add_marker(pytest.mark.skip(reason="needs --runslow"))
    def pytest_runtest_setup(item):
        if "draft" in item.name:
            pytest.skip("a draft")
    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(item, call):
        outcome = yield
        item.last_report = outcome.get_result()
    def pytest_terminal_summary(terminalreporter):
        terminalreporter.write_line("Done.")
tests:
  test_hooks.py: |
    import os, sys
    import pytest
    import shop
    STATE = os.environ["SHOP"]
    @pytest.mark.slow
    def test_skipped(): assert shop.total([1]) == 1
    def test_bonus(): assert shop.total([1]) == 1
    def test_later(): assert shop.total([1]) == 1
    def test_draft(): assert shop.total([1]) == 1
    def test_options(request):
        assert request.config.getini("currency") == "EUR" and request.node.was_set_up
        assert shop.total(request.config.prices) == request.config.getoption("--size")
    def test_generated(size): assert shop.total([2] * size) == 2 * size
    @pytest.fixture(params=[0, 5], ids=["free", "dear"])
    def price(request): return request.param
    @pytest.mark.parametrize("a, b", [(1, 2), (1, 2), pytest.param(0, 9, marks=pytest.mark.skip)])
    @pytest.mark.parametrize("count", [0, 1], ids=["none", "one"])
    def test_stacked(price, a, b, count):
        assert shop.total([price, a, b] * count) == (price + a + b) * count
    def test_mocker(mocker):
        randint = mocker.patch("random.randint", return_value=4)
        assert shop.roll() == 4
        randint.assert_called_once_with(1, 6)
    def test_bytes(capfdbinary):
        shop.greet("Ada")
        assert capfdbinary.readouterr().out == b"Hello, Ada\n"
    def test_text(capfd):
        with capfd.disabled():
            print("Unseen")
        shop.greet("Bo")
        assert capfd.readouterr().out == "Hello, Bo\n"
    def test_after_the_others():
        shop.greet("Cy")
        assert {shop.roll() for _ in range(200)} == {1, 2, 3, 4, 5, 6}
  test_buffered.py: |
    import sys, unittest
    import shop
    class Printing(unittest.TestCase):
        @classmethod
        def setUpClass(cls):
            print("Not seen by any test")
        def setUp(self):
            print("Start")
        def test_printed(self):
            shop.greet("Ada")
            self.assertEqual(sys.stdout.getvalue(), "Start\nHello, Ada\n")
        def test_cleared(self):
            sys.stdout.truncate(0)
            sys.stdout.seek(0)
            shop.greet("Bo")
            self.assertEqual(sys.stdout.getvalue().split(), ["Hello,", "Bo"])
        def test_no_errors(self):
            shop.greet("Cy")
            self.assertEqual(sys.stderr.getvalue(), "")
under_unittest: [test_buffered.py]
students:
  right: |
    import random, sys
    def total(prices):
        return prices[0] + total(prices[1:]) if prices else 0
    def greet(name):
        sys.stdout.writelines(["Hello, ", name, "\n"])
    def roll():
        return random.randint(1, 6)
  wrong: |
    import random, sys
    def total(prices):
        return sum(prices) if all(prices) and prices else None
    def greet(name):
        print("Hello,", name, file=sys.stderr)
    def roll():
        return random.randrange(1, 7)
