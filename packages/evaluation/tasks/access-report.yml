language: python
expect: fixed
why: The parser is now a generator, which the report walks twice.
description: |
  Parse access logs lazily

  Production logs no longer fit in memory.
base:
  traffic/parse.py: |
    def requests(lines):
        rows = []
        for line in lines:
            path, status = line.split()
            rows.append((path, int(status)))
        return rows
  traffic/report.py: |
    from collections import Counter

    from traffic.parse import requests


    def report(lines):
        rows = requests(lines)
        hits = Counter(path for path, _ in rows)
        errors = sum(1 for _, status in rows if status >= 500)
        return {"hits": dict(hits), "errors": errors}
  tests/test_report.py: |
    import unittest

    from traffic.report import report


    class ReportTest(unittest.TestCase):
        def test_counts(self):
            lines = ["/ 200", "/cart 502", "/ 404"]
            self.assertEqual(report(lines), {"hits": {"/": 2, "/cart": 1}, "errors": 1})
change:
  traffic/parse.py:
    - ["    rows = []\n", ""]
    - ["rows.append((path, int(status)))\n    return rows", "yield path, int(status)"]
reference:
  traffic/report.py:
    - [
        "    rows = requests(lines)\n    hits = Counter(path for path, _ in rows)\n    errors = sum(1 for _, status in rows if status >= 500)",
        "    hits = Counter()\n    errors = 0\n    for path, status in requests(lines):\n        hits[path] += 1\n        errors += status >= 500",
      ]
shallow:
  traffic/report.py:
    - ["= requests(lines)", "= list(requests(lines))"]
hidden: |
  import tracemalloc

  from traffic.report import report


  class Check(unittest.TestCase):
      def test_one_pass_in_little_memory(self):
          tracemalloc.start()
          result = report("/shop 503" for _ in range(40_000))
          self.assertLess(tracemalloc.get_traced_memory()[1], 500_000)
          self.assertEqual(result, {"hits": {"/shop": 40_000}, "errors": 40_000})
