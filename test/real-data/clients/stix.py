"""Prints the errors that OASIS's validator finds in a bundle."""
import json
import sys

from stix2validator import validate_file

result = validate_file(sys.argv[1])
errors = [str(error) for one in result.object_results for error in one.errors]
print(json.dumps(errors + ([str(result.fatal.error)] if result.fatal else [])))
