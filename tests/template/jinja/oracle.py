"""Answers with what Python's Jinja2 renders.

Reads a JSON list of [template, data] on stdin. Writes a list with {"text": ...} or {"error": ...} for each.
"""
import json
import sys
import warnings

from jinja2 import Environment, StrictUndefined

warnings.simplefilter("ignore")
ENVIRONMENT = Environment(undefined=StrictUndefined)


def answer(template, data):
    try:
        return {"text": ENVIRONMENT.from_string(template).render(data)}
    except Exception as error:
        return {"error": type(error).__name__}


json.dump([answer(*case) for case in json.load(sys.stdin)], sys.stdout)
