language: python
expect: fixed
why: Closures made in a loop all see its last values.
description: Build the column checks from a table
base:
  roster/checks.py: |
    CHECKS = [
        lambda row: None if 1 <= row["hours"] <= 12 else "hours must be 1 to 12",
        lambda row: None if 1 <= row["day"] <= 7 else "day must be 1 to 7",
    ]
  roster/upload.py: |
    from roster.checks import CHECKS


    def problems(rows):
        return [(line, text) for line, row in enumerate(rows, 1) for check in CHECKS if (text := check(row))]
  tests/test_upload.py: |
    import unittest

    from roster.upload import problems


    class UploadTest(unittest.TestCase):
        def test_a_long_shift_is_refused(self):
            rows = [{"hours": 8, "day": 1, "floor": 0}, {"hours": 14, "day": 2, "floor": 3}]
            self.assertEqual(problems(rows), [(2, "hours must be 1 to 12")])
change:
  roster/checks.py: |
    LIMITS = {"hours": (1, 12), "day": (1, 7), "floor": (0, 4)}

    CHECKS = []
    for column, (low, high) in LIMITS.items():
        message = f"{column} must be {low} to {high}"
        CHECKS.append(lambda row: None if low <= row[column] <= high else message)
reference:
  roster/checks.py:
    - ["lambda row:", "lambda row, column=column, low=low, high=high, message=message:"]
hidden: |
  from roster.upload import problems


  class Check(unittest.TestCase):
      def test_each_column_has_its_own_limits(self):
          found = problems([{"hours": 12, "day": 7, "floor": 4}, {"hours": 0, "day": 8, "floor": 5}])
          self.assertEqual(found, [(2, "hours must be 1 to 12"), (2, "day must be 1 to 7"), (2, "floor must be 0 to 4")])
