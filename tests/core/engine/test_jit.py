import os
import subprocess
import sys

import numpy as np
from numba.extending import is_jitted

from parvi.items import Items
from parvi.methods import METHODS
from parvi.run import Run
from parvi.validity.choice import choose

HEADER = "from parvi.kernels.jit import kernel\n"


def python(code, folder, **environment):
    inherited = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    command = [sys.executable, "-B", "-c", code]
    done = subprocess.run(command, cwd=folder, env=inherited | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_listing_the_methods_imports_neither_numba_nor_scipy(tmp_path):
    code = "import sys, parvi.methods; print('numba' in sys.modules, 'scipy' in sys.modules)"
    assert python(code, tmp_path) == ["False", "False"]


def test_the_cache_is_used_until_a_callee_in_another_file_changes(tmp_path):
    callee = HEADER + "@kernel(inner=True)\ndef value(): return {}\n"
    (tmp_path / "callee.py").write_text(callee.format(1))
    (tmp_path / "caller.py").write_text(HEADER + "from callee import value\n@kernel\ndef f(): return value()\n")
    code = "from caller import f; print(f(), len(f.stats.cache_hits))"
    assert python(code, tmp_path) == ["1", "0"]
    assert python(code, tmp_path) == ["1", "1"]
    (tmp_path / "callee.py").write_text(callee.format(2))
    assert python(code, tmp_path) == ["2", "0"]


def test_a_read_only_install_caches_in_the_home_folder_or_not_at_all(tmp_path):
    (tmp_path / "module.py").write_text(HEADER + "@kernel\ndef f(): return 7\n")
    # A file in the place of a folder stops even root from writing there.
    blocked = tmp_path / "__pycache__"
    blocked.touch()
    for home in (blocked, tmp_path / "home"):
        code = "from module import f; print(f())"
        assert python(code, tmp_path, HOME=str(home), XDG_CACHE_HOME=str(home)) == ["7"]
    assert list((tmp_path / "home").rglob("*.nbi"))


def test_each_kernel_is_compiled_once_whatever_the_input():
    random = np.random.default_rng(0)
    for name in METHODS.models:
        for dimensions in (1, 3, 20):
            for writeable in (True, False):
                vectors = random.normal(size=(3000, dimensions))
                vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
                vectors.flags.writeable = writeable
                items = Items(vectors, random.random(3000) if writeable else None, 1 if dimensions == 3 else None)
                choose(items, METHODS.parse(name).solve(items, range(1, 6), Run()), 2, 4, Run())
    engine = ("parvi.kernels", "parvi.methods", "parvi.validity")
    modules = [module for name, module in list(sys.modules.items()) if name.startswith(engine)]
    kernels = {value for module in modules for value in vars(module).values() if is_jitted(value)}
    # Inner kernels are small, and follow from their callers.
    kernels = {kernel for kernel in kernels if not kernel.targetoptions["no_cpython_wrapper"]}
    assert kernels
    assert {kernel: kernel.signatures for kernel in kernels if len(kernel.signatures) > 1} == {}
