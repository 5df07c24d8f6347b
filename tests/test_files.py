import errno
import os

import pytest

from ggg_tui.common.errors import InputError
from ggg_tui.data import files
from ggg_tui.data.paths import typed_path


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize("before", ["", "mine"])
def test_a_new_file_never_replaces_one(tmp_path, before):
    (tmp_path / "a.md").write_text(before)
    with pytest.raises(files.NameTakenError):
        files.create(tmp_path / "a.md", "new")
    assert files.create_numbered(tmp_path / "a.md", b"new").name == "a-2.md"
    assert contents(tmp_path) == {"a.md": before, "a-2.md": "new"}


@pytest.mark.parametrize("failing", ["fsync", "replace"])
@pytest.mark.parametrize("write", [files.create, files.create_numbered, files.replace])
def test_a_failed_write_leaves_nothing_behind(tmp_path, monkeypatch, write, failing):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "old.md").write_text("mine")
    monkeypatch.setattr(os, failing, fail)
    with pytest.raises(files.WriteError, match="No space left"):
        write(tmp_path / ("old.md" if write is files.replace else "new.md"), "new")
    assert contents(tmp_path) == {"old.md": "mine"}


def test_a_read_only_file_is_replaced_only_when_that_is_asked_for(tmp_path):
    path = tmp_path / "a.toml"
    path.write_text("mine")
    path.chmod(0o444)
    with pytest.raises(files.WriteError, match="read-only"):
        files.replace(path, "new")
    assert contents(tmp_path) == {"a.toml": "mine"}
    files.replace(path, "new", even_read_only=True)
    assert contents(tmp_path) == {"a.toml": "new"}
    assert files.is_read_only(path)


def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(files.WriteError, match="not an ordinary file"):
        files.replace(tmp_path / "pipe", "new")
    assert (tmp_path / "pipe").is_fifo()


def test_a_rename_loses_no_other_file(tmp_path):
    (tmp_path / "a").write_text("first")
    (tmp_path / "b").write_text("second")
    with pytest.raises(files.NameTakenError):
        files.rename(tmp_path / "a", tmp_path / "b")
    files.rename(tmp_path / "a", tmp_path / "A")
    assert contents(tmp_path) == {"A": "first", "b": "second"}


def test_a_rename_changes_the_case_on_a_disk_that_ignores_it(tmp_path):
    class Caseless(type(tmp_path)):
        def stat(self, **_):
            return os.stat(tmp_path / self.name.lower())  # noqa: PTH116

        def exists(self):
            return (tmp_path / self.name.lower()).exists()

        def touch(self, **options):
            (tmp_path / self.name.lower()).touch(**options)

    (tmp_path / "gate").write_text("mine")
    files.rename(Caseless(tmp_path / "gate"), Caseless(tmp_path / "Gate"))
    assert contents(tmp_path) == {"Gate": "mine"}


@pytest.mark.parametrize(
    ("name", "stem"),
    [("CON", "con_"), ("Nul!", "nul_"), ("Com1", "com1_"), ("Con Man", "con-man")],
)
def test_no_file_is_named_for_a_windows_device(name, stem):
    assert files.stem_for(name) == stem


@pytest.mark.parametrize("typed", ["con", "AUX.md", "lpt1.old"])
def test_a_typed_device_name_is_refused(tmp_path, typed):
    with pytest.raises(InputError, match="device's name"):
        files.chosen_path(typed, tmp_path / "unit.md")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"/My\ Saves/gate\ \(2\).jsonl", "/My Saves/gate (2).jsonl"),
        (r"'/Ann'\''s saves/gate.jsonl'", "/Ann's saves/gate.jsonl"),
        ('"/My Saves/gate.jsonl"', "/My Saves/gate.jsonl"),
        ("/Ann's and Bo's/gate.jsonl", "/Ann's and Bo's/gate.jsonl"),
    ],
)
def test_a_dropped_path_means_its_file(typed, meant):
    assert str(typed_path(typed)) == meant


def test_a_backslash_that_is_in_the_name_is_kept(tmp_path):
    path = tmp_path / r"a\b"
    path.touch()
    assert typed_path(str(path)) == path
