"""Recoded source is held to what plain Python makes of it."""

import pytest

from grader.common import decoding, rewriting, text

CODE = "BMI = 1\nword = 'café €'\n"
SAVED = {
    "utf-8": CODE.encode(),
    "bom": CODE.encode("utf-8-sig"),
    "padded": CODE.encode() + b"\x1a\0\0",
    "utf-16": CODE.encode("utf-16"),
    "utf-16-be": (text.BOM + CODE).encode("utf-16-be"),
    "unmarked": CODE.encode("utf-16-le"),
    "windows": f"# Windows\n{CODE}".replace("\n", "\r\n").encode("cp1252"),
    "declared": f"#!/bin/python\n# -*- coding: mac_roman -*-\n{CODE}".encode("mac_roman"),
    "says utf-8": f"# coding: utf-8\n{CODE}".encode("cp1252"),
    "says utf-16": f"# coding: utf-16\n{CODE}".encode(),
    "says cp1252": f"# coding: cp1252\n{CODE}".encode("utf-16"),
    "says nonsense": f"# coding: nonsense\n{CODE}".encode(),
}


def word(source):
    names = {}
    exec(compile(source, "a.py", "exec"), names)
    return names["word"]


@pytest.mark.parametrize("name", SAVED)
def test_python_and_the_worker_read_recoded_source_rightly(name):
    recoded = decoding.utf8_source(SAVED[name])
    assert word(recoded) == word(text.decode(recoded)) == "café €"


@pytest.mark.parametrize("name", SAVED)
def test_an_edit_changes_only_its_own_bytes(name):
    edited = text.decode(decoding.utf8_source(SAVED[name])).replace("= 1", "= 2")
    pairs = zip(SAVED[name], rewriting.rewritten(SAVED[name], edited), strict=True)
    assert [pair for pair in pairs if pair[0] != pair[1]] == [tuple(b"12")]


def test_a_file_becomes_utf8_if_its_encoding_lacks_a_new_letter():
    edited = text.decode(decoding.utf8_source(SAVED["declared"])).replace("café", "李")
    assert word(rewriting.rewritten(SAVED["declared"], edited)) == "李 €"


def test_an_ascii_file_is_added_to_in_utf8():
    assert decoding.encoding_of(b"cases:\n  - call: f(1)\n") == "utf-8"
