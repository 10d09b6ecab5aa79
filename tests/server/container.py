"""Stands in for a Docker engine, by reading the project's own files."""

import json
import os
import re
import shutil
import subprocess

import yaml
from django.conf import settings

ROOT = settings.BASE_DIR


def listed_versions():
    return re.findall(r"^([\w-]+)==(\S+)", (ROOT / "tested-versions.txt").read_text(), re.MULTILINE)


def service():
    return yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]["tableside"]


def filled_in(text, **variables):
    """Fill in a value of compose.yaml, whose variables are written as the shell's are."""
    done = subprocess.run(["/bin/sh", "-c", f'echo "{text}"'], env=variables, capture_output=True, text=True)
    if done.returncode:
        raise LookupError(done.stderr)
    return done.stdout.strip()


def composed_environment(**variables):
    return {name: filled_in(value, **variables) for name, value in service()["environment"].items()}


def instructions():
    lines = (ROOT / "Dockerfile").read_text().replace("\\\n", "").splitlines()
    return [tuple(line.split(" ", 1)) for line in lines if line and not line.startswith("#")]


class Image:
    """The Dockerfile, with its folders under `folder`, the test's own user, and `port` on loopback."""

    def __init__(self, folder, port):
        self.folder, self.port = folder, port
        written = dict(instructions())
        local = {
            written["WORKDIR"]: f"{folder}{written['WORKDIR']}",
            written["VOLUME"]: f"{folder}{written['VOLUME']}",
            written["USER"]: f"{os.getuid()}:{os.getgid()}",
            written["EXPOSE"]: str(port),
            "0.0.0.0": "127.0.0.1",
        }
        pattern = re.compile("|".join(map(re.escape, local)))
        self.steps = [
            (name, pattern.sub(lambda found: local[found[0]], text)) for name, text in instructions()
        ]
        last = dict(self.steps)
        self.env = dict(pair.split("=") for pair in last["ENV"].split())
        self.command = json.loads(last["ENTRYPOINT"]) + json.loads(last["CMD"])
        self.health_check = json.loads(last["HEALTHCHECK"].partition(" CMD ")[2])

    def build(self, env):
        workdir = None
        for name, text in self.steps:
            if name == "WORKDIR":
                workdir = self.folder / text
                workdir.mkdir()
            elif name == "COPY":
                assert text == ". ."
                copy_context(workdir)
            elif name == "RUN":
                done = subprocess.run(text, shell=True, cwd=workdir, env=env, capture_output=True, text=True)
                assert done.returncode == 0, done.stderr
            else:
                assert name in {"FROM", "USER", "ENV", "VOLUME", "EXPOSE", "HEALTHCHECK", "ENTRYPOINT", "CMD"}
        return workdir


def copy_context(target):
    """Copy what .dockerignore lets through."""
    for name in re.findall(r"^!(.+)$", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, target / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, target / name)
