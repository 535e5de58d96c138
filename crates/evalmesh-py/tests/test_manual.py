"""The examples in the manual and in the docstrings."""

import doctest
import importlib
import pkgutil

import pytest
from support import ROOT, SAMPLES

import evalmesh

MODULES = ["evalmesh", *(module.name for module in pkgutil.iter_modules(evalmesh.__path__, "evalmesh."))]


def test_the_manual(tmp_path, monkeypatch):
    (tmp_path / "samples").symlink_to(SAMPLES)
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs/python.md").read_text(encoding="utf-8").replace("```", "")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0))
    assert results.attempted
    assert not results.failed


def test_the_readme(tmp_path, monkeypatch):
    (tmp_path / "samples").symlink_to(SAMPLES)
    monkeypatch.chdir(tmp_path)
    names = {}
    exec((ROOT / "README.md").read_text(encoding="utf-8").split("```python")[1].split("```")[0], names)
    assert names["normals"].shape == (65, 65, 3)
    assert (tmp_path / "flange.glb").read_bytes().startswith(b"glTF")


@pytest.mark.parametrize("name", MODULES)
def test_docstrings(name):
    assert not doctest.testmod(importlib.import_module(name), verbose=False).failed
