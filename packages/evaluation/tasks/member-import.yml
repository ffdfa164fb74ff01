language: python
expect: fixed
why: A spreadsheet's export has a byte order mark and quoted commas, which an old hand-made reader gets wrong.
description: Import the club's member list, as their spreadsheet saves it
base:
  club/table.py: |
    def read_table(data):
        """Rows of a UTF-8 CSV file, as dictionaries."""
        header, *lines = data.decode("utf-8").splitlines()
        names = header.split(",")
        return [dict(zip(names, line.split(","))) for line in lines if line]
  tests/test_table.py: |
    import unittest

    from club.table import read_table


    class TableTest(unittest.TestCase):
        def test_reads_rows(self):
            self.assertEqual(read_table(b"a,b\n1,2\n"), [{"a": "1", "b": "2"}])
change:
  club/members.py: |
    from club.table import read_table


    def addresses(data):
        return {row["number"]: row["address"] for row in read_table(data)}
  tests/members.csv: "\uFEFFnumber,address\r\n7,\"4 Mill Lane, Köln\"\r\n"
  tests/test_members.py: |
    import unittest
    from pathlib import Path

    from club.members import addresses


    class MembersTest(unittest.TestCase):
        def test_reads_the_export(self):
            data = Path(__file__).with_name("members.csv").read_bytes()
            self.assertEqual(addresses(data), {"7": "4 Mill Lane, Köln"})
reference:
  club/table.py: |
    import csv
    import io


    def read_table(data):
        """Rows of a UTF-8 CSV file, as dictionaries."""
        return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
hidden: |
  from club.members import addresses


  class Check(unittest.TestCase):
      def test_any_export(self):
          text = 'address,number\r\n"The ""Old"" Mill, Malmö",1\r\nQuay,2\r\n'
          for encoding in ("utf-8", "utf-8-sig"):
              self.assertEqual(addresses(text.encode(encoding)), {"1": 'The "Old" Mill, Malmö', "2": "Quay"})
