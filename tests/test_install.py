"""The package as a host gets it: installed away from the checkout, and with nothing but its own files."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

CHECKOUT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
SOURCES = ("bot", "engine", "migrations", "pyproject.toml", "README.md", "LICENSE", ".gitignore")
RACE = """\
rules = "footrace"
goal = 60
runners = [
    { name = "Wren", level = 4, athletics = 11, endurance = 9, acrobatics = 7, push_within = 30 },
    { name = "林", level = 4, athletics = 9, endurance = 9, acrobatics = 7, push_within = 0 },
]
"""
USE_BUNDLED_FILES = """\
import json, pathlib
import bot.app
from bot.board.pictures import draw_track
from bot.sheets.party import read_party, templates
from engine.racefile import read_race
print(json.dumps({
    "from": bot.app.__file__,
    "picture": draw_track(read_race(pathlib.Path("race.toml").read_bytes())).png[1:4].decode(),
    "parties": [bool(read_party(each.decode("utf-8-sig")).characters) for each in templates().values()],
}))
"""


@pytest.fixture
def run(tmp_path):
    """Runs a command in a folder that holds only race.toml, with no token and a database of its own."""
    home = tmp_path / "home"
    home.mkdir()
    (home / "race.toml").write_text(RACE, encoding="utf-8")
    database = f"sqlite:///{tmp_path / 'new.sqlite3'}"
    settings = {**os.environ, "PYTHONPATH": "", "DISCORD_TOKEN": "", "DATABASE_URL": database}

    def run(*command, status=0, cwd=home):
        done = subprocess.run(command, cwd=cwd, env=settings, capture_output=True, encoding="utf-8")
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


def wheel(run, folder):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=CHECKOUT)
    return next(folder.glob("*.whl"))


def git_url(run, folder):
    """A repository of the files as they are now, committed or not."""
    if not shutil.which("git"):
        pytest.skip("git is not on PATH")
    git = ("git", f"--git-dir={folder}", "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    run("git", "init", "--bare", folder)
    run(*git, "--work-tree=.", "add", *SOURCES, cwd=CHECKOUT)
    run(*git, "--work-tree=.", "commit", "--no-verify", "--no-gpg-sign", "-m", "Snapshot", cwd=CHECKOUT)
    return f"git+{folder.as_uri()}"


def install(run, source, folder):
    """Into a new environment that borrows this one's libraries, but not its link to the checkout."""
    venv.create(folder)
    paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    scripts = Path(paths["scripts"])
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed", "--no-cache-dir")
    run(scripts / "python", "-m", "pip", "install", "--no-compile", *offline, source)
    return scripts


@pytest.mark.parametrize("source", [wheel, git_url])
def test_once_installed_it_migrates_a_new_database_and_runs_and_draws_a_race(source, run, tmp_path):
    scripts = install(run, source(run, tmp_path / "source"), tmp_path / "environment")

    checkup = run(scripts / "homestretch", "doctor", status=1).stdout  # 1 for want of a token
    assert "Migrations: up to date" in checkup
    assert b"CREATE TABLE races" in (tmp_path / "new.sqlite3").read_bytes()

    result = json.loads(run(scripts / "homestretch", "play", "race.toml", "--seed", "1", "--json").stdout)
    assert sorted(name for place in result["places"] for name in place) == ["Wren", "林"]

    used = json.loads(run(scripts / "python", "-c", USE_BUNDLED_FILES).stdout)
    assert Path(used.pop("from")).is_relative_to(tmp_path / "environment")
    assert used == {"picture": "PNG", "parties": [True, True]}


def test_play_runs_without_importing_discord_or_the_database(run):
    script = "from bot.cli import main; main()"
    done = run(sys.executable, "-X", "importtime", "-c", script, "play", "race.toml")
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert "1st" in done.stdout
    assert "engine" in imported
    assert not imported & {"discord", "simcord", "sqlalchemy"}


def test_without_its_extra_the_practice_table_says_how_to_install_it(run):
    script = "import sys; sys.modules['simcord'] = None; from bot.cli import main; main()"
    refusal = run(sys.executable, "-c", script, "demo", "--no-browser", status=2).stderr
    assert 'pip install -c constraints.txt ".[demo]"' in refusal
    assert "Traceback" not in refusal


def test_every_requirement_is_pinned_to_a_version_that_it_allows():
    lines = (CHECKOUT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    versions = {}
    for pin in pins:  # some differ from one Python to the next
        versions.setdefault(canonicalize_name(pin.name), []).append(str(pin.specifier).removeprefix("=="))
    assert not any(pin.url for pin in pins)
    extras = [line for extra in PROJECT["optional-dependencies"].values() for line in extra]
    for needed in map(Requirement, PROJECT["dependencies"] + extras):
        if needed.name != PROJECT["name"]:
            pinned = versions.get(canonicalize_name(needed.name))
            assert pinned and all(each in needed.specifier for each in pinned), f"{needed}: run `make pins`"


@pytest.mark.skipif(not shutil.which("make") or os.name != "posix", reason="needs make and a POSIX shell")
@pytest.mark.parametrize("token", ["", "made.up.token"])
def test_make_run_installs_the_practice_table_only_without_a_token(tmp_path, token):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(CHECKOUT / name, tmp_path)
    scripts = tmp_path / ".venv/bin"
    scripts.mkdir(parents=True)
    for name, body in {"pip": "", "homestretch": "echo started", "python": f'{sys.executable} "$@"'}.items():
        (scripts / name).write_text(f"#!/bin/sh\n{body}\n")
        (scripts / name).chmod(0o755)
    settings = os.environ | {"DISCORD_TOKEN": token, "PYTHONPATH": str(CHECKOUT)}
    command = ["make", "--no-print-directory", "run", "INSTALL=echo pip install"]
    said = subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, text=True).stdout
    installed = [line.split()[-1] for line in said.splitlines() if line.startswith("pip install")]
    assert installed == (["."] if token else [".", ".[demo]"])
    assert said.endswith("started\n")
