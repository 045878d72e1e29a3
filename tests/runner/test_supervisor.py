"""How time is shared and charged, with a fake clock and a fake child."""

import random

import pytest

from grader.common.errors import GraderFault
from grader.common.notes import Note, note
from grader.protocol.budget import Budget
from grader.protocol.job import Ending, Job, Limits
from grader.protocol.kinds import Running
from grader.protocol.request import Request
from grader.runner.attempt import Attempt, reply_allowance
from grader.runner.supervisor import Supervisor

RETURNED = '{"ending": "returned", "observations": [{"value": "1"}]}'
FOREVER = 1e9


class Machine:
    """Each input says what its case does, such as "work 0.5". Time passes only in `read`."""

    def __init__(self, top_level="work 0"):
        self.now, self.top_level, self.launched = 0.0, top_level, []

    def clock(self):
        return self.now

    def launch(self, data):
        request = Request.decode(data)
        inputs = request.inputs
        self.launched.append(inputs)
        script = [("work 0", "ready {}"), ("work 0", 'source {"file": "a.py"}')]
        script.append(("work 0", 'statement {"file": "a.py", "line": 7, "column": 0}'))
        script.append(("work 0" if request.skipped else self.top_level, "loading {}"))
        once = round(float(self.top_level.split()[1]) * 1e6)
        owed = 0 if request.is_first else once
        affordable = 0 < once / 1e6 * len(inputs) <= request.reload_seconds
        for index, act in enumerate(inputs):
            if affordable or owed:
                report = f'reloaded {{"microseconds": {owed + (once if affordable else 0)}}}'
                script.append(("work 0", "reloading {}"))
                script.append((self.top_level if affordable else "work 0", report))
                owed = 0
            script.append((act, f"{index} {RETURNED}"))
        return FakeChild(self, script)


class FakeChild:
    def __init__(self, machine, script):
        self.machine, self.script = machine, script
        self.cpu, self.spent, self.act = 0.0, 0.0, "work"

    def read(self, seconds):
        data = ""
        while self.script:
            self.act, needed = self.script[0][0].split()
            if self.act == "die":
                break
            passed = min(seconds, float(needed) - self.spent)
            self.machine.now += passed
            if self.act == "work":
                self.cpu += passed
            if passed == seconds:
                self.spent += passed
                return data.encode(), False
            seconds, self.spent = seconds - passed, 0.0
            line = self.script.pop(0)[1]
            data += "junk\n" if self.act == "forge" else f"{line}\n"
        return data.encode(), True

    def cpu_seconds(self):
        return self.cpu

    def threads(self):
        return (500 if self.act == "threads" else 1), self.act == "sleep"

    def end(self):
        return self.cpu, note(Running.EXITED, 3)


def job(acts, hidden=0):
    return Job({}, ("f",), "a.py", tuple(acts), Limits(), hidden=hidden)


def supervise(machine, acts, hidden=0):
    return Supervisor(job(acts, hidden), machine.launch, lambda: None, machine.clock).run()


def attempt(acts, slice_seconds=1, stop=False):
    machine, request = Machine(), Request("a.py", inputs=acts, slice_seconds=slice_seconds)
    made = Attempt(request, Budget(Limits()), reply_allowance(Limits()), stop, machine.clock)
    made.run(machine.launch, lambda: None)
    return made


def endings(record):
    return [seen.ending for seen in record.transcripts]


def test_a_case_is_stopped_just_after_its_slice():
    made = attempt(["work 0", f"work {FOREVER}", "work 0"])
    assert endings(made) == [Ending.RETURNED, Ending.TIMEOUT]
    assert made.budget.total - made.budget.left == pytest.approx(1.05, abs=0.05)


def test_sleep_is_charged_at_a_lower_rate_and_queueing_for_a_core_is_free():
    assert attempt(["sleep 2"]).budget.left == pytest.approx(8 - 2 * 8 / 20, abs=0.03)
    queued = attempt(["queue 100"])
    assert (endings(queued), queued.budget.left) == ([Ending.RETURNED], 8)


def test_a_machine_that_never_runs_it_is_the_graders_fault():
    with pytest.raises(GraderFault, match="too busy"):
        attempt([f"queue {FOREVER}"])


@pytest.mark.parametrize("seed", range(150))
def test_any_submission_inside_the_limits_passes(seed):
    dice = random.Random(seed)
    top_level = dice.choice([0, 0, 0.01, 0.2, 1.5])
    left, costs = 7.9 - top_level, []
    longest = dice.choice([0.2, 1, 1.99])
    while (cost := dice.uniform(longest / 2, longest)) - 0.05 < left:
        costs.append(cost)
        left -= cost - 0.05
    costs += [dice.choice([0, 0.001, 0.049])] * dice.choice([0, 36, 300])
    dice.choice([dice.shuffle, list.sort, list.reverse, len])(costs)
    acts = [f"work {cost}" for cost in costs]
    outcome = supervise(Machine(f"work {top_level}"), acts, dice.randrange(len(acts)))
    assert set(endings(outcome)) == {Ending.RETURNED}


def test_slow_cases_past_the_limit_time_out_and_spare_the_quick_ones():
    machine = Machine()
    outcome = supervise(machine, ["work 1.5"] * 8 + ["work 0.1"] * 20)
    returned, timeout = [Ending.RETURNED], [Ending.TIMEOUT]
    assert endings(outcome) == returned * 5 + timeout * 3 + returned * 20
    assert machine.now < 14


def test_a_hang_does_not_cost_slow_cases_that_fit():
    outcome = supervise(Machine(), [f"work {FOREVER}"] + ["work 1.5"] * 3 + ["work 0"] * 36)
    assert endings(outcome) == [Ending.TIMEOUT] + [Ending.RETURNED] * 39


@pytest.mark.parametrize(
    ("act", "kind"),
    [
        ("die 0", Running.EXITED),
        ("forge 0", Running.FORGED_REPLY),
        ("threads 1", Running.TOO_MANY_THREADS),
    ],
)
def test_a_crash_costs_one_case(act, kind):
    outcome = supervise(Machine(), ["work 0", act, "work 0"])
    assert endings(outcome) == [Ending.RETURNED, Ending.CRASHED, Ending.RETURNED]
    assert outcome.transcripts[1].cause.kind is kind


def test_early_hangs_leave_time_for_the_later_cases():
    machine = Machine()
    outcome = supervise(machine, [f"work {FOREVER}"] * 50 + ["work 0.001"] * 50)
    assert endings(outcome) == [Ending.TIMEOUT] * 50 + [Ending.RETURNED] * 50
    assert machine.now < 8.5


def test_a_slow_case_gets_its_whole_limit_in_a_later_round():
    outcome = supervise(Machine(), ["work 1.8", "work 2.5"])
    assert endings(outcome) == [Ending.RETURNED, Ending.TIMEOUT]


def test_free_time_lets_many_slowish_cases_finish():
    assert set(endings(supervise(Machine(), ["work 0.04"] * 600))) == {Ending.RETURNED}


def test_an_endless_top_level_statement_is_skipped():
    outcome = supervise(Machine(f"work {FOREVER}"), ["work 0"])
    stuck = Note(Running.STUCK_STATEMENT, (), "a.py", 7, Note(Running.UNFINISHED))
    assert (outcome.loading.notes, endings(outcome)) == ((stuck,), [Ending.RETURNED])


def test_hidden_inputs_get_a_process_of_their_own():
    machine = Machine()
    supervise(machine, ["work 0", "work 0.001"], hidden=1)
    assert machine.launched == [["work 0"], ["work 0.001"]]
