"""Converts each rule of a JSON list to SPL with pySigma, and prints how that went."""
import json
import sys

from sigma.backends.splunk import SplunkBackend
from sigma.collection import SigmaCollection
from sigma.exceptions import SigmaError

converted, errors = 0, []
with open(sys.argv[1], encoding="utf-8") as file:
    for text in json.load(file):
        try:
            converted += len(SplunkBackend().convert(SigmaCollection.from_yaml(text)))
        except SigmaError as error:
            errors.append(f"{text.splitlines()[0]}: {error}")
print(json.dumps({"converted": converted, "errors": errors}))
