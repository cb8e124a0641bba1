"""Pages a whole collection with OASIS's client, and prints the ids of its objects."""
import json
import sys

from taxii2client.v21 import Server, as_pages

url, key = sys.argv[1:]
collection = Server(url, user="key", password=key).default.collections[0]
pages = as_pages(collection.get_objects, per_request=100)
print(json.dumps([one["id"] for page in pages for one in page.get("objects", [])]))
