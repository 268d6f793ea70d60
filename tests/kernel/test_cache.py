import errno
import os
import re
import shutil
import subprocess
import sys
import zipfile
from compileall import compile_dir
from subprocess import PIPE, STDOUT

import pytest

from sudoku import CompileError
from sudoku.kernel import cache
from tests.command import PATIENCE, on_terminal, sudoku
from tests.kernel.first_use import FILL_A_GRID, is_full_grid
from tests.samples import PUZZLE, ROOT, SOLUTION


@pytest.fixture
def compiles(tmp_path, monkeypatch):
    """An empty cache, and the list of calls to a stand-in compiler."""
    calls = []
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(
        cache, "compile_in_child", lambda _, lanes, key: calls.append(lanes) or b"code for %d lanes" % lanes
    )
    return calls


def code(lanes=8):
    return cache.machine_code("search.solve", lanes)


def test_code_is_compiled_once_for_each_width(compiles):
    assert [code(8), code(16), code(8)] == [b"code for 8 lanes", b"code for 16 lanes", b"code for 8 lanes"]
    assert compiles == [8, 16]


@pytest.mark.parametrize("spoil", [lambda b: b"", lambda b: b[:-1], lambda b: b[:-1] + b"!", lambda b: b"!" + b[1:]])
def test_a_damaged_file_is_replaced(compiles, spoil):
    code()
    (stored,) = cache.cache_folder().iterdir()
    stored.write_bytes(spoil(stored.read_bytes()))
    assert code() == code() == b"code for 8 lanes"
    assert compiles == [8, 8]


def test_a_file_under_another_name_is_not_trusted(compiles):
    code(16)
    (stored,) = cache.cache_folder().iterdir()
    stored.rename(stored.with_stem(cache.cache_key("search.solve", 8).hex()[:32]))
    assert code(8) == b"code for 8 lanes"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        *[("search.solve", path) for path in ("kernel/search/propagate.py", "kernel/lanes.py", "masks.py", "grid.py")],
        *[("logic.nets", path) for path in ("kernel/logic/nodes.py", "techniques.py", "terms.py")],
    ],
)
def test_the_key_follows_the_source(name, source, tmp_path, monkeypatch):
    before = cache.cache_key(name, 8)
    monkeypatch.setattr(cache, "PACKAGE", shutil.copytree(cache.PACKAGE, tmp_path / "sudoku"))
    assert cache.cache_key(name, 8) == before
    with (cache.PACKAGE / source).open("a") as file:
        file.write("# changed\n")
    assert cache.cache_key(name, 8) != before


@pytest.mark.parametrize("fact", ["host_features", "llvm.get_host_cpu_name", "llvmlite.__version__"])
def test_the_key_follows_the_cpu_and_compiler(fact, monkeypatch):
    before = cache.cache_key("search.solve", 8)
    monkeypatch.setattr(f"sudoku.kernel.cache.{fact}", "other" if "version" in fact else lambda: "other")
    assert cache.cache_key("search.solve", 8) != before


def test_the_first_run_tells_a_terminal_of_the_wait_and_answers(tmp_path):
    shown = on_terminal("solve", PUZZLE, "--format", "line", env={"XDG_CACHE_HOME": str(tmp_path)})
    assert re.fullmatch(f"Compiling .*\n{SOLUTION}\n", shown)


def test_first_runs_at_once_all_answer_whatever_numba_is_told(tmp_path):
    env = os.environ | {"XDG_CACHE_HOME": str(tmp_path), "NUMBA_DISABLE_JIT": "1"}
    command = [sys.executable, "-c", FILL_A_GRID]
    runs = [subprocess.Popen(command, cwd=ROOT, env=env, stdout=PIPE, stderr=STDOUT, text=True) for _ in range(2)]
    assert all(is_full_grid(run.communicate(timeout=PATIENCE)[0].strip()) for run in runs)
    assert len(list(tmp_path.glob("*/*"))) == 1


def last_line(setting_up, tmp_path, cwd=ROOT, job=FILL_A_GRID, **env):
    """What a script prints that sets something up and then uses compiled code, with an empty cache."""
    script = f"import sys; {setting_up}; {job}"
    env = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")} | env
    done = subprocess.run([sys.executable, "-c", script], cwd=cwd, env=env, capture_output=True, text=True, check=False)
    return (done.stdout + done.stderr).splitlines()[-1]


def test_what_python_prints_as_it_starts_is_not_taken_for_code(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("print('Welcome', flush=True)")
    assert is_full_grid(last_line("pass", tmp_path, PYTHONPATH=str(tmp_path)))
    assert is_full_grid(last_line("pass", tmp_path))
    assert len(list(tmp_path.glob("cache/*/*"))) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")
@pytest.mark.parametrize("name", ["blender", "python-launcher"])
def test_a_host_program_in_place_of_python_leaves_the_compiling_to_this_process(name, tmp_path):
    host = tmp_path / name
    host.write_text(f"#!/bin/sh\necho usage; touch {tmp_path}/started\n")
    host.chmod(0o755)
    assert is_full_grid(last_line(f"sys.executable = {str(host)!r}", tmp_path))
    assert (tmp_path / "started").exists() == name.startswith("python")


def test_the_solver_can_be_compiled_in_this_process(tmp_path):
    job = f"import sudoku; print(sudoku.to_string(sudoku.solve({PUZZLE!r}).solution))"
    assert last_line("sys.executable = None", tmp_path, job=job) == SOLUTION


def test_with_no_way_to_compile_the_error_is_a_sentence(tmp_path):
    last = last_line("sys.executable = None", tmp_path, NUMBA_DISABLE_JIT="1")
    assert last == "sudoku.CompileError: could not compile the solver: NUMBA_DISABLE_JIT is set"


def test_numba_s_settings_in_the_current_folder_have_no_effect(tmp_path):
    pytest.importorskip("yaml", reason="Numba reads its file of settings only with PyYAML")
    (tmp_path / ".numba_config.yaml").write_text("disable_jit: 1\n")
    assert is_full_grid(last_line("pass", tmp_path, cwd=tmp_path, PYTHONPATH=str(ROOT)))


def test_an_untried_version_of_numba_compiles_with_its_own_methods(tmp_path):
    script = f"""
import numba
from numba.core.cpu import CPUContext
from sudoku.kernel import build, cache
numba.__version__, method = "99.0.0", CPUContext.get_executable
build.spare_this_process()
assert CPUContext.get_executable is method
cache.compile_in_child = lambda *_: None
{FILL_A_GRID}
"""
    env = os.environ | {"NUMBA_OPT": "0", "XDG_CACHE_HOME": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, env=env, capture_output=True, text=True, check=False
    )
    assert is_full_grid(done.stdout.strip()), done.stderr


def test_a_ban_on_executable_memory_is_an_error_that_names_it(monkeypatch):
    def refuse():
        raise OSError(errno.EACCES, "cannot allocate executable memory")

    monkeypatch.setattr(cache.llvm, "check_jit_execution", refuse)
    with pytest.raises(CompileError, match="may not make memory executable"):
        cache.load("search.solve", 8, None)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("return seen.sise", ["Unknown attribute 'sise'", "exports.py", "line "]),
        ("return len([seen.size for _ in range(seen.size)])", ["makes a list"]),
    ],
)
def test_a_mistake_in_a_kernel_gets_a_message_that_points_to_it(line, words, tmp_path):
    folder = tmp_path / "sudoku" / "kernel" / "trial"
    shutil.copytree(ROOT / "sudoku", tmp_path / "sudoku")
    folder.mkdir()
    source = f"""
import ctypes
from sudoku.kernel.memory import Memory
UNROLL_THRESHOLD = 60
class Seen(ctypes.Structure):
    _fields_ = (("size", ctypes.c_int64),)
def size(seen):
    {line}
def signatures(lanes):
    return {{size: (Memory(Seen),)}}
"""
    (folder / "exports.py").write_text(source)
    script = "from sudoku.kernel.cache import compile_here; compile_here('trial', 8)"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=False)
    message = done.stderr.rpartition("CompileError")[2]
    assert all(word in message for word in words), message


def test_a_zipped_install_of_bytecode_alone_works(tmp_path):
    package = shutil.copytree(cache.PACKAGE, tmp_path / "source" / "sudoku", ignore=lambda *_: ["__pycache__"])
    compile_dir(package, legacy=True, quiet=1)
    with zipfile.ZipFile(tmp_path / "app.zip", "w") as archive:
        for path in package.rglob("*.pyc"):
            archive.write(path, path.relative_to(package.parent))
    script = "sys.path.insert(0, 'app.zip'); import sudoku; assert 'app.zip' in sudoku.__file__"
    assert is_full_grid(last_line(script, tmp_path, cwd=tmp_path))


def test_old_files_do_not_pile_up(compiles):
    code()
    left_by_a_killed_process = cache.cache_folder() / ".sudoku-0123456789ab.tmp"
    left_by_a_killed_process.touch()
    os.utime(left_by_a_killed_process, (0, 0))
    for lanes in range(cache.MOST_FILES + 5):
        code(lanes)
    assert not left_by_a_killed_process.exists()
    assert len(list(cache.cache_folder().iterdir())) == cache.MOST_FILES


def imported(*arguments):
    report = sudoku(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    return set(re.findall(r"\| +(numba|numpy|llvmlite|openpyxl|pyarrow|reportlab)$", report, re.MULTILINE))


def test_a_warm_solve_imports_neither_numba_nor_numpy():
    sudoku("solve", PUZZLE)
    assert imported("solve", PUZZLE) == {"llvmlite"}


@pytest.mark.parametrize("arguments", ["--help", "solve 123", "validate 123", "solve puzzles/easy.txt", "batch no.txt"])
def test_help_and_input_errors_never_load_the_compiler(arguments):
    assert imported(*arguments.split()) == set()


@pytest.mark.parametrize(
    ("triple", "cpu", "lanes", "instruction"),
    [
        ("aarch64-unknown-linux-gnu", "generic", 8, r"cm\w+\s+v\d+\.8h"),
        ("x86_64-unknown-linux-gnu", "haswell", 16, r"vpcmpeqw.*%ymm"),
        ("x86_64-unknown-linux-gnu", "skylake-avx512", 32, r"vpternlog.*%zmm"),
    ],
)
def test_the_sweep_uses_vector_instructions(triple, cpu, lanes, instruction):
    script = f"""
import llvmlite.binding as llvm
from sudoku.kernel.build import optimised_module, spare_this_process
from sudoku.kernel.search import exports, propagate
spare_this_process()
vectors = exports.signatures({lanes}, "solve")[exports.search][-1]
def sweep_once(state):
    return propagate.sweep(state, state, state, False)[0]
exports.signatures = lambda *_: {{sweep_once: (vectors,)}}
llvm.initialize_all_targets(), llvm.initialize_all_asmprinters()
machine = llvm.Target.from_triple({triple!r}).create_target_machine({cpu!r}, opt=3)
print(machine.emit_assembly(optimised_module("search.solve", {lanes}, machine)))
"""
    env = os.environ | {"NUMBA_OPT": "0"}
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, env=env, capture_output=True, text=True, check=False
    )
    assert len(re.findall(instruction, done.stdout)) >= 9, done.stderr
