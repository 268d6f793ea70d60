"""When things go wrong, nothing is lost and the user gets one clear line."""

import csv
import os
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from sudoku.cli import console
from sudoku.cli.tally import Tally
from tests.command import PATIENCE, objects, started, sudoku
from tests.samples import EMPTY, PUZZLE, SOLUTION, changed

resource = pytest.importorskip("resource", reason="these tests need POSIX signals, pipes and limits")
EARLIER = "earlier results\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in.txt").write_text(f"{PUZZLE}\n" * 30_000)
    (tmp_path / "out.txt").write_text(EARLIER)
    sudoku("solve", PUZZLE)  # so that no test limits or interrupts the compiler
    return tmp_path


def untouched(folder):
    return (folder / "out.txt").read_text() == EARLIER and {p.name for p in folder.iterdir()} == {"in.txt", "out.txt"}


def fails_with(done, cause):
    return done.returncode == 2 and len(done.stderr.splitlines()) == 1 and cause in done.stderr


def test_output_replaces_a_file_and_keeps_its_mode_and_links(folder):
    (folder / "out.txt").chmod(0o640)
    (folder / "link").symlink_to("out.txt")
    assert sudoku("batch", folder / "in.txt", "-o", folder / "link").stdout == ""
    assert (folder / "out.txt").read_text() == f"{SOLUTION}\n" * 30_000
    assert (folder / "out.txt").stat().st_mode & 0o777 == 0o640
    assert (folder / "link").is_symlink()


def test_an_error_leaves_the_earlier_file(folder):
    assert fails_with(
        sudoku("batch", folder / "in.txt", "gone.txt", "-o", folder / "out.txt"), "gone.txt: No such file"
    )
    assert untouched(folder)


def test_a_full_disk_leaves_the_earlier_file(folder):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    assert fails_with(sudoku("batch", folder / "in.txt", "-o", folder / "out.txt", preexec_fn=limit), "cannot write")
    assert untouched(folder)


def interruptible():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_the_earlier_file(folder, number):
    with started("batch", "-o", folder / "out.txt", preexec_fn=interruptible) as process:
        print(PUZZLE, file=process.stdin, flush=True)
        while process.poll() is None and not any(path.stat().st_size for path in folder.glob(".*")):
            time.sleep(0.01)
        process.send_signal(number)
        assert (process.wait(PATIENCE), process.stderr.read()) == (128 + number, "")
    assert untouched(folder)


@pytest.mark.parametrize("arguments", [["count", "--limit", 0], ["solve", "--all", EMPTY], ["generate", "-n", 10**9]])
def test_ctrl_c_ends_work_that_would_never_end(arguments):
    with started(*arguments, preexec_fn=interruptible) as process:
        if "count" in arguments:
            print(PUZZLE, file=process.stdin, flush=True)
        assert process.stdout.readline()
        print(EMPTY, file=process.stdin, flush=True)
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        assert (process.wait(PATIENCE), process.stderr.read()) == (130, "")


def test_an_input_is_never_overwritten(folder):
    os.link(folder / "in.txt", folder / "same.txt")
    assert fails_with(sudoku("batch", folder / "in.txt", "-o", folder / "same.txt"), "also an input")
    with (folder / "in.txt").open("a") as file:
        assert fails_with(sudoku("batch", folder / "in.txt", stdout=file), "also an input")
    with (folder / "in.txt").open() as file, started("batch", "-o", folder / "in.txt", stdin=file) as process:
        assert process.wait(PATIENCE) == 2
    assert (folder / "in.txt").read_text() == f"{PUZZLE}\n" * 30_000


def test_output_to_dev_stdout_and_a_named_pipe(folder):
    assert sudoku("batch", "-o", "/dev/stdout", stdin=PUZZLE).stdout == SOLUTION + "\n"
    with (folder / "out.txt").open("a") as file:
        sudoku("batch", "-o", "/dev/stdout", stdin=PUZZLE, stdout=file)
    assert (folder / "out.txt").read_text() == EARLIER + SOLUTION + "\n"
    os.mkfifo(folder / "pipe")
    with ThreadPoolExecutor() as pool:
        received = pool.submit((folder / "pipe").read_text)
        sudoku("batch", "-o", folder / "pipe", stdin=PUZZLE)
        assert received.result() == SOLUTION + "\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "puzzle.txt"], "puzzle.txt: No such file"),
        (["validate", "data/2025"], "data/2025: No such file"),
        (["batch", "puzzles"], "puzzles: this is a folder with no Parquet parts"),
        (["batch", "README.md/x"], "Not a directory"),
        (["count"], "empty"),
        (["batch", "pyproject.toml"], "no puzzle found"),
        (["rate", "/dev/zero"], "binary"),
        (["batch", "puzzles/easy.txt", "-o", "nowhere/out.txt"], "cannot write nowhere/out.txt"),
        (["batch", "puzzles/easy.txt", "-o", "puzzles"], "cannot write puzzles"),
    ],
)
def test_a_bad_input_or_output_gets_one_line(arguments, cause):
    assert fails_with(sudoku(*arguments), cause)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize(
    "arguments",
    [["solve", PUZZLE], ["batch", "puzzles/easy.txt"], ["batch", "puzzles/easy.txt", "-f", "xlsx"], ["--help"]],
)
def test_a_failed_write_gets_one_line(arguments):
    with open("/dev/full", "w") as full:
        assert fails_with(sudoku(*arguments, stdout=full), "No space left")


def test_a_missing_file_does_not_cost_the_others():
    done = sudoku("batch", "gone.txt", "-", stdin=PUZZLE)
    assert (done.returncode, done.stdout) == (2, SOLUTION + "\n")


def test_a_line_without_end_is_refused_in_bounded_memory():
    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (400 << 20, 400 << 20))

    with started("batch", preexec_fn=limit, text=False, bufsize=0) as process:
        with pytest.raises(BrokenPipeError):
            for _ in range(1000):
                process.stdin.write(b"1" * (1 << 20))
        assert (process.wait(PATIENCE), b"limit" in process.stderr.read()) == (2, True)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_closed_pipe_ends_the_run_silently(folder, jobs):
    with started("batch", folder / "in.txt", "-j", jobs) as process:
        assert process.stdout.readline() == SOLUTION + "\n"
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (128 + signal.SIGPIPE, "")


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_line_is_answered_while_the_pipe_stays_open(jobs):
    with ThreadPoolExecutor() as pool, started("batch", "-", "-j", jobs) as process:
        try:
            for line, answer in [(PUZZLE, SOLUTION), (PUZZLE[:50], "malformed")] * 120:
                print(line, file=process.stdin, flush=True)
                assert pool.submit(process.stdout.readline).result(PATIENCE) == answer + "\n"
        finally:
            process.kill()


def test_echoed_text_stays_text(tmp_path):
    name = "=cmd\x1b[31m[bold]\udcff.txt"
    (tmp_path / name).write_text(changed(PUZZLE, r1c2="\x1b") + "\n" + PUZZLE)
    done = sudoku("batch", name, "gone\x1b]0;x\a.txt", "-f", "csv", cwd=tmp_path)
    assert all(line.isprintable() for line in (done.stdout + done.stderr).split("\n"))
    assert "[bold]" in done.stderr
    assert [row["file"][:5] for row in csv.DictReader(done.stdout.splitlines())] == ["'=cmd"] * 2
    assert objects("batch", name, cwd=tmp_path)[1]["file"] == name


def test_progress_shows_on_a_terminal_once_a_run_is_long(monkeypatch, capsys):
    tally = Tally(lambda: 0.25, quiet=False)
    tally.counts["unique"], tally.started = 5000, -1000
    tally.show_progress()
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(os, "isatty", lambda _: True)
    tally.show_progress()
    console.say("done")
    assert re.fullmatch(r"\r 25%  5,000 puzzles [^\x1b]*\r +\rdone\n", capsys.readouterr().err)


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="needs root")
def test_root_leaves_a_file_with_its_owner(folder):
    os.chown(folder / "out.txt", 1234, 4321)
    sudoku("batch", "-o", folder / "out.txt", stdin=PUZZLE)
    found = (folder / "out.txt").stat()
    assert (found.st_uid, found.st_gid, found.st_size) == (1234, 4321, 82)
