language: python
expect: fixed
why: An old walk takes any target that it has seen for a cycle, so the first shared dependency trips it.
description: Build the docs as part of a release
base:
  make/targets.py: |
    TARGETS = {
        "schema": [],
        "server": ["schema"],
        "release": ["server"],
    }
  make/order.py: |
    class Cycle(Exception):
        pass


    def order(targets, goal):
        """What to build for a goal: each target once, after all that it needs."""
        seen, steps = set(), []

        def visit(name):
            if name in seen:
                raise Cycle(name)
            seen.add(name)
            for needed in targets[name]:
                visit(needed)
            steps.append(name)

        visit(goal)
        return steps
  tests/test_order.py: |
    import unittest

    from make.order import order
    from make.targets import TARGETS


    class OrderTest(unittest.TestCase):
        def test_a_release_builds_everything(self):
            self.assertCountEqual(order(TARGETS, "release"), TARGETS.keys())
change:
  make/targets.py:
    - ['    "release": ["server"]', "    \"docs\": [\"schema\"],\n    \"release\": [\"server\", \"docs\"]"]
reference:
  make/order.py:
    - ["        if name in seen:", "        if name in steps:\n            return\n        if name in seen:"]
shallow:
  make/order.py:
    - ["raise Cycle(name)", "return"]
hidden: |
  from make.order import Cycle, order
  from make.targets import TARGETS


  class Check(unittest.TestCase):
      def test_shared_needs_and_real_cycles(self):
          self.assertEqual(order(TARGETS, "docs"), ["schema", "docs"])
          self.assertEqual(order({"a": ["b", "c"], "b": ["c"], "c": []}, "a"), ["c", "b", "a"])
          with self.assertRaises(Cycle):
              order({"a": ["b"], "b": ["c"], "c": ["b"]}, "a")
