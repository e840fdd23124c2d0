"""The command line. Commands import what is slow to load only when they run."""

import io
import os
import sys

import typer

from bot.cli import backups, demo, doctor, hosting, odds, play, sheet, verify
from engine.errors import Refusal

BAD_INPUT = 2

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(hosting.default)
for command in (hosting.run, demo.demo, doctor.doctor, play.play, odds.odds, sheet.sheet, verify.verify):
    app.command()(command)
for backup_command in (backups.backup, backups.restore, backups.move_to_postgres):
    app.command()(backup_command)


def main() -> None:
    # The odds multiply small matrices, where more threads only fight the bot for its cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    try:
        app(prog_name="homestretch")
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        sys.exit(BAD_INPUT)
