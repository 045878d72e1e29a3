"""Each LMS's download of one invented class.

Ada is right, Zoë earns half and is late, Bo hands in a PDF, and Cy hands in nothing.
"""

import json

from tests.support import CONSTANT, DIAGONALS, RIGHT, SEARCH, zipped

HELPED = "from helper import search\ndef find(b, w):\n    return search(b, w)\n"
NOTEBOOK = json.dumps(
    {
        "cells": [
            {"cell_type": "markdown", "source": ["# Not code: at all"]},
            {"cell_type": "code", "source": ["%matplotlib inline\n", "!pip install x\n", "find?"]},
            {"cell_type": "code", "source": "%%bash\nls -l /"},
            {"cell_type": "code", "source": ["%%time\n", *DIAGONALS.splitlines(True)]},
        ]
    }
)
UUID = "0f8fad5b-d9cb-469f-a165-70867728950e"
MOODLE = {
    "Ada Quill_701_assignsubmission_file/hw/boggle.py": RIGHT,
    "Ada Quill_701_assignsubmission_onlinetext/onlinetext.html": "<p>Hello</p>",
    "Zoë Ørsted_702_assignsubmission_file_/hw.ipynb": NOTEBOOK,
    "Bo Marsh_703_assignsubmission_file_essay.pdf": "%PDF",
}
METADATA = """---
submission_5001:
  :submitters:
  - :name: Ada Quill
    :sid: '00417'
    :email: aquill@example.edu
  :created_at: 2026-03-03 04:41:07.123456000 Z
  :history:
  - :id: 5009
    :submitters: []
    :created_at: 2026-03-09 00:00:00.000000000 Z
...
submission_5002:
  :submitters:
  - :name: Zoë Ørsted
    :sid: 00418
  :created_at: 2026-03-03 05:05:00.000000000 Z
  :history:
  - :id: 5000
    :created_at: 2026-03-01 00:00:00.000000000 Z
submission_5003:
  :submitters:
  - :name: Bo Marsh
    :email: bmarsh@example.edu
  :created_at: 2026-03-01 00:00:00.000000000 Z
"""
DOWNLOADS = {
    "canvas": {
        "quillada_4101_90001_boggle.py": CONSTANT,
        "quillada_4101_90007_boggle-2.py": HELPED,
        f"quillada_4101_90008_helper-{UUID}.py": SEARCH,
        "ørstedzoë_LATE_4102_90002_hw 1.zip": zipped(
            {"hw/x.py": DIAGONALS, "__MACOSX/hw/._x.py": "\0"}
        ),
        "marshbo_4103_90003_essay.pdf": "%PDF",
    },
    "moodle": MOODLE,
    "moodle-german": MOODLE,
    "blackboard": {
        "HW_1_a_quill_attempt_2026-03-02-23-41-07.txt": "Name: Ada Quill (a_quill)\nFiles:",
        "HW_1_a_quill_attempt_2026-03-02-23-41-07_my_hw.py": RIGHT,
        "HW_1_zorsted_attempt_2026-03-01-10-00-00_hw.py": RIGHT,
        "HW_1_zorsted_attempt_2026-03-03-00-05-00_hw.py": DIAGONALS,
        "HW_1_bmarsh_attempt_2026-03-01-10-02-00_essay.pdf": "%PDF",
    },
    "brightspace": {
        "index.html": "<html>",
        "20311-8842 - Ada Quill - Mar 2, 2026 120 AM - hw.py": CONSTANT,
        "20311-8842 - Ada Quill - Mar 2, 2026 1005 AM - hw.py": RIGHT,
        "20312-8842 - Zoë Ørsted - Mar 2, 2026 941 PM/hw.py": RIGHT,
        "20312-8842 - Zoë Ørsted - Mar 3, 2026 1205 AM/hw.py": DIAGONALS,
        "20313-8842 - Bo Marsh - Feb 28, 2026 105 AM - essay.pdf": "%PDF",
    },
    "gradescope": {
        "assignment_77_export/submission_metadata.yml": METADATA,
        "assignment_77_export/submission_5001/boggle.py": RIGHT,
        "assignment_77_export/submission_5002/boggle.py": DIAGONALS,
        "assignment_77_export/submission_5003/essay.pdf": "%PDF",
    },
}
